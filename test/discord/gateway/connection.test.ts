import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../../src/core/time.js';
import { makeOwnClient } from '../../../src/discord/gateway/own-client.js';
import { checkLoginBudget } from '../../../src/discord/gateway/startup-errors.js';
import { EXIT_NEEDS_OWNER, EXIT_TRY_LATER } from '../../../src/fatal.js';
import { makeFakeClock } from '../../support/clock.js';
import { startParlor } from '../../support/parlor.js';
import { startDiscord } from '../../support/process.js';
import { duel } from '../../support/ttt.js';

const until = (holds) => vi.waitUntil(holds, { timeout: MINUTE, interval: 2 });
const next = (discord, event) => new Promise((resolve) => discord.on(event, resolve));

async function setUp(options = {}) {
  const { discord } = await startDiscord(options);
  const clock = makeFakeClock();
  const log = { info: vi.fn(), warn: vi.fn() };
  const identified = vi.fn();
  discord.on('identify', identified);
  function start() {
    const own = makeOwnClient({ token: discord.token, apiUrl: discord.apiUrl }, clock, log);
    onTestFinished(own.close);
    own.logIn();
    return { ...own, ready: () => until(() => own.client.isReady()) };
  }
  return { discord, clock, log, identified, start };
}

describe('a 401 on a bot route', () => {
  test('is retried if Discord still takes the token', async () => {
    const { discord, start } = await setUp();
    const channel = discord.addChannel({ guild: discord.addGuild() });
    const { client, ready } = start();
    await ready();
    discord.fail('channel-send', { status: 401 });
    for (const content of ['one', 'two'])
      await client.rest.post(`/channels/${channel.id}/messages`, { body: { content } });
    expect(discord.messages(channel).map(({ content }) => content)).toEqual(['one', 'two']);
  });

  test('ends the bot if the token has been reset', async () => {
    const { discord, start } = await setUp();
    const { client, ready, lost } = start();
    await ready();
    discord.fail(() => true, { status: 401 }, Infinity);
    await expect(client.rest.get('/applications/@me')).rejects.toMatchObject({ status: 401 });
    expect(await lost).toMatchObject({
      exitCode: EXIT_NEEDS_OWNER,
      message: expect.stringContaining('Reset Token'),
    });
  });
});

describe('when Discord refuses every login', () => {
  test("the tries stop at the day's budget, and a restart does not begin them again", async () => {
    const { discord, log, identified, start } = await setUp({ identifiesLeft: 851 });
    discord.refuseIdentifies(true);
    start();
    await until(() => log.warn.mock.calls.join().includes('used 150 of'));
    expect(await start().lost).toMatchObject({
      exitCode: EXIT_TRY_LATER,
      message: expect.stringContaining('will not log in for 2 min'),
    });
    expect(identified).toHaveBeenCalledOnce();
  });

  test('a whole day of trying leaves a reserve, and never a long wait', () => {
    let remaining = 1000;
    const logins = [];
    for (let now = 0; now < DAY; now += 20_000) {
      try {
        checkLoginBudget({ total: 1000, remaining, reset_after: DAY - now }, 1);
      } catch {
        continue;
      }
      remaining--;
      logins.push(now);
    }
    expect(remaining).toBeGreaterThanOrEqual(50);
    expect(logins.at(-1)).toBeGreaterThan(23.9 * HOUR);
    expect(Math.max(...logins.slice(1).map((at, index) => at - logins[index]))).toBeLessThanOrEqual(
      2 * MINUTE,
    );
  });
});

test.each(['noHandshake', 'noHello', 'blockPage'])(
  'a gateway that gives %s is tried until it answers',
  async (obstacle) => {
    const { discord, clock, start } = await setUp();
    discord.obstructGateway(obstacle);
    const { lost, ready } = start();
    await next(discord, 'connection');
    clock.advance(10 * MINUTE);
    discord.obstructGateway(undefined);
    expect(await Promise.race([lost, ready()])).toBe(true);
  },
);

test.each([{ blockPage: true }, { code: 40333 }])("Cloudflare's %o is an outage", async (block) => {
  const { discord, start } = await setUp();
  discord.fail(() => true, block, Infinity);
  expect(await start().lost).toMatchObject({ exitCode: EXIT_TRY_LATER });

  const parlor = await startParlor();
  const board = await duel(parlor);
  const lift = parlor.discord.fail(() => true, block, Infinity);
  await parlor.advance(6 * MINUTE);
  lift();
  await parlor.advance(MINUTE);
  expect(board.text).toContain('**Ann** to move');
  parlor.discord.fail(({ method }) => method === 'PATCH', block, 4);
  await parlor.advance(5 * MINUTE);
  expect(board.text).toContain('**Ann** to move');
  await parlor.advance(10 * SECOND);
  expect(board.text).toContain('ran out of time');
});

test('a move whose update was blocked is shown when Discord is back, so that the next player can see it', async () => {
  const parlor = await startParlor();
  const board = await duel(parlor);
  const lift = parlor.discord.fail(() => true, { blockPage: true }, Infinity);
  const { pending } = parlor.ann.click(board, 4);
  await parlor.until(() => pending.interaction.requests.length > 0);
  lift();
  expect(board.text).toContain('**Ann** to move');
  await parlor.advance(10 * SECOND);
  expect(board.text).toContain('**Bob** to move');
});

test('no deadline is acted on while only the socket is dead, and the player has time once it is back', async () => {
  const parlor = await startParlor();
  const { discord, clock, ann } = parlor;
  const board = await duel(parlor);
  discord.dropGateway({ how: 'silence' });
  clock.advance(6 * MINUTE);
  await until(() => clock.advance(SECOND) ?? !parlor.bot.isConnected());
  await parlor.advance(MINUTE);
  expect(board.text).toContain('**Ann** to move');
  discord.dropGateway({ how: 'cut' });
  await until(parlor.bot.isConnected);
  await parlor.advance(4 * MINUTE);
  await ann.click(board, 4);
  expect(board.text).toContain('**Bob** to move');
});
