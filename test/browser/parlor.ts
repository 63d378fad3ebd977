import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import type { Playground } from '../../src/playground/index.js';

export const MAIN = fileURLToPath(new URL('../../dist/main.js', import.meta.url));

/** Runs the built `parlor playground` in an empty folder. */
export async function startParlor(): Promise<Playground> {
  const cwd = await mkdtemp(join(tmpdir(), 'parlor-browser-'));
  const child = spawn(process.execPath, [MAIN, 'playground'], { cwd, stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(child, 'exit');
  const url = await new Promise<string>((resolve, reject) => {
    createInterface(child.stdout).on('line', (line) => {
      const address = /playground is at (http\S+)/.exec(line)?.[1];
      if (address) resolve(address);
    });
    child.on('exit', (code) => reject(new Error(`The playground exited with code ${code}.`)));
  });
  return {
    url,
    async close() {
      child.kill();
      await exited;
      await rm(cwd, { recursive: true });
    },
  };
}
