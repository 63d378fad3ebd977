import type { Night } from '../../../src/commands/night/rules.js';
import type { Tournament } from '../../../src/commands/tournament/rules/state.js';
import { resultOf } from '../../../src/core/lifecycle/outcome.js';
import { isLive, type Session, seatsOf } from '../../../src/core/session.js';
import type { Race } from '../../../src/games/hangman/race/state.js';
import type { Tables } from '../../../src/store/db/schema.js';
import { captures, type Evidence, type Frame, groupBy, type Violation } from '../evidence.js';
import { isLive as isShownLive, storyOf } from '../frame.js';
import { refereeOf } from '../referees/index.js';
import { COMPUTER, type Referee } from '../referees/referee.js';

/** The database after the bot has stopped. */
export interface Stored {
  readonly sessions: readonly Session[];
  readonly seats: readonly Tables['seats'][];
  readonly results: readonly Tables['results'][];
  readonly totals: readonly Tables['totals'][];
  readonly tournaments: readonly Tournament[];
  readonly tournamentWins: readonly Tables['tournament_wins'][];
  readonly nights: readonly Night[];
  readonly races: readonly Race[];
}

type Row = Tables['results'];

const sorted = (lines: readonly string[]): string => lines.toSorted().join(', ');

function outcomeShown({ text }: Frame, name: string): string {
  const finders = text.includes('🏆 Solved!') ? captures(text, /\*\*(\w+)\*\* found/g) : [];
  if (finders.includes(name) || new RegExp(`\\*\\*${name}\\*\\* (wins|got it)`).test(text)) return 'won';
  return text.includes('🤝') ? 'drawn' : 'lost';
}

/** A channel's game that was won is recorded for its winners alone, and one that was quit for whoever quit it. */
function hasResult(last: Frame, name: string, { isOpen }: Referee): boolean {
  if (isOpen && /🏆 (Solved!|\*\*)/.test(last.text)) return outcomeShown(last, name) === 'won';
  return !last.text.includes('** quit the game') || last.text.includes(`**${name}** quit the game`);
}

/** A channel's game does not name everyone who played, so its rows may hold more members than its board. */
function againstBoard(
  story: readonly Frame[],
  rows: readonly Row[],
  nameOf: (id: string) => string,
): string[] {
  const [last, playing] = [story.at(-1), story.find(({ phase }) => phase === 'playing')];
  if (!last || isShownLive(last) || (last.phase === 'over' && !playing)) return [];
  const recorded = sorted(rows.map(({ member_id, outcome }) => `${nameOf(member_id)} ${outcome}`));
  // An event's match that a player never came to has no result.
  const isNoShow =
    story.some(({ text }) => text.includes('your match is ready')) &&
    /before it was really played|Neither moved in time/.test(last.text);
  const referee = playing && !isNoShow && !last.text.includes('🛑') ? refereeOf(playing) : undefined;
  if (referee && !referee.players) return [];
  const unnamed = referee?.isOpen ? rows.map(({ member_id }) => nameOf(member_id)) : [];
  const members = [...new Set([...(referee?.players?.(last) ?? []), ...unnamed])].filter(
    (name) => referee && name !== COMPUTER && hasResult(last, name, referee),
  );
  const shown = sorted(members.map((name) => `${name} ${outcomeShown(last, name)}`));
  return shown === recorded ? [] : [`The board says [${shown}] and the records say [${recorded}]`];
}

function againstSession(session: Session, rows: readonly Row[]): string[] {
  const { outcomes = [], counts = false } = resultOf(session) ?? {};
  const due = sorted(outcomes.map(({ member, outcome }) => `${member} ${outcome} ${Number(counts)}`));
  const recorded = sorted(
    rows.map(({ member_id, outcome, counted }) => `${member_id} ${outcome} ${counted}`),
  );
  return due === recorded ? [] : [`The session ended [${due}] and the records say [${recorded}]`];
}

function checkTotals({ results, totals }: Stored): string[] {
  const keyOf = ({ member_id, scope, game, versus }: Row | Tables['totals']): string =>
    [member_id, scope, game, versus].join(' ');
  const counted = groupBy(
    results.filter((row) => row.counted),
    keyOf,
  );
  const kept = new Map(totals.map((total) => [keyOf(total), [total.won, total.lost, total.drawn].join('/')]));
  return [...new Set([...counted.keys(), ...kept.keys()])].flatMap((key) => {
    const rows = counted.get(key) ?? [];
    const sum = ['won', 'lost', 'drawn']
      .map((it) => rows.filter(({ outcome }) => outcome === it).length)
      .join('/');
    return sum === kept.get(key)
      ? []
      : [`The totals of ${key} are ${kept.get(key)}, and its results add up to ${sum}`];
  });
}

function checkSeats({ sessions, seats }: Stored): Violation[] {
  const due = new Set(
    sessions.flatMap((session) => seatsOf(session).map((holder) => `${session.id} ${holder}`)),
  );
  const held = new Set(seats.map(({ session_id, holder }) => `${session_id} ${holder}`));
  return [...due, ...held]
    .filter((seat) => due.has(seat) !== held.has(seat))
    .map((seat) => ({ check: 'stuck', detail: `The seat ${seat} does not match a live session` }));
}

function checkKept(last: Frame, session: Session | undefined): string[] {
  if (!session) return ['A session that was shown is not stored'];
  const isBehind = isShownLive(last) ? last.phase === 'playing' && session.state === null : isLive(session);
  return isBehind ? [`The phase "${last.phase}" was shown, and "${session.phase}" is stored`] : [];
}

export function checkRecords(
  { frames }: Pick<Evidence, 'frames'>,
  stored: Stored,
  nameOf: (id: string) => string,
): Violation[] {
  const rowsOf = groupBy(stored.results, ({ session_id }) => session_id);
  const sessions = new Map(stored.sessions.map((session) => [session.id, session]));
  const perSession = [...new Set([...frames.keys(), ...sessions.keys(), ...rowsOf.keys()])].flatMap((id) => {
    const [session, rows = []] = [sessions.get(id), rowsOf.get(id)];
    const story = storyOf(frames.get(id) ?? []);
    const last = story.at(-1);
    // A race's board and a daily try have no result of their own.
    const isUnrecorded = session?.parent && session.private;
    const flaws = isUnrecorded
      ? rows.map(() => 'A race or daily word has a result row')
      : [
          ...againstBoard(story, rows, nameOf),
          ...(session ? againstSession(session, rows) : rows.map(() => 'A result has no session')),
        ];
    return [
      ...(last ? checkKept(last, session) : []).map((detail) => ({ check: 'moves', session: id, detail })),
      ...flaws.map((detail) => ({ check: 'records', session: id, detail })),
    ];
  });
  return [
    ...perSession,
    ...checkTotals(stored).map((detail) => ({ check: 'records', detail })),
    ...checkSeats(stored),
  ];
}
