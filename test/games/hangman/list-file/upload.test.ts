import { expect, test } from 'vitest';
import { HOUR } from '../../../../src/core/time.js';
import { hangman } from '../../../../src/games/hangman/index.js';
import { saveSettings } from '../../../../src/store/servers/servers.js';
import { file, startParlor } from '../../../support/parlor.js';
import { boardOn, fill, sessionOf, setWord } from '../table.js';

const PAIRS = file('pets.csv', 'gato,cat\nperro,dog');
const noticeOf = (answer) => answer.messages.find(({ text }) => text.includes('I took'));
const pick = (player, notice, reading) => player.click(notice, 0, [reading]);
async function save(manager, content) {
  const answer = await manager.command('parlor words add', { name: 'Pets', file: content });
  if (answer.board.labels.includes('Replace it')) await manager.click(answer.board, 'Replace it');
  return answer;
}
const blocking = (...blocked) => ({ filter: { on: true, blocked, allowed: [] } });

test('a meaning is the hint, and shows at the end', async () => {
  const { ann } = await startParlor();
  const { board, told } = await ann.command('hangman', { words: file('a.txt', 'Costa Rica: a rich coast') });
  expect(told).toContain('I took 1 entry from `a.txt`, reading **one column, with any clues**');
  expect(board.text).not.toContain('rich');
  await ann.click(board, 'Hint');
  expect(board.text).toContain('the hint: a rich coast');
  await fill(ann, board, 'Solve', { word: 'costa rica' });
  expect(board.text).toContain('The word was **Costa Rica**.\n📖 a rich coast');
});

test('after a restart, the menu starts a game on another reading', async () => {
  const parlor = await startParlor();
  const { ann } = parlor;
  const started = await ann.command('hangman', { words: PAIRS, lives: 9 });
  const notice = noticeOf(started);
  expect(notice.private).toBe(true);
  expect(notice.text).toContain('4 entries');
  await parlor.restart();
  const { board: choice } = await pick(ann, notice, 'clues');
  const { board } = await ann.click(choice, 'End it and start anew');
  expect(notice.text).toContain('• `gato` 💡 cat');
  expect(started.board.text).toContain('**Ann** quit');
  expect(board.private).toBe(false);
  expect((await sessionOf(parlor, board)).state).toMatchObject({
    lives: 9,
    meaning: expect.stringMatching(/cat|dog/),
  });
  await parlor.advance(3 * HOUR);
  expect((await pick(ann, notice, 'cells')).told).toContain('I no longer have that file');
});

test('the menu saves a list another way, unless it was replaced since', async () => {
  const { manager } = await startParlor();
  const notice = noticeOf(await save(manager, PAIRS));
  const { board } = await pick(manager, notice, 'clues');
  expect(board.text).toContain('**pets** · 4 words');
  await manager.click(board, 'Replace it');
  expect(board.text).toContain('which now has 2 words');
  expect((await manager.command('parlor words list')).told).toContain('2 words');
  await save(manager, file('one.txt', 'hamster'));
  expect((await pick(manager, board, 'cells')).told).toContain('has been replaced or removed');
  expect((await manager.command('parlor words list')).told).toContain('1 word');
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
  expect((await ann.command('hangman', { words })).told).toContain("this server's word filter blocks");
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
