// The lines around a report's table or picture: what was counted, and what is left out.
import { type KeyIn, phrases } from '../../../core/phrases.js';
import { bold, joined, small, type Text } from '../../../core/text.js';
import type { ProseKind } from '../../../files/prose.js';
import type { Look } from '../address.js';
import type { Page } from '../count/filter.js';
import { SIDES } from '../count/frequencies.js';
import type { Origin, Report } from '../report.js';
import { FORM_LENGTH } from './controls.js';

const say = phrases('wordfreq');

/** Undefined for `text`: Discord shows who used a command, and with what. */
function originOf(origin: Origin, formats: readonly ProseKind[]): Text | undefined {
  switch (origin.kind) {
    case 'file':
      return joined(
        [say('origin.file', { name: origin.name }), ...formats.map((format) => say(`format.${format}`))],
        ' · ',
      );
    case 'form':
      return say('origin.form', { name: origin.by });
    case 'chat':
      return origin.from === undefined
        ? say('origin.chat', { count: origin.messages })
        : say('origin.member', { count: origin.messages, name: origin.from });
    default:
      return origin.kind === 'message' ? say('origin.message') : undefined;
  }
}

export function headerLines({ origin, formats, totals, second, phrases }: Report): Text[] {
  const source = originOf(origin, second ? formats.slice(0, 1) : formats);
  const total = say('total', { count: totals.total });
  if (second) {
    const other = originOf({ kind: 'file', name: second.name }, formats.slice(1)) ?? '';
    return [
      joined([bold(SIDES[0]), source ?? say('origin.text'), total], ' · '),
      joined([bold(SIDES[1]), other, say('total', { count: second.total })], ' · '),
    ];
  }
  return [
    ...(source ? [source] : []),
    ...(origin.kind === 'form' && origin.full ? [say('formFull', { limit: FORM_LENGTH })] : []),
    joined([total, say(phrases ? 'repeated' : 'different', { count: totals.different })], ' · '),
  ];
}

/** Accounts for every different term that is not on the screen. */
export function leftOutLines(report: Report, look: Look, page: Page, shown: number): Text[] {
  const { totals, minLength: length, phrases } = report;
  const language = say(`language.${look.list ?? report.list}`);
  const limit = page.listed + page.common + page.ignored + totals.rude;
  const note = (key: KeyIn<'wordfreq', 'leftOut'>, count: number, always = false): Text[] =>
    count > 0 || always ? [small(say(`leftOut.${key}`, { count, language, length, limit }))] : [];
  return [
    ...note(phrases ? 'morePhrases' : 'more', page.listed - shown),
    ...note(phrases ? 'commonPhrases' : 'common', page.common, look.hideCommon),
    ...note('ignored', totals.ignored + (phrases ? 0 : page.ignored)),
    ...note('ignoredPhrases', phrases ? page.ignored : 0),
    ...note('short', totals.short),
    ...note(phrases ? 'cutPhrases' : 'cut', totals.cut),
    ...note(phrases ? 'rudePhrases' : 'rude', totals.rude),
    ...note('spoilers', totals.spoilers),
  ];
}
