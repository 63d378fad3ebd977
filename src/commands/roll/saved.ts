// A member's saved rolls, which follow them to every server.
import { phrases } from '../../core/phrases.js';
import { ok, type Result, refuse } from '../../core/result.js';
import type { Choice } from '../../core/screen.js';
import type { Text } from '../../core/text.js';
import type { Call } from '../../host/api/host.js';
import { deleteSavedRoll, type SavedRoll, savedRollsOf, writeSavedRoll } from '../../store/saved-rolls.js';
import { MOST_CHOICES, makeNotation, type Roll } from './notation.js';
import { isNotation, parseNotation, type Reading, singleSpaced } from './parse/index.js';

const say = phrases('roll');

/** As many as Discord shows suggestions. */
const MOST_SAVED = 25;
/** Discord's limit for a suggestion's label and value. */
const LONGEST_CHOICE = 100;

/** A suggestion's label starts with the name and a colon, and Discord sends the label if it is edited or pasted. */
const NAME_END = ':';

const nameFrom = (typed: string): string => singleSpaced(typed).toLowerCase();

function labelOf(name: string, dice: string): string {
  const label = `${name}${NAME_END} ${dice}`;
  return label.length <= LONGEST_CHOICE
    ? label
    : `${label.slice(0, LONGEST_CHOICE - 1).replace(/\p{Cs}$/u, '')}…`;
}

/** What a member typed, as it was read. */
export interface Asked {
  readonly reading: Reading;
  /** The saved roll that the text names. */
  readonly saved?: SavedRoll;
  /** The text is that name and nothing more. */
  readonly isName?: boolean;
}

/** `attack adv` is the saved roll with those words. Where it holds several rolls, they may be about any that they fit. */
function withWords(saved: readonly Roll[], words: string, typed: string): Reading {
  const readings = saved.map((roll, index) => {
    const text = `${makeNotation([{ ...roll, label: undefined }], true)} ${words} # ${roll.label ?? ''}`;
    return parseNotation(saved.map((it, at) => (at === index ? text : makeNotation([it], true))).join('; '));
  });
  const choices = readings.flatMap((it) => (it.ok ? [it.value] : (it.choices ?? []))).slice(0, MOST_CHOICES);
  const sure = choices.length === 1 ? readings.find((it) => it.ok) : undefined;
  if (choices.length === 0 && readings[0]) return readings[0];
  return sure ?? { ...refuse(say('choose.ask', { typed })), choices };
}

/** Reads the name of a saved roll, alone or with more words, or else dice. */
export async function readTyped({ host, member }: Call, typed: string): Promise<Asked> {
  const text = nameFrom(typed);
  const all = (await savedRollsOf(host.db, member.id)).sort((a, b) => b.name.length - a.name.length);
  const named = all.find(({ name, dice }) => [name, nameFrom(labelOf(name, dice))].includes(text));
  if (named) return { reading: parseNotation(named.dice, true), saved: named, isName: true };
  const spaced = ` ${text.replace(/(?<=\p{L})(?=[+-]\d)/u, ' ')} `;
  const saved = all.find(({ name }) => spaced.includes(` ${name} `));
  const words = spaced.replace(` ${saved?.name} `, ' ');
  // Beside dice of its own, a name is only a label.
  const hasDice = /(?<![+-] ?|[\p{L}\d])\d*[dw][\d%]/u.test(words);
  const rolls = saved && !hasDice ? parseNotation(saved.dice, true) : undefined;
  return rolls?.ok
    ? { reading: withWords(rolls.value, words, typed), saved }
    : { reading: parseNotation(typed, false, member.language) };
}

/** Gives what to tell the member. A name that is taken gets the new dice. */
export async function saveRoll(
  { host, member }: Call,
  typedName: string,
  typed: string,
): Promise<Result<Text>> {
  const name = nameFrom(typedName);
  const dice = singleSpaced(typed);
  // A semicolon would end the label that the name becomes.
  if (!/[\p{L}\p{N}\p{So}]/u.test(name) || name.includes(';') || isNotation(name)) {
    return refuse(say('saved.badName'));
  }
  return host.queue(`saved-rolls:${member.id}`, async () => {
    const all = await savedRollsOf(host.db, member.id);
    const old = all.find((saved) => saved.name === name);
    if (!old && all.length >= MOST_SAVED) return refuse(say('saved.full', { most: MOST_SAVED }));
    await writeSavedRoll(host.db, member.id, { name, dice });
    return ok(
      old ? say('saved.replaced', { name, dice, old: old.dice }) : say('saved.added', { name, dice }),
    );
  });
}

export async function forgetRoll({ host, member }: Call, typedName: string): Promise<Text> {
  const name = nameFrom(typedName);
  const dice = await deleteSavedRoll(host.db, member.id, name);
  return dice === undefined
    ? say('saved.unknown', { name: name || '?' })
    : say('saved.removed', { name, dice });
}

/** Dice that are typed in full get no suggestions, since Enter would pick one in their place. */
export async function suggestSaved({ host, member }: Call, typed: string): Promise<Choice[]> {
  if (isNotation(typed)) return [];
  const part = nameFrom(typed);
  return (await savedRollsOf(host.db, member.id))
    .filter(({ name }) => name.includes(part))
    .sort((a, b) => a.name.indexOf(part) - b.name.indexOf(part) || a.name.localeCompare(b.name))
    .map(({ name, dice }) => ({ value: name, label: labelOf(name, dice) }));
}
