// Many servers' morning posts fall due at once, while members elsewhere move and run out of time.
import { setTimeout as sleep } from 'node:timers/promises';
import { loadZone } from '../../src/commands/daily/calendar.js';
import { morningPost } from '../../src/commands/daily/morning.js';
import { DAY, HOUR, MINUTE, SECOND } from '../../src/core/time.js';
import { parseCustomId } from '../../src/discord/render/custom-id.js';
import { boardArgs } from '../../src/host/api/custom-ids.js';
import { POSTS_PER_SECOND, scheduleAt } from '../../src/host/timers/recurring.js';
import type { Channel } from '../../src/playground/emulator/index.js';
import { addWord, saveDailyServer } from '../../src/store/daily/days.js';
import { addTry, endTry } from '../../src/store/daily/tries.js';
import type { Database } from '../../src/store/db/schema.js';
import { saveSession } from '../../src/store/sessions/save.js';
import { readSession } from '../../src/store/sessions/sessions.js';
import { textOf } from '../soak/frame.js';
import { percentile } from '../support/statistics.js';
import { range } from '../support/tasks.js';
import type { Arena, Venue } from './arena.js';
import { parlor } from './contestants.js';
import { withDatabase } from './fill.js';
import { boardOf, buttonsOf, DRAW, type Game, move, playDraws, startGames } from './games.js';
import { atMostTimes, count, ms, parlorRow, type Row } from './table.js';

const SERVERS = 10_000;
const ZONES = ['UTC', 'Europe/Berlin', 'America/New_York', 'Asia/Tokyo'];
const TRIES_A_SERVER = 3;
export const CALL_MS = 50;
export const GLOBAL_LIMIT = 50;
const BOT_ROUTE = /^channel-/;
/** Before the posts, for the figures to compare with. */
export const QUIET_MS = 20 * SECOND;
export const BETWEEN_MOVES_MS = 200;
/** Out of step with the poller, so that the deadlines fall all over its second. */
const BETWEEN_TIMEOUTS_MS = 617;

export const guildOf = ({ guild }: Channel): string => guild?.id ?? '';

/** Turns the post on for the present minute, with a word of yesterday that a few members solved. */
async function setUpServer(db: Database, channel: Channel, zoneName: string): Promise<void> {
  const zone = await loadZone(zoneName);
  const now = Date.now();
  const today = zone.dayAt(now);
  const midnight = zone.timeOn(today, 0);
  const scope = guildOf(channel);
  // An hour early, since the clocks may have gone back today.
  const minute = Math.max(0, Math.floor((now - midnight - HOUR) / MINUTE));
  await saveDailyServer(db, scope, { time_zone: zoneName, channel_id: channel.id, post_minute: minute });
  const word = { scope, day: today - 1, language: 'en', expires_at: now + DAY } as const;
  await addWord(db, { ...word, word: 'garden', secret: '', ends_at: midnight });
  for (const points of range(TRIES_A_SERVER)) {
    const key = { ...word, member_id: String(points) };
    await addTry(db, { ...key, name: 'Ann', session_id: '', shared: 0 });
    await endTry(db, key, { points, squares: '🟩', streak: 1, ended_at: midnight });
  }
}

/** With no token left, its timeout goes by the bot's own routes, as the posts do. */
async function setDeadline(db: Database, game: Game, deadline: number): Promise<void> {
  const [id] = boardArgs.parse(parseCustomId(buttonsOf(boardOf(game))[0]?.custom_id ?? '')?.args);
  const session = await readSession(db, id);
  if (!session?.board) throw new Error('The game was not saved');
  await saveSession(db, session, {
    ...session,
    deadline,
    remindAt: null,
    board: { ...session.board, token: null },
  });
}

/** Something that a member waited for: when the wait began, and how long it was. */
interface Wait {
  readonly at: number;
  readonly ms: number;
}

async function timeoutOf({ arena, boardId }: Game, at: number): Promise<Wait> {
  await sleep(Math.max(0, at - Date.now() - SECOND));
  await arena.shown(boardId, (board) => textOf(board).includes('ran out of time'));
  return { at, ms: Date.now() - at };
}

export async function movesUntil(games: readonly Game[], endsAt: number): Promise<Wait[]> {
  const waits: Wait[] = [];
  for (const [turn, square] of DRAW.slice(0, -1).entries()) {
    for (const game of games) {
      const at = Date.now();
      if (at >= endsAt) return waits;
      const [took] = await Promise.all([move(game, turn, square), sleep(BETWEEN_MOVES_MS)]);
      waits.push({ at, ms: took });
    }
  }
  return waits;
}

/** The times of each channel's posts, and of every request that counts against the global limit. */
function watchPosts(
  { discord }: Arena,
  channels: readonly Channel[],
): { posts: number[][]; requests: number[] } {
  const posts = new Map(channels.map(({ id }): [string, number[]] => [id, []]));
  const requests: number[] = [];
  discord.on('request', ({ route, at }) => BOT_ROUTE.test(route) && requests.push(at));
  discord.on('message', ({ id, channel }) => {
    // The emulator keeps only so many messages, and the games' boards must stay among them.
    if (posts.get(channel.id)?.push(Date.now())) setImmediate(() => discord.deleteMessage(id));
  });
  return { posts: [...posts.values()], requests };
}

export function mostInASecond(times: readonly number[]): number {
  const sorted = times.toSorted((one, other) => one - other);
  let first = 0;
  return sorted.reduce((most, at, last) => {
    while (at - (sorted[first] ?? at) >= SECOND) first++;
    return Math.max(most, last - first + 1);
  }, 0);
}

export function waitRow(what: string, waits: readonly Wait[], dueAt: number): Row {
  const slow = (during: boolean): number =>
    percentile(
      waits.filter(({ at }) => at >= dueAt === during).map((wait) => wait.ms),
      95,
    );
  const [before, during] = [slow(false), slow(true)];
  return parlorRow(
    `${what} elsewhere, 95th percentile, before → meanwhile`,
    `${ms(before)} → ${ms(during)}`,
    atMostTimes(1.5, 'the first', during, before),
  );
}

export async function morning(venue: Venue, servers = SERVERS): Promise<Row[]> {
  let channels: Channel[] = [];
  const arena = await venue.open(parlor, (discord, database) => {
    channels = range(servers).map(() => discord.addChannel({ guild: discord.addGuild() }));
    return withDatabase(database, (db) =>
      db.transaction().execute(async (transaction) => {
        for (const [at, channel] of channels.entries())
          await setUpServer(transaction, channel, ZONES[at % ZONES.length] ?? 'UTC');
      }),
    );
  });
  const postingMs = (servers / POSTS_PER_SECOND) * SECOND;
  await playDraws(arena, await startGames(arena, 10));
  const moving = await startGames(
    arena,
    Math.ceil((QUIET_MS + postingMs) / BETWEEN_MOVES_MS / (DRAW.length - 1)),
  );
  const idle = await startGames(arena, Math.floor((QUIET_MS + postingMs) / BETWEEN_TIMEOUTS_MS));

  // The time that it takes to store the deadlines and the jobs, with some to spare.
  const startsAt = Date.now() + 2 * SECOND + servers;
  const dueAt = startsAt + QUIET_MS;
  const deadlineOf = (at: number): number => startsAt + at * BETWEEN_TIMEOUTS_MS;
  await withDatabase(arena.database, async (db) => {
    for (const [at, game] of idle.entries()) await setDeadline(db, game, deadlineOf(at));
    await db.transaction().execute(async (transaction) => {
      for (const channel of channels)
        await scheduleAt(transaction, morningPost.name, guildOf(channel), dueAt);
    });
  });
  const { posts, requests } = watchPosts(arena, channels);
  arena.discord.chaos({ latency: CALL_MS });
  const [moves, timeouts] = await Promise.all([
    sleep(Math.max(0, startsAt - Date.now())).then(() => movesUntil(moving, dueAt + postingMs)),
    Promise.all(idle.map((game, at) => timeoutOf(game, deadlineOf(at)))),
  ]);
  while (posts.some((times) => times.length === 0) && Date.now() < dueAt + 2 * postingMs) await sleep(SECOND);
  arena.discord.chaos({});
  await arena.settle();

  const once = posts.filter((times) => times.length === 1).length;
  const tookSeconds = Math.round((Math.max(...posts.flat()) - dueAt) / SECOND);
  const peak = mostInASecond(requests);
  return [
    parlorRow(
      `${count(servers)} morning posts fall due at once, ${CALL_MS} ms a call`,
      `${count(once)} posted once, the last after ${tookSeconds} s`,
      { text: 'all of them', met: once === servers },
    ),
    parlorRow("The most requests in any second, of those under Discord's global limit", count(peak), {
      text: `at most ${GLOBAL_LIMIT}, and none refused`,
      met: peak <= GLOBAL_LIMIT,
    }),
    waitRow('A move', moves, dueAt),
    waitRow('From deadline to timeout shown', timeouts, dueAt),
  ];
}
