import { extname } from 'node:path';
import type { LiveChannel, SampleScreen } from '../discord/rest/live-check.js';
import { messageOf } from '../fatal.js';
import type { Workers } from '../host/api/ports.js';
import type { AnyGame } from '../kit/game.js';
import type { Checklist } from './checklist.js';
import { type SampleGame, sampleGames } from './sample-games.js';

function describe({ files: [picture] }: SampleScreen): string {
  return picture ? `a board with a ${extname(picture.name).slice(1).toUpperCase()} picture` : 'a board';
}

/** Shows a game's screens in one message, one after another, and deletes it whatever happens. */
export async function checkGame(
  { check }: Checklist,
  channel: LiveChannel,
  { command, screens }: SampleGame,
): Promise<void> {
  const step = <T>(action: string, run: () => Promise<T>): Promise<T | undefined> =>
    check(
      `/${command}`,
      () => run().catch((error: unknown) => Promise.reject(new Error(`${action}: ${messageOf(error)}`))),
      () => action,
    );
  let id: string | undefined;
  for (const screen of screens) {
    await step(`${id ? 'Edit it to' : 'Post'} ${describe(screen)}, and read it back`, async () => {
      if (id) await channel.edit(id, screen);
      else id = await channel.post(screen);
      await channel.readBack(id, screen);
    });
  }
  const posted = id;
  if (posted) await step('Delete it', () => channel.remove(posted));
}

export async function checkLive(
  list: Checklist,
  channel: LiveChannel | undefined,
  games: readonly AnyGame[],
  workers: Workers,
): Promise<void> {
  const name = await list.check('Channel', channel?.name, (found) => `Can see #${found}`);
  if (!channel || name === undefined) return;
  const samples = await list.check(
    'Screens',
    () => sampleGames(games, workers),
    ({ length }) => `Played ${length} here, to get their screens`,
  );
  for (const sample of samples ?? []) await checkGame(list, channel, sample);
}
