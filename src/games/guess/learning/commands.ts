// What members and managers do about learning: **Tell me what it was** and `/parlor pack reset`.

import { z } from 'zod';
import { phrases } from '../../../core/phrases.js';
import { ok, refuse } from '../../../core/result.js';
import { bold, small } from '../../../core/text.js';
import type { AsideHandler, Confirmation } from '../../../kit/index.js';
import { defineCommand, serverOf } from '../../../kit/index.js';
import { findOffer, offersFor, suggestPacks, unknownPack } from '../packs/pack-catalog.js';
import { say } from '../phrases.js';
import type { ThinkView } from '../rules.js';
import { meantEntry, revealLines } from '../screen/reveal.js';
import { packName } from '../screen/roster.js';
import { lessonFrom } from './lessons.js';
import { teach, topicOf } from './server-copy.js';

/** Anyone may try a name, but only the player's teaches. */
export const reveal: AsideHandler = async (session, shown, { name = '' }, call) => {
  const { member, reply } = call;
  const view = shown as ThinkView;
  const typed = name.replace(/\s+/g, ' ').trim();
  if (typed === '') return reply.tell(say('reveal.blank'));
  const match = meantEntry(view, typed);
  const learned =
    match?.likeness === 'exact' &&
    member.id === view.player &&
    (await teach(call, session, lessonFrom(view.pack, match.entry, view.answers)));
  const lines = [...revealLines(view, typed, match), ...(learned ? ['', small(say('reveal.learned'))] : [])];
  await reply.post({ lines, names: session.names, boardLanguage: session.language }, 'private');
};

export const resetting: Confirmation<string> = {
  name: 'reset-pack',
  request: z.string(),
  async plan(typed, call) {
    const offer = findOffer(await offersFor(call), typed);
    if (!offer) return refuse(unknownPack(typed));
    const name = bold(packName(offer));
    const topic = { name: topicOf(offer), guildId: serverOf(call) };
    const count = await call.storage.count(topic);
    if (count === 0) return refuse(say('reset.nothing', { name }));
    const ask = phrases('parlor');
    return ok({
      question: ask('confirm.forget.ask', { name }),
      losses: [ask('confirm.lessons', { count })],
      yes: ask('confirm.forget.yes'),
      no: ask('confirm.keep'),
      state: offer.saved,
      async apply() {
        await call.storage.clear(topic);
        return { content: say('reset.done', { name }) };
      },
    });
  },
};

export const resetCommand = defineCommand({
  name: 'parlor pack reset',
  phraseFile: 'guess',
  options: { name: { type: 'text', maxLength: 100, required: true, suggest: true } },
  needs: 'manageServer',
  isPrivate: () => true,
  run: ({ name }, call) => call.confirm(resetting, name),
  suggest: (_option, typed, call) => suggestPacks(call, typed),
});
