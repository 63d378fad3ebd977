import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { LANGUAGES } from '../../../src/core/language.js';
import { packagePath } from '../../../src/core/paths.js';
import { askScreen, hostedScreen } from '../../../src/games/guess/channel/screens.js';
import { BUILT_IN, readBuiltIn } from '../../../src/games/guess/packs/built-in.js';
import { LIMITS } from '../../../src/games/guess/packs/pack.js';
import { askedText, questionText } from '../../../src/games/guess/screen/pack-items.js';
import { revealLines } from '../../../src/games/guess/screen/reveal.js';
import { rosterScreen } from '../../../src/games/guess/screen/roster.js';
import { guessScreen } from '../../../src/games/guess/screen/screen.js';
import { plain, render } from '../../support/render.js';

const ASKING = { kind: 'question', question: 0, closeness: 1, recheck: true };

const TYPED = '*'.repeat(100);
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));

const viewOf = (pack, more = {}) => ({
  name: '*'.repeat(100),
  builtIn: false,
  player: 'ann',
  pack,
  past: [],
  answers: [],
  rejected: [],
  tried: [],
  now: ASKING,
  ...more,
});

/** Every character doubles when it is escaped. */
const worstPack = (entries, name = LIMITS.name) => ({
  questions: Array.from({ length: 30 }, () => ({ text: '*'.repeat(LIMITS.question) })),
  entries: Array.from({ length: entries }, () => ({ text: '*'.repeat(name), cells: 'n'.repeat(30) })),
});

const shown = (screen, language = 'en') => {
  const { content, embeds } = render({ ...screen, rows: [], names: { ann: '_'.repeat(32) } }, language);
  return content + (embeds[0]?.description ?? '');
};

describe('screens', () => {
  test.each(LANGUAGES)('fit with the longest names and questions, in %s', (language) => {
    const pack = worstPack(25);
    const answers = pack.questions.map((_, question) => ({ ...ASKING, question, answer: 'probably' }));
    const late = { past: answers, answers, rejected: [1, 2], tried: pack.entries.slice(1, 3) };
    const tries = [
      ...many(20, (question) => ({ question, answer: 'unknown' })),
      ...many(3, (wrong) => ({ wrong })),
    ];
    const items = many(23, () => ({ kind: 'guess', by: 'ann', text: TYPED }));
    const screens = [
      guessScreen(viewOf(pack), null),
      ...['guess', 'found', 'stumped'].map((kind) =>
        guessScreen(viewOf(pack, { ...late, now: { kind, entry: 0 } }), null),
      ),
      { lines: revealLines(viewOf(pack, late), '*'.repeat(120), { entry: 0, likeness: 'part' }) },
      ...[null, 0].map((secret) => askScreen(viewOf(pack, { tries, menu: [0], secret, winner: 'ann' }))),
      ...[18, 23].flatMap((count) =>
        [null, TYPED].map((secret) =>
          hostedScreen({ host: 'ann', items, answers: Array(count).fill('sortOf'), secret, winner: 'ann' }),
        ),
      ),
      rosterScreen(viewOf(worstPack(50, 32)), language),
      ...BUILT_IN.map(({ id }) => rosterScreen(viewOf(readBuiltIn(id)), language)),
    ];
    // The session's own lines need the rest of the 4,096.
    expect(Math.max(...screens.map((screen) => shown(screen, language).length))).toBeLessThan(3900);
  });

  test('the first one names up to 25 entries', () => {
    const first = (count) => shown(guessScreen(viewOf(worstPack(count, 1)), null));
    expect(first(25)).toContain('\\*, \\* or \\*');
    expect(first(26)).toContain('any of the 26');
  });

  test('every built-in entry has its picture', () => {
    const pictures = BUILT_IN.flatMap(({ id }) =>
      readBuiltIn(id).entries.map(
        ({ picture, card }) => picture ?? `data/packs/pictures/anything/${card.art}.svg`,
      ),
    );
    expect(pictures.filter((picture) => !existsSync(packagePath(picture)))).toEqual([]);
  });
});

test.each([
  ['feathers', 'Does “feathers” apply to it?'],
  ['has_tail', 'Does it have tail?'],
  ['isVenomous', 'Is it venomous?'],
  ['island', 'Does “island” apply to it?'],
  ['can fly', 'Can it fly?'],
  ['Does it bark', 'Does it bark?'],
  ['colour: green?', 'colour: green?'],
])('the heading %s is asked as %s', (text, asked) => {
  expect(plain(questionText({ text }))).toBe(asked);
});

test('an answered question is shown without its note, in every language', () => {
  const question = {
    text: 'Is it big? (No if it has no size.)',
    into: { de: 'Ist es groß? (Nein, wenn nicht.)' },
  };
  expect(['en', 'de'].map((language) => plain(askedText(question), language))).toEqual([
    'Is it big?',
    'Ist es groß?',
  ]);
});
