import { weekStart } from '../../core/period.js';
import { phrases } from '../../core/phrases.js';
import type { Screen } from '../../core/screen.js';
import { bold, list, type Text } from '../../core/text.js';
import { DAY } from '../../core/time.js';
import type { Host } from '../../host/api/host.js';
import { lastWeeksPodiums } from '../../host/records/leaderboards.js';
import type { DailyServer } from '../../store/daily/days.js';
import { type DailyWord, wordsOfDay } from '../../store/daily/days.js';
import { countByPoints, namesWithPoints } from '../../store/daily/tries.js';
import type { Database } from '../../store/db/schema.js';
import { readSettings } from '../../store/servers/servers.js';
import { streakOn, type Zone } from './calendar.js';
import { playButton, titleFor, toDaily, triesAbove } from './result.js';
import { dailyGame } from './word.js';

const say = phrases('daily');

const MOST_NAMED = 5;

/** One day's post in one server. */
export interface Morning {
  readonly guildId: string;
  readonly channelId: string;
  readonly server: DailyServer;
  readonly zone: Zone;
  readonly day: number;
}

async function bestLine(db: Database, word: DailyWord, points: number, tied: number): Promise<Text> {
  const names = (await namesWithPoints(db, word, points, MOST_NAMED)).map(bold);
  const more = tied > names.length ? [say('post.more', { count: tied - names.length })] : [];
  return say('post.best', {
    names: list([...names, ...more]),
    points: phrases('leaderboard')('points', { count: points }),
  });
}

async function wordLines({ db, games }: Host, word: DailyWord, namesBest: boolean): Promise<Text[]> {
  const counts = await countByPoints(db, word);
  const solved = triesAbove(0, counts);
  const played = counts.reduce((sum, { tries }) => sum + tries, 0);
  const top = Math.max(0, ...counts.map(({ points }) => points ?? 0));
  return [
    say(`post.word.${word.language}`, { word: bold(word.word) }),
    ...dailyGame(games).daily.explain(word.word, word.language),
    solved > 0 ? say('post.solved', { solved, played }) : say('post.unsolved'),
    ...(solved > 0 && namesBest ? [await bestLine(db, word, top, triesAbove(top - 1, counts))] : []),
    '',
  ];
}

/** The week that has begun by a day's post, both in the server and in UTC, where the leaderboards turn. */
const weekBegunBy = ({ zone, server }: Morning, day: number): number =>
  weekStart(Math.min(day * DAY, zone.timeOn(day, server.post_minute)));

export async function morningScreen(host: Host, morning: Morning): Promise<Screen> {
  const { guildId, channelId, server, day } = morning;
  const settings = await readSettings(host.db, guildId, channelId);
  const lines: Text[] = [];
  for (const word of await wordsOfDay(host.db, guildId, day - 1))
    lines.push(...(await wordLines(host, word, settings.leaderboards)));
  const streak = streakOn(day, server, server.excused_days);
  const week = weekBegunBy(morning, day);
  const isNewWeek = week > weekBegunBy(morning, server.posted_day ?? day - 1);
  const podiums = isNewWeek ? await lastWeeksPodiums(host, guildId, week) : [];
  return {
    title: titleFor(day),
    lines: [
      ...(lines.length > 0 ? lines : [say('post.nobody')]),
      streak > 0 ? say('post.streak', { count: streak }) : say('post.noStreak'),
      say('post.ready'),
      ...(podiums.length > 0 ? ['', bold(say('post.podiums'))] : []),
    ],
    fields: podiums,
    rows: [[playButton(toDaily('morning', day))]],
    language: settings.language ?? server.language ?? 'en',
  };
}
