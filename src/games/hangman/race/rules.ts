// A hangman race. Everyone solves the same word on a private board, with one try each. The first **Play** starts a
// word's clock. The word ends when its time is up, or when all have finished who are playing it or moved in the last.

import { endEvent, waitFor, withMember } from '../../../core/events/event.js';
import type { EventContext, EventRules, WantedSession } from '../../../core/events/rules.js';
import { hasPeeked, standInFor } from '../../../core/lifecycle/anonymize.js';
import type { Member } from '../../../core/options.js';
import { phrases } from '../../../core/phrases.js';
import { ok, type Result, refuse } from '../../../core/result.js';
import type { Session } from '../../../core/session.js';
import { MINUTE, SECOND } from '../../../core/time.js';
import { sayRace as say } from '../phrases.js';
import { isSolved, livesLeft, stateSchema } from '../state.js';
import {
  type Attempt,
  afterWord,
  attemptOf,
  awaited,
  idOf,
  type Race,
  type Racer,
  type RaceState,
  raceSchema,
} from './state.js';

const MOST_RACERS = 100;
export const WORD_MS = 2 * MINUTE;
/** How long it waits for somebody to start a word. Then it closes, on a podium if a word has been played. */
export const IDLE_MS = 10 * MINUTE;
/** The same in a night, whose other parts are waiting. */
export const NIGHT_IDLE_MS = 90 * SECOND;
/** The first word stays open this long for a second racer, however quick the first one is. */
const ALONE_MS = 30 * SECOND;

const keyOf = ({ current }: Pick<RaceState, 'current'>, { racer }: Pick<Attempt, 'racer'>): string =>
  `${current}.${racer}`;

export const sessionFor = ({ state, deadline }: Race, attempt: Attempt): WantedSession => ({
  key: keyOf(state, attempt),
  game: 'hangman',
  setup: {
    options: { lives: state.lives, mask: state.mask, solo: true, source: state.words[state.current] },
  },
  players: [idOf(state, attempt)],
  time: { endsAt: deadline },
  data: { current: state.current, words: state.words.length },
});

function endWord(race: Race, now: number): Race {
  const { state } = race;
  const attempts = state.attempts.map((attempt) => ({ ...attempt, result: attempt.result ?? 'failed' }));
  const next = waitFor(
    { ...race, state: { ...state, attempts, racers: afterWord(state), revealed: true } },
    race.partOf ? NIGHT_IDLE_MS : IDLE_MS,
    now,
  );
  return state.current + 1 < state.words.length ? next : endEvent(next, 'finished');
}

function endWordIfAllDone(race: Race, now: number): Race {
  const { attempts } = race.state;
  if (attempts.some(({ result }) => result === null) || awaited(race.state).length > 0) return race;
  const openUntil = (race.startedAt ?? now) + ALONE_MS;
  const isAlone = race.state.current === 0 && attempts.length === 1;
  return isAlone && now < openUntil ? { ...race, deadline: openUntil } : endWord(race, now);
}

function resultOf({ state }: Session, { startedAt }: Attempt, now: number): Attempt['result'] {
  const game = stateSchema.parse(state);
  return isSolved(game) ? { misses: game.lives - livesLeft(game), ms: now - startedAt } : 'failed';
}

function openWord(race: Race, now: number): Race {
  const { state } = race;
  if (race.startedAt === null) return waitFor({ ...race, startedAt: now }, WORD_MS, now);
  if (state.revealed)
    return waitFor(
      { ...race, state: { ...state, current: state.current + 1, revealed: false, attempts: [] } },
      WORD_MS,
      now,
    );
  // A lone racer's finish may have brought the deadline forward.
  return { ...race, deadline: Math.max(race.deadline, race.waitingSince + WORD_MS) };
}

/**
 * A member asks for their board at the word `asked`, which starts that word if the last one has ended. One who is
 * solving it already changes nothing.
 */
export function play(waiting: Race, member: Member, asked: number, { now }: EventContext): Result<Race> {
  const { current, revealed } = waiting.state;
  if (hasPeeked(waiting, member.id)) return refuse(phrases('session')('refuse.peeked'));
  if (revealed && asked <= current) return refuse(say('refuse.wordOver'));
  const own = revealed ? undefined : attemptOf(waiting.state, member.id);
  if (own) return own.result === null ? ok(waiting) : refuse(say('refuse.finished'));
  if (!revealed && attemptOf(waiting.state, standInFor(waiting.id, member.id)))
    return refuse(say('refuse.finished'));
  const race = openWord(waiting, now);
  const { state } = race;
  const known = state.racers.findIndex(({ id }) => id === member.id);
  if (known < 0 && state.racers.length >= MOST_RACERS)
    return refuse(say('refuse.full', { most: MOST_RACERS }));
  const racer = known < 0 ? state.racers.length : known;
  const before = state.racers[racer] ?? { id: member.id, points: 0, misses: 0, ms: 0 };
  const racers = state.racers.toSpliced(racer, 1, { ...before, lastWord: state.current });
  const attempts = [...state.attempts, { racer, startedAt: now, result: null }];
  return ok({ ...withMember(race, member), state: { ...state, racers, attempts } });
}

/** Nobody waits any longer for the racers that `isGone` picks. */
function stopWaitingFor(race: Race, isGone: (racer: Racer, place: number) => boolean, now: number): Race {
  const { state, startedAt } = race;
  if (!state.racers.some(isGone)) return race;
  const racers = state.racers.map((racer, place) =>
    isGone(racer, place) ? { ...racer, lastWord: null } : racer,
  );
  const next = { ...race, state: { ...state, racers } };
  return startedAt === null || state.revealed ? next : endWordIfAllDone(next, now);
}

/** Ends a race on the points so far and without its words. `keys` are of every board that may hold one. */
export function dropWords(race: Race, now: number): { event: Race; keys: string[] } {
  const { state, ending } = race;
  const scored = ending || state.revealed ? race : endWord(race, now);
  const event = { ...(ending ? race : endEvent(scored, 'finished')), state: { ...scored.state, words: [] } };
  const keys = state.words
    .slice(0, state.current + 1)
    .flatMap((_, current) => state.racers.map((_racer, racer) => keyOf({ current }, { racer })));
  return { event, keys };
}

export const raceRules: EventRules<RaceState> = {
  kind: 'race',
  schema: raceSchema,
  wanted: (race) =>
    race.state.attempts.filter(({ result }) => result === null).map((attempt) => sessionFor(race, attempt)),

  sessionEnded(race, key, session, { now }) {
    const { state } = race;
    const solving = state.attempts.find((attempt) => !attempt.result && keyOf(state, attempt) === key);
    if (!solving || !session) {
      // The word ran out on this board.
      const isTheirs = ({ lastWord }: Racer, racer: number): boolean =>
        lastWord !== null && keyOf({ current: lastWord }, { racer }) === key;
      return session?.moves ? race : stopWaitingFor(race, isTheirs, now);
    }
    const attempts = state.attempts.map((attempt) =>
      attempt === solving ? { ...attempt, result: resultOf(session, attempt, now) } : attempt,
    );
    return endWordIfAllDone({ ...race, state: { ...state, attempts } }, now);
  },

  closing: (_race, _key, { players }) => ({ reason: 'timeout', by: players }),

  expire(race, { now }) {
    if (race.startedAt === null) return endEvent(race, 'lapsed');
    return race.state.revealed ? endEvent(race, 'finished') : endWord(race, now);
  },

  /** Only the wait for them ends here. A board that they are solving ends as any game of theirs does. */
  remove: (race, memberId, { now }) => stopWaitingFor(race, ({ id }) => id === memberId, now),
};
