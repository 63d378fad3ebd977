import { PermissionFlagsBits } from 'discord-api-types/v10';
import { describe, expect, test } from 'vitest';
import { makeChecklist } from '../../src/cli/checklist.js';
import { doctor } from '../../src/cli/doctor.js';
import { checkGame } from '../../src/cli/doctor-live.js';
import { runCli } from '../../src/cli/index.js';
import { parseConfig } from '../../src/config.js';
import { signIn } from '../../src/discord/rest/application.js';
import { builtInGames as games } from '../../src/features.js';
import { captureRun, spawnParlor, startDiscord } from '../support/process.js';
import { inlineWorkers } from '../support/workers.js';

const examine = (env, channelId) => captureRun(() => doctor(inlineWorkers, channelId), env);
const deploy = (env) => captureRun(() => runCli(['deploy'], import.meta.url), env);

test('doctor says how to mend each fault', async () => {
  const { env } = await startDiscord();
  const wrong = await examine({ ...env, DISCORD_TOKEN: 'not.the.token' });
  expect(wrong.code).toBe(78);
  expect(wrong.stdout).toMatch(/✓ Database[\s\S]*✗ Token .*Reset Token.*\n- Commands[\s\S]*✓ Pictures/);
  expect((await examine(env)).stdout).toMatch(/✗ Commands .*parlor deploy/);

  await deploy(env);
  const well = await spawnParlor(['doctor'], env).exited;
  expect(well.stdout.match(/^✓/gm)).toHaveLength(7);
  expect(well.code).toBe(0);
});

test.each([
  [{ endpoint: 'https://example.com/interactions' }, /✗ Token .*empty the Interactions Endpoint URL/],
  [
    { installScopes: ['applications.commands'] },
    /✗ Install .*Default Install Settings.*the bot scope, View Channels/,
  ],
])('doctor finds a wrong setting in the portal: %j', async (portal, line) => {
  const { env } = await startDiscord(portal);
  expect(await examine(env)).toMatchObject({ code: 78, stdout: expect.stringMatching(line) });
});

describe('doctor --live', () => {
  async function setUp() {
    const { discord, env } = await startDiscord();
    return { discord, env, channel: discord.addChannel({ guild: discord.addGuild(), name: 'games' }) };
  }

  test('posts, edits, reads back and deletes the screens of every game, and pings nobody', async () => {
    const { discord, env, channel } = await setUp();
    const shown = [];
    discord.on('message', (message) => shown.push(message));
    await deploy(env);
    const { code, stdout } = await examine(env, channel.id);
    expect(stdout).not.toContain('✗');
    expect(code).toBe(0);
    const bare = games.map(({ rules }) => rules.id);
    for (const command of [...bare, 'daily', 'hangman race', 'tournament', 'wordfreq']) {
      const line = `✓ /${command} +`;
      expect(stdout).toMatch(new RegExp(`${line}Post .*\n(${line}Edit .*\n)+${line}Delete`));
    }
    const pictures = shown.flatMap(({ files }) => files.map(({ description }) => description)).join('\n');
    for (const picture of [/bracket/i, /chart/i, /cloud/i]) expect(pictures).toMatch(picture);
    expect(shown.flatMap(({ pinged }) => pinged)).toEqual([]);
    expect([discord.messages(channel), discord.refusals]).toEqual([[], []]);
    expect(stdout).not.toContain(discord.token);
  });

  test('stops at a channel that does not exist', async () => {
    const { env } = await setUp();
    const { code, stdout } = await examine(env, '123');
    expect(stdout).toMatch(/✗ Channel .*"Unknown Channel" \(code 10003\).*Copy Channel ID.\n\n/);
    expect(code).toBe(78);
  });

  const board = { content: '', embeds: [{ title: 'Turn 1' }], components: [], files: [] };
  const picture = { name: 'picture.png', data: Buffer.from('png'), description: 'Alt' };
  const ending = {
    ...board,
    embeds: [{ title: 'Over', image: { url: 'attachment://picture.png' } }],
    files: [picture],
  };

  test.each([
    [
      'a missing permission',
      ({ channel }) => (channel.botPermissions &= ~PermissionFlagsBits.AttachFiles),
      /✓ .*Post.*\n✗ .*PNG picture.*"Missing Permissions" \(code 50013\).*\n✓ .*Delete/,
    ],
    [
      'limited uploads',
      ({ channel }) => (channel.guild.uploadError = 400001),
      /✗ .*PNG picture.*file uploads has been limited.*code 400001/,
    ],
    [
      'an edit that reverts',
      (_, live) => {
        const { edit } = live;
        live.edit = (id, screen) => edit(id, screen).then(() => edit(id, board));
      },
      /✗ .*differs in its text and pictures/,
    ],
  ])('reports %s, and still cleans up', async (_, spoil, lines) => {
    const stage = await setUp();
    const live = (await signIn(parseConfig(stage.env))).channel(stage.channel.id);
    spoil(stage, live);
    const list = makeChecklist();
    const { stdout } = await captureRun(() =>
      checkGame(list, live, { command: 'game', screens: [board, ending] }),
    );
    expect(stdout).toMatch(lines);
    expect([list.faults(), stage.discord.messages(stage.channel)]).toEqual([1, []]);
  });
});
