// Plays `anything` for each noun of a file of people's ratings. The file has a row for each noun and a column
// for each question, and a cell runs from 1 (no) to 5 (yes).
import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { readQuestions } from '../../scripts/packs/source.js';
import type { Answer } from '../../src/games/guess/engine/belief.js';
import { indexPack } from '../../src/games/guess/engine/columns.js';
import { readBuiltIn } from '../../src/games/guess/packs/built-in.js';
import { findEntry } from '../../src/games/guess/packs/find-entry.js';
import type { Entry, Pack } from '../../src/games/guess/packs/pack.js';
import { type Member, playOut, seededRng, sloppy } from '../../test/games/guess/members.js';
import { HEADINGS } from './ratings-questions.js';

const TARGETS = { matched: 80, known: 0.7, found: 0.83 };

/** Half of the answers are drawn, so one pass is good to two points or so. */
const PASSES = 2;

const BUTTONS: Readonly<Record<string, Answer>> = {
  1: 'no',
  2: 'probablyNot',
  3: 'unknown',
  4: 'probably',
  5: 'yes',
};

/** For each of the pack's questions, the file's column that means the same, or -1. */
function columnsFor({ questions }: Pack, header: readonly string[]): number[] {
  const headings = new Map(readQuestions('anything').map(({ id, texts }) => [texts[0], HEADINGS[id]]));
  return questions.map(({ text }) =>
    header.findIndex((heading) => heading.toLowerCase() === headings.get(text)),
  );
}

/** The entry with this very name, in the singular or the plural. A near spelling is not knowing it. */
function entryNamed(entries: readonly Entry[], noun: string): number | undefined {
  for (const form of [noun, noun.endsWith('s') ? noun.slice(0, -1) : `${noun}s`]) {
    const match = findEntry(entries, form);
    if (match?.likeness === 'exact') return match.entries[0];
  }
  return undefined;
}

export function runRatings(file: string, isPlayed: (row: number) => boolean = () => true): boolean {
  const [header = [], ...all]: string[][] = parse(readFileSync(file), { bom: true, skip_empty_lines: true });
  const rows = all.filter((_, row) => isPlayed(row));
  const asset = indexPack(readBuiltIn('anything'));
  const columns = columnsFor(asset.pack, header);
  const nouns = rows.flatMap((row) => {
    const entry = entryNamed(asset.pack.entries, row[0] ?? '');
    return entry === undefined ? [] : { row, entry };
  });

  const rng = seededRng(20);
  const games = Array.from({ length: PASSES }, () => nouns)
    .flat()
    .map(({ row, entry }) => {
      const rated = (question: number): Answer | undefined => BUTTONS[row[columns[question] ?? -1] ?? ''];
      const member: Member = (cell, random, question) => rated(question) ?? sloppy(cell, random, question);
      const { now, answers, rejected } = playOut(asset, entry, member, rng);
      return {
        found: Number(now.kind === 'found'),
        first: Number(now.kind === 'found' && rejected.length === 0),
        asked: answers.length,
        rated: answers.filter(({ question }) => rated(question)).length,
      };
    });

  const mean = (key: keyof (typeof games)[number]): number =>
    games.reduce((sum, game) => sum + game[key], 0) / Math.max(games.length, 1);
  const matched = columns.filter((column) => column >= 0).length;
  const known = nouns.length / Math.max(rows.length, 1);
  console.log(`${matched} of the pack's ${columns.length} questions mean the same as one in the file`);
  console.log(`${nouns.length} of ${rows.length} nouns are in the pack`);
  console.log(`people's ratings gave ${(mean('rated') / mean('asked')).toFixed(3)} of the answers`);
  console.log(
    `${mean('asked').toFixed(1)} questions a game; right at the first guess ${mean('first').toFixed(3)}`,
  );
  console.log(`known ${known.toFixed(3)} found ${mean('found').toFixed(3)}`);
  return matched >= TARGETS.matched && known >= TARGETS.known && mean('found') >= TARGETS.found;
}
