import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { csvOf, rowsOf, start } from './support.js';

const fixture = (name) => readFileSync(new URL(`../../fixtures/documents/${name}`, import.meta.url));

test('each sample document gives the words that its reader sees, and says what it was read as', async () => {
  const { addPlayer } = await start();
  for (const { file: name, readAs, counts, language, hideCommon } of JSON.parse(fixture('cases.json'))) {
    const player = addPlayer('Reader');
    const file = { name, data: fixture(name) };
    const counted = await player.command('wordfreq', { file, ...(language && { language }) });
    expect.soft(counted.board.text, name).toContain(`· ${readAs}`);
    if (hideCommon) await player.click(counted.board, 'Hide common words');
    const rows = csvOf(await player.click(counted.board, 'CSV')).slice(1);
    expect.soft(Object.fromEntries(rows.map(([word, count]) => [word, Number(count)])), name).toEqual(counts);
  }
});

test("a name that the server's filter blocks is left out of a public count", async () => {
  const { ann } = await start();
  const file = { name: 'fuck.txt', data: Buffer.from('whales dive') };
  const { board } = await ann.command('wordfreq', { file, compare: { ...file, data: Buffer.from('owls') } });
  expect(board.text).toContain('whales');
  expect(board.text).not.toContain('fuck');
  expect((await ann.command('wordfreq', { file, private: true })).board.text).toContain('fuck.txt');
});

test("Count words counts a message's files together, and its text if it has only pictures", async () => {
  const { ann, bob, discord, channel } = await start();
  const post = (files, more) => discord.say({ member: bob.member, channel, content: 'look', files, ...more });
  const count = (message) => ann.useOn(message, 'Count words');
  const [notes, page] = [Buffer.from('tea tea jam'), Buffer.from('<html><p>jam tea')];
  const one = post([{ name: 'notes.txt', data: notes }]);
  expect(rowsOf((await count(one)).board)).toEqual(['tea 2', 'jam 1']);
  expect(rowsOf((await count(post([], { content: '', forwarded: one }))).board)).toEqual(['tea 2', 'jam 1']);
  const picture = { name: 'cat.png', data: Buffer.from('\x89PNG', 'latin1'), contentType: 'image/png' };
  const { board } = await count(
    post([picture, { name: 'a.txt', data: notes }, { name: 'b.html', data: page }]),
  );
  expect(rowsOf(board)).toEqual(['tea 3', 'jam 2']);
  expect(board.text).toContain('`a.txt, b.html` · plain text · web page');
  expect(rowsOf((await count(post([picture]))).board)).toEqual(['look 1']);
  const half = { name: 'half.txt', data: Buffer.alloc(6 * 2 ** 20) };
  expect((await count(post([half, half]))).told).toContain('Together');
});
