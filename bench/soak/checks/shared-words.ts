// The race and the daily word, in which many members solve one word, each on a private board.
import type { Session } from '../../../src/core/session.js';
import type { Race } from '../../../src/games/hangman/race/state.js';
import { countBy, type Evidence, type Frame, groupBy, type Violation } from '../evidence.js';
import type { Stored } from './records.js';
import { allOf, wordOf } from './secrets.js';

/** All that a Share may say. */
const SHARE =
  /^📅 Daily word · [\d-]+\n\*\*\w+\*\* · \w+ word\n(🟩|🟥|💡)+ (\*\*\d+\*\* points?|No points)(\n🔥 Streak: \d+ days?)?$/;

const repeated = (keys: readonly string[]): string[] =>
  [...countBy(keys, String)].filter(([, count]) => count > 1).map(([key]) => key);

/** Which word a race's board is at, from 0. */
const wordAt = ({ text }: Frame): number => Number(/Word (\d+) of/.exec(text)?.[1]) - 1;

const isReveal = ({ text }: Frame): boolean => text.includes('The word: ');

/** A word shows in public only on its own reveal, after which nobody is solving it. In private, only on its own boards. */
function leaks(
  { state }: Race,
  boards: readonly Frame[],
  own: readonly (readonly [string, Frame])[],
): string[] {
  return state.words.flatMap(({ word }, index) => {
    const solvedUntil = boards.findLastIndex((frame) => wordAt(frame) === index && !isReveal(frame));
    const mayShow = (frame: Frame, at: number): boolean => wordAt(frame) === index && at > solvedUntil;
    return [
      ...boards.filter((frame, at) => !mayShow(frame, at)),
      ...own.flatMap(([its, frame]) => (its === word ? [] : frame)),
    ]
      .map(allOf)
      .filter((shown) => shown.toLowerCase().includes(word))
      .map((shown) => `The word ${word} is in: ${shown}`);
  });
}

/** Points go only to those who solved a word, once for each, and the standings are their sum. */
function pointFlaws({ state, names }: Race, boards: readonly Frame[], tries: readonly Session[]): string[] {
  const reveals = new Map(boards.filter(isReveal).map((frame) => [wordAt(frame), frame.text]));
  const ended = state.current + Number(state.revealed);
  return state.racers.flatMap(({ id, points }) => {
    const name = names[id];
    const gains = [...reveals.values()].flatMap(
      (text) => new RegExp(`^${name} .*\\+(\\d+)$`, 'm').exec(text)?.[1] ?? [],
    );
    const shown = gains.reduce((sum, gain) => sum + Number(gain), 0);
    const solved = tries.filter(({ ending }) => ending?.winners.includes(id)).length;
    if (gains.length > solved) return `${name} scored for ${gains.length} words, and solved ${solved}`;
    const fits = reveals.size === ended ? points === shown : points >= shown;
    return fits ? [] : `${name} was shown to gain ${shown} points, and has ${points}`;
  });
}

const secondTries = (tries: readonly Session[]): string[] =>
  repeated(
    tries.map((session) => `${session.starter} had two tries at ${wordOf(session)} in ${session.guildId}`),
  );

export function checkRaces(
  { frames, events }: Pick<Evidence, 'frames' | 'events'>,
  stored: Stored,
): Violation[] {
  const triesOf = groupBy(stored.sessions, ({ parent }) => parent?.id);
  return stored.races.flatMap((race) => {
    const [boards = [], tries = []] = [events.get(race.id), triesOf.get(race.id)];
    const own = tries.flatMap((session) =>
      (frames.get(session.id) ?? []).map((frame) => [wordOf(session), frame] as const),
    );
    return [
      // A night's words are real ones, which a board may use in its own sentences.
      ...(race.partOf ? [] : leaks(race, boards, own)).map((detail) => ({
        check: 'secrets',
        session: race.id,
        detail,
      })),
      ...[...pointFlaws(race, boards, tries), ...secondTries(tries)].map((detail) => ({
        check: 'events',
        session: race.id,
        detail,
      })),
    ];
  });
}

export const sharesIn = ({ notices }: Pick<Evidence, 'notices'>): Frame[] =>
  notices.filter(({ title }) => title.includes('Daily word'));

export function checkDaily(evidence: Pick<Evidence, 'notices'>, { sessions }: Stored): Violation[] {
  const shares = sharesIn(evidence);
  const twice = [
    ...secondTries(sessions.filter(({ parent }) => parent?.kind === 'daily')),
    ...repeated(shares.map(({ owner, title }) => `${owner} shared "${title}" twice`)),
  ];
  return [
    ...twice.map((detail) => ({ check: 'events', detail })),
    ...shares
      .filter(({ text, files }) => !SHARE.test(text) || files !== '')
      .map((frame) => ({ check: 'secrets', detail: `A Share says more than the score: ${allOf(frame)}` })),
  ];
}
