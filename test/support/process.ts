import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { onTestFinished } from 'vitest';
import { packagePath } from '../../src/paths.js';
import { startEmulator } from '../../src/playground/emulator/index.js';
import { tempFolder } from './database.js';
import { checkBody } from './schema.js';

const TSX = pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href;

/** The `parlor` command in a process of its own, with no settings but `env` and whatever `cwd` holds. */
export function spawnParlor(args, env = {}, cwd = tempFolder()) {
  const child = spawn(process.execPath, ['--import', TSX, packagePath('src/main.ts'), ...args], {
    cwd,
    env: { PATH: process.env.PATH, ...env },
  });
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].on('data', (chunk) => {
      output[stream] += chunk;
    });
  }
  const exited = once(child, 'close').then(([code]) => ({ code, ...output }));
  const kill = (signal) => {
    child.kill(signal);
    return exited;
  };
  onTestFinished(() => kill('SIGKILL'));

  /** Resolves with the match once the output matches, and fails if the process ends first. */
  async function printed(pattern) {
    while (!pattern.test(output.stdout)) {
      const ended = await Promise.race([once(child.stdout, 'data').then(() => undefined), exited]);
      if (ended && !pattern.test(output.stdout))
        throw new Error(`Exited with ${ended.code}: ${ended.stdout}${ended.stderr}`);
    }
    return pattern.exec(output.stdout);
  }
  return { exited, printed, kill, ready: () => printed(/Parlor is ready/) };
}

/** An emulator for such a process. Its clock stands still, so a slow machine misses no deadline. */
export async function startDiscord(options = {}) {
  const now = Date.now();
  const discord = await startEmulator({ checkBody, now: () => now, ...options });
  onTestFinished(() => discord.close());
  return { discord, env: { DISCORD_TOKEN: discord.token, DISCORD_API_URL: discord.apiUrl } };
}
