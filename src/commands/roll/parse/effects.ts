// What a rule that was typed in words does to a roll's notation.
import type { Dice } from '../notation.js';

/** A set of dice, as its count, then `d6`, then its modifiers. */
export interface DicePart extends Pick<Dice, 'count' | 'faces'> {
  readonly die: string;
  readonly modifiers: string;
  readonly hasKeep: boolean;
  /** The count as it is written, which for one die may be nothing. */
  readonly prefix: string;
}

/** A roll's notation while it is put together. */
export interface Draft {
  readonly parts: readonly (string | DicePart)[];
  readonly times?: string;
  readonly target?: string;
}

export function dicePart({ count, faces, keep, source }: Dice): DicePart {
  const [, prefix = '', die = '', modifiers = ''] = /^(\d*)(d(?:\d+|%|F))(.*)$/.exec(source) ?? [];
  return { count, faces, prefix, die, modifiers, hasKeep: keep !== undefined };
}

export function draftNotation({ parts, times, target = '' }: Draft): string {
  const texts = parts.map((part) =>
    typeof part === 'string' ? part : part.prefix + part.die + part.modifiers,
  );
  return (times ? `${times}x` : '') + texts.join('') + target;
}

const diceOf = ({ parts }: Draft): DicePart[] => parts.filter((part) => typeof part !== 'string');

const isLabel = (part: string | DicePart): boolean => typeof part === 'string' && part.startsWith('[');

const isBare = ({ parts }: Draft): boolean => parts.filter((part) => !isLabel(part)).length === 1;

const changed = (
  draft: Draft,
  dice: readonly DicePart[],
  change: (it: DicePart) => Partial<DicePart>,
): Draft => ({
  ...draft,
  parts: draft.parts.map((it) =>
    typeof it !== 'string' && dice.includes(it) ? { ...it, ...change(it) } : it,
  ),
});

const counted = (count: number): Partial<DicePart> => ({ count, prefix: String(count) });

/** A modifier goes first where a `!` or `r` before it would take it for its own condition. */
const before = (added: string, { modifiers }: DicePart): Partial<DicePart> => ({
  modifiers: `${added} ${modifiers}`.trim(),
});

const after = (added: string, { modifiers }: DicePart): Partial<DicePart> => ({
  modifiers: `${modifiers} ${added}`.trim(),
});

/** The first single d20 is rolled several times. With no d20, the first single die of any kind. */
function advantage(draft: Draft, notation: string): Draft[] {
  const [, count, keep = ''] = /^(\d+)(.*)$/.exec(notation) ?? [];
  const all = diceOf(draft);
  const twenties = all.filter(({ faces }) => faces.max === 20);
  const free = (twenties.length > 0 ? twenties : all).filter(({ hasKeep }) => !hasKeep);
  // In `2d20 advantage` the second die is there already.
  const die =
    free.find((it) => it.count === 1) ?? free.find((it) => it.count === Number(count) && it.faces.max === 20);
  return die
    ? [changed(draft, [die], (it) => ({ ...counted(Number(count)), ...before(keep, it), hasKeep: true }))]
    : [];
}

function keep(draft: Draft, notation: string): Draft[] {
  return diceOf(draft)
    .filter(({ count, hasKeep }) => count > 1 && !hasKeep)
    .map((dice) => changed(draft, [dice], (it) => ({ ...after(notation, it), hasKeep: true })));
}

/** After several sets of dice, the words may be about all of them or the last. */
function each(draft: Draft, notation: string): Draft[] {
  const all = diceOf(draft);
  return [all, all.slice(-1)].map((dice) => changed(draft, dice, (it) => after(notation, it)));
}

/** A critical hit rolls more dice for its damage. A d20 is the attack itself. */
function moreDice(draft: Draft, factor: string): Draft[] {
  const all = diceOf(draft);
  if (all.some(({ faces, hasKeep }) => faces.max >= 20 || hasKeep)) return [];
  return [changed(draft, all, ({ count }) => counted(count * Number(factor)))];
}

function total(draft: Draft, notation: string): Draft[] {
  const [start = '', end = ''] = notation.split('@');
  const isBracketed = draft.parts.lastIndexOf('(') === 0 && draft.parts.at(-1) === ')';
  const parts = isBare(draft) || isBracketed || start ? draft.parts : ['(', ...draft.parts, ')'];
  return [{ ...draft, parts: [start, ...parts, end].filter(Boolean) }];
}

/** A number that one die can reach may be for each die of a pool. Any other is for the total. */
function target(draft: Draft, notation: string): Draft[] {
  const [dice, ...others] = diceOf(draft);
  const number = Number(notation.replace(/\D+/, ''));
  if (!dice || draft.target || /[<>=≥≤t]\d/.test(dice.modifiers.replace(/(?:ro?|!)[<>=]+/g, ''))) return [];
  const last = draft.parts.at(-1);
  const wouldCount =
    typeof last === 'object' &&
    (last.modifiers ? !/^k[hl]1$/.test(last.modifiers) : last.count > 1 && number <= last.faces.max);
  const check = { ...draft, parts: wouldCount ? ['(', ...draft.parts, ')'] : draft.parts, target: notation };
  if (others.length > 0 || dice.hasKeep) return [check];
  // Percentile dice are rolled under their target in most games.
  if (dice.count === 1 && dice.faces.max === 100 && notation.startsWith('>='))
    return [{ ...check, target: `<=${number}` }, check];
  if (dice.count < (isBare(draft) ? 2 : 3) || number > dice.faces.max) return [check];
  const pool = changed(draft, [dice], (it) => before(notation, it));
  return isBare(draft) && dice.count > 2 && dice.faces.max !== 20 ? [pool] : [pool, check];
}

/** Each gives every roll that the words may mean, which is none where they don't fit the dice. */
const EFFECTS: Readonly<Record<string, (draft: Draft, notation: string) => Draft[]>> = {
  none: (draft) => [draft],
  unread: () => [],
  repeat: (draft, times) => (draft.times || times === '1' ? [] : [{ ...draft, times }]),
  dice: moreDice,
  advantage,
  keep,
  each,
  total,
  target,
};

/** Applies one of a phrase's `readings`, such as `keep kh#`. A number that was left out is 1. */
export function applyReading(draft: Draft, reading: string, numbers: readonly number[]): Draft[] {
  const [effect = '', template = ''] = reading.split(' ');
  const notation = (numbers.length > 0 ? numbers : [1]).map((number) => template.replace('#', `${number}`));
  return EFFECTS[effect]?.(draft, notation.join('')) ?? [];
}
