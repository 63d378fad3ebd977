import { LANGUAGES } from '../../core/language.js';
import { phrases } from '../../core/phrases.js';
import { type Address, type Button, button, type Screen } from '../../core/screen.js';
import { bold, code, heading, joined, list, small, type Text } from '../../core/text.js';
import { toMarkdown } from '../../text/render.js';
import {
  type Dice,
  diceIn,
  expressionNotation,
  isIn,
  labelsOf,
  MOST_EXTRA_ROLLS,
  makeNotation,
  type Range,
  type Roll,
} from './notation.js';
import type { Throw, Thrown } from './throw.js';
import { labelText, termLines, workingOf } from './working.js';

const say = phrases('roll');

export const ROLL = 'roll';
export const PICK = 'pick-roll';

/** Discord's limit for a button's id, which carries the dice. */
const LONGEST_ID = 100;
/** Discord's limit for an embed's description. */
const LONGEST_REPLY = 4096;
const LONGEST_BUTTON_LABEL = 80;
const MOST_MEANINGS = 3;

function rangeText({ min, max }: Range): Text {
  if (min === max) return min;
  return max === Infinity ? say('read.orMore', { number: min }) : say('read.orLess', { number: max });
}

function meaningsOf({ reroll, explode, floor, ceiling, keep, success, failure }: Dice): Text[] {
  return [
    reroll && say(reroll.once ? 'read.rerollOnce' : 'read.reroll', { on: list(reroll.on.map(rangeText)) }),
    explode && say('read.explode', { on: rangeText(explode.on) }),
    floor === undefined ? undefined : say('read.floor', { number: floor }),
    ceiling === undefined ? undefined : say('read.ceiling', { number: ceiling }),
    keep && say(`read.${keep.end}`, { count: keep.count }),
    success && say('read.success', { on: rangeText(success) }),
    failure && say('read.failure', { on: rangeText(failure) }),
  ].filter((meaning) => meaning !== undefined);
}

/** In Dice Maiden a leading sign gives advantage or disadvantage. */
const hasSignedD20 = ({ expression }: Roll): boolean =>
  /^[+-]1?d20(?![^-+*/])/.test(expressionNotation(expression));

/** Says in words how the modifiers were read, since other bots read some of them differently. */
function readingLines(rolls: readonly Roll[]): Text[] {
  const bySource = new Map(
    rolls.flatMap(({ expression }) => diceIn(expression)).map((it) => [it.source, it]),
  );
  const meanings = [...bySource].flatMap(([term, dice]) => {
    const parts = meaningsOf(dice);
    return parts.length > 0 ? [say('read.line', { term, meaning: joined(parts, ' · ') })] : [];
  });
  return [...meanings, ...(rolls.some(hasSignedD20) ? [say('read.sign')] : [])].map(small);
}

const keptParts = (thrown: Thrown): Thrown[] =>
  thrown.kept ? [thrown, ...thrown.children.flatMap(keptParts)] : [];

/** A 20 or a 1 on the one d20 that counts. */
function naturalOf(thrown: Thrown): 20 | 1 | undefined {
  const [die, ...others] = keptParts(thrown)
    .filter(({ expression }) => expression.kind === 'dice' && expression.faces.max === 20)
    .flatMap(({ dice }) => dice.filter(({ kept }) => kept));
  const natural = others.length === 0 ? die?.faces[0]?.natural : undefined;
  return natural === 20 || natural === 1 ? natural : undefined;
}

function totalText({ expression, value }: Thrown): Text {
  return diceIn(expression).every(({ success }) => success) ? say('successes', { count: value }) : value;
}

/** Whether the total reaches its target, and any natural 20 or 1. */
function verdicts(thrown: Thrown, { target }: Roll): Text[] {
  const natural = naturalOf(thrown);
  const check =
    target &&
    say(isIn(target.range, thrown.value) ? 'reached' : 'missed', { target: rangeText(target.range) });
  return [...(check ? [check] : []), ...(natural ? [say(natural === 20 ? 'naturalTop' : 'naturalOne')] : [])];
}

function resultLines(roll: Roll, results: readonly Thrown[], withDice: boolean): Text[] {
  const [only] = results;
  if (only && results.length === 1) {
    const total = heading(joined([joined(['🎲', totalText(only)]), ...verdicts(only, roll)], ' · '));
    return [total, ...(withDice ? termLines(only) : [])];
  }
  return results.map((thrown) => {
    const working = withDice ? [workingOf(thrown)] : [];
    return joined([joined(['🎲', bold(totalText(thrown))]), ...working, ...verdicts(thrown, roll)], ' · ');
  });
}

function linesOf(name: string, { rolls, cutShort }: Throw, withDice: boolean): Text[] {
  const blocks = rolls.flatMap(({ roll, results }, index) => {
    const notation = makeNotation([roll]);
    const asked = index === 0 ? say('rolled', { name: bold(name), notation }) : code(notation);
    const title = joined([asked, ...(roll.label === undefined ? [] : [labelText(roll.label)])]);
    return [...(index === 0 ? [] : ['']), title, ...resultLines(roll, results, withDice)];
  });
  return [
    ...blocks,
    ...(withDice ? readingLines(rolls.map(({ roll }) => roll)) : [small(say('totalsOnly'))]),
    ...(cutShort ? [small(say('cutShort', { most: MOST_EXTRA_ROLLS }))] : []),
  ];
}

const fits = (lines: readonly Text[]): boolean =>
  LANGUAGES.every(
    (language) =>
      toMarkdown(joined(lines, '\n'), { language, commandIds: new Map(), report: () => {} }).length <=
      LONGEST_REPLY,
  );

const fitsButton = ({ to, args }: Address): boolean => `${to}:${JSON.stringify(args)}`.length <= LONGEST_ID;

/** Dice that leave no room for their labels are rolled again without them. */
function againRows(rolls: readonly Roll[]): Button<Address>[][] {
  const args = [makeNotation(rolls, true), makeNotation(rolls)].find((notation) =>
    fitsButton({ to: ROLL, args: notation }),
  );
  return args === undefined ? [] : [[button({ to: ROLL, args }, { label: say('again'), emoji: '🎲' })]];
}

export function rollScreen(name: string, thrown: Throw): Screen {
  const full = linesOf(name, thrown, true);
  const [only, ...others] = thrown.rolls.flatMap(({ results }) => results);
  const natural = only && others.length === 0 ? naturalOf(only) : undefined;
  return {
    ...(natural && { tone: natural === 20 ? 'won' : 'lost' }),
    lines: fits(full) ? full : linesOf(name, thrown, false),
    rows: againRows(thrown.rolls.map(({ roll }) => roll)),
  };
}

function choiceText(rolls: readonly Roll[]): Text {
  const count = rolls.reduce((sum, { times }) => sum + times, 0);
  const meanings = rolls.flatMap(({ expression }) => diceIn(expression)).flatMap(meaningsOf);
  const targets = rolls.flatMap(({ target }) =>
    target ? [say('choose.total', { target: rangeText(target.range) })] : [],
  );
  const labels = rolls.flatMap(labelsOf).map(labelText);
  return joined(
    [say('choose.rolls', { count }), ...meanings.slice(0, MOST_MEANINGS), ...targets, ...labels],
    ' · ',
  );
}

/** The readings of a text, each with a button that rolls it as was asked. One too long for that can be pasted. */
export function choiceScreen(
  question: Text,
  choices: readonly (readonly Roll[])[],
  hidden: boolean,
  save?: string,
): Screen {
  const notations = choices.map((rolls) => makeNotation(rolls, true));
  const buttons = notations.flatMap((notation, index) => {
    const address = { to: PICK, args: [notation, Number(hidden), ...(save === undefined ? [] : [save])] };
    const label = `${index + 1}. ${notation}`.slice(0, LONGEST_BUTTON_LABEL).replace(/\p{Cs}$/u, '');
    return fitsButton(address)
      ? [button(address, { label, style: index === 0 ? 'primary' : 'secondary' })]
      : [];
  });
  const lines = choices.flatMap((rolls, index) => [
    joined([bold(`${index + 1}.`), code(makeNotation(rolls, true))]),
    small(choiceText(rolls)),
  ]);
  const shown = fits([question, ...lines]) ? lines : notations.map(code);
  return { lines: [question, ...shown], rows: buttons.length > 0 ? [buttons] : [] };
}
