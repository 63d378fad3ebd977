// What members and managers do about learning: **Tell me what it was** and `/parlor pack reset`.
import { z } from 'zod';
import { confirmed } from '../../../commands/parlor/confirm.js';
import { phrases } from '../../../core/phrases.js';
import { ok, refuse } from '../../../core/result.js';
import type { Inputs } from '../../../core/screen.js';
import { bold, small } from '../../../core/text.js';
import { defineCommand } from '../../../host/api/command.js';
import { type Call, serverOf } from '../../../host/api/context.js';
import { type Loaded, viewOf } from '../../../host/api/game.js';
import { findOffer, offersFor, suggestPacks, unknownPack } from '../packs/pack-catalog.js';
import type { ThinkView } from '../rules.js';
import { meantEntry, revealLines } from '../screen/reveal.js';
import { packName } from '../screen/roster.js';
import { lessonFrom } from './lessons.js';
import { forgetLessons, lessonsLearned, teach } from './server-copy.js';

const say = phrases('guess');

/** Anyone may try a name, but only the player's teaches. */
export async function reveal(
  loaded: Loaded,
  { name = '' }: Inputs,
  { host, member, reply }: Call,
): Promise<void> {
  const view = viewOf(loaded) as ThinkView;
  const typed = name.replace(/\s+/g, ' ').trim();
  if (typed === '') return reply.tell(say('reveal.blank'));
  const match = meantEntry(view, typed);
  const learned =
    match?.likeness === 'exact' &&
    member.id === view.player &&
    (await teach(
      host.db,
      loaded.session,
      lessonFrom(view.pack, match.entry, view.answers),
      host.clock.now(),
    ));
  const lines = [...revealLines(view, typed, match), ...(learned ? ['', small(say('reveal.learned'))] : [])];
  await reply.post({ lines, names: loaded.session.names, boardLanguage: loaded.session.language }, 'private');
}

export const resetting = confirmed({
  name: 'reset-pack',
  request: z.string(),
  async plan(typed, call) {
    const { db } = call.host;
    const offer = findOffer(await offersFor(call), typed);
    if (!offer) return refuse(unknownPack(typed));
    const name = bold(packName(offer));
    const count = await lessonsLearned(db, serverOf(call), offer);
    if (count === 0) return refuse(say('reset.nothing', { name }));
    const ask = phrases('parlor');
    return ok({
      question: ask('confirm.forget.ask', { name }),
      losses: [ask('confirm.lessons', { count })],
      yes: ask('confirm.forget.yes'),
      no: ask('confirm.keep'),
      state: offer.saved,
      async apply() {
        await forgetLessons(db, serverOf(call), offer);
        return { content: say('reset.done', { name }) };
      },
    });
  },
});

export const resetCommand = defineCommand({
  name: 'parlor pack reset',
  phraseFile: 'guess',
  options: { name: { type: 'text', maxLength: 100, required: true, suggest: true } },
  needs: 'manageServer',
  isPrivate: () => true,
  run: ({ name }, call) => resetting.ask(name, call),
  suggest: (_option, typed, call) => suggestPacks(call, typed),
});
