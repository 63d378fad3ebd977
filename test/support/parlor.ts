import { PermissionFlagsBits } from 'discord-api-types/v10';
import { expect, onTestFinished } from 'vitest';
import { type Bot, startBot } from '../../src/bot.js';
import { parseConfig } from '../../src/config.js';
import { makeLog } from '../../src/log.js';
import { MEMBER_PERMISSIONS, startEmulator } from '../../src/playground/emulator/index.js';
import { makeFakeClock } from './clock.js';
import { migratedUrl } from './database.js';
import { makePlayer, watch } from './player.js';
import { checkBody } from './schema.js';
import { inlineWorkers } from './workers.js';

export { file } from './player.js';

const MANAGER = MEMBER_PERMISSIONS | PermissionFlagsBits.ManageGuild | PermissionFlagsBits.ManageMessages;

/** What Discord says to a sound request about something that has gone, or is out of bounds. */
const CIRCUMSTANCES = [10003, 10008, 10015, 50001, 50013, 50027, 50083];

/**
 * The real bot, through discord.js, on the emulator and a fake clock, with a server, a channel, three members
 * and a manager. When the test ends it fails if Discord refused a request as malformed, late or doubled, or
 * if the bot logged an error, unless the test claimed them with `takeRefusals` or `takeErrors`.
 */
export async function startParlor({ emulator = {}, env = {}, ...parts } = {}) {
  const clock = makeFakeClock();
  const discord = await startEmulator({ now: clock.now, checkBody, ...emulator });
  const guild = discord.addGuild();
  const channel = discord.addChannel({ guild });
  const variables = {
    DISCORD_TOKEN: discord.token,
    DISCORD_API_URL: discord.apiUrl,
    DATABASE_URL: await migratedUrl(),
    BACKUP_DIR: 'off',
    ...env,
  };
  const logged = [];
  const errors = [];
  const write = (line) => {
    logged.push(line);
    if (JSON.parse(line).level >= 50) errors.push(JSON.parse(line));
  };
  let claimed = 0;

  async function start(more = {}) {
    const config = parseConfig({ ...variables, ...more });
    const started = await startBot({
      config,
      clock,
      workers: inlineWorkers,
      log: makeLog({ ...config, to: { write } }),
      ...parts,
    });
    await started.idle();
    // What follows is then later than the start, as it would be on a real clock.
    clock.advance(1);
    return started;
  }

  function takeRefusals() {
    const fresh = discord.refusals.slice(claimed).filter(({ injected }) => !injected);
    claimed = discord.refusals.length;
    return fresh;
  }

  let bot: Bot | undefined;
  onTestFinished(async () => {
    await bot?.stop();
    await discord.close();
    const unsound = takeRefusals().filter(({ code }) => !CIRCUMSTANCES.includes(code));
    expect(unsound.map(({ request, message }) => `${request.route}: ${message}`)).toEqual([]);
    expect(errors).toEqual([]);
  });
  bot = await start();

  const idle = () => bot?.idle();
  const addPlayer = (name, more = {}) =>
    makePlayer(discord, discord.addMember({ name, ...more }), channel, idle, clock);

  return {
    discord,
    clock,
    guild,
    channel,
    variables,
    logged,
    ann: addPlayer('Ann'),
    bob: addPlayer('Bob'),
    cy: addPlayer('Cy'),
    manager: addPlayer('Max', { permissions: MANAGER }),
    addPlayer,
    idle,
    takeRefusals,
    takeErrors: () => errors.splice(0),
    get bot() {
      return bot;
    },
    get db() {
      return bot.host.db;
    },
    /** The public messages of a channel, oldest first. */
    chat: (where = channel) => discord.messages(where).map(({ id }) => watch(() => discord.message(id))),
    /** For an interaction that will get no answer: waits for a request that makes `holds` true, and the rest. */
    async until(holds) {
      await new Promise((resolve) => discord.on('request', () => holds() && resolve(undefined)));
      await idle();
    },
    /** Lets time pass in one jump, and the poller act on it. */
    async advance(ms) {
      clock.advance(ms);
      await idle();
    },
    /** A new bot on the same database, after `downtime`, with nothing of the old one's memory. */
    async restart({ downtime = 0, env: more = {} } = {}) {
      await bot.stop();
      bot = undefined;
      clock.advance(downtime);
      bot = await start(more);
    },
  };
}
