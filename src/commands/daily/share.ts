import type { Language } from '../../core/language.js';
import { phrases } from '../../core/phrases.js';
import { bold, joined, nameOf } from '../../core/text.js';
import type { Call } from '../../host/api/host.js';
import { markShared, readTry } from '../../store/daily/tries.js';
import { scopeOf } from '../../store/records/results.js';
import { playButton, toDaily } from './address.js';
import { scoreLine, titleFor } from './result.js';
import { dailyGame } from './word.js';

const say = phrases('daily');

/** Posts a member's result, once. Where nobody else would see it, they get it to copy, and may still share it. */
export async function share(call: Call, language: Language, day: number): Promise<void> {
  const { host, member, place, reply } = call;
  const key = { scope: scopeOf(place.guildId), day, language, member_id: member.id };
  const tried = await readTry(host.db, key);
  if (!tried?.squares) return reply.tell(say('share.missing'));
  const result = [
    scoreLine(tried.squares, tried.points ?? 0),
    ...(tried.streak ? [say('share.streak', { count: tried.streak })] : []),
  ];
  if (!place.shared) return reply.tell(joined([say('share.copy'), '', titleFor(day), ...result], '\n'));
  if (!(await markShared(host.db, key, true))) return reply.tell(say('share.already'));
  const who = joined([bold(nameOf(member.id)), dailyGame(host.games).daily.nameOfWords(language)], ' · ');
  const posted = await reply.post(
    {
      title: titleFor(day),
      tone: tried.points ? 'won' : 'lost',
      lines: [who, ...result],
      names: { [member.id]: member.name },
      rows: [[playButton(toDaily('play', language))]],
    },
    'public',
  );
  if (!posted) await markShared(host.db, key, false);
}
