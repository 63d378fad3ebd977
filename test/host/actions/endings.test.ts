import { describe, expect, test } from 'vitest';
import { DAY, MINUTE } from '../../../src/core/time.js';
import { builtInGames as games } from '../../../src/features.js';
import { EXAMPLES, startExample } from '../../support/examples.js';
import { startParlor } from '../../support/parlor.js';
import { duel, giveUp, winFor } from '../../support/ttt.js';

const rows = (db, table) => db.selectFrom(table).selectAll().execute();

/** Takes a challenge or a lobby on to play. */
async function fill(board, { ann, bob }) {
  if (board.labels.includes('Accept')) await bob.click(board, 'Accept');
  if (!board.labels.includes('Join')) return;
  await bob.click(board, 'Join');
  await ann.click(board, 'Start');
}

/** A game that keeps its own time does not end at a deadline, and has tests of its own for that. */
const TURN_TIMED = EXAMPLES.filter(({ game }) => !game.rules.timer);

describe.each(TURN_TIMED)('$title', (example) => {
  test.each(['as it opens', 'in play'])('ends at its deadline %s, and says why', async (when) => {
    const parlor = await startParlor();
    const board = await startExample(parlor.ann, example);
    if (when === 'in play') await fill(board, parlor);
    const [{ subject }] = await rows(parlor.db, 'sessions');
    expect(board.text).toMatch(/<t:\d+:R>/);
    await parlor.advance(10 * MINUTE);
    expect(board.text).toContain('⌛');
    expect(board.text).not.toMatch(/<t:\d+:R>/);
    // A word that was to be guessed is shown. The subject of `/guess` is a number, which no board shows.
    const word = subject && !/\d/.test(subject) ? subject.replaceAll(' ', '').toLowerCase() : '⌛';
    expect(board.text.replaceAll(' ', '').toLowerCase()).toContain(word);
    expect(await rows(parlor.db, 'seats')).toEqual([]);
  });
});

test('200 games end in every way there is, a new one starts each time, and nothing is left running', async () => {
  let broken = false;
  const fragile = (game) => ({
    ...game,
    screen: (...args) => (broken ? args.no.such : game.screen(...args)),
  });
  const parlor = await startParlor({
    games: games.map(fragile),
    workers: { run: async () => Buffer.from('picture') },
  });
  const { ann, bob, discord, db } = parlor;
  const timers = parlor.clock.pending();
  const bare = TURN_TIMED.filter(({ options }) => Object.keys(options).length === 0);
  const quit = (board) => giveUp(ann, board, board.labels.includes('Quit') ? 'Quit' : 'Resign');

  const endings = [
    async () => winFor(ann, bob, await duel(parlor)),
    async () => winFor(bob, ann, await duel(parlor, { first: 'opponent' })),
    async (example) => quit(await startExample(ann, example)),
    (example) => startExample(ann, example).then(() => parlor.advance(10 * MINUTE)),
    async () => discord.deleteMessage((await duel(parlor)).id),
    async () => {
      const board = await duel(parlor);
      broken = true;
      expect((await ann.click(board, 0)).told).toContain('Sorry');
      await parlor.advance(10 * MINUTE);
      broken = false;
      expect(parlor.takeErrors()).toHaveLength(2);
    },
  ];
  for (let game = 1; game <= 200; game++) {
    await endings[game % endings.length](bare[game % bare.length]);
    expect(await rows(db, 'sessions')).toHaveLength(game);
  }

  expect(await rows(db, 'seats')).toEqual([]);
  expect(parlor.clock.pending()).toBe(timers);
  // A pack goes a layer at a time.
  for (let poll = 0; poll < 5; poll++) await parlor.advance(8 * DAY);
  expect(await rows(db, 'sessions')).toEqual([]);
  expect(await rows(db, 'assets')).toEqual([]);
});
