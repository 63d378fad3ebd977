import { z } from 'zod';
import { phrases } from '../../core/phrases.js';
import { ok, type Result, refuse } from '../../core/result.js';
import { joined } from '../../core/text.js';
import { defineCommand, defineHandler, type Feature } from '../../host/api/command.js';
import type { Call } from '../../host/api/host.js';
import { secureRng } from '../../host/runtime/random.js';
import { refuseContent, refuseRude } from '../../moderation/guards.js';
import { labelsOf, MOST_CHARACTERS, makeNotation, type Roll } from './notation.js';
import { parseNotation, type Reading } from './parse/index.js';
import { forgetRoll, LONGEST_NAME, readTyped, saveRoll, suggestSaved } from './saved.js';
import { choiceScreen, PICK, ROLL, rollScreen } from './screen.js';
import { throwDice } from './throw.js';

const say = phrases('roll');

interface Request {
  readonly hidden: boolean;
  /** The name to keep the dice under, and their text. */
  readonly save?: { readonly name: string; readonly dice: string };
  /** The saved roll's name, which labels it if nothing else does. */
  readonly name?: string;
  /** The labels come from a saved roll or a button, so the member cannot take them out. */
  readonly isStored?: boolean;
}

/** A public roll shows its labels to the channel, so the server's rules as they are now apply to them. */
async function showable(
  call: Call,
  rolls: readonly Roll[],
  { hidden, isStored }: Request,
): Promise<Result<readonly Roll[]>> {
  const labels = rolls.flatMap(labelsOf);
  if (hidden || !call.place.shared || labels.length === 0) return ok(rolls);
  const barred = await refuseContent(call);
  const notation = makeNotation(rolls);
  if (barred !== undefined) {
    return isStored
      ? parseNotation(notation, true)
      : refuse(joined([barred, say('refuse.ownLabel', { notation })], '\n'));
  }
  const rude = await refuseRude(call, ...labels);
  return rude === undefined ? ok(rolls) : refuse(rude);
}

async function answer(call: Call, reading: Reading, request: Request): Promise<void> {
  const { member, reply } = call;
  const { hidden, save, name } = request;
  if (!reading.ok) {
    if (!reading.choices) return reply.tell(reading.reason);
    await reply.post(choiceScreen(reading.reason, reading.choices, hidden, save?.name), 'private');
    return;
  }
  const named = reading.value.map((it, index) => (index === 0 ? { ...it, label: it.label ?? name } : it));
  const rolls = await showable(call, named, request);
  if (!rolls.ok) return reply.tell(rolls.reason);
  const saved = save && (await saveRoll(call, save.name, save.dice));
  if (saved && !saved.ok) return reply.tell(saved.reason);
  await reply.post(rollScreen(member.name, throwDice(rolls.value, secureRng)), hidden ? 'private' : 'public');
  if (saved) await reply.tell(saved.value);
}

async function rollTyped(
  call: Call,
  typed: string,
  hidden: boolean,
  saveAs: string | undefined,
): Promise<void> {
  const { reading, saved, isName } = await readTyped(call, typed);
  const dice = saved && reading.ok ? makeNotation(reading.value, true) : typed;
  // A saved roll with several readings is asked about once: the answer takes its place.
  const name = saveAs ?? (isName && !reading.ok ? saved?.name : undefined);
  const save = name === undefined ? undefined : { name, dice };
  return answer(call, reading, {
    hidden,
    save,
    name: saved && (saveAs ?? saved.name),
    isStored: saved !== undefined,
  });
}

const command = defineCommand({
  name: ROLL,
  options: {
    dice: { type: 'text', maxLength: MOST_CHARACTERS, suggest: true },
    private: { type: 'boolean' },
    save: { type: 'text', maxLength: LONGEST_NAME },
    forget: { type: 'text', maxLength: LONGEST_NAME, suggest: true },
  },
  examples: ['dice:d20+5 adv', 'dice:6x4d6kh3', 'dice:d20+5; 2d6+3 save:attack'],
  isPrivate: (values) => values.private === true || values.forget !== undefined,
  suggest: (_option, typed, call) => suggestSaved(call, typed),

  async run({ dice: typed, private: hidden = false, save, forget }, call) {
    const dice = typed?.trim();
    if (forget !== undefined) {
      const alone = !dice && save === undefined;
      return call.reply.tell(alone ? await forgetRoll(call, forget) : say('saved.forgetAlone'));
    }
    if (save !== undefined && !dice) return call.reply.tell(say('saved.noDice'));
    return rollTyped(call, dice || '2d6', hidden, save);
  },
});

/** **Roll again** posts a new message, so that nobody can roll over a result they dislike. */
const again = defineHandler({
  name: ROLL,
  args: z.string(),
  run: (notation, _inputs, call) =>
    answer(call, parseNotation(notation), { hidden: call.message?.private === true, isStored: true }),
});

/** One of the readings of a text, which is rolled and saved as the text would have been. */
const pick = defineHandler({
  name: PICK,
  args: z.tuple([z.string(), z.number(), z.string().optional()]),
  run: ([dice, hidden, name], _inputs, call) =>
    answer(call, parseNotation(dice), {
      hidden: hidden === 1,
      save: name === undefined ? undefined : { name, dice },
    }),
});

export const roll: Feature = { commands: [command], handlers: [again, pick] };
