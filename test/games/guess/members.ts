import MersenneTwister from 'mersenne-twister';
import { makeRng, pick, type Rng } from '../../../src/core/rng.js';
import type { Answer } from '../../../src/games/guess/engine/belief.js';
import type { IndexedPack } from '../../../src/games/guess/engine/columns.js';
import { FIRM_YES, LIMITS, levelAt, type Pack, signOf } from '../../../src/games/guess/packs/pack.js';
import { type ThinkView, thinkRules } from '../../../src/games/guess/rules.js';

export function seededRng(seed: number): Rng {
  const twister = new MersenneTwister(seed);
  return makeRng(() => twister.random_int());
}

/** How a simulated member answers, given the cell of the entry in mind. */
export type Member = (cell: string, rng: Rng, question: number) => Answer;

export const unsure: Member = (cell) => ['no', 'unknown', 'yes'][signOf(levelAt(cell, 0)) + 1];

export const honest: Member = (cell, rng) => (rng.int(1, FIRM_YES) <= levelAt(cell, 0) ? 'yes' : 'no');

export const sloppy: Member = (cell, rng) => {
  const answer = honest(cell, rng);
  if (rng.int(1, 10) > 1) return answer;
  return answer === 'yes' ? 'no' : 'yes';
};

/** Plays to the end with `entry` in mind; -1 rejects every guess. `around` wraps each move, for timing. */
export function playOut(
  asset: IndexedPack,
  entry: number,
  member: Member,
  rng: Rng,
  around = (move) => move(),
): ThinkView {
  const context = { asset, rng, now: 0, recent: [] };
  let state = thinkRules.setup({ name: 'pack', builtIn: false }, ['ann'], context);
  while (thinkRules.status(state).kind === 'waiting') {
    const { now } = state;
    const verdict = now.entry === entry && !now.givingUp ? 'right' : 'wrong';
    const move =
      now.kind === 'question'
        ? member(asset.pack.entries[entry]?.cells[now.question], rng, now.question)
        : verdict;
    state = around(() => thinkRules.play(state, 'ann', move, context)).value;
  }
  return thinkRules.view(state, true, asset);
}

export const largestPack = (rng: Rng): Pack => ({
  questions: Array.from({ length: LIMITS.questions }, (_, index) => ({ text: `Question ${index}?` })),
  entries: Array.from({ length: LIMITS.entries }, (_, index) => ({
    text: `Entry ${index}`,
    cells: Array.from({ length: LIMITS.questions }, () => pick(rng, [...'yyynnnnnn?'])).join(''),
  })),
});
