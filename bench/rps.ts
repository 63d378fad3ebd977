// The mind-reader against recorded matches. Usage: npm run bench:rps -- FILE
// A line of FILE is one match: the person's moves, a space, and their opponent's moves, each R, P or S.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { COMPUTER } from '../src/core/rules.js';
import { decodeText } from '../src/files/decode.js';
import { payoff } from '../src/games/rps/forecast.js';
import type { Hand, Round } from '../src/games/rps/hands.js';
import { type RpsView, rpsRules } from '../src/games/rps/rules.js';
import { seededRng } from '../src/host/runtime/random.js';

type Match = readonly Round[];

interface Replay {
  readonly net: number;
  /** For each move. */
  readonly ms: readonly number[];
}

const LETTERS: Readonly<Record<string, Hand>> = { R: 'rock', P: 'paper', S: 'scissors' };
/** Every move replays its match so far, so the time grows with the square of this. */
const MOST_ROUNDS = 2000;

function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

function parseMatch(fields: readonly string[], where: string): Match {
  if (fields.length !== 2) fail(`${where}: expected the person's moves, a space and the opponent's moves`);
  const [own = [], other = []] = fields.map((moves) =>
    [...moves].map(
      (letter) => LETTERS[letter.toUpperCase()] ?? fail(`${where}: "${letter}" is not R, P or S`),
    ),
  );
  if (own.length > MOST_ROUNDS) fail(`${where}: a match may have up to ${MOST_ROUNDS} rounds`);
  const unequal = `${where}: the person has ${own.length} moves and the opponent ${other.length}`;
  if (other.length > own.length) fail(unequal);
  return own.map((hand, round) => [hand, other[round] ?? fail(unequal)]);
}

function readBytes(file: string): Uint8Array {
  try {
    // npm runs a script in the package's folder, and says in INIT_CWD where the user was.
    return readFileSync(resolve(process.env.INIT_CWD ?? '', file));
  } catch (error) {
    return fail(`Cannot read ${file}: ${error instanceof Error ? error.message : error}`);
  }
}

function readMatches(file: string): Match[] {
  const text = decodeText(readBytes(file)) ?? fail(`${file} is not a text file`);
  const lines = text
    .split(/\r\n?|\n/)
    .map((line, index) => ({ number: index + 1, fields: line.match(/[^\s,;|"]+/g) ?? [] }))
    .filter(({ fields: [first] }) => first !== undefined && !first.startsWith('#'));
  // A title has no run of moves in it, which tells it from a first match with a slip.
  const titled = lines.length > 1 && !lines[0]?.fields.some((field) => /[RPS]{4}|^[RPS]+$/i.test(field));
  if (titled) console.error(`${file}: skipped the title on line ${lines[0]?.number}`);
  if (lines.length === 0) fail(`${file} has no matches`);
  return lines
    .slice(titled ? 1 : 0)
    .map(({ number, fields }) => parseMatch(fields, `${file}, line ${number}`));
}

/** Asks the game's own computer player for each move, showing it the recorded rounds before that one. */
function replay(match: Match, seed: number): Replay {
  const rng = seededRng(seed);
  const moves = match.map(([hand], round) => {
    const view: RpsView = {
      length: { rounds: match.length },
      level: 'mind-reader',
      reveal: 'instant',
      players: ['person', COMPUTER],
      rounds: match.slice(0, round),
      picked: [false, false],
    };
    const start = performance.now();
    const reply = rpsRules.computer?.(view, COMPUTER, rng);
    const ms = performance.now() - start;
    if (reply === undefined || reply === 'check') throw new Error('The mind-reader did not pick a hand');
    return { net: payoff([hand, reply]), ms };
  });
  return { net: sum(moves.map(({ net }) => net)), ms: moves.map(({ ms }) => ms) };
}

const sum = (numbers: readonly number[]): number => numbers.reduce((total, number) => total + number, 0);

const roundsIn = (replays: readonly Replay[]): number => sum(replays.map(({ ms }) => ms.length));

const scoreOf = (replays: readonly Replay[]): string =>
  (sum(replays.map(({ net }) => net)) / roundsIn(replays)).toFixed(4);

function timesOf(ms: readonly number[]): string {
  const sorted = ms.toSorted((a, b) => a - b);
  const at = (share: number): string | undefined => sorted[Math.floor(share * sorted.length)]?.toFixed(3);
  return `median ${at(0.5)} ms, 99th percentile ${at(0.99)} ms`;
}

const file = process.argv[2] ?? fail('Usage: npm run bench:rps -- FILE');
const replays = readMatches(file).map(replay);
const half = (parity: number): Replay[] => replays.filter((_, index) => index % 2 === parity);
console.log(`${replays.length} matches, ${roundsIn(replays)} rounds`);
console.log(`Every move: ${timesOf(replays.flatMap(({ ms }) => ms))}`);
console.log(`Last move of a match: ${timesOf(replays.flatMap(({ ms }) => ms.slice(-1)))}`);
if (replays.length > 1) {
  console.log(`Odd-numbered matches: ${scoreOf(half(0))}; even-numbered: ${scoreOf(half(1))}`);
}
console.log('(wins − losses) ÷ rounds:');
console.log(scoreOf(replays));
