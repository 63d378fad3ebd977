import type { AlsoWrite } from '../store/save.js';
import type { AnyGame } from './game.js';

/** What to write in the transaction that ends a session. Rating changes go in the returned session's `ratings`. */
export const recording =
  (_game: AnyGame, _now: number): AlsoWrite =>
  async (_transaction, session) =>
    session;
