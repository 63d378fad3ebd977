import { Client, GatewayIntentBits } from 'discord.js';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { packagePath } from '../src/core/paths.js';
import { builtInGames } from '../src/features.js';
import { mountParlor, parlorCommands } from '../src/index.js';
import { REGISTERED } from './support/commands.js';
import { migratedUrl } from './support/database.js';
import { startParlor } from './support/parlor.js';
import { makePlayer, watch } from './support/player.js';
import { startDiscord } from './support/process.js';
import { duel, squares } from './support/ttt.js';

const until = (holds) => vi.waitUntil(holds, { timeout: 60_000, interval: 2 });
const HOSTS_HELP = { name: 'help', description: 'About this bot' };

/** A host's bot on the emulator, not yet logged in. */
async function host(discord = undefined, database = undefined) {
  discord ??= (await startDiscord()).discord;
  database ??= await migratedUrl();
  const client = new Client({
    intents: [GatewayIntentBits.Guilds],
    rest: { api: discord.apiUrl, globalRequestsPerSecond: Infinity },
  });
  const logger = { info: vi.fn(), warn: vi.fn(), error: vi.fn() };
  const channel = discord.addChannel({ guild: discord.addGuild() });
  const [ann, bob] = ['Ann', 'Bob'].map((name) =>
    makePlayer(discord, discord.addMember({ name }), channel, () => {}),
  );
  const mounted = [];
  onTestFinished(async () => {
    for (const parlor of mounted) await parlor.close();
    await client.destroy();
    expect(logger.error.mock.calls).toEqual([]);
  });
  return {
    discord,
    client,
    logger,
    channel,
    ann,
    bob,
    logIn: () => client.login(discord.token),
    async mount(options = {}) {
      mounted.push(await mountParlor(client, { database, logger, ...options }));
      return mounted.at(-1);
    },
    names: () => discord.commands().map(({ name }) => name),
    writes: () =>
      discord.requests.filter(({ route }) => /^command(s-put|-)/.test(route)).map(({ route }) => route),
  };
}

const row = (id) => ({ type: 1, components: [{ type: 2, style: 1, label: 'Mine', custom_id: id }] });

test('mounted before the login, it registers its commands one by one, plays, and leaves no trace when closed', async () => {
  const { client, mount, logIn, names, writes, ann, bob } = await host();
  const traces = () => [
    ...[client, client.ws, client.rest, process].map((it) =>
      it.eventNames().map((name) => `${String(name)} ${it.listenerCount(name)}`),
    ),
    JSON.stringify(client.options.rest),
  ];
  const [before, ofProcess] = [traces(), traces()[3]];
  const parlor = await mount();
  await logIn();
  await parlor.ready;
  expect(traces()[3]).toEqual(ofProcess);
  expect(names()).toEqual(REGISTERED.map(({ name }) => name));
  expect(new Set(writes())).toEqual(new Set(['command-create']));
  const board = await duel({ ann, bob });
  await ann.click(board, 4);
  await parlor.close();
  expect(squares(board)).toContain('❌');
  expect([traces(), client.isReady()]).toEqual([before, true]);

  const count = writes().length;
  await mount();
  await bob.click(board, 0);
  await until(() => squares(board).includes('⭕'));
  expect(writes()).toHaveLength(count);
});

test("a host's commands and controls stay its own", async () => {
  const { discord, client, mount, logIn, logger, ann, channel } = await host();
  await logIn();
  await until(() => client.isReady());
  await client.application.commands.set([HOSTS_HELP, { name: 'menu', description: 'A menu' }]);
  await client.application.commands.set([{ name: 'stats', description: 'Our stats' }], channel.guild.id);
  const parlor = await mount();
  expect(discord.commands().find(({ name }) => name === 'help')).toMatchObject(HOSTS_HELP);
  expect(logger.warn.mock.calls).toEqual([[expect.stringContaining('its own /help')]]);

  const alike = ['menu', 'board:1', 'help:{}', 'board:["k3J9x0aQ1bZc",4,{"move":2}]'];
  client.on('interactionCreate', (it) => {
    if (it.commandName === 'menu') it.reply({ components: [...alike, 'help:null'].map(row) });
  });
  const { board: menu } = await ann.command('menu');
  const { id } = await client.rest.post(`/channels/${channel.id}/messages`, {
    body: { components: alike.map(row) },
  });
  const unanswered = [
    ann.command('help'),
    ann.command('stats'),
    ...[menu, watch(() => discord.message(id))].flatMap((it) => it.controls.map((_, at) => ann.tap(it, at))),
  ];
  // Events arrive in order, so Parlor has seen all of those by the time that it answers this.
  expect((await ann.command('game list')).told).toContain('`/help`');
  await parlor.close();
  expect(unanswered.flatMap(({ pending }) => pending.interaction.requests)).toEqual([]);
});

test('a command that the host overwrites is no longer ours, and those that it wipes come back', async () => {
  const { client, mount, logIn, names, logger, ann } = await host();
  await logIn();
  const parlor = await mount({ games: ['ttt'] });
  const all = names().sort();
  await client.application.commands.set([HOSTS_HELP]);
  await until(() => logger.warn.mock.calls.length > 0);
  expect(names().sort()).toEqual(all);
  const { pending } = ann.command('help');
  await ann.command('ttt');
  await parlor.close();
  expect(pending.interaction.requests).toEqual([]);
});

test('a renamed command has its new name everywhere, and one that is no longer offered is deleted', async () => {
  const { discord, mount, logIn, names, ann, bob } = await host();
  await logIn();
  await (await mount()).close();
  const rename = { help: 'games', ttt: 'noughts', roll: 'throw', parlor: 'admin', 'Count words': 'Tally' };
  await mount({ games: ['ttt', 'roll', 'wordfreq'], plugins: [packagePath('examples/nim')], rename });
  expect(names()).toEqual(expect.arrayContaining(['nim', 'tournament', ...Object.values(rename)]));
  expect(
    names().filter((name) => [...Object.keys(rename), 'hangman', 'daily', 'rps'].includes(name)),
  ).toEqual([]);
  const { id } = discord.commands().find(({ name }) => name === 'noughts');
  const { told } = await ann.command('games');
  expect(told).toContain(`</noughts:${id}>`);
  expect(told).not.toMatch(/\/(ttt|roll|rps|daily|hangman)/);
  expect((await ann.command('games', { command: 'noughts' })).told).toContain('Try `/noughts');
  expect((await ann.command('games', { command: 'tournament' })).told).not.toContain('dice');
  expect((await ann.suggestions('games', 'command', 'nou')).map(({ name }) => name)).toEqual(['/noughts']);
  expect((await ann.command('throw', { save: 'hit' })).told).toContain('`/throw dice:');
  const { board } = await ann.command('noughts');
  expect((await bob.click(board, 0)).told).toContain('`/noughts`');
  expect((await ann.useOn(bob.say('one two two'), 'Tally')).board.text).toContain('two');
});

test('a host may register the commands itself, even in one server and after the start', async () => {
  const { client, mount, logIn, writes, ann, channel } = await host();
  await logIn();
  const parlor = await mount({ register: false, games: ['ttt'] });
  expect(parlor.commands).toEqual(await parlorCommands({ games: ['ttt'] }));
  await client.application.commands.set(parlor.commands, channel.guild.id);
  expect((await ann.command('ttt')).board.labels).toContain('Resign');
  expect(writes()).toEqual(['commands-put']);
});

test.each([{ blockPage: true }, { code: 40333 }])(
  "Cloudflare's %o on the host's own requests is an outage",
  async (block) => {
    const { discord, mount, logIn, logger } = await host();
    await logIn();
    discord.fail('commands-get', block);
    await mount();
    expect(logger.warn.mock.calls).toEqual([[expect.stringContaining('trying again in a minute')]]);
  },
);

test('with User Install off, the commands are for servers', async () => {
  const { discord, mount, logIn } = await host();
  discord.fail(({ body }) => body?.integration_types?.includes(1), { code: 50035 }, Infinity);
  await logIn();
  const { commands } = await mount({ games: ['ttt'] });
  expect(discord.commands().map((it) => it.integration_types)).toEqual(commands.map(() => [0]));
});

test('the commands and boards of `parlor run` carry on in a host', async () => {
  const alone = await startParlor();
  const board = await duel(alone);
  await alone.bot.stop();
  const { mount, logIn, names, ann } = await host(alone.discord, alone.variables.DATABASE_URL);
  await logIn();
  await mount({ games: ['ttt'], rename: { ttt: 'noughts' } });
  expect(names()).not.toContain('hangman');
  await alone.ann.click(board, 4);
  await until(() => squares(board).includes('❌'));
  expect((await ann.command('help')).told).toContain('/noughts');
});

describe('the options', () => {
  test.each([[[]], ...builtInGames.map(({ rules }) => [[rules.id]])])(
    '%j alone gives commands that Discord takes',
    async (games) => {
      const { client, logIn, names } = await host();
      await logIn();
      await client.application.commands.set(await parlorCommands({ games }));
      expect(names().includes('daily')).toBe(games[0] === 'hangman');
    },
  );

  test.each([
    [{ games: ['chess'] }, 'no game "chess"'],
    [{ rename: { hlep: 'games' } }, 'the commands are'],
    [{ rename: { help: 'Game Help' } }, 'no capitals'],
    [{ rename: { help: 'stats' } }, 'another command has that name'],
    [{ plugins: ['./nowhere'] }, 'the plugins option'],
    [{ database: packagePath('package.json/games.db') }, 'the database option'],
  ])('%j is refused with the cause', async (options, cause) => {
    await expect(mountParlor(new Client({ intents: [] }), options)).rejects.toThrow(cause);
  });
});
