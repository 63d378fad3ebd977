import { type Config, loadConfig } from '../config.js';
import { workerJob } from '../core/worker-job.js';
import { defineCommands } from '../discord/commands/definitions.js';
import { type Admin, ENDPOINT_SET, signIn } from '../discord/rest/application.js';
import { EXIT_NEEDS_OWNER, Fatal, messageOf } from '../fatal.js';
import { builtInGames, featuresOf, loadGames } from '../features.js';
import type { Workers } from '../host/api/ports.js';
import type { AnyGame } from '../kit/game.js';
import { checkStorage } from '../store/db/open.js';
import type { drawSpecimen } from '../workers/specimen.js';
import { type Checklist, type Finding, makeChecklist } from './checklist.js';
import { NO_USER_INSTALL, whereOf } from './deploy.js';
import { checkBackups, checkClock, checkDisk, checkPlace } from './doctor-machine.js';

const SPECIMEN = workerJob<typeof drawSpecimen>(
  new URL('../workers/specimen.js', import.meta.url),
  'drawSpecimen',
);

const asFound = (finding: Finding): Finding => finding;

async function checkToken(config: Config): Promise<Admin> {
  const admin = await signIn(config);
  if (admin.hasEndpoint) throw new Fatal(ENDPOINT_SET);
  return admin;
}

async function checkCommands(admin: Admin, config: Config, games: readonly AnyGame[]): Promise<string> {
  const { commands, state } = await admin.check(defineCommands(featuresOf(games)));
  if (state === 'stale') {
    const problem = commands.length === 0 ? 'None are registered' : 'They are out of date';
    throw new Fatal(`${problem} ${whereOf(config)}: run "parlor deploy", or just start the bot.`);
  }
  return `${commands.length} registered ${whereOf(config)}${state === 'serversOnly' ? `; ${NO_USER_INSTALL}` : ''}`;
}

/** Loads a plug-in beside these games, and plays it as its author's own test would. */
async function checkPlugin(name: string, games: readonly AnyGame[]): Promise<readonly AnyGame[]> {
  const all = await loadGames([name], games);
  const { checkGame } = await import('../contract/index.js');
  for (const game of all.slice(games.length))
    await checkGame(game).catch((error: unknown) => {
      const causes = [];
      for (let cause = error; cause instanceof Error; cause = cause.cause)
        causes.push(cause.message.split('\n')[0]);
      throw new Fatal(
        `The plug-in ${name} fails in play (${[...new Set([causes[0], causes.at(-1)])].join(': ')}): mend it, or take it out of PARLOR_PLUGINS.`,
      );
    });
  return all;
}

/** Tries every plug-in, also after one has failed. Gives all the games if none did. */
async function checkGames(list: Checklist, { plugins }: Config): Promise<readonly AnyGame[] | undefined> {
  let games = builtInGames;
  for (const name of plugins)
    games =
      (await list.check(
        'Plug-in',
        () => checkPlugin(name, games),
        () => `${name} loads and plays`,
      )) ?? games;
  await list.check('Games', async () => games.map(({ rules }) => `/${rules.id}`).join(' '), asFound);
  return games.length === builtInGames.length + plugins.length ? games : undefined;
}

async function checkInstall({ installFault }: Admin): Promise<void> {
  if (installFault !== undefined) throw new Fatal(installFault);
}

async function checkPictures(workers: Workers): Promise<void> {
  try {
    await workers.run(SPECIMEN, undefined, { lane: 'pictures' });
  } catch (error) {
    const cause = messageOf(error).split('\n')[0];
    throw new Fatal(
      `Drawing failed (${cause}): install Parlor again on this machine, with optional dependencies.`,
    );
  }
}

/** Prints a line for each check, and gives the exit code. With a channel, it also tries every game's screens there. */
export async function doctor(workers: Workers, liveChannelId?: string): Promise<number> {
  const list = makeChecklist();
  const { check } = list;
  const config = await check(
    'Settings',
    async () => loadConfig(),
    () => 'Read and valid',
  );
  list.hide(config?.token);
  await check(
    'Database',
    config && (() => checkStorage(config.databaseUrl)),
    (description) => `Can write to the ${description}`,
  );
  await check('Storage', config && (() => checkPlace(config)), asFound);
  await check('Disk', config && (() => checkDisk(config)), asFound);
  await check('Backups', config && (() => checkBackups(config)), asFound);
  const games = config && (await checkGames(list, config));
  const admin = await check(
    'Token',
    config && (() => checkToken(config)),
    ({ name, readsMessages }) =>
      `Signed in as ${name}; Message Content, which only /wordfreq messages needs, is ${readsMessages ? 'on' : 'off'}`,
  );
  await check('Commands', config && games && admin && (() => checkCommands(admin, config, games)), asFound);
  await check(
    'Install',
    admin && (() => checkInstall(admin)),
    () => 'The Default Install Settings are right, or not in use',
  );
  await check('Clock', admin && (async () => checkClock(admin.clockAheadMs)), asFound);
  await check(
    'Pictures',
    () => checkPictures(workers),
    () => 'Drawn with the bundled font',
  );
  if (liveChannelId !== undefined)
    await (await import('./doctor-live.js')).checkLive(
      list,
      admin?.channel(liveChannelId),
      games ?? [],
      workers,
    );
  if (admin) console.log(`\nAdd Parlor to a server with ${admin.invite}`);
  return list.faults() === 0 ? 0 : EXIT_NEEDS_OWNER;
}
