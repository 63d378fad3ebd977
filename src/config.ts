import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { parse } from 'dotenv';
import { z } from 'zod';
import { codeOf, Fatal, messageOf } from './fatal.js';
import { decodeText } from './files/decode.js';

export interface Config {
  readonly token: string | undefined;
  readonly databaseUrl: string;
  readonly backupDir: string | undefined;
  readonly apiUrl: string | undefined;
  readonly guildId: string | undefined;
  /** If undefined, one process runs as many shards as Discord recommends. */
  readonly shards: { readonly count: number; readonly ids: readonly number[] } | undefined;
  readonly metrics: { readonly port: number; readonly host: string } | undefined;
  readonly logLevel: string;
  /** Packages or folders. */
  readonly plugins: readonly string[];
}

const unquote = (text: string): string => text.replace(/^["'`“”‘’<\s]+|["'`“”‘’>\s]+$/g, '');

const wholeNumber = (min: number, max: number, error: string): z.ZodType<number, string> =>
  z
    .string()
    .refine((text) => /^\d+$/.test(text) && Number(text) >= min && Number(text) <= max, error)
    .transform(Number);

export const serverId = z
  .string()
  .regex(
    /^\d{1,20}$/,
    'must be a server id, which is all digits: right-click the server and choose Copy Server ID',
  );

export const channelId = z
  .string()
  .regex(
    /^\d{1,20}$/,
    'must be a channel id, which is all digits: right-click the channel and choose Copy Channel ID',
  );

export const port = wholeNumber(0, 65_535, 'must be a port number up to 65535');

const LEVELS = ['trace', 'debug', 'info', 'warn', 'error', 'silent'] as const;

const settings = z.object({
  DISCORD_TOKEN: z
    .string()
    .transform((token) => unquote(token.replace(/^Bot\s+/i, '')))
    .refine(
      (token) => /^[!-~]+$/.test(token),
      "has a space or an odd character in it: copy it again from the developer portal's Bot page",
    )
    .optional(),
  DATABASE_URL: z
    .string()
    .refine(
      (url) => !/^(?!postgres(ql)?:|file:|sqlite:)[a-z0-9+]+:\/\//i.test(url),
      'must be the path of a SQLite file or a postgres:// address',
    )
    .default('parlor.db'),
  BACKUP_DIR: z.string().optional(),
  DISCORD_API_URL: z
    .url({
      protocol: /^https?$/,
      error: 'must be an http or https address, such as http://127.0.0.1:3000/api',
    })
    .transform((url) => url.replace(/\/+$/, ''))
    .optional(),
  DISCORD_GUILD_ID: serverId.optional(),
  SHARD_COUNT: wholeNumber(1, 10_000, 'must be a whole number, 1 or more').optional(),
  SHARD_IDS: z
    .string()
    .regex(/^\d+([\s,]+\d+)*$/, 'must be shard numbers with commas between, such as 0,1')
    .transform((ids) => [...new Set(ids.split(/[\s,]+/).map(Number))])
    .optional(),
  PARLOR_PLUGINS: z
    .string()
    .transform((names) => [...new Set(names.split(',').map(unquote).filter(Boolean))])
    .default([]),
  METRICS_PORT: port.optional(),
  METRICS_HOST: z.string().default('127.0.0.1'),
  LOG_LEVEL: z
    .string()
    .toLowerCase()
    .pipe(z.enum(LEVELS, `must be one of ${LEVELS.join(', ')}`))
    .default('info'),
});

type Variables = Readonly<Record<string, string | undefined>>;

function shardsOf(count: number | undefined, ids: readonly number[] | undefined): Config['shards'] {
  if (count === undefined) {
    if (ids) throw new Fatal('SHARD_IDS needs SHARD_COUNT, the number of shards in all processes together.');
    return undefined;
  }
  if (ids?.some((id) => id >= count))
    throw new Fatal(`SHARD_IDS must be from 0 to ${count - 1}, since SHARD_COUNT is ${count}.`);
  return { count, ids: ids ?? Array.from({ length: count }, (_, id) => id) };
}

/** An empty variable counts as not set. */
export function parseConfig(variables: Variables): Config {
  const given = Object.keys(settings.shape).map((name) => [
    name,
    unquote(variables[name] ?? '') || undefined,
  ]);
  const { data, error } = settings.safeParse(Object.fromEntries(given));
  if (!data) throw new Fatal(`${String(error.issues[0]?.path[0])} ${error.issues[0]?.message}.`);
  return {
    token: data.DISCORD_TOKEN,
    databaseUrl: data.DATABASE_URL,
    backupDir: data.BACKUP_DIR,
    apiUrl: data.DISCORD_API_URL,
    guildId: data.DISCORD_GUILD_ID,
    shards: shardsOf(data.SHARD_COUNT, data.SHARD_IDS),
    metrics:
      data.METRICS_PORT === undefined ? undefined : { port: data.METRICS_PORT, host: data.METRICS_HOST },
    logLevel: data.LOG_LEVEL,
    plugins: data.PARLOR_PLUGINS,
  };
}

/** dotenv alone would read a file that Notepad or PowerShell saved as UTF-16 as empty. */
export function readEnvFile(path: string): Variables {
  try {
    const bytes = readFileSync(path);
    // The detector of encodings would keep 60 MB for as long as the bot runs.
    const text = isUtf8(bytes) && !bytes.includes(0) ? bytes : decodeText(bytes);
    return Object.fromEntries(
      Object.entries(parse(text)).map(([name, value]) => [name.toUpperCase(), value]),
    );
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return {};
    throw new Fatal(`The settings in ${path} cannot be read (${messageOf(error)}).`);
  }
}

/** Reads the environment and the working directory's `.env` file. The environment wins. */
export function loadConfig(): Config {
  return parseConfig({ ...readEnvFile('.env'), ...process.env });
}

export const NO_TOKEN =
  'DISCORD_TOKEN is not set: run "parlor setup" ("npx parlor setup" in a clone), or make a bot at https://discord.com/developers/applications and put DISCORD_TOKEN=its-token in a file named .env in this folder.';

export function requireToken({ token }: Config): string {
  if (token === undefined) throw new Fatal(NO_TOKEN);
  return token;
}
