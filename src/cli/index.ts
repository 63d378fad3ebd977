import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { type ParseArgsConfig, parseArgs } from 'node:util';
import type { ZodType } from 'zod';
import { channelId, loadConfig, NO_TOKEN, port, requireToken, serverId } from '../config.js';
import { packagePath } from '../core/paths.js';
import { Fatal, messageOf } from '../fatal.js';
import { redact } from '../log.js';

const USAGE = `Usage: parlor [command]

  setup                          Take a bot's token, prepare the bot on Discord and write .env
  start                          Run the bot if there is a token, and the playground if not (the default)
  run                            Connect to Discord
  playground [--port N]          Play in a browser, with no Discord
             [--watch]           and restart the bot when its source changes
  doctor                         Check the settings, token, database, backups, machine and plug-ins
         [--live CHANNEL_ID]     and post, edit and delete each game's screens in that channel
  deploy [--guild ID] [--clear]  Register the slash commands, or remove them
  backup FILE                    Write the whole database to FILE, even while the bot runs
  restore FILE                   Read such a file into an empty database

  -h, --help                     Show this
  -v, --version                  Show the version

Settings come from the environment, or from a .env file in this folder. Only DISCORD_TOKEN is required.`;

const FLAGS = {
  port: { type: 'string' },
  watch: { type: 'boolean' },
  live: { type: 'string' },
  guild: { type: 'string' },
  clear: { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
} as const satisfies ParseArgsConfig['options'];

type Arguments = ReturnType<typeof parseArgs<{ options: typeof FLAGS; allowPositionals: true }>>;

interface Invocation {
  readonly flags: Arguments['values'];
  readonly file: string;
  readonly main: string;
}

interface Subcommand {
  readonly flags?: readonly string[];
  readonly takesFile?: true;
  /** Each loads only the code that it needs. It may give an exit code. */
  run(invocation: Invocation): Promise<unknown>;
}

const misuse = (problem: string): Fatal => new Fatal(`${problem}: see parlor --help.`);

function checked<T>(flag: string, schema: ZodType<T>, given: string | undefined): T | undefined {
  const { data, error } = schema.optional().safeParse(given);
  if (error) throw new Fatal(`--${flag} ${error.issues[0]?.message}.`);
  return data;
}

async function runBot(): Promise<void> {
  const config = loadConfig();
  requireToken(config);
  await (await import('./run.js')).run(config);
}

async function runPlayground({ flags, main }: Invocation): Promise<void> {
  const options = { port: checked('port', port, flags.port), watch: flags.watch ?? false, main };
  await (await import('./playground.js')).playground(options);
}

async function runDoctor({ flags }: Invocation): Promise<number> {
  const live = checked('live', channelId, flags.live);
  const { doctor } = await import('./doctor.js');
  // A job that fails is reported by the check that ran it.
  const workers = (await import('../workers/pool.js')).makePool(() => {});
  return doctor(workers, live).finally(() => workers.close());
}

const SUBCOMMANDS: Readonly<Record<string, Subcommand>> = {
  start: {
    flags: ['port'],
    run(invocation) {
      if (loadConfig().token !== undefined) return runBot();
      console.log(`${NO_TOKEN}\nUntil then, here is the playground, where everything works without Discord.`);
      return runPlayground(invocation);
    },
  },
  setup: { run: async () => (await import('./setup.js')).setup() },
  run: { run: runBot },
  playground: { flags: ['port', 'watch'], run: runPlayground },
  doctor: { flags: ['live'], run: runDoctor },
  deploy: {
    flags: ['guild', 'clear'],
    async run({ flags }) {
      const config = loadConfig();
      const guildId = checked('guild', serverId, flags.guild) ?? config.guildId;
      await (await import('./deploy.js')).deploy({ ...config, guildId }, flags.clear ?? false);
    },
  },
  backup: {
    takesFile: true,
    run: async ({ file }) => (await import('./backup.js')).backup(loadConfig(), file),
  },
  restore: {
    takesFile: true,
    run: async ({ file }) => (await import('./backup.js')).restore(loadConfig(), file),
  },
};

function parse(args: readonly string[]): Arguments {
  try {
    return parseArgs({ args: [...args], options: FLAGS, allowPositionals: true });
  } catch (error) {
    throw misuse(messageOf(error).replace(/\.\s[\s\S]*|\.$/, ''));
  }
}

const version = (): string => JSON.parse(readFileSync(packagePath('package.json'), 'utf8')).version;

async function help(): Promise<string> {
  const { builtInGames, featuresOf } = await import('../features.js');
  const names = new Set(
    featuresOf(builtInGames).flatMap(({ commands }) => commands.map(({ name }) => `/${name.split(' ')[0]}`)),
  );
  return `Parlor, a Discord bot for chat games. Its slash commands are\n${[...names].join(' ')}\n\n${USAGE}`;
}

async function dispatch(args: readonly string[], mainUrl: string): Promise<number> {
  const { values: flags, positionals } = parse(args);
  const [name = 'start', ...files] = positionals;
  if (flags.help || flags.version || name === 'help') {
    console.log(flags.version ? version() : await help());
    return 0;
  }
  const subcommand = Object.hasOwn(SUBCOMMANDS, name) ? SUBCOMMANDS[name] : undefined;
  if (!subcommand) throw misuse(`There is no command "${name}"`);
  const stray = Object.keys(flags).find((flag) => !subcommand.flags?.includes(flag));
  if (stray !== undefined) throw misuse(`parlor ${name} does not take --${stray}`);
  if (files.length !== (subcommand.takesFile ? 1 : 0)) {
    throw misuse(
      `parlor ${name} ${subcommand.takesFile ? 'takes the name of one file' : `does not take "${files[0]}"`}`,
    );
  }
  const code = await subcommand.run({ flags, file: files[0] ?? '', main: fileURLToPath(mainUrl) });
  return typeof code === 'number' ? code : 0;
}

/** Runs the `parlor` command and gives its exit code. `mainUrl` is the program's own entry point. */
export async function runCli(args: readonly string[], mainUrl: string): Promise<number> {
  try {
    return await dispatch(args, mainUrl);
  } catch (error) {
    const known = error instanceof Fatal;
    console.error(redact((!known && error instanceof Error && error.stack) || messageOf(error), undefined));
    return known ? error.exitCode : 1;
  }
}
