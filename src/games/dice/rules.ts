// A dice race. A turn rolls two dice and adds them to the player's total, again and again while they come up
// doubles. The first player whose total after a turn is greater than the goal wins: equal is not enough.
import { z } from 'zod';
import { ok } from '../../core/result.js';
import type { PlayerId, Rules } from '../../core/rules.js';
import { nextToRoll, type Racer, racerSchema, rollTurn, turnsTaken, winnerOf } from './race.js';

export const GOAL = { min: 10, max: 500 } as const;
export const PLAYERS = { min: 2, max: 8 } as const;

const options = z.object({ goal: z.int().min(GOAL.min).max(GOAL.max) });
const move = z.literal('roll');
const state = options.extend({ racers: z.array(racerSchema).min(PLAYERS.min).max(PLAYERS.max).readonly() });

export type DiceOptions = Readonly<z.infer<typeof options>>;
export type DiceMove = z.infer<typeof move>;
export type DiceState = Readonly<z.infer<typeof state>>;
/** Nothing in this game is secret. */
export type DiceView = DiceState;

function withRacer(game: DiceState, player: PlayerId, changed: (racer: Racer) => Racer): DiceState {
  return { ...game, racers: game.racers.map((racer) => (racer.id === player ? changed(racer) : racer)) };
}

export const diceRules: Rules<DiceOptions, DiceState, DiceMove, DiceView> = {
  id: 'dice',
  schemas: { options, state, move },

  setup({ goal }, players) {
    if (players.length < PLAYERS.min || players.length > PLAYERS.max) {
      throw new RangeError(`A dice race takes ${PLAYERS.min} to ${PLAYERS.max} players`);
    }
    return { goal, racers: players.map((id) => ({ id, turns: [], out: false })) };
  },

  status(game) {
    const winner = winnerOf(game);
    if (winner) return { kind: 'over', winners: [winner.id] };
    return { kind: 'waiting', on: [nextToRoll(game).id], turn: turnsTaken(game) };
  },

  play: (game, player, _move, { rng }) =>
    ok(withRacer(game, player, (racer) => ({ ...racer, turns: [...racer.turns, rollTurn(rng)] }))),

  drop: (game, player) => withRacer(game, player, (racer) => ({ ...racer, out: true })),
  view: (game) => game,
  moves: () => ['roll'],
  computer: () => 'roll',
};
