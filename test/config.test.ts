import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parseConfig, readEnvFile } from '../src/config.js';
import { packagePath } from '../src/core/paths.js';
import { redact } from '../src/log.js';
import { tempFolder } from './support/database.js';

const TOKEN = 'aaa.bbb.ccc-ddd_eee';

function fromFile(content) {
  const path = join(tempFolder(), '.env');
  writeFileSync(path, content);
  return parseConfig(readEnvFile(path));
}

describe('settings', () => {
  test('have defaults, and a blank one counts as not set', () => {
    expect(parseConfig({ DISCORD_TOKEN: ' ', SHARD_COUNT: '', METRICS_PORT: '' })).toEqual({
      databaseUrl: 'parlor.db',
      logLevel: 'info',
      plugins: [],
    });
  });

  test.each([
    `"${TOKEN}"`,
    `'${TOKEN}'`,
    `“${TOKEN}”`,
    `<${TOKEN}>`,
    `Bot ${TOKEN}`,
    `"bot  ${TOKEN}" `,
    `Bot "${TOKEN}"`,
  ])('take the token pasted as %s', (pasted) => {
    expect(parseConfig({ DISCORD_TOKEN: pasted }).token).toBe(TOKEN);
    expect(fromFile(`DISCORD_TOKEN=${pasted}\n`).token).toBe(TOKEN);
  });

  const line = `DISCORD_TOKEN=${TOKEN}\r\n`;
  test.each([
    ['a BOM', `\ufeff${line}`],
    ['UTF-16', Buffer.from(`\ufeff${line}`, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\ufeff${line}`, 'utf16le').swap16()],
    ['UTF-16 with no BOM', Buffer.from(line, 'utf16le')],
    ['a Windows code page', Buffer.from(`# clé\r\n${line}`, 'latin1')],
    ['a title, spaces and lower case', `My bot\n\n discord_token = ${TOKEN} \n`],
  ])('come from a .env saved with %s', (_, content) => {
    expect(fromFile(content).token).toBe(TOKEN);
  });

  test('are all valid as .env.example shows them', () => {
    const example = readFileSync(packagePath('.env.example'), 'utf8').replace(/^#(?=[A-Z_]+=)/gm, '');
    expect(fromFile(example)).toMatchObject({ shards: { count: 4, ids: [0, 1] }, metrics: { port: 9464 } });
  });

  test.each([
    [{ DISCORD_TOKEN: 'two words' }, /^DISCORD_TOKEN has a space/],
    [{ DATABASE_URL: 'mysql://u:secret@host/db' }, /^DATABASE_URL must be the path/],
    [{ DISCORD_API_URL: 'localhost:3000' }, /^DISCORD_API_URL must be an http/],
    [{ DISCORD_GUILD_ID: 'My server' }, /^DISCORD_GUILD_ID must be a server id/],
    [{ SHARD_COUNT: '0' }, /^SHARD_COUNT must be/],
    [{ SHARD_IDS: '0' }, /^SHARD_IDS needs SHARD_COUNT/],
    [{ SHARD_COUNT: '2', SHARD_IDS: '1,2' }, /^SHARD_IDS must be from 0 to 1/],
    [{ METRICS_PORT: '70000' }, /^METRICS_PORT must be a port/],
    [{ LOG_LEVEL: 'loud' }, /^LOG_LEVEL must be one of/],
  ])('%o is refused by name', (variables, message) => {
    expect(() => parseConfig(variables)).toThrow(message);
  });

  test('in a .env that cannot be read are refused, and no .env is fine', () => {
    const path = join(tempFolder(), '.env');
    expect(readEnvFile(path)).toEqual({});
    mkdirSync(path);
    expect(() => readEnvFile(path)).toThrow('cannot be read');
  });
});

test('a log line loses its tokens and passwords', () => {
  const line = `${TOKEN} /interactions/12/aW50.ZXJ/callback /webhooks/34/aW50?wait=true postgres://me:p@ss@host/db`;
  expect(redact(line, TOKEN)).toBe(
    '[token] /interactions/12/[token]/callback /webhooks/34/[token]?wait=true postgres://me:[password]@host/db',
  );
});
