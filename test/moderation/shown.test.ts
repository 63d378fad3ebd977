import { describe, expect, test, vi } from 'vitest';
import { HOUR } from '../../src/core/time.js';
import { file, startParlor } from '../support/parlor.js';
import { rows } from '../support/records.js';
import { giveUp } from '../support/ttt.js';

const setWord = async (player, fields) =>
  (await (await player.command('hangman', { mode: 'set-word' })).submit(fields)).board;

const host = async (player, secret) =>
  (await (await player.command('guess', { mode: 'host' })).submit({ secret })).board;

/** Blocks the word, and gives a function that finds the requests to Discord that have held it since. */
async function block({ manager, discord }, word) {
  await manager.command('parlor filter', { add: word });
  const from = discord.requests.length;
  return () =>
    discord.requests.slice(from).filter(({ body }) =>
      JSON.stringify(body ?? '')
        .toLowerCase()
        .includes(word),
    );
}

describe('a word that is blocked during a game', () => {
  test('is not shown when a set word ends in any way, and its game frees the channel', async () => {
    const parlor = await startParlor();
    const { ann, bob, discord, guild, db } = parlor;
    const endings = [
      (board, channel) => ann.in(channel).click(board, 'Quit'),
      (board, channel) => bob.in(channel).click(board, 'A'),
      (_board, channel) => bob.in(channel).command('hangman'),
      async (_board, channel) => ann.in(channel).click((await ann.in(channel).command('game end')).board, 0),
      () => parlor.advance(HOUR),
    ];
    const channels = endings.map(() => discord.addChannel({ guild }));
    const boards = await Promise.all(channels.map((channel) => setWord(ann.in(channel), { word: 'walrus' })));
    const leaks = await block(parlor, 'walrus');
    for (const [at, end] of endings.entries()) {
      await end(boards[at], channels[at]);
      const last = parlor.chat(channels[at]).at(-1);
      expect([last.text.includes('I cleared this game'), last.labels, last.files]).toEqual([true, [], []]);
    }
    expect([leaks(), await rows(db, 'seats'), await rows(db, 'results')]).toEqual([[], [], []]);
  });

  test('is left out of a clue, a guess, a question and a hosted secret, while play goes on', async () => {
    const parlor = await startParlor();
    const { ann, bob, cy } = parlor;
    const hangman = await setWord(ann, { word: 'otter', clue: 'a small walrus' });
    await (await bob.click(hangman, 'Solve')).submit({ word: 'walrus' });
    const hosted = await host(ann, 'walrus');
    await (await bob.click(hosted, 'Ask')).submit({ text: 'Is it bigger than a walrus?' });
    await (await cy.click(hosted, 'Ask')).submit({ text: 'Does it swim?' });
    const leaks = await block(parlor, 'walrus');
    await cy.click(hangman, 'Hint');
    expect(hangman.text).toContain('`…`: not the word');
    await giveUp(ann, hangman, 'Quit');
    expect(hangman.text).toContain('**otter**');
    await ann.click(hosted, 'No');
    const { board: moved } = await bob.click(hosted, hosted.labels.at(-1));
    expect(moved.text).toContain('Does it swim?');
    await giveUp(ann, moved, 'Quit');
    expect([moved.text.includes('It was **…**'), leaks()]).toEqual([true, []]);
  });

  test("is not shown from a pack, in an aside or on a count's other pages", async () => {
    const parlor = await startParlor();
    const { ann, bob, manager } = parlor;
    const pets = file('pets.csv', 'name,Does it bark?,Is it big?\nRex,yes,no\nMia,no,no\nWalrus,no,yes');
    await manager.command('parlor pack add', { name: 'pets', file: pets });
    const { board: attached } = await ann.command('guess', { file: pets });
    const { board: saved } = await bob.command('guess', { pack: 'pets', mode: 'ask' });
    const { board: count } = await ann.command('wordfreq', { text: 'walrus walrus otter' });
    const leaks = await block(parlor, 'walrus');
    await ann.click(attached, 'No');
    await bob.click(saved, 'Show the list');
    for (const { text } of [attached, saved]) expect(text).toContain('I cleared this game');
    await ann.click(count, 'Hide common words');
    expect([count.text.includes('otter'), leaks()]).toEqual([true, []]);
    await manager.command('parlor filter', { add: 'otter' });
    for (const view of ['Chart', 'Cloud', 'Table']) await ann.click(count, view);
    expect(count.text).not.toContain('otter');
  });
});

test("a move reads the server's filter only if the board has members' texts", async () => {
  const { ann, bob, db } = await startParlor();
  const { board: builtIn } = await ann.command('hangman', { mode: 'solo', category: 'animals' });
  const set = await setWord(bob, { word: 'otter' });
  const queries = vi.spyOn(db.getExecutor(), 'executeQuery');
  const tablesRead = async (board) => {
    queries.mockClear();
    await ann.click(board, 0);
    return queries.mock.calls.flatMap(([{ sql }]) => /^select .* from "?(\w+)/.exec(sql)?.[1] ?? []);
  };
  expect([await tablesRead(builtIn), await tablesRead(set)]).toEqual([['sessions'], ['sessions', 'servers']]);
});

test('a member who may not bring their own content plays wherever their text need not be shown', async () => {
  const { ann, bob, manager, discord, guild, db } = await startParlor();
  const hosted = await host(manager, 'pizza');
  const opened = await ann.click(hosted, 'Ask');
  await manager.command('parlor settings', { 'own-content': 'nobody' });
  expect((await opened.submit({ text: 'visit my shop' })).told).toContain('turned off');
  for (const label of ['Ask', 'Guess']) expect((await ann.click(hosted, label)).told).toContain('turned off');

  const hangman = await setWord(manager, { word: 'otter' });
  await (await ann.click(hangman, 'Solve')).submit({ word: 'visit my shop' });
  expect(hangman.text).toContain('`…`: not the word');
  await (await bob.click(hangman, 'Solve')).submit({ word: 'otter' });
  expect(hangman.text).toContain('**Bob** found');
  expect(JSON.stringify(await rows(db, 'sessions'))).not.toContain('shop');

  const elsewhere = ann.in(discord.addChannel({ guild }));
  const { board: asking } = await elsewhere.command('guess', { mode: 'ask', pack: 'farm' });
  await (await elsewhere.click(asking, 'Guess')).submit({ text: 'cow' });
  expect(asking.text).toMatch(/cow/i);

  const counted = await ann.command('wordfreq', { text: 'visit my shop' });
  expect(counted.messages.map((message) => message.private)).toEqual([true, true]);
  expect(counted.told).toMatch(/shop.*turned off/s);
});
