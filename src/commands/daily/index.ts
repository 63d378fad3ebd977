// The daily word. A try is a private game on the day's word, with a row beside it that makes it the only one.

import type { Language } from '../../core/language.js';
import { phrases } from '../../core/phrases.js';
import { bold, joined, nameOf } from '../../core/text.js';
import { defineHandler, type Feature } from '../../host/api/command.js';
import type { Call } from '../../host/api/host.js';
import { markShared, noteDeletedTries, readTry } from '../../store/daily/tries.js';
import { scopeOf } from '../../store/records/results.js';
import { morningPost } from './morning.js';
import { dailyCommand, playDaily } from './play.js';
import { DAILY, dailyArgs, dailyParent, playButton, scoreLine, titleFor, toDaily } from './result.js';
import { changeHandler, dailyEntries, dailyFields, setupCommand, zoneHandler } from './setup.js';
import { dailyGame } from './word.js';

const say = phrases('daily');

/** Posts a member's result, once. Where nobody else would see it, they get it to copy, and may still share it. */
async function share(call: Call, language: Language, day: number): Promise<void> {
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

const dailyHandler = defineHandler({
  name: DAILY,
  args: dailyArgs,
  run(args, _inputs, call): Promise<void> {
    if (args[0] === 'share') return share(call, args[1], args[2]);
    return playDaily(call, args[0] === 'play' ? args[1] : undefined);
  },
});

export const daily: Feature = {
  commands: [dailyCommand, setupCommand],
  handlers: [dailyHandler, zoneHandler, changeHandler],
  parents: [dailyParent],
  recurring: { ...morningPost, list: dailyEntries },
  forget: ({ db, clock }, member) => noteDeletedTries(db, member.id, clock.now()),
  settingsFields: dailyFields,
};
