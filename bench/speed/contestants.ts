import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../../src/core/paths.js';
import { type Program, parlorProgram } from '../support/bot.js';

const PEERS = packagePath('bench/peers');

export const NAMES = ['floor', 'discord-tictactoe', 'discord-gamecord', 'Parlor'] as const;

export type Name = (typeof NAMES)[number];

export interface Contestant {
  readonly name: Name;
  readonly program: Program;
  /** False for the floor, whose board never changes and needs no accepting. */
  readonly plays: boolean;
  /** The options of `/ttt` that ask for an unbeatable computer. */
  readonly unbeatable?: Readonly<Record<string, string>>;
}

const peer = (file: string): Program => ({ script: join(PEERS, file) });

export const floor: Contestant = { name: 'floor', program: peer('floor.js'), plays: false };
export const tictactoe: Contestant = {
  name: 'discord-tictactoe',
  program: peer('tictactoe.js'),
  plays: true,
};
const gamecord: Contestant = { name: 'discord-gamecord', program: peer('gamecord.js'), plays: true };
export const parlor: Contestant = {
  name: 'Parlor',
  program: parlorProgram(),
  plays: true,
  unbeatable: { level: 'perfect' },
};

export const EVERYONE = [floor, tictactoe, gamecord, parlor];

export function installPeers(): void {
  if (existsSync(join(PEERS, 'node_modules', '.package-lock.json'))) return;
  execSync('npm ci --ignore-scripts --no-audit --no-fund', { cwd: PEERS, stdio: ['ignore', 2, 2] });
}
