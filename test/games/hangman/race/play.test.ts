import { expect, test } from 'vitest';
import { standInFor } from '../../../../src/core/lifecycle/anonymize.js';
import { DAY, MINUTE, SECOND } from '../../../../src/core/time.js';
import { play } from '../../../../src/games/hangman/race/rules.js';
import { file, startParlor } from '../../../support/parlor.js';
import { markdown } from '../../../support/render.js';
import { giveUp } from '../../../support/ttt.js';

const WORDS = ['planet', 'garden', 'bridge'];

async function startRace(parlor, options = {}, words = WORDS) {
  const answer = await parlor.ann.command('hangman', {
    mode: 'race',
    words: file('words.txt', words.join('\n')),
    ...options,
  });
  const { data } = await parlor.db.selectFrom('events').select('data').executeTakeFirstOrThrow();
  return { answer, board: answer.board, words: JSON.parse(data).state.words.map(({ word }) => word) };
}

const open = async (player, board, label = 'Play') => (await player.click(board, label)).board;

const solve = async (player, own, word) => (await player.click(own, 'Solve')).submit({ word });

async function deleteData(player) {
  const { board } = await player.command('privacy');
  await player.click(board, 'Delete my data');
  await player.click(
    board,
    board.controls.findIndex(({ style }) => style === 4),
  );
}

const stored = async ({ db }) =>
  JSON.stringify(
    await Promise.all(
      ['events', 'sessions', 'assets'].map((table) => db.selectFrom(table).selectAll().execute()),
    ),
  );

/** Everything that Discord was sent for all to see. */
const sentPublicly = ({ discord }, board) => {
  const texts = [];
  discord.on('request', () => texts.push(JSON.stringify([board.text, board.controls]).toLowerCase()));
  return texts;
};

test('three words are raced on private boards, by misses and then time, with a latecomer and no leak', async () => {
  const parlor = await startParlor();
  const { ann, bob, cy } = parlor;
  const { board, words } = await startRace(parlor);
  const shown = sentPublicly(parlor, board);
  expect(words.toSorted()).toEqual(WORDS.toSorted());

  const [anns, bobs] = [await open(ann, board), await open(bob, board)];
  expect([anns.private, anns.text]).toEqual([true, expect.stringContaining('Word 1 of 3')]);
  await solve(ann, anns, 'wrongs');
  await solve(ann, anns, words[0]);
  expect(board.text).toMatch(/Solving \(1\):\*\* Bob\n.*Finished \(1\):\*\* Ann/);
  expect((await ann.click(anns, 'Next word')).told).toContain('You have finished this word');
  await parlor.advance(20 * SECOND);
  expect(shown.filter((text) => WORDS.some((word) => text.includes(word)))).toEqual([]);
  await solve(bob, bobs, words[0]);
  expect(board.text).toContain(`The word: **${words[0]}**`);
  expect(board.text).toMatch(/Bob +0 +20s +\+10\nAnn +1 +0s +\+8/);

  const second = await open(bob, bobs, 'Next word');
  const late = await open(cy, board);
  await solve(cy, late, words[1]);
  await parlor.advance(SECOND);
  await solve(bob, second, words[1]);
  expect(board.text).toMatch(/Yet to start \(1\):\*\* Ann/);
  await giveUp(ann, await open(ann, board), 'Quit');
  expect(board.text).toMatch(/Cy +0 +0s +\+10\nBob +0 +1s +\+8/);
  expect(shown.filter((text) => text.includes(words[2]))).toEqual([]);

  const slow = await open(cy, board, 'Next word');
  await parlor.advance(2 * MINUTE);
  expect(slow.text).toContain('ran out of time');
  expect(board.text).toContain('🥇 **Bob** · 18 points\n🥈 **Cy** · 10 points\n🥉 **Ann** · 8 points');
  expect(parlor.chat().at(-1).text).toMatch(/race is over.*\n🥇 \*\*Bob/);
  expect((await ann.click(board, 'My points')).told).toBe('You have 8 points, and are number 3 of 3.');
  expect(await parlor.db.selectFrom('results').selectAll().execute()).toEqual([]);

  await parlor.advance(DAY);
  expect((await cy.click(board, 'Play again')).board.text).toContain('Word 1 of 3');
});

test('Play gives a dismissed board back, with the word’s own deadline, beside the member’s other game', async () => {
  const parlor = await startParlor();
  const { ann } = parlor;
  const solo = (await ann.command('hangman', { mode: 'solo' })).board;
  const { board } = await ann.command('hangman', { mode: 'race', category: 'animals' });
  const first = await open(ann, board);
  const [deadline] = board.text.match(/<t:\d+:R>/);
  await parlor.advance(10 * SECOND);
  await ann.click(first, 'E');
  const again = await open(ann, board);
  expect(again.text).toContain(deadline);
  expect(again.text).toMatch(/Ann.*\bE\b/);
  expect(solo.labels).toContain('Quit');
});

test('a quick first racer leaves the others time to join', async () => {
  const parlor = await startParlor();
  const { board, words } = await startRace(parlor, { rounds: 1 });
  await solve(parlor.ann, await open(parlor.ann, board), words[0]);
  await parlor.advance(29 * SECOND);
  const own = await open(parlor.bob, board);
  await parlor.advance(MINUTE);
  await solve(parlor.bob, own, words[0]);
  expect(board.text).toContain('🥈 **Bob**');
});

test('a word outlasts an outage, and a race that nobody carries on ends on its podium', async () => {
  const parlor = await startParlor();
  const { board, words } = await startRace(parlor);
  const own = await open(parlor.ann, board);
  await parlor.restart({ downtime: 5 * MINUTE });
  await parlor.advance(SECOND);
  expect(own.text).toContain(board.text.match(/<t:\d+:R>/)[0]);
  await solve(parlor.ann, own, words[0]);
  await parlor.advance(10 * MINUTE);
  expect(board.text).toContain('🥇 **Ann** · 10 points');
  expect(board.text).not.toContain(words[1]);
});

test('a list with too few words makes a shorter race', async () => {
  const { answer, board } = await startRace(await startParlor(), { rounds: 5 }, ['planet', 'garden']);
  expect(board.text).toContain('Word 1 of 2');
  expect(answer.told).toContain('only 2 words');
});

test('a moderator’s cancel leaves none of a member’s words on show', async () => {
  const parlor = await startParlor();
  const { ann, manager } = parlor;
  const { board } = await startRace(parlor);
  await open(ann, board);
  await parlor.advance(2 * MINUTE);
  const own = await open(ann, board, 'Next word');
  await manager.click((await manager.click(board, 'Cancel')).board, 'Call it off');
  expect(board.text).toContain('**Max** stopped it');
  expect(WORDS.filter((word) => `${board.text} ${own.text}`.toLowerCase().includes(word))).toEqual([]);
  expect([board.labels, own.labels]).toEqual([[], []]);
});

test('deleting their data gives a racer no second try or medal, and a moderator who peeked no try', async () => {
  const parlor = await startParlor();
  const { bob, cy, manager } = parlor;
  const { board, words } = await startRace(parlor, { rounds: 2 });
  const { id } = await parlor.db.selectFrom('events').select('id').executeTakeFirstOrThrow();
  const cys = await open(cy, board);
  await solve(bob, await open(bob, board), words[0]);
  await manager.command('game peek');
  for (const member of [bob, manager]) await deleteData(member);
  expect((await bob.click(board, 'Play')).told).toContain('You have finished this word');
  expect((await manager.click(board, 'Play')).told).toContain("seen this game's secret");
  expect(await stored(parlor)).not.toContain(bob.id);
  expect(await stored(parlor)).toContain(standInFor(id, bob.id));

  await solve(cy, cys, words[0]);
  await solve(cy, await open(cy, board, 'Next word'), words[1]);
  expect(board.text).toMatch(/🥇 \*\*Cy\*\* · 20 points$/);
  expect(await stored(parlor)).not.toContain(standInFor(id, bob.id));
});

test.each([
  ['in play', 3],
  ['over', 1],
])('the words of a race that is %s go with their attacher’s data', async (_, rounds) => {
  const parlor = await startParlor();
  const { ann, bob } = parlor;
  const { board, words } = await startRace(parlor, { rounds });
  await solve(bob, await open(bob, board), words[0]);
  await parlor.advance(30 * SECOND);
  const own = rounds > 1 ? await open(bob, board, 'Next word') : board;
  await deleteData(ann);
  expect(board.text).toContain('🥇 **Bob**');
  expect(own.text).toContain('data deleted');
  const left = `${board.text} ${own.text} ${await stored(parlor)}`.toLowerCase();
  expect([...WORDS, ann.id].filter((word) => left.includes(word))).toEqual([]);
  expect((await bob.click(board, 'Play again')).told).toContain('no longer have');
});

test('a word that is blocked during the race is not revealed', async () => {
  const parlor = await startParlor();
  const { board, words } = await startRace(parlor);
  await open(parlor.bob, board);
  await parlor.manager.command('parlor filter', { add: words[0] });
  await parlor.advance(2 * MINUTE);
  expect(board.text).toContain('The word: **…**');
});

test('a racer who lets a word run out untouched is not waited for, and one who tried is', async () => {
  const parlor = await startParlor();
  const { ann, bob, cy } = parlor;
  const { board } = await startRace(parlor);
  await open(ann, board);
  await open(bob, board);
  await solve(cy, await open(cy, board), 'wrongs');
  await parlor.advance(2 * MINUTE);
  await open(ann, board, 'Next word');
  expect(board.text).toMatch(/Yet to start \(1\):\*\* Cy/);
});

test('a race takes a hundred', () => {
  const state = { current: 0, revealed: false, racers: [], attempts: [] };
  let played = { ok: true, value: { startedAt: null, names: {}, peeked: [], state } };
  for (let at = 0; at <= 100; at++) played = play(played.value, { id: `m${at}`, name: 'M' }, 0, { now: 0 });
  expect(markdown(played.reason)).toBe('This race is full: it takes 100.');
});

/** A race whose first word has ended while every edit of its board was refused. */
async function staleRace(parlor) {
  const { board, words } = await startRace(parlor);
  await open(parlor.bob, board);
  const isEdit = ({ method }) => method === 'PATCH';
  const mend = parlor.discord.fail(isEdit, { status: 403, code: 50001 }, 1000);
  await parlor.advance(2 * MINUTE);
  expect(board.labels).not.toContain('Next word');
  return { board, words, mend };
}

test('a board whose edit was refused catches up once the channel takes it', async () => {
  const parlor = await startParlor();
  const { board, words, mend } = await staleRace(parlor);
  mend();
  await parlor.advance(30 * SECOND);
  expect([board.labels.includes('Next word'), board.text.toLowerCase().includes(words[0])]).toEqual([
    true,
    true,
  ]);
});

test('a click on a board that has missed an edit brings it up to date, and is told why', async () => {
  const parlor = await startParlor();
  const { board } = await staleRace(parlor);
  expect((await parlor.cy.click(board, 'Play')).told).toContain('That word has ended');
  expect(board.labels).toContain('Next word');
});
