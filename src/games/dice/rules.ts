// Two dice games for two to eight players. In the race, a turn rolls two dice and adds them to the player's
// total, again and again while they come up doubles. The first player whose total after a turn is greater than
// the goal wins: equal is not enough. The rules of Pig are in pig/turns.ts.

import { z } from 'zod';
import { ok, refuse } from '../../core/result.js';
import type { PlayerId, Rules } from '../../core/rules.js';
import { say } from './phrases.js';
import { choosePigMove, TABLE_GOAL } from './pig/strategy.js';
import {
  afterBank,
  afterRoll,
  currentTurn,
  decisionsMade,
  LEVELS,
  type PigGame,
  pigSchema,
  scoreOf,
} from './pig/turns.js';
import { nextToRoll, type Racer, racerSchema, rollTurn, totalOf, turnsTaken } from './race.js';

export const RULES = ['race', 'pig'] as const;
export const GOAL = { min: 10, max: 500 } as const;
export const PLAYERS = { min: 2, max: 8 } as const;

const goal = z.int().min(GOAL.min).max(GOAL.max);
const options = z
  .object({
    goal,
    /** Left out, it is `race`. */
    rules: z.enum(RULES).optional(),
    /** How the computer plays Pig. Left out, it is `normal`. */
    level: z.enum(LEVELS).optional(),
  })
  .refine((it) => it.level !== 'perfect' || it.goal <= TABLE_GOAL, `Perfect plays up to ${TABLE_GOAL}`);
const move = z.enum(['roll', 'bank']);
const state = z.object({
  goal,
  racers: z.array(racerSchema).min(PLAYERS.min).max(PLAYERS.max).readonly(),
  pig: pigSchema.optional(),
});

export type DiceOptions = Readonly<z.infer<typeof options>>;
export type DiceMove = z.infer<typeof move>;
export type DiceState = Readonly<z.infer<typeof state>>;
/** Nothing in this game is secret. */
export type DiceView = DiceState;

export const isPig = (game: DiceState): game is PigGame => game.pig !== undefined;

/** The total that wins. */
export const winningTotal = (game: DiceState): number => (isPig(game) ? game.goal : game.goal + 1);

export const winnerOf = (game: DiceState): Racer | undefined =>
  game.racers.find(
    (racer, seat) => (isPig(game) ? scoreOf(game.pig, seat) : totalOf(racer)) >= winningTotal(game),
  );

export const playerToMove = (game: DiceState): PlayerId =>
  (isPig(game) ? (game.racers[currentTurn(game).seat] as Racer) : nextToRoll(game)).id;

const canBank = (game: DiceState): game is PigGame => isPig(game) && currentTurn(game).faces.length > 0;

function withRacer(game: DiceState, player: PlayerId, changed: (racer: Racer) => Racer): DiceState {
  return { ...game, racers: game.racers.map((racer) => (racer.id === player ? changed(racer) : racer)) };
}

export const diceRules: Rules<DiceOptions, DiceState, DiceMove, DiceView> = {
  id: 'dice',
  schemas: { options, state, move },

  // Version 2 adds only optional fields. Its number keeps a bot that lacks Pig from reading one as a race.
  upgrades: [(stored) => stored],

  setup({ goal, rules, level = 'normal' }, players) {
    if (players.length < PLAYERS.min || players.length > PLAYERS.max) {
      throw new RangeError(`A dice race takes ${PLAYERS.min} to ${PLAYERS.max} players`);
    }
    const race = { goal, racers: players.map((id) => ({ id, turns: [], out: false })) };
    if (rules !== 'pig') return race;
    if (level === 'perfect' && goal > TABLE_GOAL) throw new RangeError(`Perfect plays up to ${TABLE_GOAL}`);
    return { ...race, pig: { level, turns: [] } };
  },

  status(game) {
    const winner = winnerOf(game);
    if (winner) return { kind: 'over', winners: [winner.id] };
    // In Pig each roll changes what the next click risks, so every decision is a turn of its own.
    const turn = isPig(game) ? decisionsMade(game.pig) : turnsTaken(game);
    return { kind: 'waiting', on: [playerToMove(game)], turn };
  },

  play(game, player, played, { rng }) {
    if (played === 'bank') {
      return canBank(game) ? ok({ ...game, pig: afterBank(game) }) : refuse(say('refuse.nothingToBank'));
    }
    if (isPig(game)) return ok({ ...game, pig: afterRoll(game, rng.int(1, 6)) });
    return ok(withRacer(game, player, (racer) => ({ ...racer, turns: [...racer.turns, rollTurn(rng)] })));
  },

  drop: (game, player, reason) =>
    withRacer(game, player, (racer) => ({
      ...racer,
      out: true,
      ...(reason === 'timeout' && { timedOut: true }),
    })),
  view: (game) => game,
  moves: (game) => (canBank(game) ? ['roll', 'bank'] : ['roll']),
  computer: (game) => (isPig(game) ? choosePigMove(game) : 'roll'),
};
