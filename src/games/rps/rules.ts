// Rock paper scissors. Both players pick in secret, and a pick is final. A match is an exact number of rounds,
// draws included, or goes to the first to some number of wins. Either way it stops after `MOST_ROUNDS`, and
// whoever has won more rounds takes it.

import { z } from 'zod';
import { ok, refuse } from '../../core/result.js';
import { pick } from '../../core/rng.js';
import { COMPUTER, type PlayerId, type Rules } from '../../core/rules.js';
import { readMind } from './forecast.js';
import { HANDS, type Hand, handText, SEATS, type Seat, tallyOf } from './hands.js';
import { say } from './phrases.js';

export const LEVELS = ['random', 'mind-reader'] as const;
export const REVEALS = ['instant', 'button'] as const;
export const MOST_ROUNDS = 100;
export const MOST_WINS = 10;

const hand = z.enum(HANDS);
const options = z.object({
  length: z.union([
    z.object({ rounds: z.int().min(1).max(MOST_ROUNDS) }),
    z.object({ firstTo: z.int().min(1).max(MOST_WINS) }),
  ]),
  level: z.enum(LEVELS),
  reveal: z.enum(REVEALS),
});
const move = z.enum([...HANDS, 'check']);
const state = options.extend({
  /** The computer, if it plays, has the second seat. */
  players: z.tuple([z.string(), z.string()]).readonly(),
  rounds: z.array(z.tuple([hand, hand]).readonly()).readonly(),
  picks: z.tuple([hand.nullable(), hand.nullable()]).readonly(),
});

export type RpsOptions = Readonly<z.infer<typeof options>>;
export type RpsMove = z.infer<typeof move>;
export type RpsState = Readonly<z.infer<typeof state>>;
/** Tells who has picked in this round, and never what. */
export type RpsView = Omit<RpsState, 'picks'> & { readonly picked: readonly [boolean, boolean] };

function isOver({ length, rounds }: RpsState): boolean {
  if ('rounds' in length) return rounds.length >= length.rounds;
  return rounds.length >= MOST_ROUNDS || Math.max(...tallyOf(rounds).wins) >= length.firstTo;
}

/** Either member may reveal a round that both have picked in. The computer leaves that to its opponent. */
function waitingOn({ players, picks }: RpsState): PlayerId[] {
  const choosing = SEATS.filter((seat) => picks[seat] === null).map((seat) => players[seat]);
  return choosing.length > 0 ? choosing : players.filter((id) => id !== COMPUTER);
}

const seatOf = ({ players }: RpsState, player: PlayerId): Seat => (player === players[0] ? 0 : 1);

function revealed(game: RpsState): RpsState | undefined {
  const [first, second] = game.picks;
  if (first === null || second === null) return undefined;
  return { ...game, rounds: [...game.rounds, [first, second]], picks: [null, null] };
}

function withPick(game: RpsState, seat: Seat, picked: Hand): RpsState {
  const next: RpsState = { ...game, picks: seat === 0 ? [picked, game.picks[1]] : [game.picks[0], picked] };
  return game.reveal === 'button' ? next : (revealed(next) ?? next);
}

export const rpsRules: Rules<RpsOptions, RpsState, RpsMove, RpsView> = {
  id: 'rps',
  schemas: { options, state, move },

  setup({ length, level, reveal }, [first, second]) {
    if (first === undefined || second === undefined) throw new RangeError('A match takes two players');
    const players = first === COMPUTER ? ([second, first] as const) : ([first, second] as const);
    return { length, level, reveal, players, rounds: [], picks: [null, null] };
  },

  status(game) {
    if (!isOver(game)) return { kind: 'waiting', on: waitingOn(game), turn: game.rounds.length };
    const [first, second] = tallyOf(game.rounds).wins;
    if (first === second) return { kind: 'over', winners: [], draw: true };
    return { kind: 'over', winners: [game.players[first > second ? 0 : 1]] };
  },

  play(game, player, played) {
    if (played === 'check') {
      const next = revealed(game);
      return next ? ok(next) : refuse(say('refuse.pickFirst'));
    }
    const seat = seatOf(game, player);
    const own = game.picks[seat];
    return own ? refuse(say('refuse.bothPicked', { hand: handText(own) })) : ok(withPick(game, seat, played));
  },

  whyNot(game, player) {
    const own = game.players.includes(player) && game.picks[seatOf(game, player)];
    return own ? say('refuse.picked', { hand: handText(own) }) : undefined;
  },

  view: ({ picks, ...known }) => ({ ...known, picked: [picks[0] !== null, picks[1] !== null] }),
  moves: ({ picked }) => (picked.includes(false) ? HANDS : ['check']),
  computer: ({ level, rounds }, _me, rng) => pick(rng, level === 'random' ? HANDS : readMind(rounds)),
};
