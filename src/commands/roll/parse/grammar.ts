// The notation, which has no plain words.
//
// rolls   = roll (";" roll)*
// roll    = [times] sum [comparison number] ["#" comment]
// sum     = product (("+" | "-") product)*
// product = operand (("*" | "/") operand)*
// operand = ["+" | "-"] (dice | number | group) ["[" label "]"]
// group   = ("(" | "{") sum ("," sum)* (")" | "}") [keep]
import { phrases } from '../../../core/phrases.js';
import {
  diceIn,
  type Expression,
  expressionNotation,
  type Group,
  isIn,
  MOST_DEPTH,
  MOST_DICE,
  MOST_MODIFIER,
  MOST_RESULTS,
  MOST_TOTAL,
  type Roll,
} from '../notation.js';
import { boundsAfter, boundsOf } from './bounds.js';
import { type Fault, fail, peek, rangeOf, type Scanner, take, takeDice, takeKeep, token } from './dice.js';

const say = phrases('roll');

/** A space alone repeats only before another number or bracket, since `2 d6` is `2d6`. */
const TIMES = token('(\\d+)(?: [x×]|(?=\\s[\\d({]))');
const TARGET = token('(?<sign>>=|<=|[<>=≥≤]) (?<number>\\d+)');
const SIGN = token('[+−–—-]');
const TIMES_OR_OVER = token('[*×/÷]');
const NUMBER = token('\\d+');
const OPEN = token('[({]');
const CLOSE = { '(': token('\\)'), '{': token('\\}') } as const;
const COMMA = token(',');
const SEMICOLON = token(';');
const END = token('$');
const BRACKETED = token('\\[([^\\[\\]]*)\\]');
const COMMENT = token('#([^;]*)');

interface Parser extends Scanner {
  depth: number;
}

function takeSign(parser: Parser): '+' | '-' | undefined {
  const sign = take(parser, SIGN)?.[0].trim();
  return sign === undefined || sign === '+' ? sign : '-';
}

function takeGroup(parser: Parser): Group | undefined {
  const bracket = take(parser, OPEN)?.[0].trim();
  if (!bracket) return undefined;
  const open = bracket === '(' ? '(' : '{';
  if (++parser.depth > MOST_DEPTH) fail(parser, { reason: say('refuse.depth', { most: MOST_DEPTH }) });
  const members = [takeSum(parser)];
  while (take(parser, COMMA)) members.push(takeSum(parser));
  if (!take(parser, CLOSE[open])) fail(parser);
  parser.depth--;
  return { kind: 'group', open, members, keep: takeKeep(parser, members.length) };
}

function takeNumber(parser: Parser): Expression {
  const { at } = parser;
  const term = take(parser, NUMBER)?.[0].trim();
  if (term === undefined) fail(parser);
  else if (Number(term) > MOST_MODIFIER) {
    fail(parser, { at, reason: say('refuse.modifier', { term, most: MOST_MODIFIER }) });
  }
  return { kind: 'number', value: Number(term) };
}

function takeOperand(parser: Parser): Expression {
  const sign = takeSign(parser);
  const bare = takeDice(parser) ?? takeGroup(parser) ?? takeNumber(parser);
  const operand: Expression = sign ? { kind: 'signed', sign, operand: bare } : bare;
  const label = take(parser, BRACKETED)?.[1]?.trim();
  return label ? { kind: 'labelled', label, operand } : operand;
}

/** Only a product can divide by zero or grow large, so its bounds are checked at each factor. */
function takeProduct(parser: Parser, left = takeOperand(parser), leftBounds = boundsOf(left)): Expression {
  const sign = take(parser, TIMES_OR_OVER)?.[0];
  if (!sign) return left;
  const operator = /[*×]/.test(sign) ? '*' : '/';
  const right = takeOperand(parser);
  const product: Expression = { kind: 'operation', operator, left, right };
  const bounds = boundsAfter(operator, leftBounds, boundsOf(right));
  if (operator === '/' && isIn(boundsOf(right), 0)) {
    fail(parser, { reason: say('refuse.zero', { term: expressionNotation(product) }) });
  } else if (Math.max(-bounds.min, bounds.max) > MOST_TOTAL) {
    fail(parser, { reason: say('refuse.large', { term: expressionNotation(product), most: MOST_TOTAL }) });
  }
  return takeProduct(parser, product, bounds);
}

function takeSum(parser: Parser, left = takeProduct(parser)): Expression {
  const sign = takeSign(parser);
  return sign
    ? takeSum(parser, { kind: 'operation', operator: sign, left, right: takeProduct(parser) })
    : left;
}

/**
 * A comparison that ends a sum was read as part of its last dice. It counts successes only in a pool: several dice
 * that stand alone, of which some faces pass and some do not. Otherwise it is for the total, and this is where it starts.
 */
function targetStart(sum: Expression, typed: string): number | undefined {
  const all = diceIn(sum);
  const last = all.at(-1);
  const comparison = / ?(?:>=|<=|[<>=≥≤]) ?\d+$/.exec(typed);
  if (!last?.success || last.failure || !comparison || all.some((it) => it !== last && it.success))
    return undefined;
  const { count, keep, explode, faces, success } = last;
  if (!/[\d%F][<>=≥≤]+\d+$|k[hl]?[<>=≥≤]+\d+$/.test(last.source)) return undefined;
  const passing = Math.min(success.max, faces.max) - Math.max(success.min, faces.min);
  const parts = passing >= 0 && (success.min > -Infinity || success.max < faces.max);
  const isPool =
    all.length === 1 && (explode?.compounds || (parts && ((keep?.count ?? count) > 1 || explode)));
  return isPool ? undefined : comparison.index;
}

function takeTotal(parser: Parser): Pick<Roll, 'expression' | 'target'> {
  const { at, text } = parser;
  let expression = takeSum(parser);
  const end = parser.fault ? undefined : targetStart(expression, text.slice(0, parser.at));
  if (end !== undefined) {
    expression = takeSum({ text: text.slice(0, end), at, depth: 0 });
    parser.at = end;
  }
  const match = take(parser, TARGET);
  if (Number(match?.groups?.number) > MOST_MODIFIER) {
    fail(parser, {
      reason: say('refuse.modifier', { term: match?.groups?.number ?? '', most: MOST_MODIFIER }),
    });
  }
  return {
    expression,
    target: match && { range: rangeOf({ ...match.groups }), source: match[0].replaceAll(' ', '') },
  };
}

function takeRoll(parser: Parser): Roll {
  const { at } = parser;
  const times = Number(take(parser, TIMES)?.[1] ?? 1);
  if (times < 1 || times > MOST_RESULTS)
    fail(parser, { reason: say('refuse.results', { most: MOST_RESULTS }) });
  const { expression, target } = takeTotal(parser);
  const label = take(parser, COMMENT)?.[1]?.trim() || undefined;
  if (!peek(parser, END) && !peek(parser, SEMICOLON)) fail(parser);
  if (diceIn(expression).length === 0) {
    fail(parser, { reason: say('refuse.noDice', { typed: parser.text.slice(at, parser.at).trim() }) });
  }
  return { times, expression, target, label };
}

/** Reads all of a text whose spaces are single, or says where it could not. */
export function readRolls(text: string): { readonly rolls: readonly Roll[]; readonly fault?: Fault } {
  const parser: Parser = { text, at: 0, depth: 0 };
  const rolls = [takeRoll(parser)];
  while (take(parser, SEMICOLON) && !peek(parser, END)) rolls.push(takeRoll(parser));
  const results = rolls.flatMap((roll) => Array<Roll>(parser.fault ? 0 : roll.times).fill(roll));
  const count = results
    .flatMap(({ expression }) => diceIn(expression))
    .reduce((sum, it) => sum + it.count, 0);
  if (results.length > MOST_RESULTS) fail(parser, { reason: say('refuse.results', { most: MOST_RESULTS }) });
  if (count > MOST_DICE) fail(parser, { reason: say('refuse.total', { count, most: MOST_DICE }) });
  return { rolls, fault: parser.fault };
}
