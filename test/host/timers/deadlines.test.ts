import { describe, expect, test } from 'vitest';
import { HOUR, MINUTE, SECOND } from '../../../src/core/time.js';
import { startParlor } from '../../support/parlor.js';
import { duel, squares } from '../../support/ttt.js';

describe('a deadline', () => {
  test('is shown, restarts with each move, and costs the idle player the game', async () => {
    const parlor = await startParlor();
    const board = await duel(parlor);
    await parlor.advance(2 * MINUTE);
    await parlor.ann.click(board, 4);
    expect(board.text).toContain(`<t:${Math.ceil((parlor.clock.now() + 5 * MINUTE) / SECOND)}:R>`);
    await parlor.advance(5 * MINUTE - SECOND);
    expect(board.text).toContain('**Bob** to move');
    await parlor.advance(SECOND);
    expect(board.text).toContain('**Bob** ran out of time. **Ann** wins!');
    expect(parlor.chat()).toHaveLength(1);
  });

  test('is ten minutes against the computer, with no ping', async () => {
    const parlor = await startParlor();
    const { board } = await parlor.ann.command('ttt');
    await parlor.advance(10 * MINUTE - SECOND);
    expect(parlor.chat()).toHaveLength(1);
    expect(board.labels).toContain('Resign');
    await parlor.advance(SECOND);
    expect(board.text).toContain('**Ann** ran out of time');
  });

  test('pings the idle member once at half time, and removes the ping when they move, after a restart too', async () => {
    const parlor = await startParlor();
    const board = await duel(parlor);
    await parlor.advance(2.5 * MINUTE);
    await parlor.advance(MINUTE);
    const [, ping, ...more] = parlor.chat();
    expect(more).toEqual([]);
    expect(ping.message.pinged).toEqual([parlor.ann.id]);
    expect(ping.text).toContain(`/${board.id})`);
    expect((await parlor.cy.click(board, 0)).interaction.requests).toHaveLength(1);

    await parlor.restart();
    await parlor.ann.click(board, 4);
    expect(parlor.chat()).toHaveLength(1);
  });

  test('still takes a move that comes before the expiry is saved', async () => {
    const parlor = await startParlor();
    const board = await duel(parlor);
    await parlor.advance(5 * MINUTE - SECOND / 2);
    await parlor.advance(SECOND / 2 + 1);
    await parlor.ann.click(board, 4);
    expect(squares(board)).toContain('❌');
  });

  test('costs nobody a game for downtime: after a start they have five minutes', async () => {
    const parlor = await startParlor();
    const played = await duel(parlor);
    const left = await duel({ ann: parlor.cy, bob: parlor.manager });
    await parlor.restart({ downtime: 3 * HOUR });
    const back = parlor.clock.now() - 1;
    await parlor.advance(5 * MINUTE - 2 * SECOND);
    expect(left.labels).toContain('Resign');
    expect(left.text).toContain(`<t:${Math.ceil((back + 5 * MINUTE) / SECOND)}:R>`);
    await parlor.ann.click(played, 4);
    await parlor.advance(2 * SECOND);
    expect(played.text).toContain('**Bob** to move');
    // Its token died hours ago, so the two new deadlines and this went through the channel.
    expect(left.text).toContain('**Cy** ran out of time');
    expect(parlor.discord.requests.filter(({ route }) => route === 'channel-edit')).toHaveLength(3);
  });

  test('waits five minutes after the connection comes back, too', async () => {
    const parlor = await startParlor();
    const board = await duel(parlor);
    await parlor.advance(4 * MINUTE);
    const resumed = new Promise((resolve) => parlor.discord.on('resume', resolve));
    parlor.discord.dropGateway({ how: 'reconnect' });
    await resumed;
    await parlor.cy.click(board, 0);
    await parlor.advance(4 * MINUTE);
    expect(board.labels).toContain('Resign');
    await parlor.advance(MINUTE);
    expect(board.text).toContain('ran out of time');
  });

  test.each([{ drop: true }, { status: 503 }])(
    'waits while requests meet %o, though the gateway has noticed nothing, and five minutes more',
    async (failure) => {
      const parlor = await startParlor();
      const board = await duel(parlor);
      await parlor.advance(4 * MINUTE);
      const mend = parlor.discord.fail(/./, failure, Infinity);
      await parlor.advance(MINUTE);
      await parlor.advance(MINUTE);
      mend();
      await parlor.advance(5 * MINUTE - SECOND);
      expect(board.labels).toContain('Resign');
      await parlor.ann.click(board, 4);
      expect(board.text).toContain('**Bob** to move');
      await parlor.advance(5 * MINUTE);
      expect(board.text).toContain('**Bob** ran out of time');
    },
  );

  test('ends the game when the board cannot be edited, and the next click repaints it', async () => {
    const parlor = await startParlor();
    const foreign = parlor.discord.addChannel({ guild: parlor.discord.addGuild({ installed: false }) });
    const { board } = await parlor.ann.in(foreign).command('ttt');
    await parlor.advance(HOUR);
    expect(parlor.discord.refusals).toEqual([]);
    expect(board.labels).toContain('Resign');
    expect((await parlor.ann.click(board, 0)).told).toBe('This game is over.');
    expect(board.text).toContain('ran out of time');
  });
});
