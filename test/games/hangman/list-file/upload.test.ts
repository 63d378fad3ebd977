import { expect, test, vi } from 'vitest';
import { HOUR } from '../../../../src/core/time.js';
import { hangman } from '../../../../src/games/hangman/index.js';
import { saveSettings } from '../../../../src/store/servers/servers.js';
import { file, startParlor } from '../../../support/parlor.js';
import { deleteData } from '../../../support/privacy.js';
import { inlineWorkers } from '../../../support/workers.js';
import { boardOn, fill, sessionOf, setWord } from '../table.js';

const PAIRS = file('pets.csv', 'gato,cat\nperro,dog');
const pick = (player, preview, label) =>
  player.click(preview, 0, [preview.controls[0].options.find((option) => option.label === label).value]);
const count = async (db, table) => (await db.selectFrom(table).selectAll().execute()).length;
async function save(manager, content) {
  const answer = await manager.command('parlor words add', { name: 'Pets', file: content });
  if (answer.board.labels.includes('Replace it')) await manager.click(answer.board, 'Replace it');
  return answer;
}
const blocking = (...blocked) => ({ filter: { on: true, blocked, allowed: [] } });

test('a meaning is the hint, and shows at the end', async () => {
  const { ann } = await startParlor();
  const { board, told } = await ann.command('hangman', { words: file('a.txt', 'Costa Rica: a rich coast') });
  expect(told).toContain('I read **1 word** from `a.txt`');
  expect(board.text).not.toContain('rich');
  await ann.click(board, 'Hint');
  expect(board.text).toContain('the hint: a rich coast');
  await fill(ann, board, 'Solve', { word: 'costa rica' });
  expect(board.text).toContain('The word was **Costa Rica**.\n📖 a rich coast');
});

test('an unclear list is shown privately, and after a restart a double click starts one game on the reading picked', async () => {
  const parlor = await startParlor();
  const { ann, chat } = parlor;
  const { board: preview } = await ann.command('hangman', { words: PAIRS, lives: 9 });
  expect(preview.private).toBe(true);
  expect(preview.text).toContain('I read **2 words** from `pets.csv`:\n• `gato` 💡 cat');
  await parlor.restart();
  await pick(ann, preview, 'Clue, then word, without 1 heading');
  expect(preview.text).toMatch(/`dog` 💡 perro\n\n.*Left out: 1.*\n.*header.*`gato, cat`/);
  expect([chat(), await count(parlor.db, 'sessions')]).toEqual([[], 0]);
  const seen = preview.frozen();
  const clicks = await Promise.all([0, 1].map(() => ann.clickInFlight(seen, 'Play')));
  const boards = clicks.flatMap(({ messages }) => messages.filter((message) => !message.private));
  expect([boards.length, await count(parlor.db, 'sessions'), preview.labels]).toEqual([1, 1, []]);
  expect((await sessionOf(parlor, boards[0])).state).toMatchObject({
    lives: 9,
    word: 'dog',
    meaning: 'perro',
  });
  expect((await ann.clickInFlight(seen, 'Play')).told).toContain('That preview was used already');
});

test('a preview is private after a public deferral, and what it starts is public', async () => {
  const { ann, bob, clock, chat, discord } = await startParlor();
  const { run } = inlineWorkers;
  vi.spyOn(inlineWorkers, 'run').mockImplementationOnce((...job) => {
    clock.advance(1500);
    return run(...job);
  });
  const table = file('pets.csv', ',owl,cat\nflies,yes,no\npurrs,no,yes');
  const { messages } = await ann.command('guess', { file: table, mode: 'ask' });
  expect(discord.requests.filter(({ method }) => method === 'DELETE')).toHaveLength(1);
  const preview = messages.at(-1);
  expect([chat(), preview.private]).toEqual([[], true]);
  await pick(ann, preview, 'Names along the top');
  expect(preview.text).toContain('`owl` ✅ flies');
  expect((await ann.click(preview, 'Play')).board.private).toBe(false);
  const { board: race } = await bob.command('hangman', { words: PAIRS, mode: 'race' });
  expect((await bob.click(race, 'Play')).board.private).toBe(false);
  const { board: alone } = await bob.command('hangman', { words: PAIRS, private: true });
  expect((await bob.click(alone, 'Play')).board.private).toBe(true);
});

test.each(['reread', 'resave'])('a menu %s of release 0.2.0 asks for the file again', async (name) => {
  const { manager, discord, idle } = await startParlor();
  const { message } = (await manager.command('roll')).board;
  const click = { customId: `${name}:["a","b"]`, values: ['lines'], unchecked: true };
  const interaction = discord.click({ member: manager.member, message, ...click });
  await interaction.answered.then(idle);
  expect(interaction.messages[0].content).toContain('Attach it again');
});

test('a kept file goes after an hour, or with its member, and the rule on own content holds at the button', async () => {
  const parlor = await startParlor();
  const { ann, bob, db, guild } = parlor;
  const { board: anns } = await ann.command('hangman', { words: PAIRS });
  const { board: bobs } = await bob.command('hangman', { words: PAIRS });
  await saveSettings(db, guild.id, { memberContent: 'nobody' });
  await ann.click(anns, 'Play');
  expect([await count(db, 'sessions'), await count(db, 'assets')]).toEqual([0, 2]);
  await deleteData(ann);
  expect(await count(db, 'assets')).toBe(1);
  await parlor.advance(3 * HOUR);
  expect((await bob.click(bobs, 'Play')).told).toContain('I no longer have its file');
});

test('a list is saved at the button, added to, exported and taken back', async () => {
  const { manager, db } = await startParlor();
  await save(manager, file('one.txt', 'hamster'));
  const { board: preview } = await save(manager, PAIRS);
  const { board: question } = await manager.click(preview, 'Save');
  expect((await manager.command('parlor words list')).told).toContain('1 word');
  await manager.click(question, 'Replace it');
  const more = await (await manager.command('parlor words append', { name: 'Pets' })).submit({
    entries: 'gato\nloro: parrot',
  });
  expect(more.told).toMatch(/with 3 words.*Repeated: `gato`/s);
  const [{ name, data }] = (await manager.command('parlor words export', { name: 'pets' })).board.files;
  expect([name, data.toString()]).toEqual([
    'pets.csv',
    expect.stringContaining('"perro","dog"\r\n"loro","parrot"'),
  ]);
  await manager.command('parlor words add', { name: 'copy', file: file(name, data) });
  const [one, other] = await db.selectFrom('collections').select('asset').execute();
  expect(other).toEqual(one);
});

test('the lines that do not fit in the note are in a file', async () => {
  const { ann } = await startParlor();
  const numbers = Array.from({ length: 30 }, (_, at) => `${at}${'_'.repeat(200)}`);
  const words = Array.from({ length: 99 }, (_, at) => `thing${at}`);
  const { messages } = await ann.command('hangman', {
    words: file('a.txt', [...words, ...numbers].join('\n')),
  });
  expect(messages[1].text).toContain('22 more');
  expect(messages[1].files[0].data.toString()).toBe(`# No letters\n${numbers.join('\n')}\n`);
});

test('Play again takes a saved list as it is today, or says that it is gone', async () => {
  const { ann, manager } = await startParlor();
  await save(manager, file('a.txt', 'cat'));
  const { board } = await ann.command('hangman', { list: 'pets', lives: 1 });
  await ann.click(board, 'Y');
  await save(manager, file('b.txt', 'hamster'));
  const { board: next } = await ann.click(board, 'Play again');
  await ann.click(next, 'Y');
  expect(next.text).toContain('The word was **hamster**');
  await manager.click((await manager.command('parlor words remove', { name: 'pets' })).board, 'Remove it');
  expect((await ann.click(next, 'Play again')).told).toContain('The list **pets** has been removed');
});

test('the filter covers a file on a public board, and a list that was saved before', async () => {
  const parlor = await startParlor();
  const { ann, bob, manager, db, guild } = parlor;
  await save(manager, file('a.txt', 'ferret\nhamster'));
  await saveSettings(db, guild.id, blocking('ferret'));
  const words = file('a.txt', 'ferret');
  expect((await ann.command('hangman', { words })).told).toContain("This server's word filter blocks");
  expect((await bob.command('hangman', { words, private: true })).board.labels).toContain('Solve');
  let { board } = await ann.command('hangman', { list: 'pets', lives: 1 });
  for (let game = 0; game < 2; game++) {
    await ann.click(board, 'Y');
    expect(board.text).toContain('The word was **hamster**');
    board = (await ann.click(board, 'Play again')).board;
  }
  await saveSettings(db, guild.id, blocking('ferret', 'hamster'));
  expect((await manager.command('hangman', { list: 'pets' })).told).toMatch(/blocks every word.*`ferret`/);
});

test('a refused secret is handed back, with a button to the form', async () => {
  const { ann, db, guild, chat } = await startParlor();
  const { board: refusal, told } = await setWord(ann, { word: 'garden', clue: 'full of shit' });
  expect(told).toContain('You typed: `garden`\nYou typed: `full of shit`');
  expect(chat()).toEqual([]);
  const asked = await ann.click(refusal, 'Change it');
  await saveSettings(db, guild.id, { memberContent: 'nobody' });
  expect((await asked.submit({ word: 'garden' })).board.private).toBe(true);
  expect((await ann.command('hangman', { mode: 'set-word' })).form).toBeUndefined();
});

test.each([
  [
    'a set word',
    ({ ann }) => setWord(ann, { word: 'garden', clue: 'has flowers' }).then(({ board }) => board),
  ],
  ['an attached list', ({ ann }) => boardOn(ann, 'garden: has flowers')],
])("a moderator's stop clears %s, its clue and the typed guesses", async (_, start) => {
  const parlor = await startParlor();
  const { ann, bob, manager } = parlor;
  const board = await start(parlor);
  await bob.click(board, 'Hint');
  await fill(bob, board, 'Solve', { word: 'warden' });
  const { state } = await sessionOf(parlor, board);
  expect(hangman.memberTexts(state, ann.id)).toMatchObject([
    { author: ann.id, text: 'garden', secret: true },
    { author: ann.id, text: 'has flowers', secret: true },
    { author: bob.id, text: 'warden', secret: false },
  ]);
  const { board: question } = await manager.command('game end');
  await manager.click(question, 0);
  expect(board.text).not.toMatch(/garden|flowers|warden/);
});
