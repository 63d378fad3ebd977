// Plays every entry of the small built-in packs through the shipped rules, and times a move on the largest packs.
// `-- --raters FILE` and `-- --ratings FILE` play people's own answers instead, and `-- farm` prints that pack's
// games. `--half tuning` plays only the rows that the engine was tuned on, and `--half aside` the others.
// `-- large` plays every entry of the large packs.
// `-- --search FILE` tries **Find a question**. Exits with 1 if a target is missed.
import { parseArgs } from 'node:util';
import type { Rng } from '../../src/core/rng.js';
import { type IndexedPack, indexPack } from '../../src/games/guess/engine/columns.js';
import { BUILT_IN, type PackId, readBuiltIn } from '../../src/games/guess/packs/built-in.js';
import { itemAt, type Pack } from '../../src/games/guess/packs/pack.js';
import {
  honest,
  largestPack,
  type Member,
  playOut,
  seededRng,
  sloppy,
  unsure,
} from '../../test/games/guess/members.js';
import { runRaters } from './raters.js';
import { runRatings } from './ratings.js';
import { runSearch } from './search.js';

const GAMES_PER_PACK = 2000;
const NOISY_TARGET = 0.95;
const MOVE_TARGET_MS = 5;
const LARGE: readonly PackId[] = ['anything', 'people', 'characters'];

const mean = (values: readonly number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / values.length;
const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

function measure(
  asset: IndexedPack,
  member: Member,
  rng: Rng,
  leastGames = GAMES_PER_PACK,
): { first: number; found: number; questions: number } {
  const { entries } = asset.pack;
  const games = Array.from({ length: Math.ceil(leastGames / entries.length) }, () =>
    entries.map((_, entry) => {
      const { now, answers, rejected } = playOut(asset, entry, member, rng);
      return { found: now.kind === 'found', questions: answers.length, misses: rejected.length };
    }),
  ).flat();
  return {
    first: mean(games.map(({ found, misses }) => Number(found && misses === 0))),
    found: mean(games.map(({ found }) => Number(found))),
    questions: mean(games.map(({ questions }) => questions)),
  };
}

function packsMeetTargets(rng: Rng): boolean {
  const rows = BUILT_IN.filter(({ id }) => !LARGE.includes(id)).map(({ id }) => {
    const asset = indexPack(readBuiltIn(id));
    const most = Math.log2(asset.pack.entries.length) + 3;
    const truthful = [measure(asset, honest, rng), measure(asset, unsure, rng)];
    const noisy = measure(asset, sloppy, rng);
    const row = {
      'first guess': truthful.map(({ first }) => percent(first)).join(' / '),
      questions: truthful.map(({ questions }) => questions.toFixed(2)).join(' / '),
      'at most': most.toFixed(2),
      'noisy: found': percent(noisy.found),
      'noisy: first': percent(noisy.first),
      'noisy: questions': noisy.questions.toFixed(1),
      met:
        truthful.every(({ first, questions }) => first === 1 && questions <= most) &&
        noisy.found >= NOISY_TARGET,
    };
    return [id, row] as const;
  });
  console.log(
    `True answers, with a maybe answered by a coin toss / by "Don't know". Noisy: one in ten is wrong.`,
  );
  console.table(Object.fromEntries(rows));
  return rows.every(([, { met }]) => met);
}

function findsEveryEntry(id: PackId, rng: Rng): boolean {
  const { first, found, questions } = measure(indexPack(readBuiltIn(id)), unsure, rng, 1);
  console.log(`${id}: found ${percent(found)}, first ${percent(first)}, ${questions.toFixed(1)} questions`);
  return found === 1;
}

function movesMeetTarget(title: string, pack: Pack, rng: Rng): boolean {
  const asset = indexPack(pack);
  const times: number[] = [];
  for (let entry = 0; entry < 300; entry++) {
    playOut(asset, entry, sloppy, rng, (move) => {
      const start = performance.now();
      const result = move();
      times.push(performance.now() - start);
      return result;
    });
  }
  times.sort((a, b) => a - b);
  const at = (share: number): number => itemAt(times, Math.floor(share * times.length));
  console.log(`A move ${title}: median ${at(0.5).toFixed(2)} ms, 99th percentile ${at(0.99).toFixed(2)} ms`);
  return at(0.99) < MOVE_TARGET_MS;
}

function printGames(asset: IndexedPack, member: Member, rng: Rng): void {
  const { entries, questions } = asset.pack;
  for (const [entry, { text }] of entries.entries()) {
    const { past, now } = playOut(asset, entry, member, rng);
    const steps = past.map((step) =>
      step.kind === 'guess'
        ? `Not ${itemAt(entries, step.entry).text}.`
        : `${step.recheck ? '(check) ' : ''}${itemAt(questions, step.question).text} ${step.answer}`,
    );
    console.log(`${text} (${now.kind}): ${steps.join(' · ')}\n`);
  }
}

function run(): boolean {
  const { values, positionals } = parseArgs({
    options: {
      raters: { type: 'string' },
      ratings: { type: 'string' },
      search: { type: 'string' },
      half: { type: 'string' },
    },
    allowPositionals: true,
  });
  const isPlayed = (row: number): boolean => !values.half || row % 2 === Number(values.half === 'aside');
  if (values.raters) return runRaters(values.raters, isPlayed);
  if (values.ratings) return runRatings(values.ratings, isPlayed);
  const shown = BUILT_IN.find(({ id }) => id === positionals[0]);
  if (values.search) return runSearch(values.search, shown?.id);
  const rng = seededRng(20);
  if (positionals[0] === 'large') return LARGE.map((id) => findsEveryEntry(id, rng)).every(Boolean);
  if (!shown) {
    return [
      packsMeetTargets(rng),
      movesMeetTarget('with 1,000 entries and 200 questions', largestPack(rng), rng),
      ...LARGE.map((id) => movesMeetTarget(`in ${id}`, readBuiltIn(id), rng)),
    ].every(Boolean);
  }
  printGames(indexPack(readBuiltIn(shown.id)), positionals[1] === 'noisy' ? sloppy : honest, rng);
  return true;
}

if (!run()) process.exitCode = 1;
