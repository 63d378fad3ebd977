import type { AnyGame } from '../host/game.js';
import { ttt } from './ttt/index.js';

export const games: readonly AnyGame[] = [ttt];
