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

test('`no` is a small word for a member who speaks Portuguese, and a negation for others', () => {
  const typed = (text, language) => {
    const { ok, value } = parseNotation(text, false, language);
    return ok ? makeNotation(value, true) : 'refused';
  };
  expect(typed('d20+5 ataque no goblin', 'pt-BR')).toBe('d20+5 # ataque no goblin');
  expect(typed('d20+5 tiro no orc com vantagem', 'pt-BR')).toBe('2d20kh1+5 # tiro no orc');
  expect(typed('d20+5 no advantage', 'pt-BR')).toBe('d20+5');
  expect(typed('d20+5 ataque no orc sem bônus', 'pt-BR')).toBe('refused');
  expect(typed('d20+5 no lleva ventaja', 'es')).toBe('refused');
});
