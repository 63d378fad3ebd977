import { randomBytes } from 'node:crypto';
import type { Language } from '../../core/language.js';
import { DAY } from '../../core/time.js';
import type { Host } from '../../host/api/host.js';
import { secureRng } from '../../host/runtime/random.js';
import type { AnyGame } from '../../kit/game.js';
import {
  addWord,
  type DailyWord,
  earlierWords,
  latestWord,
  readDailyServer,
  readWord,
} from '../../store/daily/days.js';
import { NotInstalled } from '../../store/db/unreadable.js';
import { scopeOf } from '../../store/records/results.js';
import { currentDay, loadZone } from './calendar.js';

/** The game that supplies the daily word. */
export function dailyGame(games: readonly AnyGame[]): AnyGame & Required<Pick<AnyGame, 'daily'>> {
  const game = games.find(({ daily }) => daily);
  if (!game?.daily) throw new NotInstalled('No game supplies the daily word');
  return { ...game, daily: game.daily };
}

/** A word is not drawn again while its row is kept. */
const WORD_KEPT_MS = 366 * DAY;

/** Today's word in a server, or outside servers. It is drawn at random when it is first asked for. */
export async function todaysWord(
  { db, clock, games }: Host,
  guildId: string | null,
  language: Language,
): Promise<DailyWord> {
  const scope = scopeOf(guildId);
  const zone = await loadZone((await readDailyServer(db, guildId)).time_zone);
  const today = currentDay(zone, await latestWord(db, scope), clock.now());
  const key = { scope, day: today.day, language };
  const drawn = await readWord(db, key);
  if (drawn) return drawn;
  return addWord(db, {
    ...key,
    word: dailyGame(games).daily.draw(language, await earlierWords(db, scope, language), secureRng),
    secret: randomBytes(16).toString('base64url'),
    ends_at: today.ends_at,
    expires_at: today.ends_at + WORD_KEPT_MS,
  });
}
