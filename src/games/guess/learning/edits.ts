// Checks and keeps what a manager adds to a pack: an entry, another name for one, or a question.
import { ok, type Result, refuse } from '../../../core/result.js';
import type { Inputs } from '../../../core/screen.js';
import { bold, list, type Text } from '../../../core/text.js';
import type { GameCall } from '../../../kit/index.js';
import { oneLine } from '../channel/moves.js';
import type { IndexedPack } from '../engine/columns.js';
import { entriesNamed, findEntry } from '../packs/find-entry.js';
import { plainName } from '../packs/names.js';
import { type Entry, GROWN_LIMITS, itemAt, LIMITS, type Pack, textOf, wordingsOf } from '../packs/pack.js';
import type { Offer } from '../packs/pack-catalog.js';
import { say } from '../phrases.js';
import { packName } from '../screen/roster.js';
import type { Lesson } from './lessons.js';
import { additionFor, keepAddition, loaded, serverCopy } from './server-copy.js';

export const MOST_ALIASES = 10;

export const currentPack = async (call: GameCall, offer: Offer): Promise<IndexedPack> =>
  loaded(call, await serverCopy(call, offer, false));

export function entryMeant({ entries }: Pack, typed: string): Result<Entry> {
  const [only, another] = entriesNamed(entries, typed);
  if (only !== undefined && another === undefined) return ok(itemAt(entries, only));
  const near = findEntry(entries, typed)
    ?.entries.slice(0, 5)
    .map((entry) => textOf(itemAt(entries, entry)));
  return refuse(
    near ? say('edit.whichEntry', { typed, names: list(near, 'or') }) : say('edit.noEntry', { typed }),
  );
}

/** Why a name cannot be added to a pack. It may be one that `owner` has already. */
async function whyNotName(
  call: GameCall,
  { entries }: Pack,
  name: string,
  owner?: string,
): Promise<Text | undefined> {
  if (name === '') return say('channel.blank');
  if ([...name].length > LIMITS.name) return say('review.tooLong', { limit: LIMITS.name });
  const match = findEntry(entries, name);
  const taken = match?.likeness === 'exact' && itemAt(entries, match.entries[0]);
  return taken && taken.text !== owner
    ? say('edit.known', { name: bold(textOf(taken)) })
    : call.refuseRude(name);
}

export async function addEntry(
  call: GameCall,
  offer: Offer,
  entry: string,
  aliases: string[],
  proposed: Lesson['votes'],
): Promise<Result<Text>> {
  const { pack } = await currentPack(call, offer);
  if (pack.entries.length >= GROWN_LIMITS.entries) return refuse(say('edit.full'));
  for (const name of [entry, ...aliases]) {
    const reason = await whyNotName(call, pack, name);
    if (reason) return refuse(reason);
  }
  const full = await keepAddition(call, offer, { entry, aliases, proposed, corrected: [] });
  return full ? refuse(full) : ok(say('edit.added', { name: bold(entry), pack: packName(offer) }));
}

export async function addOtherName(
  call: GameCall,
  offer: Offer,
  entry: string,
  name: string,
): Promise<Text | undefined> {
  const reason = await whyNotName(call, (await currentPack(call, offer)).pack, name, entry);
  if (reason) return reason;
  const addition = await additionFor(call, offer, entry);
  const aliases = [...new Set([...addition.aliases, name])];
  return aliases.length > MOST_ALIASES
    ? say('edit.manyNames', { limit: MOST_ALIASES })
    : keepAddition(call, offer, { ...addition, aliases });
}

/** A name may hold a comma, so a line that is a name as it stands is not parted. */
export const namesIn = (typed = '', isName = (_line: string): boolean => false): string[] =>
  typed
    .split('\n')
    .flatMap((line) => (isName(line) ? line : line.split(/[,;]/)))
    .map(oneLine)
    .filter(Boolean);

export async function addQuestion(call: GameCall, offer: Offer, inputs: Inputs): Promise<Result<Text>> {
  const { pack } = await currentPack(call, offer);
  const question = oneLine(inputs.name ?? '');
  const isSame = (text: string): boolean => plainName(text) === plainName(question);
  if (pack.questions.some((other) => wordingsOf(other).some(isSame)))
    return refuse(say('edit.known', { name: bold(question) }));
  if (pack.questions.length >= GROWN_LIMITS.questions) return refuse(say('edit.full'));
  const named = { yes: [] as string[], maybe: [] as string[] };
  for (const answer of ['yes', 'maybe'] as const) {
    for (const typed of namesIn(
      inputs[answer],
      (line) => findEntry(pack.entries, line)?.likeness === 'exact',
    )) {
      const meant = entryMeant(pack, typed);
      if (!meant.ok) return meant;
      named[answer].push(meant.value.text);
    }
  }
  if (question === '' || named.yes.length === 0) return refuse(say('channel.blank'));
  const reason =
    (await call.refuseRude(question)) ?? (await keepAddition(call, offer, { question, ...named }));
  return reason ? refuse(reason) : ok(say('edit.added', { name: bold(question), pack: packName(offer) }));
}
