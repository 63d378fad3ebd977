import { isAnonymized } from '../../core/lifecycle/anonymize.js';
import { phrases } from '../../core/phrases.js';
import { code, joined, mention, nameOf, type Text } from '../../core/text.js';
import type { MemberText } from '../../kit/game.js';
import type { Caller } from '../../kit/interaction.js';
import { type Loaded, memberTextsOf } from '../api/loaded.js';

const say = phrases('moderation');

/** These keep a report within a message, however much was typed. */
const MOST_LINES = 12;
const MOST_CHARACTERS = 1200;
const MOST_OF_ONE = 500;

/** Whether the game cannot do without something from one of these authors: their file, or their secret. */
export const restsOn = (loaded: Loaded, isAuthor: (id: string) => boolean): boolean =>
  isAuthor(loaded.session.attacher ?? '') ||
  memberTextsOf(loaded).some(({ author, secret, path }) => isAuthor(author ?? '') && (secret || !path));

/** Nothing of the game is shown or played again: it was stopped, or the member that it rests on deleted their data. */
export const isCleared = (loaded: Loaded): boolean =>
  (loaded.session.ending?.reason === 'stopped' && memberTextsOf(loaded).length > 0) ||
  restsOn(loaded, isAnonymized);

/** Whether the board may show nothing of the game: it is cleared, or the filter blocks a text that it needs. */
export const isWithheld = (loaded: Loaded): boolean =>
  isCleared(loaded) || memberTextsOf(loaded).some(({ text, path }) => !path && loaded.blocks?.(text));

/** Who wrote what, for a moderator: the secrets, and then the latest of the rest. */
function reportOf(texts: readonly MemberText[]): Text {
  const ordered = [
    ...texts.filter(({ secret }) => secret),
    ...texts.filter(({ secret }) => !secret).reverse(),
  ];
  const lines: Text[] = [];
  let room = MOST_CHARACTERS;
  for (const { author, text } of ordered.slice(0, MOST_LINES)) {
    if (room <= 0) break;
    const writer =
      author === null ? say('report.saved') : isAnonymized(author) ? nameOf(author) : mention(author);
    const shown = [...text.slice(0, room)].slice(0, MOST_OF_ONE).join('');
    lines.push(joined([writer, code(shown)], ': '));
    room -= shown.length;
  }
  const more = texts.length - lines.length;
  return joined([...lines, ...(more > 0 ? [say('report.more', { count: more })] : [])], '\n');
}

/** What a moderator's stop has taken off a session's board. */
export const clearedFrom = (loaded: Loaded): readonly MemberText[] =>
  isCleared(loaded) && loaded.session.ending?.by.length ? memberTextsOf(loaded) : [];

/** Adds to a moderator's private answer what their stop has cleared, if anything. */
export const withReport = (answer: Text, cleared: readonly MemberText[]): Text =>
  cleared.length > 0 ? joined([answer, say('report.cleared'), reportOf(cleared)], '\n') : answer;

export function whyNoPeek({ can }: Caller, hasPlayed: boolean): Text | undefined {
  if (!can.manageMessages) return phrases('bot')('moderatorsOnly');
  return hasPlayed ? say('peek.played') : undefined;
}

export const peekReport = (texts: readonly MemberText[]): Text =>
  joined([reportOf(texts.filter(({ secret }) => secret)), say('peek.barred')], '\n');
