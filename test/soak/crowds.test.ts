import { expect, test } from 'vitest';
import { checkDropped, checkLobbies } from '../../bench/soak/checks/crowds.js';
import { controlsOf } from '../../bench/soak/frame.js';
import { startParlor } from '../support/parlor.js';
import { anAct, record, twoPlayers } from './recording.js';

const withOtherIds = (message) => ({
  ...message,
  components: JSON.parse(JSON.stringify(message.components).replace(/board:\[\\"/g, '$&other')),
});

const dropped = (face, seen, current) =>
  checkDropped(
    controlsOf(seen).find((control) => control.face === face),
    seen,
    current,
  ).length;

test('a click may be dropped only when its control has changed its meaning', async () => {
  const [one, two] = twoPlayers(await startParlor());
  const { board } = await one.command('rps', { opponent: two, rounds: 3 });
  const invitation = board.message;
  await two.click(board, 'Accept');
  const seen = board.message;
  await one.click(board, 'Rock');
  const picked = board.message;
  await two.click(board, 'Rock');

  expect(dropped('Accept', invitation, seen)).toBe(0);
  expect(dropped('Paper', seen, board.message)).toBe(0);
  expect(dropped('Paper', seen, undefined)).toBe(0);
  expect(dropped('Accept', invitation, withOtherIds(invitation))).toBe(1);
  expect(dropped('Paper', seen, withOtherIds(picked))).toBe(1);
  expect(dropped('Resign', seen, withOtherIds(board.message))).toBe(1);
});

test('whoever joins a lobby is in it until they leave', async () => {
  const [one, two] = twoPlayers(await startParlor());
  const game = record((await one.command('dice', { players: 4 })).board);
  for (const label of ['Join', 'Leave', 'Join']) await game.click(two, label);
  await game.click(one, 'Start');
  const click = (member, action) =>
    anAct({ member, session: 's', sentAt: 1, answeredAt: 1, what: `board:["s","${action}"]` });
  const flaws = (...acts) =>
    checkLobbies({ frames: new Map([['s', game.frames]]), acts, kills: [], outages: [] }).map(
      ({ detail }) => detail,
    );

  expect(flaws(click('p2', 'join'), click('p2', 'leave'))).toEqual([]);
  expect(flaws(click('p2', 'join'))).toEqual(['p2 went from the lobby without leaving it']);
  expect(flaws(click('p2', 'leave'), click('p3', 'join'))).toEqual([
    "p3's Join was accepted and never shown",
  ]);
});

test("a question's button means something else once it asks about another game", async () => {
  const { ann } = await startParlor();
  for (const game of ['rps', 'ttt']) await ann.command(game);
  const { board: question } = await ann.command('game end');
  const menu = question.frozen();
  const [one, other] = menu.controls[0].options.map(({ value }) => [value]);
  await ann.click(question, 0, one);
  const seen = question.message;
  await ann.clickInFlight(menu, 0, other);
  const { content } = seen;
  expect(dropped('Resign', seen, question.message)).toBe(0);
  expect(dropped('Resign', seen, { ...question.message, content })).toBe(1);
});
