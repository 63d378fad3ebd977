import { makeRng } from '../core/rng.js';
import type { PlayerId } from '../core/rules.js';
import { searchMove } from '../core/tree-search.js';
import type { AnyGame } from '../kit/game.js';

export interface Search {
  readonly game: string;
  /** Set for a plug-in. */
  readonly module: string | undefined;
  readonly state: unknown;
  readonly me: PlayerId;
  readonly now: number;
  readonly ms: number;
}

/** The member waits for the answer, and more time gains little. */
const MOST_MS = 500;

/** Playouts need many numbers and no secrecy. */
const rng = makeRng(() => Math.random() * 2 ** 32);

async function gameFor({ game, module }: Search): Promise<AnyGame | undefined> {
  if (module !== undefined) return (await import('../plugins.js')).importGame(module);
  const builtIn: Readonly<Record<string, AnyGame>> = await import('../games/index.js');
  return Object.values(builtIn).find(({ rules }) => rules.id === game);
}

/** The worker job that finds the computer's move in a game that brings no opponent of its own. */
export async function search(input: Search): Promise<unknown> {
  const { state, me, now, ms } = input;
  const game = await gameFor(input);
  if (!game) throw new Error(`No game is called ${input.game}`);
  const until = performance.now() + Math.min(ms, MOST_MS);
  return searchMove(game.rules, state, me, { rng, now, asset: undefined }, () => performance.now() >= until);
}
