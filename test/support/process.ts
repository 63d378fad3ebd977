import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { buildSync, type OutputFile } from 'esbuild';
import { onTestFinished, vi } from 'vitest';
import { packagePath } from '../../src/core/paths.js';
import { startEmulator } from '../../src/playground/emulator/index.js';
import { tempFolder } from './database.js';
import { checkBody } from './schema.js';

const SOURCE = packagePath('src');
let compiled: OutputFile[] | undefined;

/** A copy of the package with today's source as JavaScript, which starts several times faster than under tsx. */
export function buildPackage() {
  compiled ??= buildSync({
    entryPoints: readdirSync(SOURCE, { recursive: true })
      .filter((file) => file.endsWith('.ts'))
      .map((file) => join(SOURCE, file)),
    outdir: SOURCE,
    write: false,
  }).outputFiles;
  const root = tempFolder();
  for (const name of ['package.json', 'node_modules', 'data', 'locales'])
    symlinkSync(packagePath(name), join(root, name));
  for (const { path, contents } of compiled) {
    const target = join(root, 'dist', relative(SOURCE, path));
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, contents);
  }
  return root;
}

const SETTING = /^(DISCORD_|DATABASE_URL|BACKUP_DIR|SHARD_|METRICS_|LOG_LEVEL)/;

/** Runs part of the `parlor` command in this process, in an empty folder and with no settings but `env`. */
export async function captureRun(run, env = {}) {
  const output = { stdout: '', stderr: '' };
  const into = (stream) => (text) => {
    output[stream] += `${text}\n`;
    return true;
  };
  const spies = [
    vi.spyOn(console, 'log').mockImplementation(into('stdout')),
    vi.spyOn(process.stdout, 'write').mockImplementation(into('stdout')),
    vi.spyOn(console, 'error').mockImplementation(into('stderr')),
  ];
  for (const name of Object.keys(process.env)) if (SETTING.test(name)) vi.stubEnv(name, undefined);
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  const home = process.cwd();
  process.chdir(tempFolder());
  try {
    const code = await run();
    return { code, ...output };
  } finally {
    process.chdir(home);
    vi.unstubAllEnvs();
    for (const spy of spies) spy.mockRestore();
  }
}

/** The `parlor` command in a process of its own, with no settings but `env` and whatever `cwd` holds. */
export function spawnParlor(args, env = {}, cwd = tempFolder()) {
  const child = spawn(process.execPath, [join(buildPackage(), 'dist/main.js'), ...args], {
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
