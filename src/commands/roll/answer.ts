// Reads what a member typed or pressed, and answers with the roll, its readings or a refusal.
import { phrases } from '../../core/phrases.js';
import { ok, type Result, refuse } from '../../core/result.js';
import { joined } from '../../core/text.js';
import type { Call } from '../../host/api/host.js';
import { secureRng } from '../../host/runtime/random.js';
import { refuseContent, refuseRude } from '../../moderation/guards.js';
import { labelsOf, makeNotation, type Roll } from './notation.js';
import { parseNotation, type Reading } from './parse/index.js';
import { readTyped, saveRoll } from './saved.js';
import { choiceScreen, rollScreen } from './screen.js';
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

export async function rollTyped(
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

/** For the notation that a button holds. */
export const rollNotation = (call: Call, notation: string, request: Request): Promise<void> =>
  answer(call, parseNotation(notation), request);
