// Writes data/packs/<pack>.json for each source folder and table, the art and known-words.txt, and names the entries that no question tells apart.
// Given a pack and questions' ids, it writes nothing and lists who says yes to each, for checking.

import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { LANGUAGES } from '../../src/core/language.js';
import { plainName } from '../../src/games/guess/packs/names.js';
import type { Pack } from '../../src/games/guess/packs/pack.js';
import { figureSvg } from '../art/figure.js';
import { twinsOf } from './cells.js';
import { type BuiltPack, buildPack } from './pack.js';
import { readQuestions, SOURCES } from './source.js';
import { buildTable, TABLES } from './tables.js';

const PACKS = new URL('../../data/packs/', import.meta.url);
const INK = '#26324a';

function writePack(name: string, { questions, entries, ...answering }: BuiltPack | Pack): void {
  const lines = (items: readonly object[]): string => items.map((item) => JSON.stringify(item)).join(',\n');
  const json = `${JSON.stringify(answering).slice(0, -1)},"questions":[\n${lines(questions)}\n],"entries":[\n${lines(entries)}\n]}\n`;
  writeFileSync(new URL(`${name}.json`, PACKS), json);
  console.log(`${name}: ${entries.length} entries, ${questions.length} questions`);
}

function writeArt(entries: BuiltPack['entries']): void {
  const files = [...new Set(entries.map(({ card }) => card.art))].map((art) => {
    const name = art.slice(art.indexOf('-') + 1);
    const svg = figureSvg(art.startsWith('noto-') ? { emoji: name } : { silhouette: name, color: INK });
    return [`${art}.svg`, svg.replace('<svg ', '<svg width="256" height="256" ')] as const;
  });
  const folder = new URL('pictures/anything/', PACKS);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const [file, svg] of files) writeFileSync(new URL(file, folder), svg);
  console.log(`${entries.filter(({ card }) => !card.emblem).length} entries have art of their own`);
}

/** The words that a guess is never taken to misspell: those of the pack's names, and hangman's. */
function writeKnownWords({ entries }: BuiltPack): void {
  const names = entries.flatMap(({ text, into, aliases = [], near = [] }) => [
    text,
    ...Object.values(into),
    ...aliases,
    ...near,
  ]);
  const rows = LANGUAGES.flatMap((language) =>
    readFileSync(new URL(`../words/${language}.tsv`, PACKS), 'utf8')
      .split('\n')
      .slice(1),
  );
  const words = [...names, ...rows.map((row) => row.split('\t', 1).join())].flatMap((name) =>
    plainName(name).split(' '),
  );
  writeFileSync(new URL('known-words.txt', PACKS), `${[...new Set(words)].sort().join('\n')}\n`);
}

function reportTwins({ entries }: BuiltPack): void {
  const twins = twinsOf(entries.map(({ cells }) => cells));
  for (const pair of twins) console.log(`Twins: ${pair.map((entry) => entries[entry]?.text).join(' and ')}`);
  console.log(`${twins.length} pairs of twins`);
}

function listAnswers(name: string, { entries }: BuiltPack, id: string): void {
  const question = readQuestions(name).findIndex((candidate) => candidate.id === id);
  if (question < 0) throw new Error(`No question has the id ${id}`);
  for (const digit of '98765') {
    const names = entries.filter(({ cells }) => cells[question] === digit).map(({ text }) => text);
    if (names.length > 0) console.log(`${id}${digit}: ${names.join(', ')}`);
  }
}

const [asked, ...ids] = process.argv.slice(2);
if (asked) {
  const pack = buildPack(asked);
  for (const id of ids) listAnswers(asked, pack, id);
  reportTwins(pack);
} else {
  const packs = new Map(SOURCES.map((name) => [name, buildPack(name)]));
  writeArt([...packs.values()].flatMap(({ entries }) => entries));
  for (const [name, pack] of packs) {
    writePack(name, pack);
    if (name === 'anything') writeKnownWords(pack);
    reportTwins(pack);
  }
  for (const name of TABLES) writePack(name, buildTable(name));
}
