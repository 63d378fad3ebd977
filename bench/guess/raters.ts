// Plays people's own answers. The file has a row for each entry and a column for each question, and a cell
// such as `yyny` holds a letter for each person.
import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import type { Rng } from '../../src/core/rng.js';
import { type IndexedPack, indexPack } from '../../src/games/guess/engine/columns.js';
import {
  changesFrom,
  type Lesson,
  lessonFrom,
  mergeVotes,
  withChanges,
} from '../../src/games/guess/learning/lessons.js';
import { cellFor, itemAt } from '../../src/games/guess/packs/pack.js';
import type { ThinkView } from '../../src/games/guess/rules.js';
import { playOut, seededRng } from '../../test/games/guess/members.js';

const TARGETS = { graded: 0.81, oneAuthor: 0.58, learned: 0.74 };
const TEACHING_GAMES = 2;
/** The opening question is drawn, and one pass through a single pack is good to a point or so. */
const GRADED_PASSES = 5;

interface Ratings {
  readonly questions: readonly string[];
  readonly rows: readonly (readonly string[])[];
}

function readRatings(file: string): Ratings {
  const [header = [], ...rows]: string[][] = parse(readFileSync(file), { bom: true, skip_empty_lines: true });
  return { questions: header.slice(1), rows };
}

/** Each cell is the share of these people who said yes. */
function packBy({ questions, rows }: Ratings, people: readonly number[]): IndexedPack {
  const cellOf = (letters: string): string =>
    cellFor(people.filter((person) => letters[person] === 'y').length / people.length);
  return indexPack({
    questions: questions.map((text) => ({ text })),
    entries: rows.map(([text = '', ...cells]) => ({ text, cells: cells.map(cellOf).join('') })),
  });
}

function play({ rows }: Ratings, asset: IndexedPack, person: number, entry: number, rng: Rng): ThinkView {
  const row = itemAt(rows, entry);
  return playOut(
    asset,
    entry,
    (_cell, _rng, question) => (row[question + 1]?.[person] === 'y' ? 'yes' : 'no'),
    rng,
  );
}

/** The teachers play every entry and name it. The pack takes in their lessons after each pass through it. */
function taught(ratings: Ratings, base: IndexedPack, teachers: readonly number[], rng: Rng): IndexedPack {
  const lessons = new Map<string, Lesson>();
  let asset = base;
  for (let game = 0; game < TEACHING_GAMES; game++) {
    for (const teacher of teachers) {
      for (const entry of ratings.rows.keys()) {
        const lesson = lessonFrom(base.pack, entry, play(ratings, asset, teacher, entry, rng).answers);
        const key = `${teacher} ${entry}`;
        lessons.set(key, { ...lesson, votes: mergeVotes(lessons.get(key)?.votes ?? [], lesson.votes) });
      }
      asset = withChanges(base, changesFrom(base, [...lessons.values()]));
    }
  }
  return asset;
}

const mean = (values: readonly number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / values.length;

export function runRaters(file: string, isPlayed: (row: number) => boolean = () => true): boolean {
  const ratings = readRatings(file);
  const people = [...itemAt(itemAt(ratings.rows, 0), 1)].map((_, person) => person);
  const rng = seededRng(20);
  const secrets = [...ratings.rows.keys()].filter(isPlayed);
  const shareFound = (asset: IndexedPack, person: number): number =>
    mean(secrets.map((entry) => Number(play(ratings, asset, person, entry, rng).now.kind === 'found')));
  const results = people.map((person) => {
    const others = people.filter((other) => other !== person);
    const shared = packBy(ratings, others);
    const graded = mean(Array.from({ length: GRADED_PASSES }, () => shareFound(shared, person)));
    const byAuthor = others.map((author) => {
      const base = packBy(ratings, [author]);
      const teachers = others.filter((other) => other !== author);
      const learned = taught(ratings, base, teachers, rng);
      return {
        before: shareFound(base, person),
        after: shareFound(learned, person),
      };
    });
    const [untaught, learned] = [
      mean(byAuthor.map(({ before }) => before)),
      mean(byAuthor.map(({ after }) => after)),
    ];
    console.log(
      `person ${person + 1}: graded ${graded.toFixed(3)}, one author ${untaught.toFixed(3)}, learned ${learned.toFixed(3)}`,
    );
    return { graded, untaught, learned };
  });
  const graded = mean(results.map((result) => result.graded));
  const learned = mean(results.map((result) => result.learned));
  const oneAuthor = mean(results.map((result) => result.untaught));
  console.log(`one author ${oneAuthor.toFixed(3)}`);
  console.log(`graded ${graded.toFixed(3)} learned ${learned.toFixed(3)}`);
  return graded >= TARGETS.graded && oneAuthor >= TARGETS.oneAuthor && learned >= TARGETS.learned;
}
