import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { csvOf, start } from './support.js';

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
