import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { makeKeyboard } from '../../../src/games/hangman/keyboard.js';
import { hangmanRules } from '../../../src/games/hangman/rules.js';
import { gallows } from '../../../src/games/hangman/screen/screen.js';
import { isPlayable, livesLeft } from '../../../src/games/hangman/state.js';
import { builtIn } from '../../../src/games/hangman/words/built-in.js';
import { withoutWord } from '../../../src/games/hangman/words/hint.js';
import { lettersOf, tidy } from '../../../src/games/hangman/words/letters.js';
import { DIFFICULTIES, drawWord, parseWords, wordsAt } from '../../../src/games/hangman/words/list.js';
import { seeded, tableFor } from './table.js';

function winWithOffered(word) {
  const table = tableFor(word);
  for (const move of hangmanRules.moves(table.view(), 'sam')) {
    if (lettersOf(word).includes(move.letter)) expect(table.play(move)).toBe('');
  }
  expect(table.status()).toEqual({ kind: 'over', winners: ['sam'] });
}

describe('letters', () => {
  test.each([
    ['Planet', 'P', 'p_____'],
    ['ice cream', 'c', '_c_ c____'],
    ['yo-yo', 'y', 'y_-y_'],
    ['café', 'E', '___é'],
    ['cafe\u0301', 'é', '___é'],
    ['jalapeño', 'n', '______ñ_'],
    ['Straße', 'ß', 's___ss_'],
    ['smørrebrød', 'o', '__ø_____ø_'],
    ['ILIK ılık', 'İ', 'i_i_ ı_ı_'],
    ['ΚΟΣΜΟΣ', 'σ', '__σ__ς'],
    ['синий', 'и', '_и_и_'],
    ['ёлке', 'е', 'ё__е'],
    ['מים', 'מ', 'מ_ם'],
    ['किताब', 'क', 'कि__'],
    ['น้ำแข็ง', 'ข', '___ข็_'],
    ['한국', 'ㄱ', '_국'],
    ['R2-D2', 'r', 'r2-_2'],
    ['кошка x', 'к', 'к__к_ x'],
  ])('in %s, %s reveals %s', (word, letter, shown) => {
    const table = tableFor(word);
    expect(table.letter(letter)).toBe('');
    expect(table.shown()).toBe(shown);
    winWithOffered(word);
  });

  test('any word can be won with the letters on offer', () => {
    const words = fc.string({ unit: 'grapheme', minLength: 2, maxLength: 20 }).map(tidy).filter(isPlayable);
    fc.assert(fc.property(words, winWithOffered), { seed: 1, numRuns: 150 });
  });

  test.each([
    ['quiz', 'garden'],
    ['кошка', 'їжак'],
    ['ήλιος', 'ψάρι'],
    ['საქართველო', 'მზე'],
    ['熊猫', '中国'],
  ])('%s and %s have the same buttons', (one, other) => {
    const [first, second] = [one, other].map((word) => makeKeyboard(word, [], seeded()).buttons);
    expect(first).toHaveLength(20);
    expect(first).toEqual(second);
  });

  test("a short list's letters are hidden among the rest of their alphabet", () => {
    const { buttons, rare } = makeKeyboard('щи', ['щ', 'и'], seeded());
    expect([buttons.length, rare.length]).toEqual([20, 6]);
  });
});

describe('guesses', () => {
  test.each([
    ['wd', 'not a single letter'],
    ['3', 'is not a letter'],
    ['🙂', 'is not a letter'],
    ['G', 'already tried, and it is in'],
    ['z', "already tried, and it isn't"],
    ['ж', "not in this word's alphabet"],
    [' ', 'Tap or type'],
  ])('typing %j is refused', (typed, reason) => {
    const table = tableFor('garden');
    table.letter('g');
    table.letter('z');
    expect(table.letter(typed)).toContain(reason);
  });

  test.each([
    ['Ice Cream', 'icecream'],
    ['café', ' CAFE! '],
    ['Straße', 'STRASSE'],
    ['κόσμος', 'ΚΟΣΜΟΣ'],
  ])('%s is solved by %j', (word, typed) => {
    const table = tableFor(word);
    table.solve(typed);
    expect(table.status().winners).toEqual(['sam']);
  });

  test.each([1, 5, 10])('with %i lives the game is lost on that miss', (lives) => {
    const table = tableFor('aa', { lives });
    for (const letter of 'bcdefghijk'.slice(0, lives)) {
      expect(table.status()).toEqual({ kind: 'waiting', on: 'anyone', turn: 0 });
      table.letter(letter);
    }
    expect(table.status()).toEqual({ kind: 'over', winners: [] });
  });

  test('the win goes to everyone who found something', () => {
    const table = tableFor('garden');
    table.letter('g', 'ann');
    table.letter('x', 'bob');
    table.solve('garden', 'cy');
    expect(table.status().winners).toEqual(['ann', 'cy']);
  });

  test('each member has one wrong Solve, unless playing alone', () => {
    const [channel, solo] = [false, true].map((alone) => tableFor('garden', { solo: alone }));
    for (const table of [channel, solo]) table.solve('warden');
    expect(channel.solve('garden')).toContain('one wrong **Solve**');
    expect(channel.solve('Warden', 'bob')).toContain('already tried');
    expect(channel.solve('g', 'bob')).toContain('whole word');
    expect(solo.solve('pardon')).toBe('');
    expect([livesLeft(channel.state), livesLeft(solo.state)]).toEqual([4, 3]);
  });

  test('once two have played, a miss waits 10 seconds or for another guess', () => {
    const table = tableFor('garden', { lives: 10, clue: 'Green' });
    expect(table.letter('x', 'ann') + table.letter('y', 'ann') + table.letter('z', 'bob')).toBe('');
    table.now = 9999;
    expect(table.letter('g', 'bob')).toContain('<t:10:R>');
    expect(table.play({ kind: 'hint' }, 'bob')).toContain('<t:10:R>');
    table.now = 10_000;
    expect(table.letter('q', 'bob')).toBe('');
    expect(table.letter('g', 'bob')).toContain('just missed');
    expect(table.letter('a', 'ann') + table.letter('g', 'bob') + table.letter('r', 'bob')).toBe('');
  });

  test.each(['letter', 'solve'])('quit in the %s form ends the game, unless it is the word', (form) => {
    const [other, same] = [tableFor('garden'), tableFor('quit')];
    expect(other[form]('quit', 'bob')).toContain('Only Sam');
    for (const table of [other, same]) table[form]('Quit');
    expect(other.status()).toEqual({ kind: 'over', winners: [], resigned: true });
    expect(same.status()).toEqual({ kind: 'over', winners: ['sam'] });
  });

  test('the setter cannot guess, and the view holds neither word nor clue until the end', () => {
    const table = tableFor('garden', { set: true, clue: 'Flowers' });
    expect(table.letter('g')).toContain('You set this word');
    expect(hangmanRules.moves(table.view(), 'sam')).toEqual([]);
    expect(JSON.stringify(table.view())).not.toMatch(/garden|Flowers/);
    expect(table.view(true).answer).toEqual({ word: 'garden', meaning: 'Flowers' });
  });
});

describe('hints', () => {
  test.each([
    [5, 4],
    [2, 1],
    [1, 1],
  ])('with %i lives a hint leaves %i, once', (lives, left) => {
    const table = tableFor('garden', { lives, clue: 'Flowers' });
    table.play({ kind: 'hint' });
    expect([livesLeft(table.state), table.view().hintText]).toEqual([left, 'Flowers']);
    expect(table.play({ kind: 'hint' })).toContain('already');
  });

  test.each([
    ['garden', 'A GARDEN, for gardeners', 'A ▢▢▢, for ▢▢▢'],
    ['café', 'Cafe culture', '▢▢▢ culture'],
    ['ice cream', 'Nice, creamy ice', 'Nice, ▢▢▢ ice'],
    ['cat', 'A domesticated pet, as cats are', 'A domesticated pet, as ▢▢▢ are'],
    ['The Lion King', 'The one with the lions', 'The one with the ▢▢▢'],
    ['hot dog', 'Hot dogs, or a hotdog, served hot', '▢▢▢ ▢▢▢, or a ▢▢▢, served hot'],
    ['ox', 'An ox in a box', 'An ▢▢▢ in a box'],
    ['熊猫', '大熊猫吃竹子', '大▢▢▢吃竹子'],
  ])('the hint for %s never holds it', (word, clue, shown) => {
    expect(withoutWord(clue, word)).toBe(shown);
  });
});

describe('words', () => {
  test('every category has words at every difficulty, and none is given away by its name', () => {
    const { asset, categories } = builtIn();
    const list = parseWords(asset.content);
    expect(categories.length).toBeGreaterThanOrEqual(12);
    for (const category of categories) {
      const pools = DIFFICULTIES.map((difficulty) => wordsAt(list, difficulty, category));
      expect(Math.min(...pools.map(({ length }) => length))).toBeGreaterThanOrEqual(20);
      expect(pools.flat().filter((word) => category.includes(word))).toEqual([]);
    }
  });

  test('an unseen word comes first, then the one seen longest ago', () => {
    expect(drawWord(['a', 'b', 'c'], ['c', 'a'], seeded())).toBe('b');
    expect(drawWord(['a', 'b', 'c'], ['a', 'c', 'b', 'a'], seeded())).toBe('b');
  });
});

test.each([1, 2, 3, 4, 5, 6, 7, 8, 9, 10])('with %i lives each miss adds to the gallows', (lives) => {
  const stages = Array.from({ length: lives + 1 }, (_, misses) => gallows(lives, lives - misses));
  expect(new Set(stages).size).toBe(lives + 1);
  expect(stages[0]).not.toContain('O');
  expect(stages.at(-1)).toBe(' +---+\n |/  |\n |   O\n |  /|\\\n |  / \\\n========');
});
