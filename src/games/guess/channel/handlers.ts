// The private steps of a channel's game: setting a secret, and searching a pack's questions.
import { z } from 'zod';
import { playMove } from '../../../core/lifecycle/play.js';
import { phrases } from '../../../core/phrases.js';
import { type Address, type Inputs, menu } from '../../../core/screen.js';
import type { Text } from '../../../core/text.js';
import { channelGameInTheWay, inviteTo } from '../../../host/actions/seat-conflict.js';
import { startGame } from '../../../host/actions/start.js';
import { defineHandler } from '../../../host/api/command.js';
import type { Call } from '../../../host/api/context.js';
import { type Loaded, viewOf } from '../../../host/api/game.js';
import { load } from '../../../host/session/load.js';
import { changeAndRepaint, explain } from '../../../host/session/show.js';
import { refuseContent, refuseRude } from '../../../moderation/guards.js';
import { modeRules } from '../modes.js';
import { plainName } from '../packs/names.js';
import { itemAt, type Wording } from '../packs/pack.js';
import { questionText } from '../screen/pack-items.js';
import { type AskView, askedIn } from './ask.js';
import { oneLine, TYPED_CHARACTERS } from './moves.js';
import { answeredLine, choiceFor } from './screens.js';

const say = phrases('guess');

const SECRET = 'guess-secret';
const FOUND_QUESTION = 'guess-question';
const MOST_FOUND = 12;

/** Opens the form for a secret, for whoever clicks. */
export const TO_SECRET_FORM: Address = { to: SECRET, args: ['ask'] };

const whyNotHost = async (call: Call): Promise<Text | undefined> =>
  call.place.shared ? refuseContent(call) : say('hosted.nobodyToAsk');

export async function askForSecret(call: Call): Promise<void> {
  const reason = await whyNotHost(call);
  if (reason) return call.reply.tell(reason);
  const running = await channelGameInTheWay(call, modeRules.id);
  if (running) return inviteTo(call, running);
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

async function startOnSecret(secret: string, call: Call): Promise<void> {
  if (secret === '') return call.reply.tell(say('channel.blank'));
  const reason = (await whyNotHost(call)) ?? (await refuseRude(call, secret));
  if (reason) return call.reply.tell(reason);
  return startGame(call, modeRules, {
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
export async function search(loaded: Loaded, { text = '' }: Inputs, { reply }: Call): Promise<void> {
  const view = viewOf(loaded) as AskView;
  const typed = oneLine(text);
  if (typed === '') return reply.tell(say('channel.blank'));
  const found = searchQuestions(view.pack.questions, typed).slice(0, MOST_FOUND);
  if (found.length === 0) return reply.tell(say('ask.nothingFound', { typed }));
  const choices = found.map((question) => choiceFor(view, question));
  const row = [menu({ to: FOUND_QUESTION, args: [loaded.session.id] }, say('ask.menu'), choices)];
  await reply.post({ content: say('ask.found', { typed }), rows: [row] }, 'private');
}

/** Asks a question from the private menu, which then shows the answer. */
export const foundQuestionHandler = defineHandler({
  name: FOUND_QUESTION,
  args: z.tuple([z.string()]),
  async run([id], { choice = '' }, call): Promise<void> {
    const click = { turn: 0, move: { kind: 'pick', choice } };
    await changeAndRepaint(
      call.host,
      id,
      (session, context) => playMove(session, call.member, click, context),
      async (changed) => {
        const loaded = changed.kind === 'saved' ? await load(call.host, id) : undefined;
        if (!loaded) return explain(call, changed);
        const view = viewOf(loaded) as AskView;
        const question = questionText(itemAt(view.pack.questions, Number(choice)));
        await call.reply.update({
          content: answeredLine(question, askedIn(view, Number(choice))?.answer ?? 'unknown'),
        });
      },
    );
  },
});

/** Words count as one when they start with the same this many letters: "swim" and "swimming". */
const STEM = 4;
/** A word in more than this share of the questions, such as "it", finds nothing. */
const COMMON_SHARE = 0.12;
/** In a short pack, a word may be in this many all the same. */
const NEVER_COMMON = 2;

const wordsIn = (text: string): string[] => plainName(text).split(' ');

function likeness(word: string, typed: string): number {
  if (word === typed || word === `${typed}s` || typed === `${word}s`) return 1;
  return typed.length >= STEM && word.startsWith(typed.slice(0, STEM)) ? 0.6 : 0;
}

/** The places of the questions that share words with `typed`, in any language. Rarer words count for more. */
export function searchQuestions(questions: readonly Wording[], typed: string): number[] {
  const words = questions.map(({ text, into = {} }) => wordsIn([text, ...Object.values(into)].join(' ')));
  const byWord = [...new Set(wordsIn(typed))].map((wanted) => {
    const likenesses = words.map((own) => Math.max(...own.map((word) => likeness(word, wanted))));
    const found = likenesses.filter(Boolean).length;
    const common = found > Math.max(NEVER_COMMON, COMMON_SHARE * questions.length);
    return likenesses.map((alike) =>
      common || alike === 0 ? 0 : alike * Math.log(1 + questions.length / found),
    );
  });
  return questions
    .map((_, question) => ({
      question,
      score: byWord.reduce((sum, scores) => sum + (scores[question] ?? 0), 0),
    }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ question }) => question);
}
