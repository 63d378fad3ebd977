import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { makeNotation } from '../../../src/commands/roll/notation.js';
import { parseNotation } from '../../../src/commands/roll/parse/index.js';

/** Model-written. A line has what is typed, a tab, and the notation, `refused`, or `?` and the choices. */
const PHRASINGS = readFileSync(new URL('./phrasings.tsv', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => line.split('\t'));

function outcomeOf(text) {
  const { ok, value, choices } = parseNotation(text);
  if (ok) return makeNotation(value, true);
  return choices ? `? ${choices.map((rolls) => makeNotation(rolls, true)).join(' | ')}` : 'refused';
}

test.each(PHRASINGS)('%s is %s', (text, outcome) => {
  expect(outcomeOf(text)).toBe(outcome);
});
