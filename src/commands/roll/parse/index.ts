import type { Language } from '../../../core/language.js';
import { phrases } from '../../../core/phrases.js';
import { type Refusal, refuse } from '../../../core/result.js';
import { joined, type Text } from '../../../core/text.js';
import { MOST_CHARACTERS, MOST_CHOICES, makeNotation, type Roll } from '../notation.js';
import type { Fault } from './dice.js';
import { readRolls } from './grammar.js';
import { type Translation, translate } from './plain-text.js';

const say = phrases('roll');

type Rolls = readonly Roll[];

/** A text with one reading has its `value`. Any other is refused, with the `choices` that it may mean. */
export type Reading =
  { readonly ok: true; readonly value: Rolls } | (Refusal & { readonly choices?: readonly Rolls[] });

export const singleSpaced = (text: string): string =>
  text
    .normalize('NFC')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();

/** One roll: another bot's command, typed out of habit; a repeat; its text; and its comment. */
const ROLL =
  /(?:^|;) ?(?:[/!.]?(?:roll|r|dice:) ?(?=[\d({]|[dw]\d))?(?:(\d+)(?: ?[x×#] ?(?=[\d({]|[dw]\d|adv|dis)| (?=\d+[dw]|[({]|adv|dis)))?((?:\[[^[\]]*\]|[^;#])*)(?:#([^;]*))?/giu;

/** Each mends a slip of notation and leaves out nothing that was typed. The result is shown, never rolled unasked. */
const REPAIRS: readonly (readonly [RegExp, string])[] = [
  // Dice Maiden's comment.
  [/ ! ?(?=\p{L})/u, ' # '],
  [/ [–—-] (?=\p{L}{4})/u, ' '],
  [/(?<=\d)(?=\p{L}{4})/u, ' '],
  [/(?<=\d)([hl])k?(?=\d)/i, 'k$1'],
  [/\([^)]*$/, '$&)'],
  [/\{[^}]*$/, '$&}'],
  [/\[[^\]]*$/, '$&]'],
  [/^\d+$/, 'd$&'],
  [/^[+-] ?\d+(?![\ddw])/i, 'd20$&'],
];

function translateAll(typed: string, language?: Language): Translation {
  const rolls = [...typed.replace(/ ?;$/, '').matchAll(ROLL)].map(([, times, text = '', comment = '']) => {
    const roll = translate(text.trim(), comment.trim(), language);
    return times ? { ...roll, readings: roll.readings.map((it) => `${times}x${it}`) } : roll;
  });
  const readings = rolls.reduce<readonly string[]>(
    (all, roll) =>
      all
        .flatMap((start) => roll.readings.map((it) => (start ? `${start}; ${it}` : it)))
        .slice(0, MOST_CHOICES),
    [''],
  );
  const unread = rolls.find((it) => it.unread)?.unread;
  return {
    readings,
    unread,
    unsure: rolls.some((it) => it.unsure),
    fault: rolls.find((it) => it.fault)?.fault,
  };
}

function faultText({ at, reason, text }: Fault, whole: string): Text {
  const typed = text || whole;
  const [read, rest] = [typed.slice(0, at).trim(), typed.slice(at).trim()];
  if (reason !== undefined) return reason;
  if (rest === '') return say('refuse.unfinished', { typed });
  return read === '' ? say('refuse.unreadable', { typed }) : say('refuse.stuck', { read, rest });
}

function unreadText({ text: words, rule }: NonNullable<Translation['unread']>): Text {
  const advice = rule?.example ? say('refuse.notation', { example: rule.example }) : say('refuse.examples');
  return joined([say('refuse.words', { words }), advice, say('refuse.label')], '\n');
}

const asked = (typed: string, choices: readonly Rolls[]): Reading => ({
  ...refuse(say('choose.ask', { typed })),
  choices,
});

function read(typed: string, isSaved: boolean, language?: Language): Reading {
  const strict = readRolls(typed);
  if (!strict.fault) return { ok: true, value: strict.rolls };
  const { readings, unsure, unread, fault } = translateAll(typed, language);
  const refused = (why: Fault): Reading =>
    refuse(joined([faultText(why, typed), say('refuse.examples')], '\n'));
  if (fault) return refused(fault);
  if (unread && !isSaved) return refuse(unreadText(unread));
  const all = readings.map((text) => ({ text, ...readRolls(text) }));
  const fit = all.flatMap(({ rolls, fault }) => (fault ? [] : [[makeNotation(rolls, true), rolls] as const]));
  const [first, ...others] = new Map(fit).values();
  if (!first) return refused({ at: 0, ...all[0]?.fault, text: all[0]?.text });
  // A roll that was saved with a number or a negation in its label keeps that label.
  const isGuess =
    unsure ||
    fit.length < all.length ||
    (unread && !['number', 'negation'].includes(unread.rule?.kind ?? ''));
  return isGuess || others.length > 0 ? asked(typed, [first, ...others]) : { ok: true, value: first };
}

/** All of the text is read, within the limits, or nothing is rolled. `language` is that of whoever typed it. */
export function parseNotation(text: string, isSaved = false, language?: Language): Reading {
  if (!isSaved && [...text].length > MOST_CHARACTERS)
    return refuse(say('refuse.long', { most: MOST_CHARACTERS }));
  const typed = singleSpaced(text);
  const reading = read(typed, isSaved, language);
  if (reading.ok || reading.choices) return reading;
  const repaired = REPAIRS.map(([slip, mended]) => typed.replace(slip, mended))
    .filter((it) => it !== typed)
    .map((it) => read(it, false, language))
    .find((it) => it.ok);
  return repaired ? asked(typed, [repaired.value]) : reading;
}

export function isNotation(text: string): boolean {
  return read(singleSpaced(text), false).ok;
}
