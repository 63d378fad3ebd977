// A tournament from its first **Join** to its podium. How its pairings are played is in matches.ts.
import { endEvent, waitFor, withMember } from '../../../core/events/event.js';
import type { EventContext, EventRules } from '../../../core/events/rules.js';
import { standInFor } from '../../../core/lifecycle/anonymize.js';
import type { Member } from '../../../core/options.js';
import { phrases } from '../../../core/phrases.js';
import { ok, type Result, refuse } from '../../../core/result.js';
import { shuffled } from '../../../core/rng.js';
import { bold, nameOf, type Text } from '../../../core/text.js';
import { MINUTE, SECOND } from '../../../core/time.js';
import { afterGame, formatOf, hasRoundsToPair, matchFor, pairingFor, settle, stayingIn } from './matches.js';
import {
  isBeingPlayed,
  isDecided,
  opponentIn,
  playerAt,
  stateSchema,
  type Terms,
  type Tournament,
  type TournamentState,
} from './state.js';

const say = phrases('tournament');

/** With no start time, it closes this long after the last member joined. */
export const GATHERING_MS = 60 * MINUTE;

/** In play its deadline decides nothing. It only has the host check that the board and the matches are there. */
const untilNextCheck = ({ terms }: TournamentState): number =>
  Math.min(Math.max(5 * MINUTE, terms.turnSeconds * SECOND), 15 * MINUTE);

/** Each player's rating, or their wins in a game that has no ratings. */
export type Strengths = (playerId: string) => number;

function carryOn(event: Tournament, reached: TournamentState, { rng, now }: EventContext): Tournament {
  const state = settle(reached, rng);
  const next = waitFor({ ...event, state }, untilNextCheck(state), now);
  return isDecided(state) ? endEvent(next, 'finished') : next;
}

/** A tournament that is open to join. A `scheduled` one starts by itself at its event's deadline. */
export const newTournament = (
  terms: Terms,
  scheduled: boolean,
  players: readonly string[] = [],
): TournamentState => ({ terms, scheduled, players, withdrawn: [], dropped: [], pairings: [] });

/** While there are rounds to pair, a latecomer or a dropped no-show is in from the next. One who left stays out. */
export function join(event: Tournament, member: Member, { now }: EventContext): Result<Tournament> {
  const { state, startedAt } = event;
  const { mostPlayers: most, byRound } = formatOf(state);
  const seed = state.players.indexOf(member.id);
  if (seed >= 0 && !state.withdrawn.includes(seed)) return refuse(say('refuse.joined'));
  if (startedAt !== null && !hasRoundsToPair(state))
    return refuse(say(byRound ? 'refuse.lastRound' : 'refuse.started'));
  if (state.dropped.includes(seed)) {
    const without = (seeds: readonly number[]): number[] => seeds.filter((other) => other !== seed);
    return ok({
      ...event,
      state: { ...state, withdrawn: without(state.withdrawn), dropped: without(state.dropped) },
    });
  }
  if (seed >= 0 || (startedAt !== null && state.players.includes(standInFor(event.id, member.id))))
    return refuse(say('mine.left'));
  if (state.players.length >= most) return refuse(say('refuse.full', { most }));
  const joined = {
    ...withMember(event, member),
    state: { ...state, players: [...state.players, member.id] },
  };
  return ok(state.scheduled || startedAt !== null ? joined : waitFor(joined, GATHERING_MS, now));
}

/** Whether a member has joined, and has a match to play or to wait for. */
export function isStillIn({ startedAt, state }: Tournament, memberId: string): boolean {
  const seed = state.players.indexOf(memberId);
  if (startedAt === null || seed < 0) return seed >= 0;
  return (
    !state.withdrawn.includes(seed) &&
    (hasRoundsToPair(state) || state.pairings.some(({ sides, result }) => !result && sides.includes(seed)))
  );
}

/** Why a member who is not `isStillIn` has no match to play. */
export function whyNotIn({ state }: Tournament, memberId: string): Text {
  const seed = state.players.indexOf(memberId);
  const last = state.pairings.findLast(({ sides }) => sides.includes(seed));
  if (state.dropped.includes(seed)) return say(hasRoundsToPair(state) ? 'mine.mayReturn' : 'mine.dropped');
  if (state.withdrawn.includes(seed)) return say('mine.left');
  if (!last) return say('refuse.notIn');
  if (!formatOf(state).eliminates) return say('mine.done');
  if (last.result?.how === 'absent') return say('mine.absent');
  return say('mine.out', { name: bold(nameOf(playerAt(state, opponentIn(last, seed)))) });
}

/** Before the start a member's place is freed. After it, they forfeit every match that they have left. */
function remove(event: Tournament, memberId: string, context: EventContext): Tournament {
  const { state } = event;
  const seed = state.players.indexOf(memberId);
  if (seed < 0 || state.withdrawn.includes(seed)) return event;
  if (event.startedAt !== null)
    return carryOn(event, { ...state, withdrawn: [...state.withdrawn, seed] }, context);
  const { [memberId]: _name, ...others } = event.names;
  const players = state.players.filter((id) => id !== memberId);
  return {
    ...event,
    names: memberId === event.organiser ? event.names : others,
    state: { ...state, players },
  };
}

export const leave = (event: Tournament, memberId: string, context: EventContext): Result<Tournament> =>
  isStillIn(event, memberId) ? ok(remove(event, memberId, context)) : refuse(whyNotIn(event, memberId));

/** Seeds the players, by lot where they are equally strong, and starts the first matches. */
export function start(event: Tournament, strengthOf: Strengths, context: EventContext): Result<Tournament> {
  if (event.startedAt !== null) return refuse(say('refuse.started'));
  const { fewestPlayers: fewest } = formatOf(event.state);
  const isShort = event.state.players.length < fewest;
  // A night goes on with whoever came, so there even two play a round robin.
  if (isShort && !(event.partOf && event.state.players.length >= 2))
    return refuse(say('refuse.tooFew', { fewest }));
  const state: TournamentState = isShort
    ? { ...event.state, terms: { ...event.state.terms, format: 'round-robin' } }
    : event.state;
  const players = shuffled(context.rng, state.players).sort(
    (one, other) => strengthOf(other) - strengthOf(one),
  );
  const drawn = {
    ...state,
    players,
    startedWith: players.length,
    pairings: formatOf(state).draw(players.length),
  };
  return ok(carryOn({ ...event, startedAt: context.now }, drawn, context));
}

export const tournamentRules: EventRules<TournamentState> = {
  kind: 'tournament',
  schema: stateSchema,
  // The game of a player who has left is closed, and its pairing is decided when that is heard of.
  wanted: ({ state }) =>
    state.pairings
      .filter((pairing) => isBeingPlayed(pairing) && stayingIn(state, pairing).length === 2)
      .map((pairing) => matchFor(state, pairing)),

  sessionEnded(event, key, session, context) {
    const pairing = pairingFor(event.state, key);
    return pairing && isBeingPlayed(pairing)
      ? carryOn(event, afterGame(event.state, pairing, session), context)
      : event;
  },

  /** Only a player's leaving closes a game, and that counts as resigning it. */
  closing({ state }, _key, { players }) {
    const winners = players.filter((id) => {
      const seed = state.players.indexOf(id);
      return seed >= 0 && !state.withdrawn.includes(seed);
    });
    return { reason: 'resigned', by: players.filter((id) => !winners.includes(id)), winners };
  },

  expire: (event, { now }) =>
    event.startedAt === null ? endEvent(event, 'lapsed') : waitFor(event, untilNextCheck(event.state), now),
  remove,
};
