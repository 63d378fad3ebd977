// Walks a text, and reads one set of dice with its modifiers, such as `4d6r1kh3`.
import { phrases } from '../../../core/phrases.js';
import type { Text } from '../../../core/text.js';
import {
  type Dice,
  isIn,
  type Keep,
  MOST_DICE,
  MOST_SIDES,
  type Modifiers,
  type Range,
} from '../notation.js';

const say = phrases('roll');

/** Where reading stopped. */
export interface Fault {
  readonly at: number;
  /** Left out, the text from `at` on could not be read. */
  readonly reason?: Text;
  /** The text that `at` is a place in, where that is not all that was typed. */
  readonly text?: string;
}

/** Walks a text. After its first fault nothing matches any more, so a parser unwinds with no checks of its own. */
export interface Scanner {
  readonly text: string;
  at: number;
  fault?: Fault;
}

/** A pattern for `take`, which ignores case and may follow a space. A space in it matches one or none. */
export const token = (source: string): RegExp => new RegExp(` ${source}`.replaceAll(' ', '\\s?'), 'iuy');

export function peek({ text, at, fault }: Scanner, pattern: RegExp): RegExpExecArray | undefined {
  pattern.lastIndex = at;
  return (!fault && pattern.exec(text)) || undefined;
}

export function take(scanner: Scanner, pattern: RegExp): RegExpExecArray | undefined {
  const match = peek(scanner, pattern);
  if (match) scanner.at += match[0].length;
  return match;
}

export function fail(scanner: Scanner, fault: Partial<Fault> = {}): void {
  scanner.fault ??= { at: scanner.at, ...fault };
}

const NO_LETTER = '(?!\\p{L})';
const COMPARISON = '(?<sign>>=|<=|[<>=≥≤])';
const NUMBER = '(?<number>\\d+)';
const CONDITION = `(?: ${COMPARISON}? ${NUMBER})`;

const DICE = token('(?<count>\\d*) [dw] (?<sides>\\d+|%|f)');
const KEEP = token(`(?<name>k(?: [hl])?|[dp] [hl]|d(?= \\d))(?: ${NUMBER}|${NO_LETTER})`);

type Groups = Partial<Record<'name' | 'sign' | 'number', string>>;

const groupsOf = (match: RegExpExecArray): Groups => ({
  ...match.groups,
  name: match.groups?.name?.toLowerCase().replaceAll(' ', ''),
});

/** Comparisons mean what they do in arithmetic. `usual` is the one that a bare number stands for. */
export function rangeOf({ sign, number }: Groups, usual = '='): Range {
  const value = Number(number);
  const comparison = sign ?? usual;
  if (comparison === '=') return { min: value, max: value };
  const step = comparison === '>' || comparison === '<' ? 1 : 0;
  return /[>≥]/.test(comparison)
    ? { min: value + step, max: Infinity }
    : { min: -Infinity, max: value - step };
}

/** Dropping the lowest is keeping the highest of the rest. */
function keepOf({ name = '', number = '1' }: Groups, count: number): Keep {
  const keeps = name.startsWith('k');
  const end = name.endsWith(keeps ? 'l' : 'h') ? 'lowest' : 'highest';
  return { end, count: keeps ? Number(number) : count - Number(number) };
}

/** Each gives undefined if the dice have such a modifier already. */
const MODIFIERS: readonly (readonly [RegExp, (groups: Groups, dice: Dice) => Modifiers | undefined])[] = [
  [KEEP, (groups, { keep, count }) => (keep ? undefined : { keep: keepOf(groups, count) })],
  [
    token(`(?<name>r[or]?|ir)(?:${CONDITION}|${NO_LETTER})`),
    (groups, { reroll, faces }) => {
      const once = groups.name === 'ro';
      const on = rangeOf(
        { ...groups, number: groups.number ?? `${faces.min}` },
        groups.name === 'ir' ? '<=' : '=',
      );
      return reroll && reroll.once !== once
        ? undefined
        : { reroll: { on: [...(reroll?.on ?? []), on], once } };
    },
  ],
  [
    token(`(?<name>!!?|i?e${NO_LETTER})${CONDITION}?`),
    (groups, { explode, faces }) => {
      const on = rangeOf(
        { ...groups, number: groups.number ?? `${faces.max}` },
        groups.name === 'ie' ? '>=' : '=',
      );
      return explode ? undefined : { explode: { on, compounds: groups.name === '!!' } };
    },
  ],
  [
    token(`min? ${NUMBER}`),
    ({ number }, { floor }) => (floor === undefined ? { floor: Number(number) } : undefined),
  ],
  [
    token(`max? ${NUMBER}`),
    ({ number }, { ceiling }) => (ceiling === undefined ? { ceiling: Number(number) } : undefined),
  ],
  [
    token(`(?:t|${COMPARISON}) ${NUMBER}`),
    (groups, { success }) => (success ? undefined : { success: rangeOf(groups, '>=') }),
  ],
  [
    token(`f${CONDITION}`),
    (groups, { success, failure }) => (success && !failure ? { failure: rangeOf(groups) } : undefined),
  ],
];

/**
 * A sign or letter that stands alone before a word is no modifier: `!` starts a comment in Dice Maiden, and `e`
 * is a word in Portuguese.
 */
const BEFORE_WORD = /\s(?:!\s?|[ekr]\s(?![hl](?!\p{L})))(?=\p{L})/iuy;
/** Nor is the start of further dice, as in `d20 d20` and `2d6 e 1d4`. */
const FURTHER_DICE = /\s(?:d(\d+)|e\s\d+[dw]\d)/iy;

function startsWords(scanner: Scanner): boolean {
  const lone = peek(scanner, BEFORE_WORD);
  const after = { ...scanner, at: scanner.at + (lone?.[0].length ?? 0) };
  return lone !== undefined && !MODIFIERS.some(([pattern]) => peek(after, pattern));
}

/** Two modifiers stay apart where closing them up would make another word. */
function appended(source: string, typed: string): string {
  const added = typed.toLowerCase().replaceAll(' ', '');
  return /[a-z][a-z]|!!/i.test(source.slice(-1) + added.charAt(0)) ? `${source} ${added}` : source + added;
}

function withModifiers(scanner: Scanner, dice: Dice): Dice {
  const { at } = scanner;
  const further = peek(scanner, FURTHER_DICE);
  if (startsWords(scanner) || (further && Number(further[1] ?? Infinity) >= dice.count)) return dice;
  for (const [pattern, modify] of MODIFIERS) {
    const match = take(scanner, pattern);
    if (!match) continue;
    const added = modify(groupsOf(match), dice);
    if (!added) fail(scanner, { at });
    return withModifiers(scanner, { ...dice, ...added, source: appended(dice.source, match[0]) });
  }
  return dice;
}

function covers(ranges: readonly Range[], { min, max }: Range): boolean {
  const first = ranges.find((range) => isIn(range, min));
  return first !== undefined && (first.max >= max || covers(ranges, { min: first.max + 1, max }));
}

/** Why these dice cannot be rolled. */
function faultOf(dice: Dice): Text | undefined {
  const { source: term, count, faces, keep, reroll, explode, floor = faces.min, ceiling = faces.max } = dice;
  if (count < 1 || count > MOST_DICE) return say('refuse.count', { term, most: MOST_DICE });
  if (faces.max < (explode && faces.min > 0 ? 2 : 1) || faces.max > MOST_SIDES) {
    return say(explode ? 'refuse.explode' : 'refuse.sides', { term, most: MOST_SIDES });
  }
  if (keep && (keep.count < 1 || keep.count > count)) return say('refuse.keep', { term, count });
  const triggers = [...(reroll?.on ?? []), ...(explode ? [explode.on] : [])];
  const endless = reroll?.once ? triggers.slice(reroll.on.length) : triggers;
  if (covers(endless, faces)) return say('refuse.endless', { term });
  const missed = triggers.some(({ min, max }) => min > faces.max || max < faces.min);
  const unfit = missed || floor > Math.min(ceiling, faces.max) || ceiling < faces.min;
  return unfit ? say('refuse.faces', { term, ...faces }) : undefined;
}

export function takeDice(scanner: Scanner): Dice | undefined {
  const { at } = scanner;
  const match = take(scanner, DICE);
  if (!match) return undefined;
  const { count = '', sides = '' } = match.groups ?? {};
  const dice = withModifiers(scanner, {
    kind: 'dice',
    count: Number(count || 1),
    faces: /f/i.test(sides) ? { min: -1, max: 1 } : { min: 1, max: sides === '%' ? 100 : Number(sides) },
    source: `${count}d${sides.toUpperCase()}`,
  });
  const reason = faultOf(dice);
  if (reason) fail(scanner, { at, reason });
  return dice;
}

/** What follows a closing bracket: how many of its `count` members to keep. */
export function takeKeep(scanner: Scanner, count: number): Keep | undefined {
  const { at } = scanner;
  const match = take(scanner, KEEP);
  const keep = match && keepOf(groupsOf(match), count);
  // Roll20 keeps among the single dice of a group of one, which a silent "keep it" would misread.
  if (keep && (count === 1 || keep.count < 1 || keep.count > count)) {
    fail(scanner, { at, reason: say('refuse.group', { term: match[0].trim() }) });
  }
  return keep;
}
