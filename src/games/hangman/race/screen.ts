import { z } from 'zod';
import { cancelButton, namesWithin, shortName } from '../../../core/events/event.js';
import { phrases } from '../../../core/phrases.js';
import { type Address, type Button, button, type Screen } from '../../../core/screen.js';
import { bold, joined, nameOf, small, type Text, table, time } from '../../../core/text.js';
import { MINUTE, SECOND } from '../../../core/time.js';
import type { BoardParts } from '../../../kit/index.js';
import { REMOVED } from '../../../kit/index.js';
import { sayRace as say } from '../phrases.js';
import { sourceLine } from '../screen/lines.js';
import { WORD_MS } from './rules.js';
import { awaited, boardDataSchema, idOf, type Race, solversOf, standingsOf } from './state.js';

export const RACE = 'race';

/**
 * The race, and the word to play or `points`. **Next word** and that word's **Play** are one control, so that a
 * crowd's clicks all arrive.
 */
export const raceArgs = z.tuple([z.string(), z.union([z.int(), z.literal('points')])]);

const MEDALS = ['🥇', '🥈', '🥉'];
const ROWS_SHOWN = 10;
/** For each of three lists of names, in an embed's 4,096 characters. */
const NAMES_ROOM = 1000;

const playButton = (id: string, word: number, label: 'play' | 'next'): Button<Address> =>
  button({ to: RACE, args: [id, word] }, { label: say(`button.${label}`), style: 'success' });

const pointsButton = (id: string): Button<Address> =>
  button({ to: RACE, args: [id, 'points'] }, { label: say('button.points') });

export const raceSummary = ({ state }: Race): Text =>
  joined(
    [
      say('word', { word: state.current + 1, words: state.words.length }),
      ...(state.racers.length > 0 ? [say('racers', { count: state.racers.length })] : []),
    ],
    ' · ',
  );

/** The first few racers. `medals` marks the podium. */
function standingsLines({ state }: Race, most: number, medals: boolean): Text[] {
  const standings = standingsOf(state);
  const lines = standings.slice(0, most).map(({ id, place, points }) => {
    const medal = medals ? MEDALS[place - 1] : undefined;
    const name = medal ? bold(nameOf(id)) : nameOf(id);
    return say('standing', { place: medal ?? `#${place}`, name, count: points });
  });
  return lines.length === 0 || medals ? lines : ['', bold(say('leaders')), ...lines];
}

function podiumLines(race: Race, most: number): Text[] {
  const podium = standingsLines(race, most, true);
  return podium.length > 0 ? podium : [say('noPoints')];
}

/** The new message that ends a race. Its board is several screens up by then, above the racers' own. */
export function podiumMessage(race: Race, link: Text): Screen | undefined {
  if (race.startedAt === null) return undefined;
  return { content: joined([say('over', { link }), ...podiumLines(race, MEDALS.length)], '\n') };
}

function solvingLines(race: Race): Text[] {
  const { state, deadline } = race;
  const idsWhere = (finished: boolean): string[] =>
    state.attempts
      .filter(({ result }) => (result !== null) === finished)
      .map((attempt) => idOf(state, attempt));
  const groups = [
    ['solving', idsWhere(false)],
    ['finished', idsWhere(true)],
    ['awaited', awaited(state).map(({ id }) => id)],
  ] as const;
  return [
    say('joinIn'),
    '',
    ...groups
      .filter(([, ids]) => ids.length > 0)
      .map(([key, ids]) =>
        say(`group.${key}`, { size: ids.length, names: namesWithin(race, ids, NAMES_ROOM) }),
      ),
    ...standingsLines(race, MEDALS.length, false),
    small(phrases('session')('status.deadline', { when: time(deadline) })),
  ];
}

/** The word that has ended, and its points. */
function revealLines(race: Race, blocks: (text: string) => boolean): Text[] {
  const { state } = race;
  const word = state.words[state.current]?.word ?? '';
  const solvers = solversOf(state);
  const rows = solvers
    .slice(0, ROWS_SHOWN)
    .map((solver) => [
      shortName(race, idOf(state, solver), 10),
      solver.misses,
      `${Math.ceil(solver.ms / SECOND)}s`,
      `+${solver.points}`,
    ]);
  return [
    say('reveal', { word: bold(blocks(word) ? REMOVED : word) }),
    say('solvedBy', { solvers: solvers.length, racers: state.attempts.length }),
    ...(rows.length > 0
      ? [table(['left', 'right', 'right', 'right'], [['', say('misses'), '', ''], ...rows])]
      : []),
    ...(solvers.length > ROWS_SHOWN ? [small(say('otherSolvers'))] : []),
  ];
}

export function raceScreen(race: Race, blocks: (text: string) => boolean): Screen {
  const { id, state, organiser, startedAt, ending, deadline } = race;
  const head = small(
    joined([raceSummary(race), sourceLine({ source: state.source, starter: organiser })], ' · '),
  );
  const closes = small(phrases('session')('status.lapses', { when: time(deadline) }));
  if (ending) {
    const last =
      state.words.length > 0 ? [head, ...revealLines(race, blocks)] : [phrases('event')('textsDeleted')];
    return { lines: [...last, '', ...podiumLines(race, ROWS_SHOWN)], rows: [[pointsButton(id)]] };
  }
  if (state.revealed) {
    return {
      tone: 'waiting',
      lines: [head, ...revealLines(race, blocks), ...standingsLines(race, 5, false), closes],
      rows: [[playButton(id, state.current + 1, 'next'), pointsButton(id), cancelButton(race)]],
    };
  }
  const invitation = [
    race.partOf ? say('joinIn') : say('invitation', { name: bold(nameOf(organiser)) }),
    say('rules', { minutes: WORD_MS / MINUTE }),
    closes,
  ];
  return {
    tone: startedAt === null ? 'waiting' : 'neutral',
    lines: [head, ...(startedAt === null ? invitation : solvingLines(race))],
    rows: [[playButton(id, state.current, 'play'), cancelButton(race)]],
  };
}

/** The answer to **My points**, since the public board has room for the first few alone. */
export function ownPoints({ state }: Race, memberId: string): Text {
  const own = standingsOf(state).find(({ id }) => id === memberId);
  const standing = own
    ? say('mine.standing', { count: own.points, place: own.place, racers: state.racers.length })
    : say('mine.none');
  return state.revealed ? standing : joined([standing, say('mine.pending')]);
}

/** What a racer's own board says of the race. */
export function racerParts(eventId: string, data: unknown): BoardParts {
  const { current, words } = boardDataSchema.parse(data);
  return {
    title: joined([say('title'), say('word', { word: current + 1, words })], ' · '),
    buttons: [
      ...(current + 1 < words ? [playButton(eventId, current + 1, 'next')] : []),
      pointsButton(eventId),
    ],
  };
}
