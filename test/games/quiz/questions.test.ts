import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { longestShare } from '../../../scripts/quiz/question.js';
import { LANGUAGES } from '../../../src/core/language.js';
import { seededRng } from '../../../src/engines.js';
import { bankOf, picturePath, topicsLike, WRITTEN_TOPICS } from '../../../src/games/quiz/bank.js';
import { quizRules, standingsOf } from '../../../src/games/quiz/rules.js';
import { matchTyped } from '../../../src/games/quiz/typed.js';

describe.each(LANGUAGES)('the built-in questions in %s', (language) => {
  const all = bankOf(language);
  const written = all.filter(({ topic }) => WRITTEN_TOPICS.includes(topic));
  const made = all.filter(({ topic }) => !WRITTEN_TOPICS.includes(topic));

  test('are enough, the same as in English, and none that was dropped', () => {
    const ids = all.map(({ id }) => id);
    const dropped = readFileSync('scripts/quiz/dropped.txt', 'utf8').match(/^[a-z]+-\w+/gm);
    expect([written.length >= 1200, made.length >= 2000]).toEqual([true, true]);
    expect([...new Set(ids)]).toEqual(bankOf('en').map(({ id }) => id));
    expect(ids.filter((id) => dropped.includes(id))).toEqual([]);
  });

  test('have four different choices, and their pictures', () => {
    const isSound = ({ choices, picture }) =>
      new Set(choices.filter(Boolean).map((choice) => choice.toLowerCase())).size === 4 &&
      (!picture || (/^[\da-f]{10}\.png$/.test(picture) && existsSync(picturePath(picture))));
    expect(all.filter((question) => !isSound(question))).toEqual([]);
  });

  test('have the right choice as the longest no more often than chance, with ties shared', () => {
    for (const some of [written, made])
      expect(
        some.reduce((sum, { choices }) => sum + longestShare(choices), 0) / some.length,
      ).toBeLessThanOrEqual(0.25);
  });
});

test.each([
  ['Flag', ['flags']],
  ['movies', ['film']],
  ['animales', ['nature']],
  ['historia', ['history']],
  ['zebras', []],
])('the topic %s is %j', (typed, topics) => expect(topicsLike(typed)).toEqual(topics));

test.each([
  ['the beatles', 'Beatles', true],
  ['bogota', 'Bogotá', true],
  ['eau', "L'eau", true],
  ['strasse', 'die Straße', true],
  ['tadpoel', 'tadpole', true],
  ['Leonardo da Vinchi', 'Leonardo da Vinci', true],
  ['cdrom', 'CD-ROM', true],
  ['1000', '1,000', true],
  ['3,5', '3.50', false],
  ['3,5', '3.5', true],
  ['650mb', '650 Mb', true],
  ['🐙', '🐙', true],
  ['1968', '1969', false],
  ['3141', '3.141', false],
  ['35', '3.5', false],
  ['5', '-5', false],
  ['12', '1/2', false],
  ['7', '007', false],
  ['Apollo 12', 'Apollo 11', false],
  ['Henry VII', 'Henry VIII', false],
  ['Louis XVII', 'Louis XVIII', false],
  ['sixth', 'sixty', false],
  ['eight', 'eighty', false],
  ['setenta', 'sesenta', false],
  ['billion', 'million', false],
  ['vitamin d', 'Vitamin C', false],
  ['Iraq', 'Iran', false],
  ['Austria', 'Australia', false],
  ['Ireland', 'Iceland', false],
  ['C', 'C++', false],
  ['the', 'The Who', false],
  ['?', '!', false],
])('typing %j for %j is %s', (typed, answer, isRight) => {
  expect(matchTyped(typed, [answer], ['Ireland'], false) === 0).toBe(isRight);
});

test('"All of these" stays last, and one more right answer beats any speed', () => {
  const question = { id: '', text: 'Which?', choices: ['All of these', 'x', 'y'], answers: ['x'] };
  const context = { rng: seededRng(1), now: 0, recent: [], asset: { questions: Array(50).fill(question) } };
  const options = { mode: 'channel', source: { kind: 'file' }, questions: 50, seconds: 10 };
  let state = quizRules.setup(options, ['ann'], context);
  expect(new Set(state.questions.map(({ choices }) => choices.join()))).toEqual(
    new Set(['x,y,All of these', 'y,x,All of these']),
  );
  for (const [at, { choices }] of state.questions.entries()) {
    const move = { pick: choices.indexOf('x') };
    if (at > 0) state = quizRules.play(state, 'quick', move, { ...context, elapsed: 0 }).value;
    state = quizRules.play(state, 'slow', move, { ...context, elapsed: 9999 }).value;
    state = quizRules.timeUp(quizRules.timeUp(state));
  }
  expect(standingsOf(state).map(({ id }) => id)).toEqual(['slow', 'quick']);
});
