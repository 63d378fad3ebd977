import { setImmediate as settle } from 'node:timers/promises';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../../src/core/time.js';
import { makeGateway } from '../../../src/discord/gateway/gateway.js';
import { checkLoginBudget } from '../../../src/discord/gateway/startup-errors.js';
import { EXIT_NEEDS_OWNER, EXIT_TRY_LATER } from '../../../src/fatal.js';
import { makeFakeClock } from '../../support/clock.js';
import { startDiscord } from '../../support/process.js';

async function setUp(options = {}) {
  const { discord } = await startDiscord(options);
  const clock = makeFakeClock();
  const log = { info: vi.fn(), warn: vi.fn() };
  const gateway = makeGateway({ token: discord.token, apiUrl: discord.apiUrl }, clock, log);
  onTestFinished(gateway.close);
  const listeners = { interaction: vi.fn(), servers: vi.fn(), joined: vi.fn(), removed: vi.fn() };
  const identified = vi.fn();
  discord.on('identify', identified);
  return { discord, clock, log, gateway, listeners, identified, connect: () => gateway.connect(listeners) };
}

describe('a 401 on a bot route', () => {
  test('is retried if Discord still takes the token', async () => {
    const { discord, gateway, connect } = await setUp();
    const channel = discord.addChannel({ guild: discord.addGuild() });
    await connect();
    discord.fail('channel-send', { status: 401 });
    for (const content of ['one', 'two'])
      await gateway.api.bot.post(`/channels/${channel.id}/messages`, { body: { content } });
    expect(discord.messages(channel).map(({ content }) => content)).toEqual(['one', 'two']);
  });

  test('ends the bot if the token has been reset', async () => {
    const { discord, gateway, connect } = await setUp();
    await connect();
    discord.fail(() => true, { status: 401 }, Infinity);
    await expect(gateway.api.bot.get('/applications/@me')).rejects.toMatchObject({ status: 401 });
    expect(await gateway.lost).toMatchObject({
      exitCode: EXIT_NEEDS_OWNER,
      message: expect.stringContaining('Reset Token'),
    });
  });
});

describe('when Discord refuses every login', () => {
  test('it is logged, and the first connection has a deadline', async () => {
    const { discord, clock, log, connect } = await setUp();
    discord.refuseIdentifies(true);
    const warned = new Promise((resolve) => log.warn.mockImplementation((_, line) => resolve(line)));
    const connecting = connect();
    expect(await warned).toContain('refused the session');
    clock.advance(2 * MINUTE);
    await expect(connecting).rejects.toMatchObject({ exitCode: EXIT_TRY_LATER });
  });

  test("the tries stop at the day's budget, and a restart does not begin them again", async () => {
    const { discord, clock, log, listeners, identified, connect } = await setUp({ identifiesLeft: 851 });
    discord.refuseIdentifies(true);
    await expect(connect()).rejects.toThrow('used 150 of');
    const restarted = makeGateway({ token: discord.token, apiUrl: discord.apiUrl }, clock, log);
    await expect(restarted.connect(listeners)).rejects.toThrow('will not log in for 2 min');
    await restarted.close();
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

test('a shard that stays down for two minutes is given up, and one that resumes is not', async () => {
  const { discord, clock, gateway, connect } = await setUp();
  await connect();
  const lost = vi.fn();
  void gateway.lost.then(lost);
  discord.dropGateway({ how: 'reconnect' });
  while (gateway.isUp()) await settle();
  await vi.waitUntil(gateway.isUp, { timeout: MINUTE });
  clock.advance(2 * MINUTE);
  await settle();
  expect(lost).not.toHaveBeenCalled();

  discord.dropGateway({ how: 'reconnect' });
  while (gateway.isUp()) await settle();
  clock.advance(2 * MINUTE);
  expect(await gateway.lost).toMatchObject({ exitCode: EXIT_TRY_LATER });
});
