import { randomUUID } from 'node:crypto';
import { type Emulator, startEmulator } from './emulator/index.js';
import { makeRoom } from './room.js';
import { supervise } from './supervisor.js';
import { openWeb } from './web.js';

export interface PlaygroundOptions {
  /** Without one: 4680, or any free port if that is taken. */
  readonly port?: number | undefined;
  readonly database: string;
  /** The executable and arguments of `parlor run`. */
  readonly command: readonly string[];
  /** Folders in which a change restarts the bot. */
  readonly watch?: readonly string[] | undefined;
}

export interface Playground {
  readonly url: string;
  close(): Promise<void>;
}

// Empty values keep dotenv from filling these in with the real bot's settings.
function botEnvironment(discord: Emulator, database: string): NodeJS.ProcessEnv {
  return {
    LOG_LEVEL: 'warn',
    ...process.env,
    DISCORD_TOKEN: discord.token,
    DISCORD_API_URL: discord.apiUrl,
    DATABASE_URL: database,
    BACKUP_DIR: 'off',
    DISCORD_GUILD_ID: '',
    SHARD_COUNT: '1',
    SHARD_IDS: '',
    METRICS_PORT: '',
  };
}

/** Resolves once the bot is connected with its commands registered. If it stops first, rejects with its `exitCode`. */
export async function startPlayground({
  port,
  database,
  command,
  watch = [],
}: PlaygroundOptions): Promise<Playground> {
  const discord = await startEmulator({
    token: `playground.${randomUUID()}.token`,
    messageContent: true,
    keepRequests: false,
  });
  const room = makeRoom(discord);
  const web = await openWeb(room, port).catch(async (error: unknown) => {
    await discord.close();
    throw error;
  });
  let stopBot = async (): Promise<void> => {};

  async function close(): Promise<void> {
    await stopBot();
    await Promise.all([web.close(), discord.close()]);
  }

  const ready = new Promise<void>((resolve, reject) => {
    room.updates.on('update', (update) => {
      if (update.kind === 'scene' && update.scene.online && update.scene.commands.length > 0) resolve();
    });
    function onExit(exitCode: number): void {
      reject(
        Object.assign(new Error(`The playground's bot stopped with exit code ${exitCode}.`), { exitCode }),
      );
      const detail = `Its exit code was ${exitCode}. The terminal has its log.`;
      if (exitCode !== 0)
        room.updates.emit('update', { kind: 'error', title: 'The bot stopped', detail, untilOnline: true });
    }
    stopBot = supervise({ command, watch, env: botEnvironment(discord, database), onExit });
  });
  await ready.catch(async (error: unknown) => {
    await close();
    throw error;
  });
  return { url: web.url, close };
}
