import { expect, test } from 'vitest';
import { LANGUAGES } from '../../../src/core/language.js';
import { makeKeyboard } from '../../../src/games/hangman/keyboard.js';
import { hangmanRules } from '../../../src/games/hangman/rules.js';
import { builtIn } from '../../../src/games/hangman/words/built-in.js';
import { withoutWord } from '../../../src/games/hangman/words/hint.js';
import { byFrequency, lettersOf } from '../../../src/games/hangman/words/letters.js';
import { DIFFICULTIES, drawGiven, wordsAt } from '../../../src/games/hangman/words/list.js';
import { saveSettings } from '../../../src/store/servers/servers.js';
import { fill, seeded, sessionOf, setWord, startHangman, TERMS, tableFor } from './table.js';

test.each(LANGUAGES)('in %s one keyboard serves every word, and every theme has every level', (language) => {
  const { list, categories } = builtIn(language);
  const keyboards = list.words.map((word) => makeKeyboard(word, list.letters, seeded(), language));
  expect(new Set(keyboards.map((keyboard) => JSON.stringify(keyboard))).size).toBe(1);
  for (const category of categories) {
    for (const level of DIFFICULTIES) expect(wordsAt(list, level, category).length).toBeGreaterThan(2);
  }
});

test.each(LANGUAGES.slice(1))('the buttons in %s are the 20 commonest letters of its words', (language) => {
  const { words } = builtIn(language).list;
  const commonest = byFrequency(words.flatMap((word) => lettersOf(word, language))).slice(0, 20);
  expect(makeKeyboard(words[0], [], seeded(), language).buttons).toEqual(commonest.sort());
});

test.each([
  ['en', 'bird', 'birds'],
  ['de', 'Vogel', 'birds'],
  ['de', 'Kleid', 'clothes'],
  ['fr', 'oiseau', 'birds'],
])('in %s, %s is never drawn under %s', (language, word, category) => {
  const { list } = builtIn(language);
  const { difficulty } = list.entries.get(word);
  expect(wordsAt(list, difficulty, null)).toContain(word);
  expect(wordsAt(list, difficulty, category)).not.toContain(word);
});

test('ñ is a letter of its own in Spanish alone', () => {
  const table = tableFor('niño', { language: 'es' });
  expect(table.view().keyboard.rare).toContain('ñ');
  table.letter('n');
  expect(table.shown()).toBe('n___');
  table.letter('Ñ');
  expect(table.shown()).toBe('n_ñ_');
  const english = tableFor('niño');
  english.letter('n');
  expect(english.shown()).toBe('n_ñ_');
});

test('a German noun keeps its capital, and an umlaut is found by its vowel', () => {
  const table = tableFor('Übermaß', { language: 'de' });
  for (const letter of 'us') table.letter(letter);
  expect(table.shown()).toBe('Ü_____ss');
});

test.each([
  ['Apollo 13', 'apollo 11', false],
  ['Apollo 13', 'apollo13', true],
  ['Apollo 13', 'apollo', true],
  ['Brücke', 'bruecke', true],
  ['Brücke', 'BRUCKE', true],
  ['Brucke', 'bruecke', false],
  ['niño', 'nino', true, 'es'],
  ['la nevera', 'nevera', true, 'es'],
  ['la nevera', 'nevera', true],
  ['nevera', 'una nevera', true, 'es'],
  ['el/la guía', 'guia', true, 'es'],
  ['la nevera', 'la', false, 'es'],
  ['la nevera', 'la pecera', false, 'es'],
  ['o coração', 'coracao', true, 'pt-BR'],
  ['der Kühlschrank', 'kuehlschrank', true, 'de'],
  ['Hund, der', 'der Hund', true, 'de'],
  ['sich freuen', 'freuen', true, 'de'],
  ['l’œuf (m.)', 'un oeuf', true, 'fr'],
  ["s'asseoir", 'asseoir', true, 'fr'],
  ['to run', 'run', true],
  ['hot dog', 'dog', false],
])('%s solved as %s is %s', (word, typed, right, language = 'en') => {
  const table = tableFor(word, { language });
  expect(table.solve(typed)).toBe('');
  expect(table.status().kind).toBe(right ? 'over' : 'waiting');
});

test('a wrong number does not use up the right one', () => {
  const table = tableFor('Apollo 13', { solo: true });
  table.solve('apollo 11');
  expect(table.solve('Apollo 11!')).toContain('already tried');
  table.solve('apollo 13');
  expect(table.status().winners).toEqual(['sam']);
});

test('a Solve is a free repeat only if it could not have been right', () => {
  const table = tableFor('nevera', { solo: true });
  table.solve('la pecera');
  expect(table.solve('pecera')).toContain('already tried');
  table.solve('ga');
  expect(table.solve('ga (rden)')).toBe('');
  expect(table.view().guesses).toHaveLength(3);
});

test('a hint hides the plain form of a word, and a phrase keeps its one last mark', async () => {
  expect(withoutWord('A berry, to bake', 'baking berries')).toBe('A ▢▢▢, to ▢▢▢');
  const { ann, bob } = await startHangman();
  const word = "Don't count your chickens!";
  const { board } = await setWord(ann, { word, clue: 'About a chicken' });
  await bob.click(board, 'Hint');
  expect(board.text).toContain('About a ▢▢▢');
  await fill(bob, board, 'Solve', { word });
  expect(board.text).toContain('chickens!**\n');
});

test("a game is in its board's language unless asked otherwise, and is ranked unless it has extra lives", async () => {
  const parlor = await startHangman();
  const { ann, bob, cy, db, guild } = parlor;
  await saveSettings(db, guild.id, { language: 'de' });
  const { board } = await ann.command('hangman', { mode: 'solo', category: 'vogel' });
  expect(board.text).toContain('**Vögel** · Deutsches Wort');
  const { state, counts } = await sessionOf(parlor, board);
  expect([counts, builtIn('de').list.entries.get(state.word).categories]).toEqual([
    true,
    expect.arrayContaining(['birds']),
  ]);
  const extra = (await bob.command('hangman', { mode: 'solo', language: 'es', lives: 6 })).board;
  expect(extra.text).toContain('Spanisches Wort');
  expect([board, extra].map(({ text }) => text.includes('Nicht gewertet'))).toEqual([false, true]);
  expect((await sessionOf(parlor, extra)).counts).toBe(false);
  expect((await cy.command('hangman', { private: true })).board.text).toContain('English word');
});

test('games on a given word share its keyboard, meaning and source', () => {
  const from = { kind: 'builtIn', difficulty: 'easy', category: 'food', language: 'fr' };
  const source = drawGiven(builtIn('fr').list, from, [], seeded());
  const state = hangmanRules.setup({ ...TERMS, source }, ['sam'], { rng: seeded(2), now: 0, recent: [] });
  expect(state).toMatchObject({
    source: from,
    word: source.word,
    meaning: expect.any(String),
    keyboard: source.keyboard,
  });
});
