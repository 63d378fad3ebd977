// The chances of winning two-player Pig when both play perfectly. They depend on the points that each player
// still needs and not on the goal, so one table serves every goal. It holds the chances at the start of a turn,
// from which those within a turn follow in a single pass.
import { readFileSync } from 'node:fs';
import { packagePath } from '../../../core/paths.js';
import { COMPUTER } from '../../../core/rules.js';
import { bankedIn, currentTurn, type Level, type PigGame, scoreOf, sumOf } from './turns.js';

/** The chance that the player about to start a turn wins. */
type StartChance = (needed: number, opponentNeeds: number) => number;

/** The chance of winning after each of the two moves. */
interface Chances {
  readonly roll: number;
  readonly bank: number;
}

/** The most points that either player may need. */
export const TABLE_GOAL = 200;

/**
 * Little-endian 32-bit floats, in a row for each number of points that the player to roll needs. It is written by
 * scripts/pig-table.ts, since solving takes seconds, and never changes while the bot runs.
 */
export const TABLE_PATH = packagePath('data/dice/pig-chances.bin');

let table: Buffer | undefined;

export const startChance: StartChance = (needed, opponentNeeds) => {
  table ??= readFileSync(TABLE_PATH);
  return table.readFloatLE(4 * ((needed - 1) * TABLE_GOAL + opponentNeeds - 1));
};

/** For each number of points at stake, from none to one short of `needed`. */
export function turnChances(needed: number, opponentNeeds: number, start = startChance): Chances[] {
  const afterOne = 1 - start(opponentNeeds, needed);
  const chances = new Array<Chances>(needed);
  const best = (stake: number): number => {
    const open = chances[stake];
    return open ? Math.max(open.roll, open.bank) : 1;
  };
  for (let stake = needed - 1; stake >= 0; stake--) {
    const afterOthers =
      best(stake + 2) + best(stake + 3) + best(stake + 4) + best(stake + 5) + best(stake + 6);
    chances[stake] = { roll: (afterOne + afterOthers) / 6, bank: 1 - start(opponentNeeds, needed - stake) };
  }
  return chances;
}

const BANKS_AT = { easy: 10, normal: 20 } as const;

/** No level draws a random number, so a seed's dice are the same whoever rolls them. */
export function banks(level: Level, stake: number, needed: number, opponentNeeds: number): boolean {
  if (level !== 'perfect') return stake >= BANKS_AT[level];
  const chances = turnChances(needed, opponentNeeds)[stake];
  return stake > 0 && chances !== undefined && chances.bank > chances.roll;
}

/** Among more than two, it plays as if against the leader of the others. */
export function choosePigMove(game: PigGame): 'roll' | 'bank' {
  const { goal, racers, pig } = game;
  const { seat, faces } = currentTurn(game);
  const lead = Math.max(...racers.map(({ out }, other) => (out || other === seat ? 0 : scoreOf(pig, other))));
  return banks(pig.level, sumOf(faces), goal - scoreOf(pig, seat), goal - lead) ? 'bank' : 'roll';
}

/** A member's choice between rolling on and banking. */
interface Decision {
  readonly seat: number;
  readonly move: 'roll' | 'bank';
  readonly stake: number;
  readonly score: number;
  readonly opponentScore: number;
  /** The chances of winning after this move and after the better of the two, with perfect play from there. */
  readonly chance: number;
  readonly bestChance: number;
}

/** The members' decisions in a two-player game, from when both were within `TABLE_GOAL` of the goal. */
export function decisionsOf({ goal, racers, pig }: PigGame): Decision[] {
  const scores = [0, 0];
  return pig.turns.flatMap((turn) => {
    const { seat, faces, banked } = turn;
    const [score = 0, opponentScore = 0] = [scores[seat], scores[1 - seat]];
    scores[seat] = score + bankedIn(turn);
    if (racers[seat]?.id === COMPUTER || goal - Math.min(score, opponentScore) > TABLE_GOAL) return [];
    const byStake = turnChances(goal - score, goal - opponentScore);
    return faces.slice(0, banked ? undefined : -1).flatMap((_, index): Decision | [] => {
      const stake = sumOf(faces.slice(0, index + 1));
      const chances = byStake[stake];
      // The winning roll is banked without a decision.
      if (!chances) return [];
      const move = index === faces.length - 1 ? 'bank' : 'roll';
      const bestChance = Math.max(chances.roll, chances.bank);
      return { seat, move, stake, score, opponentScore, chance: chances[move], bestChance };
    });
  });
}

export const costOf = ({ chance, bestChance }: Decision): number => bestChance - chance;

export const costliest = (decisions: readonly Decision[]): Decision | undefined =>
  decisions.toSorted((a, b) => costOf(b) - costOf(a))[0];
