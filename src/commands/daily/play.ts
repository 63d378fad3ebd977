import { LANGUAGES, type Language } from '../../core/language.js';
import { planOf } from '../../core/lifecycle/draft.js';
import { phrases } from '../../core/phrases.js';
import { isLive } from '../../core/session.js';
import { joined, time } from '../../core/text.js';
import { DAY } from '../../core/time.js';
import { draftFor, startOrResume } from '../../host/actions/start.js';
import { defineCommand } from '../../host/api/command.js';
import type { Call } from '../../host/api/host.js';
import { boardOf } from '../../host/board/board.js';
import { randomId, secureRng } from '../../host/runtime/random.js';
import { load } from '../../host/session/load.js';
import type { DailyWord } from '../../store/daily/days.js';
import { addTry, hasDeletedTry, type Try, type TryKey } from '../../store/daily/tries.js';
import { dateOf } from './calendar.js';
import { DAILY, scoreLine, shareButton, type TryData, withFreshComparison } from './result.js';
import { dailyGame, todaysWord } from './word.js';

const say = phrases('daily');

/** From the day's end: as long as its board is kept, so that **Share** works. */
const TRY_KEPT_MS = 7 * DAY;

const keyOf = ({ member }: Call, { scope, day, language }: DailyWord): TryKey => ({
  scope,
  day,
  language,
  member_id: member.id,
});

/** For a try whose board is no longer stored. */
async function showUsed({ reply }: Call, word: DailyWord, tried?: Try): Promise<void> {
  const score = tried?.squares ? [scoreLine(tried.squares, tried.points ?? 0)] : [];
  const content = joined([say('used'), ...score, say('nextWord', { when: time(word.ends_at) })], '\n');
  const rows = score.length > 0 ? [[shareButton(word.language, word.day)]] : [];
  await reply.post({ content, rows }, 'private');
}

/** Starts the session of a try that has not ended, or shows the one that it has. */
async function showTry(call: Call, word: DailyWord, tried: Try): Promise<void> {
  const { host, reply } = call;
  const loaded = await load(host, tried.session_id);
  if (loaded && !isLive(loaded.session)) {
    const session = await withFreshComparison(host.db, loaded.session);
    await reply.post(boardOf({ ...loaded, session }), 'private');
    return;
  }
  if (tried.ended_at !== null) return showUsed(call, word, tried);
  const { day, language, ends_at: endsAt } = word;
  const { rules, daily } = dailyGame(host.games);
  const data: TryData = { day, language };
  const draft = await draftFor(call, {
    ...planOf(rules, daily.options(word.word, language, secureRng)),
    parent: { kind: DAILY, id: `${dateOf(day)} ${language}`, data, endsAt },
    seating: { kind: 'solo' },
    counts: false,
    private: true,
  });
  if (!draft.ok) return reply.tell(draft.reason);
  // With no subject, the word has no bearing on which words the channel's other games get.
  const known = { subject: null, board: reply.postedAs('private') };
  return startOrResume(call, { ...draft.value, id: tried.session_id }, known);
}

/** Starts the member's try at today's word, or shows it again. The usual language is the channel's, not theirs. */
export async function playDaily(call: Call, asked?: Language): Promise<void> {
  const { host, member, place } = call;
  const language = asked ?? (await call.settings()).language ?? place.language;
  const word = await todaysWord(host, place.guildId, language);
  if (await hasDeletedTry(host.db, word, member.id)) return showUsed(call, word);
  const tried = await addTry(host.db, {
    ...keyOf(call, word),
    name: member.name,
    session_id: randomId(),
    shared: 0,
    expires_at: word.ends_at + TRY_KEPT_MS,
  });
  return showTry(call, word, tried);
}

export const dailyCommand = defineCommand({
  name: DAILY,
  options: { language: { type: 'choice', choices: LANGUAGES } },
  examples: ['language:es'],
  isPrivate: () => true,
  run: ({ language }, call) => playDaily(call, language),
});
