import { randomBytes, randomInt } from 'node:crypto';
import MersenneTwister from 'mersenne-twister';
import { makeRng, type Rng } from '../../core/rng.js';

const WORD = 2 ** 32;

/** The operating system's generator, which no member can predict. */
export const secureRng: Rng = makeRng(() => randomInt(WORD));

export interface SeededRng extends Rng {
  /** How many random words it has used: pass that back to `seededRng` to carry on from here. */
  wordsUsed(): number;
}

/** CPython's generator: `int(a, b)` gives what `random.randint(a, b)` gives after `random.seed(seed)`. */
export function seededRng(seed: number, alreadyUsed = 0): SeededRng {
  const size = Math.abs(seed);
  const key = size < WORD ? [size] : [size % WORD, Math.floor(size / WORD)];
  const twister = new MersenneTwister(key);
  let used = 0;
  const nextWord = (): number => {
    used++;
    return twister.random_int();
  };
  while (used < alreadyUsed) nextWord();
  return { ...makeRng(nextWord), wordsUsed: () => used };
}

/** 72 random bits in 12 characters that are safe in a custom id. */
export const randomId = (): string => randomBytes(9).toString('base64url');
