import { readFileSync } from 'node:fs';
import { packagePath } from '../../../src/core/paths.js';
import type { Session } from '../../../src/core/session.js';
import { stateSchema } from '../../../src/games/hangman/state.js';
import { type Act, type Evidence, type Frame, groupBy, type Violation } from '../evidence.js';
import { gallowsOf, tilesOf } from '../referees/hangman.js';
import { refereeOf } from '../referees/index.js';

/** The words that members set or upload. They are in no language, so they can be looked for anywhere. */
export const MADE_UP = /zq[aeinorstlu]{6}/i;

export const madeUpWord = (number: number): string =>
  `zq${[...String(number).padStart(6, '0')].map((digit) => 'aeinorstlu'[Number(digit)]).join('')}`;

const wordsIn = (text: string): Set<string> => new Set(text.toLowerCase().match(/\p{L}+/gu));

/** A built-in word that the bot says anyway proves nothing. */
const SAID_ANYWAY = wordsIn(
  ['hangman', 'session', 'bot', 'daily', 'race']
    .map((name) => readFileSync(packagePath(`locales/en/${name}.json`), 'utf8'))
    .join(
      ' board move kind choice type label component components custom required options value max min length placeholder true false',
    ),
);

const HAND = /rock|paper|scissors|✊|✋|✌/i;
const RPS_NAME = 'Rock paper scissors';

export const allOf = ({ text, controls, files }: Frame): string => [text, controls, files].join('\n');

/** The word of a stored hangman game. */
export const wordOf = ({ state }: Session): string => stateSchema.parse(state).word.toLowerCase();

/** For every message of the bot's, board or not. */
export function checkMessage(frame: Frame, session: string | undefined): Violation[] {
  const isEnding = session !== undefined && frame.phase === 'over';
  const leaks = !isEnding && MADE_UP.test(allOf(frame));
  return leaks ? [{ check: 'secrets', session, detail: `A hidden word is shown: ${allOf(frame)}` }] : [];
}

function hangmanLeaks(frames: readonly Frame[], asides: readonly string[], word: string): string[] {
  const early = frames.filter((frame) => {
    const { hits } = gallowsOf(frame);
    return [...tilesOf(frame)].some((tile) => /\p{L}/u.test(tile) && !hits.includes(tile));
  });
  const spelled = [...frames.map(allOf), ...asides].filter(
    (text) => !SAID_ANYWAY.has(word) && wordsIn(text).has(word),
  );
  return [
    ...early.map((frame) => `${tilesOf(frame)} shows a letter that nobody found`),
    ...spelled.map((text) => `The word ${word} is in: ${text}`),
  ];
}

/** All of a board that may not depend on a pick. */
const apartFromPicks = ({ text, controls }: Frame): string =>
  `${text}\n${controls}`.replace(
    /^(✅ \w+ has picked|💭 \w+ is choosing|Both picks are in.*|.*your match is ready!|-# ⏳.*)\n/gm,
    '',
  );

function rpsLeaks(frames: readonly Frame[], asides: readonly string[]): string[] {
  const differing = [...groupBy(frames, ({ turn }) => turn)].filter(
    ([, round]) =>
      new Set(round.map(apartFromPicks)).size > 1 ||
      new Set(round.map(({ files }) => files).filter(Boolean)).size > 1,
  );
  const underRounds = frames.map(({ text }) => text.slice(text.indexOf('**Round')));
  const naming = [...underRounds, ...asides].filter((text) => HAND.test(text.replaceAll(RPS_NAME, '')));
  return [
    ...differing.map(([turn]) => `A pick changed more than its tick in round ${turn + 1}`),
    ...naming.map((text) => `A hand is named before the reveal: ${text}`),
  ];
}

/** A member who picks again is told, privately, what they had picked. */
function remindsOfOwnPick(text: string, { member, turn }: Act, acts: readonly Act[]): boolean {
  const hand = /^You have already picked \S+ (\w+)/.exec(text)?.[1]?.toLowerCase();
  return (
    hand !== undefined && acts.some((act) => act.member === member && act.turn === turn && act.move === hand)
  );
}

const asidesOf = (session: string, acts: readonly Act[]): string[] =>
  acts
    .flatMap((act) => [...act.told.filter((text) => !remindsOfOwnPick(text, act, acts)), act.form ?? ''])
    .map((text) => text.replaceAll(session, ''));

/** `words` holds each hangman session's word. */
export function checkSecrets(
  { frames, acts }: Pick<Evidence, 'frames' | 'acts'>,
  words: ReadonlyMap<string, string>,
): Violation[] {
  const bySession = groupBy(acts, ({ session }) => session);
  return [...frames].flatMap(([session, shown]) => {
    const playing = shown.filter(({ phase }) => phase === 'playing');
    const asides = asidesOf(session, bySession.get(session) ?? []);
    const game = playing[0] && refereeOf(playing[0]).game;
    const leaks = [
      ...(game === 'hangman' ? hangmanLeaks(playing, asides, words.get(session) ?? '') : []),
      ...(game === 'guess' ? playing.filter(({ text }) => /^It was /m.test(text)).map(allOf) : []),
      ...(game === 'rps' ? rpsLeaks(playing, asides) : []),
    ];
    return leaks.map((detail) => ({ check: 'secrets', session, detail }));
  });
}
