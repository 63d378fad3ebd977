// Cuts one roll's text into notation, phrases that name a rule, and plain words.

import { type Fault, peek, type Scanner, take, takeDice, token } from './dice.js';
import { type DicePart, dicePart } from './effects.js';
import {
  folded,
  isWordOf,
  numberAt,
  type Phrase,
  phraseAt,
  type RuleWord,
  ruleWordAt,
} from './vocabulary.js';

export type Token =
  | { readonly kind: 'notation'; readonly part: string | DicePart }
  | { readonly kind: 'rule'; readonly text: string; readonly phrase: Phrase }
  /** Its text has the space before it. `harmless` words cast no doubt on a rule beside them. */
  | { readonly kind: 'word'; readonly text: string; readonly harmless?: boolean; readonly rule?: RuleWord }
  /** A small word or a mark, which is part of a label only among its other words. */
  | { readonly kind: 'filler'; readonly text: string };

export interface Tokens {
  readonly tokens: readonly Token[];
  readonly fault?: Fault;
  /** Where further dice follow with nothing to join them, the text before them and from them on. */
  readonly halves?: readonly [string, string];
}

const STARTS_DICE = token('\\d* [dw](?: \\d|%|f(?!\\p{L})|(?<=\\d[dw])f)');
const OPERAND = '(?= [+−–—-]? (?:[\\d({]|[dw][\\d%f]))';
const OPERATOR = token(`(?:[+−–—*÷-]|[×/]${OPERAND})`);
const SIGN_AMONG_WORDS = token(`[+−–—*÷-](?!${OPERAND})`);
const OPEN = token(`[({]${OPERAND}`);
const CLOSE = token('[)}](?: (?:k[hl]?|[dp][hl]) \\d*(?!\\p{L}))?');
const COMMA = token(',');
const BRACKETED = token('\\[[^\\[\\]]*\\]');
const COMPARISON = token('(?:>=|<=|[<>=≥≤]) \\d+');
/** A hyphen inside a word, or a dash that sets words apart from the dice after them. */
const HYPHEN = /(?<=\p{L})-(?=[\p{L}\d])(?!\d*[dw]\d)/uy;
const DASH = /\s[–—-](?=\s)/y;
const MARK = /^[,:.!?()–—-]/;
const WORD = /^(?:[cw]\/|[djln]'|[\p{L}\p{M}]+(?:'s(?![a-z]))?|.)/u;
const STARTS_WORD = /^[\p{L}\p{N}\p{So}"“„«'¿¡?]/u;

interface Cutter extends Scanner {
  text: string;
  readonly tokens: Token[];
  depth: number;
  wantsOperand: boolean;
}

const hasNotation = ({ tokens }: Cutter): boolean => tokens.some(({ kind }) => kind === 'notation');

function addNotation(cutter: Cutter, part: string | DicePart, wantsOperand: boolean): true {
  cutter.tokens.push({ kind: 'notation', part });
  cutter.wantsOperand = wantsOperand;
  return true;
}

function takeSign(cutter: Cutter, pattern: RegExp, wantsOperand: boolean, depth = 0): boolean {
  const text = take(cutter, pattern)?.[0].trim();
  if (text === undefined) return false;
  cutter.depth += depth;
  return addNotation(cutter, text, wantsOperand);
}

/** `adv+5` and `with advantage` need no d20 to be typed. */
function addImpliedD20(cutter: Cutter): void {
  const first = cutter.tokens.find(({ kind }) => kind !== 'filler');
  if (hasNotation(cutter) || first?.kind !== 'rule' || !first.phrase.readings[0]?.startsWith('advantage'))
    return;
  addNotation(cutter, dicePart({ kind: 'dice', count: 1, faces: { min: 1, max: 20 }, source: 'd20' }), false);
}

function takeNotation(cutter: Cutter, rest: string): boolean {
  if (peek(cutter, HYPHEN) && cutter.tokens.at(-1)?.kind === 'word') return false;
  if (!hasNotation(cutter) && cutter.tokens.length > 0 && peek(cutter, DASH)) return false;
  const last = cutter.tokens.at(-1)?.kind;
  if ((last === 'word' || last === 'filler') && peek(cutter, SIGN_AMONG_WORDS)) return false;
  if (peek(cutter, OPERATOR) && !phraseAt(rest)) addImpliedD20(cutter);
  if (!cutter.wantsOperand) {
    return (
      takeSign(cutter, BRACKETED, false) ||
      (cutter.depth > 0 && (takeSign(cutter, CLOSE, false, -1) || takeSign(cutter, COMMA, true))) ||
      (!phraseAt(rest) && takeSign(cutter, OPERATOR, true))
    );
  }
  const dice = peek(cutter, STARTS_DICE) && takeDice(cutter);
  if (dice) return addNotation(cutter, dicePart(dice), false);
  if (takeSign(cutter, OPEN, true, 1)) return true;
  const isFirst = !hasNotation(cutter);
  if (isFirst && ((cutter.tokens.length > 0 && !/^\d+ ?[+*-]/.test(rest)) || phraseAt(rest))) return false;
  const number = numberAt(rest);
  if (!number) return takeSign(cutter, OPERATOR, true);
  const counts = /^[a-z]+ [dw]\d/.test(rest);
  if (!counts) cutter.at = cutter.text.length - rest.length + number.length;
  return !counts && addNotation(cutter, String(number.value), false);
}

/** Round brackets hold a label, numbers and all, unless they hold a rule as `(adv)` does. */
function remarkAt(rest: string): string | undefined {
  const remark = /^\((?=[^()]*[a-z]{3})[a-z\d ,']+\)/.exec(rest)?.[0];
  if (!remark || /\b\d*[dw]\d/.test(remark)) return undefined;
  const ends = [...remark.matchAll(/\b\w/g)].map(({ index }) => remark.slice(index));
  return ends.some((end) => phraseAt(end) ?? (ruleWordAt(end)?.kind ?? 'number') !== 'number') ||
    !/\d/.test(remark)
    ? undefined
    : remark;
}

function takeWords(cutter: Cutter, rest: string): void {
  const { text, at, tokens } = cutter;
  const start = text.length - rest.length;
  const comparison = peek(cutter, COMPARISON)?.[0].trim();
  const phrase: Phrase | undefined = comparison
    ? { readings: [`target ${comparison.replaceAll(' ', '')}`], numbers: [], length: comparison.length }
    : phraseAt(rest);
  const [effect, written = ''] = phrase?.readings[0]?.split(' ') ?? [];
  if (phrase && effect === 'write') {
    cutter.text =
      text.slice(0, start) + written.replace('#', `${phrase.numbers[0]}`) + text.slice(start + phrase.length);
    return;
  }
  const rule = phrase ? undefined : ruleWordAt(rest);
  const bracketed = peek(cutter, BRACKETED)?.[0].trim() ?? remarkAt(rest);
  const word = rest.slice(
    0,
    bracketed?.length ?? phrase?.length ?? rule?.length ?? WORD.exec(rest)?.[0].length,
  );
  const typed = text.slice(at, start + word.length);
  const isFiller = MARK.test(word) || isWordOf('filler', word);
  const afterNotation = tokens.at(-1)?.kind === 'notation';
  // Letters that touch the notation are a modifier that Parlor lacks, and a sign is never a label's start.
  const isStray = afterNotation && (start === at || !STARTS_WORD.test(word));
  const lacksOperand = cutter.wantsOperand && hasNotation(cutter);
  if (lacksOperand ? !isFiller : isStray && !phrase && !/^[,:()]|^\.(?!\d)/.test(rest)) {
    cutter.fault = { at };
    return;
  }
  cutter.at = start + word.length;
  if (bracketed) tokens.push({ kind: 'word', text: typed.replace(/[[\]]/g, ''), harmless: true });
  else if (phrase && effect !== 'label') tokens.push({ kind: 'rule', text: typed, phrase });
  else if (isFiller && !rule) tokens.push({ kind: 'filler', text: typed });
  else
    tokens.push({ kind: 'word', text: typed, rule, harmless: Boolean(phrase) || isWordOf('subject', word) });
}

/** Words between two sets of dice go with the later if a comma says so, or if the earlier had words before it. */
function halvesAt({ text, at, tokens }: Cutter): readonly [string, string] {
  const between = tokens.slice(
    tokens.findLastIndex(({ kind }) => kind === 'notation' || kind === 'rule') + 1,
  );
  const words = between.map((it) => ('text' in it ? it.text : '')).join('');
  const leads = tokens
    .slice(
      0,
      tokens.findIndex(({ kind }) => kind === 'notation'),
    )
    .some(({ kind }) => kind === 'word');
  const cut = at - words.length + (words.includes(',') ? words.indexOf(',') + 1 : leads ? 0 : words.length);
  const onlyJoins = between.every(({ kind }) => kind === 'filler') && !words.includes(',');
  return [text.slice(0, onlyJoins ? at - words.length : cut), text.slice(onlyJoins ? at : cut)];
}

/** The text has no semicolon or `#` outside square brackets. */
export function tokensOf(text: string): Tokens {
  const cutter: Cutter = { text, at: 0, tokens: [], depth: 0, wantsOperand: true };
  while (!cutter.fault && cutter.at < cutter.text.length) {
    const rest = folded(cutter.text.slice(cutter.at)).trimStart();
    if (!cutter.wantsOperand && peek(cutter, STARTS_DICE)) return { tokens: [], halves: halvesAt(cutter) };
    if (!takeNotation(cutter, rest) && !cutter.fault) takeWords(cutter, rest);
  }
  addImpliedD20(cutter);
  const { tokens, at, fault } = cutter;
  if (!fault && !hasNotation(cutter)) return { tokens, fault: { at: 0, text } };
  const unfinished = cutter.wantsOperand || cutter.depth > 0 ? { at } : undefined;
  const stopped = fault ?? unfinished;
  return { tokens, fault: stopped && { ...stopped, text: cutter.text } };
}
