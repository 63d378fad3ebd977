// The private steps of a channel's game: setting a secret, and searching a pack's questions.

import { z } from 'zod';
import { type Address, menu } from '../../../core/screen.js';
import type { Text } from '../../../core/text.js';
import type { AsideHandler, GameCall } from '../../../kit/index.js';
import { defineHandler } from '../../../kit/index.js';
import type { ModeOptions } from '../modes.js';
import { searchQuestions } from '../packs/find-question.js';
import { itemAt } from '../packs/pack.js';
import { say } from '../phrases.js';
import { questionText } from '../screen/pack-items.js';
import { type AskView, askedIn } from './ask.js';
import { oneLine, TYPED_CHARACTERS } from './moves.js';
import { answeredLine, choiceFor } from './screens.js';

const SECRET = 'guess-secret';
const FOUND_QUESTION = 'guess-question';
const MOST_FOUND = 12;

/** Opens the form for a secret, for whoever clicks. */
export const TO_SECRET_FORM: Address = { to: SECRET, args: ['ask'] };

const whyNotHost = async (call: GameCall): Promise<Text | undefined> =>
  call.place.shared ? call.refuseContent() : say('hosted.nobodyToAsk');

export async function askForSecret(call: GameCall): Promise<void> {
  const reason = await whyNotHost(call);
  if (reason) return call.reply.tell(reason);
  if (await call.inviteToRunning()) return;
  return call.reply.open({
    title: say('form.secret.title'),
    fields: [
      {
        kind: 'line',
        name: 'secret',
        label: say('form.secret.label'),
        description: say('form.secret.about'),
        maxLength: TYPED_CHARACTERS,
        required: true,
      },
    ],
    action: { to: SECRET, args: ['start'] },
  });
}

async function startOnSecret(secret: string, call: GameCall): Promise<void> {
  if (secret === '') return call.reply.tell(say('channel.blank'));
  const reason = (await whyNotHost(call)) ?? (await call.refuseRude(secret));
  if (reason) return call.reply.tell(reason);
  return call.start<ModeOptions>({
    options: { mode: 'host', secret },
    opponents: 'channel',
    counts: false,
  });
}

export const secretHandler = defineHandler({
  name: SECRET,
  args: z.tuple([z.enum(['ask', 'start'])]),
  run: ([step], { secret = '' }, call) =>
    step === 'ask' ? askForSecret(call) : startOnSecret(oneLine(secret), call),
});

/** Offers the matches privately, so that a question which only sounds alike never costs the channel one. */
export const search: AsideHandler = async (session, shown, { text = '' }, { reply }) => {
  const view = shown as AskView;
  const typed = oneLine(text);
  if (typed === '') return reply.tell(say('channel.blank'));
  const found = searchQuestions(view.pack.questions, typed).slice(0, MOST_FOUND);
  if (found.length === 0) return reply.tell(say('ask.nothingFound', { typed }));
  const choices = found.map((question) => choiceFor(view, question));
  const row = [menu({ to: FOUND_QUESTION, args: [session.id] }, say('ask.menu'), choices)];
  await reply.post({ content: say('ask.found', { typed }), rows: [row] }, 'private');
};

/** Asks a question from the private menu, which then shows the answer. */
export const foundQuestionHandler = defineHandler({
  name: FOUND_QUESTION,
  args: z.tuple([z.string()]),
  run: ([id], { choice = '' }, call) =>
    call.play(id, 0, { kind: 'pick', choice }, (shown) => {
      const view = shown as AskView;
      const question = questionText(itemAt(view.pack.questions, Number(choice)));
      return { content: answeredLine(question, askedIn(view, Number(choice))?.answer ?? 'unknown') };
    }),
});
