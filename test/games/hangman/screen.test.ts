import { loadImage } from '@napi-rs/canvas';
import { expect, test } from 'vitest';
import { hangman } from '../../../src/games/hangman/index.js';
import { wordLines } from '../../../src/games/hangman/screen/lines.js';
import { paintEnding, SCENE_SIZE } from '../../../src/games/hangman/screen/picture.js';
import { lettersOf } from '../../../src/games/hangman/words/letters.js';
import { markdown, render } from '../../support/render.js';
import { tableFor } from './table.js';

function shown(word, mask) {
  const view = tableFor(word, { mask }).view();
  return wordLines(view, view.tiles).map((line) => markdown(line));
}

test.each([
  ['yo-yo', 'underscores', ['# `_ _ - _ _`']],
  ['yo-yo', 'hyphens', ['# `- - ~ - -`', '-# `~` is a hyphen.']],
  ['ice cream', 'hyphens', ['# `- - - / - - - - -`']],
  ["don't count chickens", 'underscores', ["`_ _ _ ' _ / _ _ _ _ _ /`", '`_ _ _ _ _ _ _ _`']],
  ['מים', 'underscores', ['# `\u200f_ _ _\u200f`']],
])('%s in %s', (word, mask, lines) => {
  expect(shown(word, mask)).toEqual(lines);
});

test('the longest word fits a phone', () => {
  const lines = shown('x'.repeat(60), 'underscores');
  expect(lines.join('').match(/_/g)).toHaveLength(60);
  expect(Math.max(...lines.map(({ length }) => length))).toBeLessThanOrEqual(30);
});

test.each([
  ['Straße', 'de', 'strae', 'S t r a ß e'],
  ['Straße', 'en', 'strae', 'S t r a ß e'],
  ['Straße', 'de', 's', 'S _ _ _ ß _'],
  ['cœur', 'fr', 'coeur', 'c œ u r'],
])('%s is shown as written at the end, in %s after %s', (word, language, letters, line) => {
  const table = tableFor(word, { language });
  for (const letter of letters) table.letter(letter);
  const { lines, picture } = hangman.screen(table.view(true), {
    reason: 'finished',
    winners: table.status().winners ?? [],
  });
  expect(lines.map((shown) => markdown(shown))).toContain(`# \`${line}\``);
  expect(picture.data.tiles.map(({ text }) => text)).toEqual([...word]);
});

test('an ending with a player for every letter fits, and counts those it leaves out', () => {
  const word = 'оеаинтсрвлкмдпуяыьгзбчйхжшюцщэфъіїєґўјљњћђџ';
  const table = tableFor(word, { clue: '*'.repeat(200) });
  for (const letter of lettersOf(word)) table.letter(letter, letter);
  const { winners } = table.status();
  const names = Object.fromEntries(winners.map((id) => [id, '_'.repeat(32)]));
  const screen = hangman.screen(table.view(true), { reason: 'finished', winners });
  expect(render({ ...screen, names }, 'en').embeds[0].description).toContain('31 more members');
});

test.each([
  ['garden', true],
  ['кошка', true],
  ['熊猫', false],
  ['किताब', false],
])('the picture of %s has tiles only if its font can draw them', async (word, tiled) => {
  const tiles = [...word].map((text) => ({ text, found: true }));
  const picture = await loadImage(
    paintEnding({ data: { tiles, won: true }, captions: { title: 'Solved!' } }),
  );
  expect(picture.height > SCENE_SIZE + 50).toBe(tiled);
});
