import { expect, test } from 'vitest';
import { checkBoards, checkDeleted, checkJumps, checkPodiums } from '../../bench/soak/checks/boards.js';
import { checkMessage, checkSecrets, madeUpWord } from '../../bench/soak/checks/secrets.js';
import { makeWitness } from '../../bench/soak/witness.js';
import { SECOND } from '../../src/core/time.js';
import { file, startParlor } from '../support/parlor.js';
import { anAct, forge, record, twoPlayers } from './recording.js';

const on = (messageId, progress, more = {}) => ({
  messageId,
  progress,
  phase: 'playing',
  title: '',
  text: '',
  at: 0,
  askedAt: 0,
  ...more,
});
const pointer = (messageId) => on(messageId, 0, { phase: 'pointer' });
const waiting = on('1', 1, { deadline: 30_000 });
const timeout = (at) => on('1', Number.POSITIVE_INFINITY, { phase: 'over', text: '⌛', at });

test.each([
  ['a repaint and a skipped step', [on('1', 1), on('1', 1), on('1', 3)], []],
  ['a late picture on a board that has moved', [on('1', 1), on('2', 2), on('1', 1), pointer('1')], []],
  ['a step back', [on('1', 2), on('1', 1)], ['boards']],
  ['an older board further down', [on('1', 2), on('2', 1, { askedAt: 1 })], ['boards']],
  ['a move that crosses a move down', [on('1', 2), on('2', 1), on('2', 2)], []],
  ['an edit that is long out of date', [on('1', 1), on('2', 2), on('1', 1, { at: 60_000 })], ['boards']],
  ['an old board over its pointer', [on('1', 1), on('2', 2), pointer('1'), on('1', 1)], ['boards']],
  ['a timeout on time', [waiting, timeout(29_500)], []],
  ['an early timeout', [waiting, timeout(20_000)], ['deadlines']],
])('%s fails %j', (_, frames, checks) => {
  expect(checkBoards({ frames: new Map([['s', frames]]) }).map(({ check }) => check)).toEqual(checks);
});

test.each([
  ['deleted', '2', []],
  ['deleted', '1', ['A ping links to a deleted board']],
  ['timeout', '2', ['A game whose board was deleted has the ending "timeout"']],
])('a deleted board that ends as %s, with a ping about message %s', (reason, messageId, details) => {
  const evidence = { frames: new Map([['s', [waiting]]]), pings: [{ messageId }], deleted: new Set('s') };
  const violations = checkDeleted(evidence, [{ id: 's', ending: { reason } }]);
  expect(violations.map(({ detail }) => detail)).toEqual(details);
});

test.each([
  ['at a jump', 0, 661_000, 1],
  ['after its grace', 0, 961_000, 0],
  ['in a game that began after it', 661_000, 691_000, 0],
])('a timeout %s', (_, waitingSince, ended_at, count) => {
  const sessions = [{ id: 's', waitingSince, turnMs: 30_000, ending: { reason: 'timeout' } }];
  const stored = { sessions, results: [{ session_id: 's', ended_at }] };
  expect(checkJumps({ jumps: [{ from: 1000, to: 660_000 }] }, stored)).toHaveLength(count);
});

const leaks = (frames, act = {}, word = '') =>
  checkSecrets(
    { frames: new Map([['id', frames]]), acts: [anAct({ session: 'id', ...act })] },
    new Map([['id', word]]),
  )
    .map(({ detail }) => detail)
    .join('\n');

test("hangman's word is found wherever it shows early", async () => {
  const [one] = twoPlayers(await startParlor());
  const game = record((await one.command('hangman', { words: file('words.txt', 'walrus') })).board);
  await game.click(one, 'A');
  const { frames } = game;

  expect(leaks(frames, {}, 'walrus')).toBe('');
  expect(leaks(forge(frames, 1, 'text', '`_', '`w'), {}, 'walrus')).toContain('nobody found');
  expect(leaks(forge(frames, 1, 'controls', '"hint"', '"walrus"'), {}, 'walrus')).toContain(
    'The word walrus',
  );
  expect(leaks(frames, { form: '{"placeholder":"Walrus"}' }, 'walrus')).toContain('The word walrus');
});

test('a made-up word may show on an ending alone', () => {
  const frame = { text: `The word was ${madeUpWord(12).toUpperCase()}`, controls: '', files: '' };
  expect(checkMessage({ ...frame, phase: 'over' }, 's')).toEqual([]);
  expect(checkMessage({ ...frame, phase: 'pointer' }, undefined)).toHaveLength(1);
});

test('a pick may change nothing but its tick', async () => {
  const [one, two] = twoPlayers(await startParlor());
  const { board } = await one.command('rps', { opponent: two });
  await two.click(board, 'Accept');
  const game = record(board);
  await game.click(one, 'Paper');
  const { frames } = game;

  expect(leaks(frames)).toBe('');
  expect(leaks(forge(frames, 1, 'controls', 'Paper 1', 'Paper 3'))).toContain('more than its tick');
  expect(leaks(forge(frames, 1, 'text', 'has picked', 'has picked ✋'))).toContain('A hand is named');
  const told = ['You have already picked ✋ Paper, and a pick is final.'];
  expect(leaks(frames, { told, move: 'paper' })).toBe('');
  expect(leaks(frames, { told, move: 'rock' })).toContain('A hand is named');
  expect(leaks(frames, { told: ['p1 picked paper'] })).toContain('A hand is named');
});

test.each([
  ['by the bot, whose answer was lost', { isAnswerLost: true }, 1],
  ['by the bot, just before a kill', { at: 9500 }, 1],
  ['through a token, and answered', { byToken: true }, 1],
  ['through a token, whose answer was lost', { byToken: true, isAnswerLost: true }, 0],
  ['through a token, just before a kill', { byToken: true, at: 9500 }, 0],
])('a second podium, after one posted %s', (_, first, violations) => {
  const podium = { at: 0, byToken: false, isAnswerLost: false };
  const podiums = new Map([['s', [{ ...podium, ...first }, podium]]]);
  expect(checkPodiums({ podiums, kills: [{ from: 10_000, to: 10_500 }] })).toHaveLength(violations);
});

test('the witness sees that the answer to a podium through a token was lost', async () => {
  const parlor = await startParlor();
  const { discord, ann } = parlor;
  const { podiums } = makeWitness(discord, () => 0);
  const guest = ann.in(discord.addChannel({ guild: discord.addGuild({ installed: false }) }));
  const { board } = await guest.command('quiz', { questions: 1 });
  await guest.click(board, 0);
  discord.fail('followup', { status: 502, applied: true });
  for (const seconds of [30, 10]) await parlor.advance(seconds * SECOND);
  expect([...podiums.values()]).toMatchObject([
    [
      { byToken: true, isAnswerLost: true },
      { byToken: true, isAnswerLost: false },
    ],
  ]);
});
