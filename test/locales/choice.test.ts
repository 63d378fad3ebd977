import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/core/paths.js';
import { phrases } from '../../src/core/phrases.js';
import { list, percent } from '../../src/core/text.js';
import { startParlor } from '../support/parlor.js';
import { plain } from '../support/render.js';
import { phrasesOf } from './phrases.js';

const readPack = (name) => readFileSync(packagePath(`data/packs/${name}`), 'utf8');

async function startIn(locale) {
  const parlor = await startParlor();
  parlor.guild.locale = locale;
  return parlor;
}

test.each([
  ['es-ES', 'Tres en raya'],
  ['es-419', 'Tres en raya'],
  ['pt-BR', 'Jogo da velha'],
  ['de', 'Drei in einer Reihe'],
  ['fr', 'Morpion'],
  ['en-GB', 'Three in a row'],
  ['ja', 'Three in a row'],
])('a shared board in a %s server says "%s", whoever starts it', async (locale, words) => {
  const { addPlayer } = await startIn(locale);
  const starter = addPlayer('Zoé', { locale: locale === 'fr' ? 'de' : 'fr' });
  expect((await starter.command('ttt')).board.text).toContain(words);
});

test("the setting overrides the server's locale, and a game keeps the language that it began in", async () => {
  const { ann, bob, cy, manager } = await startIn('fr');
  const { board } = await ann.command('ttt', { opponent: bob });
  await bob.click(board, 'Accepter');
  await manager.command('parlor settings', { language: 'de' });
  await ann.click(board, 0);
  expect(board.text).toContain('Ann a joué en haut à gauche.');
  expect((await cy.command('dice')).board.labels).toContain('Würfeln');
  expect((await cy.command('roll')).board.labels).toEqual(['Noch mal würfeln']);
  await manager.command('parlor settings', { language: 'default' });
  expect((await cy.command('roll')).board.labels).toEqual(['Relancer']);
});

test.each([
  ['es-419', 'No juegas en esta partida.', 'Tirar', 'Contar palabras'],
  ['pt-BR', 'Você não está nesta partida.', 'Rolar', 'Contar palavras'],
  ['ko', "You aren't playing in this game.", 'Roll', 'Count words'],
])('a %s member of a German server has private replies, boards and forms in their own', async (...row) => {
  const [locale, refusal, label, title] = row;
  const { ann, addPlayer } = await startIn('de');
  const member = addPlayer('Sam', { locale });
  const { board } = await ann.command('ttt');
  expect((await member.click(board, 0)).told).toContain(refusal);
  expect((await member.command('dice', { private: true })).board.labels).toContain(label);
  expect((await member.command('wordfreq')).form.title).toBe(title);
});

test.each([
  ['es', 0, '0 victorias'],
  ['es', 1, '1 victoria'],
  ['es', 1_000_000, '1.000.000 victorias'],
  ['pt-BR', 0, '0 vitórias'],
  ['pt-BR', 1, '1 vitória'],
  ['pt-BR', 2_000_000, '2.000.000 vitórias'],
  ['de', 1, '1 Sieg'],
  ['de', 1234, '1.234 Siege'],
  ['fr', 0, '0 victoire'],
  ['fr', 2, '2 victoires'],
  ['fr', 1_000_000, '1\u202f000\u202f000 victoires'],
])('%s counts %i as "%s"', (language, count, expected) => {
  expect(plain(phrases('rps')('wins', { count }), language)).toBe(expected);
});

test.each([
  ['es', 'Ana, Bo e Inés', 'Ana u Olga', '12,5\u00a0%'],
  ['pt-BR', 'Ana, Bo e Inés', 'Ana ou Olga', '12,5%'],
  ['de', 'Ana, Bo und Inés', 'Ana oder Olga', '12,5\u00a0%'],
  ['fr', 'Ana, Bo et Inés', 'Ana ou Olga', '12,5\u00a0%'],
])('%s has its own lists and shares', (language, ...expected) => {
  const texts = [list(['Ana', 'Bo', 'Inés']), list(['Ana', 'Olga'], 'or'), percent(0.125)];
  expect(texts.map((text) => plain(text, language).replace('\u202f', '\u00a0'))).toEqual(expected);
});

test.each([
  ['es-ES', 'Palabra en inglés'],
  ['pt-BR', 'Palavra em inglês'],
  ['de', 'Englisches Wort'],
  ['fr', 'Mot anglais'],
])('hangman in %s says that a built-in word is English', async (locale, words) => {
  const { ann } = await startIn(locale);
  expect((await ann.command('hangman', { language: 'en' })).board.text).toContain(words);
});

test.each([
  ['es-ES', 'es'],
  ['pt-BR', 'pt-BR'],
  ['de', 'de'],
  ['fr', 'fr'],
])('the farm pack finds a cow in %s', async (locale, language) => {
  const own = phrasesOf(language);
  const words = JSON.parse(readPack(`farm.${language}.json`));
  const cow = parse(readPack('farm.csv'), { columns: true }).find(({ name }) => name === 'a cow');
  const { ann } = await startIn(locale);
  const { board } = await ann.command('guess', { pack: 'farm' });
  while (!board.labels.includes(own['guess:button.right'])) {
    const asked = Object.keys(cow).find((question) => board.text.includes(`**${words[question]}**`));
    expect(asked, board.text).toBeDefined();
    await ann.click(board, own[`guess:answer.${cow[asked]}`] ?? own['guess:answer.unknown']);
  }
  await ann.click(board, own['guess:button.right']);
  expect(board.text).toContain(own['guess:picked'].replace('{{name}}', words['a cow']));
});
