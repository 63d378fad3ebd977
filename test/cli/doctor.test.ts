import { mkdirSync, readFileSync, statfsSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PermissionFlagsBits } from 'discord-api-types/v10';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { backupPath, backupPlace, failurePath } from '../../src/backups/folder.js';
import { makeChecklist } from '../../src/cli/checklist.js';
import { doctor } from '../../src/cli/doctor.js';
import { checkGame } from '../../src/cli/doctor-live.js';
import { checkBackups, checkDisk, whyForgotten } from '../../src/cli/doctor-machine.js';
import { runCli } from '../../src/cli/index.js';
import { parseConfig } from '../../src/config.js';
import { packagePath } from '../../src/core/paths.js';
import { HOUR, MINUTE } from '../../src/core/time.js';
import { signIn } from '../../src/discord/rest/application.js';
import { builtInGames as games } from '../../src/features.js';
import { sqliteUrl, tempFolder } from '../support/database.js';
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
  // Where the tests run in a container, that is a warning.
  expect(well.stdout.match(/^(✓|! Storage)/gm)).toHaveLength(11);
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

test.each([
  [10 * MINUTE, /✗ Clock .*10 minutes ahead of.*automatic time/],
  [-3 * HOUR, /✗ Clock .*3 hours behind/],
])('doctor finds a clock that is off by %i ms', async (error, line) => {
  const { env } = await startDiscord();
  const { now } = Date;
  const spy = vi.spyOn(Date, 'now').mockImplementation(() => now() + error);
  onTestFinished(() => spy.mockRestore());
  expect((await examine(env)).stdout).toMatch(line);
});

test('doctor names every plug-in that fails, to load or in play', async () => {
  const { env } = await startDiscord();
  const nim = readFileSync(packagePath('examples/nim/index.js'), 'utf8');
  const broken = join(tempFolder(), 'index.mjs');
  writeFileSync(broken, nim.replace('taken) {', "taken) { throw new Error('No wax');"));
  const { code, stdout } = await spawnParlor(['doctor'], { ...env, PARLOR_PLUGINS: `./gone,${broken}` })
    .exited;
  expect(stdout).toMatch(
    /✗ Plug-in .*gone cannot be loaded.*\n✗ Plug-in .*fails in play.*No wax.*PARLOR_PLUGINS/,
  );
  expect(code).toBe(78);
});

test("doctor gives the newest backup's age, and the cause of a failed one", async () => {
  const config = parseConfig({ DATABASE_URL: sqliteUrl() });
  const place = backupPlace(config);
  function backUp(hoursAgo) {
    const at = new Date(Date.now() - hoursAgo * HOUR);
    mkdirSync(place.folder, { recursive: true });
    writeFileSync(backupPath(place, +at), '');
    utimesSync(backupPath(place, +at), at, at);
  }
  expect(await checkBackups(config)).toContain('None yet');
  backUp(72);
  expect((await checkBackups(config)).warning).toMatch(/3 days old.*start the bot/);
  backUp(5);
  expect(await checkBackups(config)).toContain('5 hours old');
  writeFileSync(failurePath(place), 'no space left');
  await expect(checkBackups(config)).rejects.toThrow(/no space left.*BACKUP_DIR.*5 hours old/);
  expect((await checkBackups({ ...config, backupDir: 'off' })).warning).toContain('takes none');
});

test('doctor wants room on the disk for the database twice more', async () => {
  const config = parseConfig({ DATABASE_URL: sqliteUrl() });
  writeFileSync(config.databaseUrl, '');
  expect(await checkDisk(config)).toMatch(/iB free for the database/);
  // A sparse file, which takes no room.
  const { bavail, bsize } = statfsSync(config.databaseUrl);
  truncateSync(config.databaseUrl, bavail * bsize);
  await expect(checkDisk(config)).rejects.toThrow(/Only .* free for the database: make room/);
});

test.each([
  ['/app/parlor.db', true, "container's own"],
  ['/data-2/parlor.db', true, "container's own"],
  ['/var/lib/parlor/parlor.db', true, 'unnamed volume'],
  ['/run/parlor.db', false, 'in memory'],
  ['/data/parlor.db', true, undefined],
  ['/my games/parlor.db', true, undefined],
  ['/app/parlor.db', false, undefined],
])('a database at %s (in a container: %s) is at risk: %s', (path, inContainer, why) => {
  const mounts = [
    '1 0 0:1 / / rw - btrfs /dev/sda1 rw',
    '2 1 0:2 / /run rw shared:5 - tmpfs tmpfs rw',
    '3 1 8:1 /var/lib/docker/volumes/games/_data /data rw - ext4 /dev/sda1 rw',
    `4 1 8:1 /var/lib/docker/volumes/${'0f'.repeat(32)}/_data /var/lib/parlor rw - ext4 /dev/sda1 rw`,
    '5 1 8:1 /home/ann /my\\040games rw - ext4 /dev/sda1 rw\n',
  ].join('\n');
  expect(whyForgotten(path, mounts, inContainer)).toEqual(why && expect.stringContaining(why));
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
    const more = ['daily', 'hangman race', 'hangman preview', 'quiz study', 'night', 'wordfreq'];
    for (const command of [...bare, ...more, 'tournament', 'tournament swiss']) {
      const line = `✓ /${command} +`;
      expect(stdout).toMatch(new RegExp(`${line}Post .*\n(${line}Edit .*\n)+${line}Delete`));
    }
    const pictures = shown.flatMap(({ files }) => files.map(({ description }) => description)).join('\n');
    for (const picture of [/bracket/i, /chart/i, /cloud/i]) expect(pictures).toMatch(picture);
    const texts = JSON.stringify(shown.map(({ embeds }) => embeds));
    for (const text of ['Is this how to read it?', 'Game night', 'Swiss']) expect(texts).toContain(text);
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
