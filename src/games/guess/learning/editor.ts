// `/parlor pack edit`: a manager adds an entry or a question, corrects an answer, or takes any of that back.
import { z } from 'zod';
import { phrases } from '../../../core/phrases.js';
import { ok, type Result, refuse } from '../../../core/result.js';
import type { Inputs, Screen } from '../../../core/screen.js';
import { bold, joined } from '../../../core/text.js';
import { type Confirmation, defineCommand, defineHandler, type GameCall } from '../../../kit/index.js';
import { oneLine } from '../channel/moves.js';
import { LEAN } from '../engine/belief.js';
import { bareName } from '../packs/names.js';
import { itemAt } from '../packs/pack.js';
import {
  findOffer,
  type Offer,
  offersFor,
  offerWithId,
  PACK_COMMAND,
  shortId,
  unknownPack,
} from '../packs/pack-catalog.js';
import { say } from '../phrases.js';
import { packName } from '../screen/roster.js';
import {
  cellScreen,
  EDIT,
  editArgs,
  FIELDS,
  homeScreen,
  nextScreen,
  questionMenu,
  to,
  withTyped,
} from './editor-screens.js';
import { addEntry, addQuestion, currentPack, entryMeant, MOST_ALIASES, namesIn } from './edits.js';
import { mergeVotes } from './lessons.js';
import { additionFor, additionsTo, dropAddition, keepAddition, subjectOf } from './server-copy.js';

export const takingBack: Confirmation<{ pack: string; typed: string }> = {
  name: 'guess-take-back',
  request: z.object({ pack: z.string(), typed: z.string() }),
  async plan({ pack, typed }, call) {
    const offer = await offerWithId(call, pack);
    if (!offer) return refuse(say('edit.gone'));
    const additions = await additionsTo(call, offer);
    const meant = entryMeant((await currentPack(call, offer)).pack, typed);
    const addition =
      additions.find((one) => bareName(subjectOf(one)) === bareName(typed)) ??
      additions.find((one) => meant.ok && subjectOf(one) === meant.value.text);
    if (!addition) return refuse(say('edit.noAddition', { typed }));
    const name = bold(subjectOf(addition));
    const isOwn = 'entry' in addition && !addition.proposed;
    return ok({
      question: say('edit.takeBack', { pack: packName(offer) }),
      losses: [isOwn ? say('edit.corrections', { name }) : name],
      yes: phrases('parlor')('confirm.remove.yes'),
      no: phrases('parlor')('confirm.keep'),
      state: addition,
      async apply() {
        await dropAddition(call, offer, addition);
        return homeScreen(call, offer, say('edit.takenBack', { name }));
      },
    });
  },
};

async function submitted(
  call: GameCall,
  offer: Offer,
  form: 'entry' | 'question' | 'correct',
  inputs: Inputs,
): Promise<Result<Screen>> {
  if (form === 'correct') return questionMenu(offer, (await currentPack(call, offer)).pack, inputs);
  if (form === 'question') {
    const added = await addQuestion(call, offer, inputs);
    return added.ok ? ok(await homeScreen(call, offer, added.value)) : added;
  }
  const [name, aliases] = [oneLine(inputs.name ?? ''), namesIn(inputs.aliases)];
  if (aliases.length > MOST_ALIASES) return refuse(say('edit.manyNames', { limit: MOST_ALIASES }));
  const added = await addEntry(call, offer, name, aliases, []);
  return added.ok
    ? ok(await nextScreen(call, offer, name, joined([added.value, say('edit.describe')])))
    : added;
}

export const editHandler = defineHandler({
  name: EDIT,
  args: editArgs,
  needs: 'manageServer',
  async run([step, id, entryId, questionId], inputs, call): Promise<void> {
    const { reply } = call;
    const offer = await offerWithId(call, id);
    if (!offer) return reply.tell(say('edit.gone'));
    if (step === 'home') return reply.update(await homeScreen(call, offer));
    if (step === 'entry' || step === 'question' || step === 'correct' || step === 'remove') {
      if (inputs.name === undefined)
        return reply.open({ title: say(`edit.${step}`), fields: FIELDS[step], action: to(step, id) });
      if (step === 'remove') return call.confirm(takingBack, { pack: id, typed: oneLine(inputs.name) });
      const screen = await submitted(call, offer, step, inputs);
      return void (await (screen.ok
        ? reply.update(screen.value)
        : reply.post(withTyped(screen.reason, inputs), 'private')));
    }
    const { pack } = await currentPack(call, offer);
    const entry = pack.entries.find(({ text }) => shortId(text) === entryId);
    const question = pack.questions.findIndex(({ text }) => shortId(text) === (questionId ?? inputs.choice));
    if (!entry || question < 0) return reply.tell(say('edit.gone'));
    if (step === 'cell') return reply.update(cellScreen(offer, pack, entry, question));
    const addition = await additionFor(call, offer, entry.text);
    const corrected = mergeVotes(addition.corrected, [
      [itemAt(pack.questions, question).text, (1 + LEAN[step]) / 2],
    ]);
    const full = await keepAddition(call, offer, { ...addition, corrected });
    return full
      ? reply.tell(full)
      : reply.update(await nextScreen(call, offer, entry.text, say('edit.saved')));
  },
});

export const editCommand = defineCommand({
  ...PACK_COMMAND,
  name: 'parlor pack edit',
  async run({ name }, call): Promise<void> {
    const offer = findOffer(await offersFor(call), name);
    if (!offer) return call.reply.tell(unknownPack(name));
    await call.reply.post(await homeScreen(call, offer), 'private');
  },
});
