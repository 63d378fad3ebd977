// A tournament from its first **Join** to its podium. How its pairings are played is in matches.ts.
import { endEvent, waitFor, withMember } from '../../../core/events/event.js';
import type { EventContext, EventRules } from '../../../core/events/rules.js';
import type { Member } from '../../../core/options.js';
import { phrases } from '../../../core/phrases.js';
import { ok, type Result, refuse } from '../../../core/result.js';
import { shuffled } from '../../../core/rng.js';
import { bold, nameOf, type Text } from '../../../core/text.js';
import { MINUTE, SECOND } from '../../../core/time.js';
import { afterGame, formatOf, matchFor, pairingFor, settle, stayingIn } from './matches.js';
import {
  FEWEST_PLAYERS,
  isBeingPlayed,
  isDecided,
  opponentIn,
  playerAt,
  stateSchema,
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

export function join(event: Tournament, member: Member, { now }: EventContext): Result<Tournament> {
  const { state } = event;
  const most = formatOf(state).mostPlayers;
  if (state.players.includes(member.id)) return refuse(say('refuse.joined'));
  if (event.startedAt !== null) return refuse(say('refuse.started'));
  if (state.players.length >= most) return refuse(say('refuse.full', { most }));
  const joined = {
    ...withMember(event, member),
    state: { ...state, players: [...state.players, member.id] },
  };
  return ok(state.scheduled ? joined : waitFor(joined, GATHERING_MS, now));
}

/** Whether a member has joined, and has a match to play or to wait for. */
export function isStillIn({ startedAt, state }: Tournament, memberId: string): boolean {
  const seed = state.players.indexOf(memberId);
  if (startedAt === null || seed < 0) return seed >= 0;
  return (
    !state.withdrawn.includes(seed) &&
    state.pairings.some(({ sides, result }) => !result && sides.includes(seed))
  );
}

/** Why a member who is not `isStillIn` has no match to play. */
export function whyNotIn({ state }: Tournament, memberId: string): Text {
  const seed = state.players.indexOf(memberId);
  const last = state.pairings.findLast(({ sides }) => sides.includes(seed));
  if (!last) return say('refuse.notIn');
  if (state.withdrawn.includes(seed)) return say('mine.left');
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
  const { state } = event;
  if (event.startedAt !== null) return refuse(say('refuse.started'));
  if (state.players.length < FEWEST_PLAYERS) return refuse(say('refuse.tooFew', { fewest: FEWEST_PLAYERS }));
  const players = shuffled(context.rng, state.players).sort(
    (one, other) => strengthOf(other) - strengthOf(one),
  );
  const pairings = formatOf(state).draw(players.length);
  return ok(carryOn({ ...event, startedAt: context.now }, { ...state, players, pairings }, context));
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
