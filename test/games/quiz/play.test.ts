import { readFileSync } from 'node:fs';
import { ChannelType } from 'discord-api-types/v10';
import { describe, expect, test } from 'vitest';
import { playMove } from '../../../src/core/lifecycle/play.js';
import { DAY, HOUR, SECOND } from '../../../src/core/time.js';
import { parseCsv } from '../../../src/files/table.js';
import { bankOf } from '../../../src/games/quiz/bank.js';
import { changeAndRepaint } from '../../../src/host/session/show.js';
import { file, startParlor } from '../../support/parlor.js';

const sums = (count) =>
  file(
    'sums.csv',
    [
      'question,answer,wrong 1,wrong 2',
      ...Array.from({ length: count }, (_, at) => `Sum ${at}?,Yes,No,Maybe`),
    ].join('\n'),
  );

const labelOf = (board, choice) => board.labels.find((label) => label.endsWith(` · ${choice}`));
const answer = (player, board, choice) => player.click(board, labelOf(board, choice));
const askedOn = (board) => /\*\*(.+)\*\*/.exec(board.text)[1];

function rightOn(board) {
  const shown = board.text.replaceAll('\\', '');
  const { answers } = bankOf('en').find(({ text }) => shown.includes(`**${text}**`));
  return [...shown.matchAll(/^\*\*[A-D]\*\* · (.+)$/gm)].findIndex(([, choice]) => choice === answers[0]);
}

async function toNext({ advance }, seconds = 20) {
  await advance(seconds * SECOND);
  await advance(5 * SECOND);
}

const editsOf = ({ discord }, board) => {
  const seen = [];
  discord.on('message', ({ id }) => id === board.id && seen.push(board.text));
  return seen;
};

describe('a channel', () => {
  test('answers in secret, sees the split and a podium, and the result counts', async () => {
    const parlor = await startParlor();
    const { ann, bob, cy, advance } = parlor;
    const { board } = await ann.command('quiz', { topic: 'Hauptstädte', questions: 2 });
    expect(board.labels.slice(0, 4).map((label) => label[0])).toEqual([...'ABCD']);
    const right = rightOn(board);
    const wrong = (right + 1) % 4;
    const edits = editsOf(parlor, board);
    expect((await bob.click(board, right)).told).toContain('Answer 1 is in');
    expect((await bob.click(board, wrong)).told).toContain('already answered');
    await advance(SECOND);
    await ann.click(board, right);
    await cy.click(board, wrong);
    await advance(SECOND);
    expect(edits.map((text) => /✋.*/.exec(text)[0])).toEqual(['✋ 1 has answered.', '✋ 3 have answered.']);
    expect(edits.join()).not.toMatch(/✅|Bob/);

    const first = board.frozen();
    await advance(18 * SECOND - 1);
    expect(board.text).not.toContain('✅');
    await advance(1);
    expect(board.text).toMatch(/✅ \*\*.+\*\* — █+ 2\n/);
    expect(board.text).toMatch(/🥇 \*\*Bob\*\* · 1,100 .+\n🥈 \*\*Ann\*\* · 1,095/);
    expect((await parlor.manager.clickInFlight(first, right)).told).toContain('Time was up');
    await advance(5 * SECOND);
    expect((await parlor.manager.clickInFlight(first, right)).told).not.toContain('is in');
    expect(board.text).toMatch(/Question 2 of 2.*Nobody has answered/s);

    await advance(19 * SECOND);
    await ann.click(board, rightOn(board));
    const receipts = parlor.discord.messages(parlor.channel, ann.member).filter(({ visibleTo }) => visibleTo);
    expect(receipts.map(({ content }) => content.split(':')[0])).toEqual(['🔒 Answer 2 is in']);
    await toNext(parlor, 1);
    const [, podium, third] = parlor.chat();
    expect([podium.text.match(/🥇 \*\*(\w+)/)[1], third]).toEqual(['Ann', undefined]);
    expect((await cy.click(podium, 'My results')).told).toMatch(/place \*\*3\*\* of 3.*you said.*no answer/s);
    expect((await ann.command('leaderboard', { game: 'quiz' })).board.text).toContain('Ann');
    expect((await cy.command('stats')).board.text).toContain('Quiz');
    expect((await bob.click(podium, 'Play again')).board.text).toContain('Question 1 of 2 · Capitals');
  });

  test('a bare quiz has ten questions, and stops after three that nobody answers', async () => {
    const parlor = await startParlor();
    const { board } = await parlor.ann.command('quiz');
    for (let count = 0; count < 3; count++) await toNext(parlor);
    expect(board.text).toMatch(/Question 3 of 10.*has stopped/s);
    expect(parlor.chat()).toHaveLength(1);
  });

  test('a crowd is counted once each, in few edits, and a click made in time counts after the reveal', async () => {
    const parlor = await startParlor();
    const { discord, advance, ann } = parlor;
    const { board } = await ann.command('quiz', { file: sums(1) });
    const edits = editsOf(parlor, board);
    const crowd = Array.from({ length: 40 }, (_, at) => parlor.addPlayer(`Guest${at}`));
    const told = await Promise.all([...crowd, ...crowd].map((guest) => answer(guest, board, 'Yes')));
    expect(told.filter((each) => each.told.includes('is in'))).toHaveLength(40);
    await advance(2 * SECOND);
    await advance(18 * SECOND - 1);
    expect(edits.length).toBeLessThanOrEqual(2);

    const { id } = await parlor.db.selectFrom('sessions').select('id').executeTakeFirstOrThrow();
    const clickedAt = parlor.clock.now();
    await advance(1);
    await changeAndRepaint(parlor.bot.host, id, (session, context) =>
      playMove(session, ann.member, { turn: 0, move: { pick: 0 }, at: clickedAt }, context),
    );
    expect(board.text).toMatch(/Right answers: 4[01] of 41/);
    expect(discord.refusals).toEqual([]);
  });

  test('after a restart the open question gets its time again, and keeps its answers', async () => {
    const parlor = await startParlor();
    const { ann, bob, advance } = parlor;
    const { board } = await ann.command('quiz', { file: sums(2) });
    await answer(ann, board, 'Yes');
    await parlor.restart({ downtime: HOUR });
    await advance(SECOND);
    await advance(19 * SECOND);
    expect((await answer(bob, board, 'No')).told).toContain('is in');
    await advance(SECOND);
    expect(board.text).toContain('Right answers: 1 of 2');
  });

  test('no clock runs while a question has not reached the board', async () => {
    const parlor = await startParlor();
    const { ann, advance, bot } = parlor;
    const { board } = await ann.command('quiz', { file: sums(2), seconds: 5 });
    await advance(5 * SECOND);
    const { edit } = bot.host.channels;
    bot.host.channels.edit = async () => 'away';
    for (let count = 0; count < 4; count++) await advance(5 * SECOND);
    bot.host.channels.edit = edit;
    await advance(5 * SECOND);
    expect(board.text).toMatch(/Question 2 of 2.*Nobody has answered/s);
  });

  test('sees no question again until all are used up', async () => {
    const parlor = await startParlor();
    const asked = [];
    for (let count = 0; count < 8; count++) {
      const { board } = await parlor.ann.command('quiz', { file: sums(4), questions: 1 });
      asked.push(askedOn(board));
      await toNext(parlor);
    }
    expect([new Set(asked.slice(0, 4)).size, new Set(asked.slice(4)).size]).toEqual([4, 4]);
  });

  test("a flag's picture gives nothing away", async () => {
    const { board } = await (await startParlor()).ann.command('quiz', { topic: 'flags' });
    expect(board.files).toMatchObject([
      { name: 'picture.png', description: 'The picture that the question asks about' },
    ]);
  });

  test('a reported question is hidden by a manager, and can be brought back', async () => {
    const parlor = await startParlor();
    const { ann, manager } = parlor;
    await manager.command('parlor quiz add', { name: 'sums', file: sums(1) });
    const { board } = await ann.command('quiz', { list: 'Sums' });
    await toNext(parlor);
    const reported = await (await ann.click(board, 'Report')).submit({ question0: '0', reason: 'wrong' });
    expect([reported.told.includes('Thank you'), reported.board.labels]).toEqual([true, []]);
    const { board: reports } = await manager.command('parlor quiz reports');
    expect(reports.text).toMatch(/Sum 0\?.*The answer is wrong/s);
    const [{ value }] = reports.controls[0].options;
    await manager.click(reports, 'Hide a question', [value]);
    expect((await ann.command('quiz', { list: 'sums' })).told).toContain('hidden every one');
    await manager.click(reports, 'Bring back a hidden question', [value]);
    expect((await ann.command('quiz', { list: 'sums' })).board.text).toContain('Sum 0?');
  });
});

test('alone, an answer reveals at once; where Parlor is a guest, the podium comes through a token', async () => {
  const parlor = await startParlor();
  const { discord, ann } = parlor;
  const alone = ann.in(discord.addChannel({ type: ChannelType.DM }));
  const { board: own } = await alone.command('quiz', { file: sums(2) });
  await answer(alone, own, 'Yes');
  expect(own.text).toContain('Right!');
  await parlor.advance(5 * SECOND);
  expect(own.text).toContain('Question 2 of 2');

  const away = discord.addChannel({ guild: discord.addGuild({ installed: false }) });
  const { board } = await ann.in(away).command('quiz', { file: sums(1) });
  for (const player of [ann, parlor.bob]) await answer(player.in(away), board, 'Yes');
  await toNext(parlor);
  expect(parlor.chat(away).map(({ text }) => /is over|Quiz results/.exec(text)?.[0])).toEqual([
    'is over',
    'Quiz results',
  ]);
});

test('a podium whose answer was lost is not posted again, however late the next try', async () => {
  const parlor = await startParlor();
  const { board } = await parlor.ann.command('quiz', { questions: 1 });
  await parlor.ann.click(board, 0);
  const isPost = ({ method, path }) => method === 'POST' && path.endsWith('/messages');
  const mend = parlor.discord.fail(isPost, { status: 502, applied: true }, 100);
  await toNext(parlor);
  mend();
  await parlor.restart({ downtime: HOUR });
  await parlor.advance(SECOND);
  expect(parlor.chat().filter(({ text }) => text.includes('Quiz results'))).toHaveLength(1);
  expect(await parlor.db.selectFrom('due_jobs').select('name').execute()).not.toContainEqual({
    name: 'announce-ending',
  });
});

test('a quiz whose board is deleted ends with no podium, and frees the channel', async () => {
  const parlor = await startParlor();
  const { board } = await parlor.ann.command('quiz', { questions: 1 });
  await parlor.bob.click(board, 0);
  parlor.discord.deleteMessage(board.id);
  await toNext(parlor);
  expect(parlor.chat()).toEqual([]);
  expect((await parlor.bob.command('quiz')).board.text).toContain('Question 1 of 10');
});

describe('own questions', () => {
  const typed = file('typed.yaml', readFileSync('test/fixtures/quiz/typed.yaml'));

  test('typed answers go in a form, and the starter alone downloads them, with no formula', async () => {
    const parlor = await startParlor();
    const { ann, bob, advance } = parlor;
    const sly = parlor.addPlayer('=cmd()');
    const { board, told } = await ann.command('quiz', { file: typed });
    expect(told).toContain('4 questions');
    expect(board.text).toContain('Ann can download');
    const first = board.frozen();
    const slow = await ann.click(board, 'Type your answer');
    await (await bob.click(board, 'Type your answer')).submit({ text: 'the ICE' });
    await (await sly.click(board, 'Type your answer')).submit({ text: '=1+1' });
    await toNext(parlor, 30);
    expect((await slow.submit({ text: '6' })).told).not.toContain('is in');
    expect((await ann.clickInFlight(first, 0)).form).toBeUndefined();
    for (let count = 0; count < 3; count++) await toNext(parlor, 30);
    await advance(SECOND);
    const podium = parlor.chat().at(-1);
    expect((await bob.click(podium, 'Download CSV')).told).toContain('Only Ann');
    const csv = Buffer.from((await ann.click(podium, 'Download CSV')).board.files[0].data).toString();
    expect(csv).not.toMatch(/(^|,)"[=+@-]/m);
    expect(parseCsv(csv.slice(1)).rows.map(({ cells }) => [cells[0], cells[5]])).toEqual([
      ['Member', '1. What do you get if you freeze "H2O"?'],
      ['Bob', '✓ Ice'],
      ['=cmd()', '✗ =1+1'],
      ['Right answer', 'Ice'],
      ['Answers', '2'],
      ['Right', '1'],
    ]);
    expect((await bob.command('leaderboard', { game: 'quiz' })).board.text).not.toContain('Bob');
  });

  test('an unclear file is shown privately first', async () => {
    const parlor = await startParlor();
    const { board } = await parlor.ann.command('quiz', { file: file('a.csv', 'perro,dog\ngato,cat') });
    expect([board.private, parlor.chat()]).toEqual([true, []]);
    await parlor.ann.click(board, 'Play');
    expect(parlor.chat()[0].text).toContain('**perro**');
  });

  test('a word list with clues plays, and the filter applies to what was saved before', async () => {
    const { ann, manager } = await startParlor();
    await manager.command('parlor words add', {
      name: 'veg',
      file: file('v.csv', 'word,clue\nturnip,A white root\nleek,A long onion'),
    });
    await manager.command('parlor filter', { add: 'turnip' });
    expect((await ann.command('quiz', { list: 'veg' })).board.text).toMatch(/1 of 1 · veg\n\*\*A long onion/);
  });

  test('study has no clock, and what was missed comes back first, on later days too', async () => {
    const parlor = await startParlor();
    const { ann, advance } = parlor;
    const study = async (questions) =>
      (await ann.command('quiz', { file: sums(30), private: true, questions })).board;
    async function play(board, choice) {
      const asked = askedOn(board);
      await answer(ann, board, choice);
      await ann.click(board, board.labels.includes('Finish') ? 'Finish' : 'Next question');
      return asked;
    }
    const board = await study(2);
    await advance(HOUR);
    expect([board.private, /<t:|✅/.test(board.text)]).toEqual([true, false]);
    const [missed, known, again] = [
      await play(board, 'No'),
      await play(board, 'Yes'),
      await play(board, 'Yes'),
    ];
    expect([again, board.text.includes('The quiz is over')]).toEqual([missed, true]);
    for (const days of [1, 1, 3]) {
      await advance(days * DAY);
      expect(await play(await study(1), 'Yes')).toBe(missed);
    }
    expect([missed, known]).not.toContain(await play(await study(1), 'Yes'));
    expect(parlor.chat()).toEqual([]);
  });
});
