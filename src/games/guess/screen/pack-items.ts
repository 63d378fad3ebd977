// How a pack's entries and questions are shown.

import { packagePath } from '../../../core/paths.js';
import { drawn, type Picture } from '../../../core/picture.js';
import { heading, joined, type Text } from '../../../core/text.js';
import { workerJob } from '../../../core/worker-job.js';
import { type Entry, textOf, type Wording } from '../packs/pack.js';
import { say } from '../phrases.js';
import type { paintCard } from './card.js';

const CARD = workerJob<typeof paintCard>(new URL('./card.js', import.meta.url), 'paintCard');

export function pictureOf(entry: Entry): Picture | undefined {
  const { picture, card } = entry;
  const name = textOf(entry);
  if (card) return drawn(CARD, { data: card, captions: { name }, alt: name });
  if (picture === undefined) return undefined;
  if (picture.startsWith('https://')) return { kind: 'link', url: picture };
  return { kind: 'file', path: packagePath(picture), alt: name };
}

/** Stands in for the picture of an entry that has none. */
export const largeEmoji = ({ emoji, picture }: Entry): Text[] => (emoji && !picture ? [heading(emoji)] : []);

export const withEmoji = (entry: Entry): Text =>
  entry.emoji ? joined([entry.emoji, textOf(entry)], '\u00a0') : textOf(entry);

/** English headings that only lack their subject or their question mark. */
const COMPLETIONS: readonly (readonly [RegExp, string])[] = [
  [
    /^((?:is|are|has|have|can|does|do|did|was|were|would|will) (?:it|they|he|she|you|your|this|the|people)\b.*)$/i,
    '$1?',
  ],
  [/^has (.+)$/i, 'Does it have $1?'],
  [/^(is|can|was) (.+)$/i, '$1 it $2?'],
];

/** A spreadsheet's bare heading, such as `feathers` or `has_tail`, is made to read as a question. */
export function questionText(question: Wording): Text {
  if (question.into || /[?？؟…]/.test(question.text)) return textOf(question);
  const heading = question.text
    .replace(/^(is|has|can)([A-Z])(?=[a-z])/i, (whole, verb: string, next: string) =>
      next === next.toLowerCase() ? whole : `${verb} ${next.toLowerCase()}`,
    )
    .replaceAll('_', ' ');
  const completion = COMPLETIONS.find(([pattern]) => pattern.test(heading));
  if (!completion) return say('bareHeading', { heading });
  const asked = heading.replace(...completion);
  return asked.charAt(0).toUpperCase() + asked.slice(1);
}

const HINT = /(?<=\?) \([^()]*\)$/;

/** A question beside its answer, without the note on what to say when it does not apply. */
export function askedText({ text, into }: Wording): Text {
  const bare = into && Object.entries(into).map(([language, own]) => [language, own.replace(HINT, '')]);
  return questionText({ text: text.replace(HINT, ''), into: bare && Object.fromEntries(bare) });
}
