import { describe, expect, test } from 'vitest';
import { MINUTE } from '../../../src/core/time.js';
import { REGISTERED as shipped } from '../../support/commands.js';
import { startParlor } from '../../support/parlor.js';

const puts = ({ discord }) => discord.requests.filter(({ route }) => route === 'commands-put');

async function overwrite({ discord }, body) {
  const url = `${discord.apiUrl}/v10/applications/${discord.bot.id}/commands`;
  const headers = { authorization: `Bot ${discord.token}`, 'content-type': 'application/json' };
  expect((await fetch(url, { method: 'PUT', headers, body: JSON.stringify(body) })).status).toBe(200);
}

describe('on start the bot', () => {
  test('registers exactly its commands, and not again while they are the same', async () => {
    const parlor = await startParlor();
    await parlor.restart();
    expect(puts(parlor).map(({ body }) => body)).toEqual([shipped]);
  });

  test('carries an Entry Point command through, and does not count it as a difference', async () => {
    const parlor = await startParlor({ emulator: { entryPoint: true } });
    await parlor.restart();
    expect(parlor.discord.commands().map(({ name }) => name)).toEqual([
      ...shipped.map(({ name }) => name),
      'launch',
    ]);
    expect(puts(parlor)).toHaveLength(1);
  });

  test('warns when the portal sends its interactions to an endpoint, and only then', async () => {
    const warnings = async (emulator) =>
      (await startParlor({ emulator })).logged.filter((line) => line.includes('Interactions Endpoint URL'));
    expect(await warnings({ endpoint: 'https://example.com/interactions' })).toHaveLength(1);
    expect(await warnings({})).toEqual([]);
  });

  test.each([
    ['a command is missing', (commands) => commands.slice(1)],
    ['an option differs', ([first, ...rest]) => [{ ...first, options: first.options.slice(1) }, ...rest]],
    [
      'a translation differs',
      ([first, ...rest]) => [{ ...first, description_localizations: { de: 'Alt' } }, ...rest],
    ],
  ])('registers again when %s', async (_, alter) => {
    const parlor = await startParlor();
    await overwrite(parlor, alter(shipped));
    await parlor.restart();
    expect(puts(parlor)).toHaveLength(3);
  });

  test('registers in one server with DISCORD_GUILD_ID', async () => {
    const parlor = await startParlor();
    const env = { DISCORD_GUILD_ID: parlor.guild.id };
    await parlor.restart({ env });
    await parlor.restart({ env });
    expect(parlor.discord.commands(parlor.guild.id)).toHaveLength(shipped.length);
    expect(puts(parlor)).toHaveLength(2);
  });

  test('settles for servers when the application has User Install off', async () => {
    const parlor = await startParlor();
    await overwrite(parlor, []);
    parlor.discord.fail('commands-put', { code: 50035 });
    await parlor.restart();
    expect(parlor.discord.commands().map((command) => command.integration_types)).toEqual(
      shipped.map(() => [0]),
    );
    expect(parlor.logged.join()).toContain('User Install is off');
  });

  test('runs on while Discord is failing, and registers a minute later', async () => {
    const parlor = await startParlor();
    await overwrite(parlor, []);
    const mend = parlor.discord.fail('commands-get', { status: 503 }, 100);
    await parlor.restart();
    mend();
    await parlor.advance(MINUTE);
    expect(parlor.discord.commands()).toHaveLength(shipped.length);
  });
});
