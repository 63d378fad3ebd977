// The level `hard` on solved positions. Usage: npm run bench:connect4 -- FILE [MILLISECONDS]
// A line of FILE has the columns played so far (1 to 7), a tab, and the columns that keep the win or the draw.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { COMPUTER } from '../src/core/rules.js';
import { openColumns } from '../src/games/connect4/board.js';
import { think } from '../src/games/connect4/think.js';

interface Puzzle {
  readonly played: readonly number[];
  readonly right: readonly number[];
}

const USAGE = 'Usage: npm run bench:connect4 -- FILE [MILLISECONDS]';
/** The 15th move is made with 14 pieces on the board. */
const LATE = 14;

function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

function readText(file: string): string {
  try {
    // npm runs a script in the package's folder, and says in INIT_CWD where the user was.
    return new TextDecoder().decode(readFileSync(resolve(process.env.INIT_CWD ?? '', file)));
  } catch (error) {
    return fail(`Cannot read ${file}: ${error instanceof Error ? error.message : error}`);
  }
}

function parsePuzzle(line: string, where: string): Puzzle {
  const fields =
    /^([1-7]*)[\t ]+([1-7][1-7, ]*)$/.exec(line.trimEnd()) ??
    fail(`${where}: expected the columns played (1 to 7), a tab and the right columns`);
  const [played = [], right = []] = fields
    .slice(1)
    .map((field) => (field.match(/\d/g) ?? []).map((digit) => Number(digit) - 1));
  const illegal = played.findIndex((column, move) => !openColumns(played.slice(0, move)).includes(column));
  if (illegal >= 0) fail(`${where}: move ${illegal + 1} is in a full column, or after the end of the game`);
  const closed = right.find((column) => !openColumns(played).includes(column));
  if (closed !== undefined) fail(`${where}: column ${closed + 1} is full, or the game is over`);
  return { played, right };
}

const [file = fail(USAGE), budget = '1000'] = process.argv.slice(2);
const ms = Number(budget) > 0 ? Number(budget) : fail(USAGE);
const puzzles = readText(file)
  .split(/\r?\n/)
  .flatMap((line, index) => (line.trim() === '' ? [] : parsePuzzle(line, `${file}, line ${index + 1}`)));
if (puzzles.length === 0) fail(`${file} has no positions`);

const answers = puzzles.map(({ played, right }) => {
  const players: [string, string] = played.length % 2 === 0 ? [COMPUTER, 'member'] : ['member', COMPUTER];
  const start = performance.now();
  const column = think({ view: { level: 'hard', players, played: [...played] }, me: COMPUTER, ms });
  return { late: played.length >= LATE, right: right.includes(column), ms: performance.now() - start };
});

const rightIn = (some: typeof answers): number => some.filter(({ right }) => right).length;
const shareOf = (some: typeof answers): string => (rightIn(some) / some.length).toFixed(3);

const times = answers.map((answer) => answer.ms).sort((a, b) => a - b);
console.log(`${answers.length} positions, ${ms} ms allowed for each`);
console.log(`median ${times[times.length >> 1]?.toFixed(0)} ms, longest ${times.at(-1)?.toFixed(0)} ms`);
for (const [label, late] of [
  ['before the 15th move', false],
  ['from the 15th move', true],
] as const) {
  const some = answers.filter((answer) => answer.late === late);
  console.log(`${label} ${some.length > 0 ? shareOf(some) : 'none'} (${rightIn(some)} of ${some.length})`);
}
console.log(`right ${shareOf(answers)}`);
