// Many servers' nights fall due in the same minute, while members elsewhere move.
import { setTimeout as sleep } from 'node:timers/promises';
import { BREAK_MS } from '../../src/commands/night/rules.js';
import { nightJob } from '../../src/commands/night/schedules.js';
import { DAY, MINUTE, SECOND } from '../../src/core/time.js';
import { POSTS_PER_SECOND, scheduleAt } from '../../src/host/timers/recurring.js';
import type { Channel, Message } from '../../src/playground/emulator/index.js';
import { addSchedule } from '../../src/store/nights.js';
import { controlsOf, textOf } from '../soak/frame.js';
import { range } from '../support/tasks.js';
import type { Arena, Venue } from './arena.js';
import { parlor } from './contestants.js';
import { withDatabase } from './fill.js';
import { DRAW, playDraws, startGames } from './games.js';
import {
  BETWEEN_MOVES_MS,
  CALL_MS,
  GLOBAL_LIMIT,
  guildOf,
  mostInASecond,
  movesUntil,
  QUIET_MS,
  waitRow,
} from './morning.js';
import { count, parlorRow, type Row } from './table.js';

const SERVERS = 1000;
const PARTS = JSON.stringify([{ game: 'quiz' }, { game: 'hangman' }, { game: 'rps', format: 'swiss' }]);
const QUESTION_SECONDS = 20;

/** What one channel saw. */
interface Seen {
  readonly starts: number[];
  readonly quizzes: number[];
  /** How long each question that has closed was open, from when it showed. */
  readonly openMs: number[];
  asked?: { readonly question: string; readonly at: number };
}

/** The question that a quiz's board takes answers to, if any. */
const questionOn = (message: Message): string | undefined =>
  controlsOf(message).find(({ id, disabled }) => id.includes('"move"') && !disabled)?.id;

function watchNights({ discord }: Arena, channels: readonly Channel[]): { seen: Seen[]; requests: number[] } {
  const seen = new Map(
    channels.map(({ id }): [string, Seen] => [id, { starts: [], quizzes: [], openMs: [] }]),
  );
  const requests: number[] = [];
  discord.on('request', ({ route, at }) => route.startsWith('channel-') && requests.push(at));
  discord.on('message', (message, previous) => {
    const own = seen.get(message.channel.id);
    const now = Date.now();
    if (own && !previous && /Next: \*\*\S+ Quiz/.test(textOf(message))) own.starts.push(now);
    if (!own || !controlsOf(message).some(({ id }) => id.startsWith('board:'))) return;
    if (!previous) own.quizzes.push(now);
    const question = questionOn(message);
    if (own.asked && own.asked.question !== question) own.openMs.push(now - own.asked.at);
    if (own.asked?.question !== question)
      own.asked = question === undefined ? undefined : { question, at: now };
  });
  return { seen: [...seen.values()], requests };
}

export async function nights(venue: Venue, servers = SERVERS): Promise<Row[]> {
  let channels: Channel[] = [];
  const arena = await venue.open(parlor, (discord) => {
    channels = range(servers).map(() => discord.addChannel({ guild: discord.addGuild() }));
  });
  const waveMs = (servers / POSTS_PER_SECOND) * SECOND;
  // The starts, the break, the first parts, and the first question of the last of them.
  const playingMs = 2 * waveMs + BREAK_MS + QUESTION_SECONDS * SECOND;
  const longestMs = QUIET_MS + waveMs + MINUTE + playingMs;
  await playDraws(arena, await startGames(arena, 10));
  const moving = await startGames(arena, Math.ceil(longestMs / BETWEEN_MOVES_MS / (DRAW.length - 1)));

  const announcedAt = Date.now() + 3 * SECOND + QUIET_MS;
  const dueAt = Math.ceil((announcedAt + waveMs + 5 * SECOND) / MINUTE) * MINUTE;
  await withDatabase(arena.database, (db) =>
    db.transaction().execute(async (transaction) => {
      for (const channel of channels) {
        await addSchedule(transaction, {
          id: channel.id,
          guild_id: guildOf(channel),
          channel_id: channel.id,
          parts: PARTS,
          time_zone: 'UTC',
          weekday: null,
          minute: (dueAt % DAY) / MINUTE,
          language: 'en',
          threads: 1,
          opened_until: dueAt - 1,
          night_id: channel.id,
          empty_nights: 0,
        });
        await scheduleAt(transaction, nightJob.name, guildOf(channel), announcedAt);
      }
    }),
  );
  const { seen, requests } = watchNights(arena, channels);
  arena.discord.chaos({ latency: CALL_MS });
  const moves = await movesUntil(moving, dueAt + playingMs);
  while (seen.some(({ openMs }) => openMs.length === 0) && Date.now() < dueAt + 3 * playingMs)
    await sleep(SECOND);

  const once = (times: readonly number[][]): [string, boolean] => {
    const those = times.filter(({ length }) => length === 1).length;
    const seconds = Math.round((Math.max(...times.flat()) - dueAt) / SECOND);
    return [`${count(those)} once, the last after ${seconds} s`, those === servers];
  };
  const [started, allStarted] = once(seen.map(({ starts }) => starts));
  const [posted, allPosted] = once(seen.map(({ quizzes }) => quizzes));
  const openMs = seen.flatMap((own) => own.openMs);
  const shortest = Math.min(...openMs) / SECOND;
  const peak = mostInASecond(requests);
  const refused = arena.discord.refusals.length;
  return [
    parlorRow(`${count(servers)} nights fall due in one minute, ${CALL_MS} ms a call`, started, {
      text: 'all start once',
      met: allStarted,
    }),
    parlorRow('Their first parts, each after its break', posted, { text: 'all start once', met: allPosted }),
    parlorRow(
      `The least time that a question was open on its board, of ${count(openMs.length)}`,
      `${shortest.toFixed(1)} s`,
      {
        text: `its ${QUESTION_SECONDS} s`,
        met: openMs.length >= servers && shortest >= QUESTION_SECONDS,
      },
    ),
    parlorRow(
      "The most requests in any second under Discord's global limit; those refused",
      `${count(peak)}; ${count(refused)}`,
      {
        text: `at most ${GLOBAL_LIMIT}, and none refused`,
        met: peak <= GLOBAL_LIMIT && refused === 0,
      },
    ),
    waitRow(
      'A move',
      moves.filter(({ at }) => at < announcedAt || at >= dueAt),
      dueAt,
    ),
  ];
}
