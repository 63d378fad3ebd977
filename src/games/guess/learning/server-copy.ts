// Stores what members teach and what managers add, and gives each new game its server's copy of the pack.

import type { Session } from '../../../core/session.js';
import type { Text } from '../../../core/text.js';
import {
  type Asset,
  type GameCall,
  type GameData,
  makeAsset,
  serverOf,
  type Topic,
} from '../../../kit/index.js';
import type { IndexedPack } from '../engine/columns.js';
import type { LoadedPack } from '../hand-over.js';
import { LINKED, linkAsset } from '../packs/built-in.js';
import type { ServerPart } from '../packs/load.js';
import { type PackChoice, packChoice } from '../packs/pack.js';
import { type Offer, shortId } from '../packs/pack-catalog.js';
import { say } from '../phrases.js';
import { type Addition, additionSchema, type EntryAddition } from './additions.js';
import { type Changes, changesFrom, type Lesson, lessonSchema, mergeVotes } from './lessons.js';

/** Only the latest lessons count, so that starting a game stays quick on the busiest server. */
const MOST_LESSONS = 2000;
/** Entries and questions that were added to one pack or changed in it. */
const MOST_ADDITIONS = 500;

/** The name of a server's topic about a pack. That of its lessons has a member's votes under each entry. */
export const topicOf = ({ name, builtIn }: PackChoice, kind?: 'additions' | 'proposals'): string =>
  `${kind ? `${kind}:` : ''}${builtIn ? 'built-in' : 'saved'}:${name}`;

const parseVotes = (stored: unknown): Lesson['votes'] => lessonSchema.shape.votes.parse(stored);

const additionsTopic = (call: GameCall, pack: PackChoice): Topic => ({
  name: topicOf(pack, 'additions'),
  guildId: serverOf(call),
});

export const subjectOf = (addition: Addition): string =>
  'entry' in addition ? addition.entry : addition.question;

const keyOf = (addition: Addition): string =>
  `${'entry' in addition ? 'entry' : 'question'} ${shortId(subjectOf(addition))}`;

/** The one changed last comes first. */
export async function additionsTo(call: GameCall, pack: PackChoice): Promise<Addition[]> {
  const stored = await call.storage.list(additionsTopic(call, pack), MOST_ADDITIONS);
  return stored.map(({ value }) => additionSchema.parse(value));
}

/** What has been added about an entry so far, which may be nothing. */
export async function additionFor(call: GameCall, pack: PackChoice, entry: string): Promise<EntryAddition> {
  const blank = { entry, aliases: [], corrected: [] };
  const addition = additionSchema.parse(
    (await call.storage.get(additionsTopic(call, pack), keyOf(blank))) ?? blank,
  );
  return 'entry' in addition ? addition : blank;
}

/** Keeps it for as long as the server has the pack, or says why not. */
export async function keepAddition(
  call: GameCall,
  pack: PackChoice,
  addition: Addition,
): Promise<Text | undefined> {
  const { storage } = call;
  const topic = additionsTopic(call, pack);
  const isNew = (await storage.get(topic, keyOf(addition))) === undefined;
  if (isNew && (await storage.count(topic)) >= MOST_ADDITIONS) return say('edit.full');
  await storage.set(topic, keyOf(addition), addition, Infinity);
  return undefined;
}

export const dropAddition = (call: GameCall, pack: PackChoice, addition: Addition): Promise<void> =>
  call.storage.clear(additionsTopic(call, pack), keyOf(addition));

/** Leaves out what the filter has come to block since it was added. The order is the same after any correction. */
async function playableAdditions(call: GameCall, pack: PackChoice): Promise<Addition[]> {
  const all = (await additionsTo(call, pack)).sort((one, other) =>
    subjectOf(one) < subjectOf(other) ? -1 : 1,
  );
  if (!(await call.refuseRude(...all.map(subjectOf)))) return all;
  const blocked = await Promise.all(all.map((addition) => call.refuseRude(subjectOf(addition))));
  return all.filter((_, at) => !blocked[at]);
}

async function learnedChanges(
  call: GameCall,
  pack: PackChoice,
  additions: readonly Addition[],
  indexed: () => Promise<IndexedPack>,
): Promise<Changes> {
  const stored = await call.storage.list({ name: topicOf(pack), guildId: serverOf(call) }, MOST_LESSONS);
  if (stored.length === 0) return { cells: [], slips: [] };
  const corrected = new Map(
    additions.flatMap((one) => ('entry' in one ? [[one.entry, new Map(one.corrected)]] : [])),
  );
  const lessons = stored.map(({ key: entry, value }) => ({
    entry,
    votes: parseVotes(value).filter(([question]) => !corrected.get(entry)?.has(question)),
  }));
  return changesFrom(await indexed(), lessons);
}

export async function loaded(call: GameCall, asset: Asset): Promise<LoadedPack> {
  await call.keepAsset(asset);
  return (await call.parsedAsset(asset.hash)) as LoadedPack;
}

/**
 * The pack as this server has grown and taught it: what differs, as layers over the pack's own asset. `mayHandOver` is
 * set for a game in which the computer guesses.
 */
export async function serverCopy(call: GameCall, offer: Offer, mayHandOver: boolean): Promise<Asset> {
  const links = mayHandOver && offer.builtIn && offer.name === 'anything' ? LINKED : [];
  let asset = offer.asset();
  for (const name of links) {
    await loaded(call, asset);
    asset = linkAsset(name, asset.hash);
  }
  if (call.place.guildId === null) return asset;

  async function addLayer([own, ...others]: readonly ServerPart[]): Promise<void> {
    await call.keepAsset(asset);
    const linked =
      links.length > 0 ? Object.fromEntries(links.map((name, at) => [name, others[at]])) : undefined;
    asset = { ...makeAsset(JSON.stringify({ base: asset.hash, ...own, linked })), base: asset.hash };
  }

  const packs = [offer, ...links.map((name) => ({ name, builtIn: true }))];
  const added = await Promise.all(packs.map((pack) => playableAdditions(call, pack)));
  if (added.flat().length > 0) await addLayer(added.map((additions) => ({ additions })));
  const learned = await Promise.all(
    packs.map((pack, at) =>
      learnedChanges(call, pack, added[at] ?? [], async () => {
        const whole = await loaded(call, asset);
        return whole.links?.[at - 1]?.indexed ?? whole;
      }),
    ),
  );
  if (learned.some(({ cells, slips }) => cells.length + slips.length > 0)) await addLayer(learned);
  return asset;
}

/** What a game showed of an entry, which is in a `linked` pack if not in the game's own. */
export type GameLesson = Lesson & { readonly linked?: string | undefined };

/** An attached file has no copy to teach, and neither has a saved pack that was replaced during the game. */
export async function packToTeach(
  data: GameData,
  session: Session,
  { linked }: GameLesson,
): Promise<PackChoice | undefined> {
  if (session.guildId === null) return undefined;
  const choice = packChoice.parse(session.options);
  if (choice.builtIn) return { ...choice, name: linked ?? choice.name };
  const saved = choice.saved ? await data.savedFiles('pack') : [];
  return saved.some(({ name, asset }) => name === choice.name && asset === choice.saved) ? choice : undefined;
}

export async function keepLesson(
  { storage }: GameData,
  topic: Topic,
  { entry, votes }: Lesson,
): Promise<void> {
  const earlier = parseVotes((await storage.get(topic, entry)) ?? []);
  await storage.set(topic, entry, mergeVotes(earlier, votes));
}

/** Keeps the lesson of a session's player. Says whether there was a pack to learn it. */
export async function teach(data: GameData, session: Session, lesson: GameLesson): Promise<boolean> {
  const pack = lesson.votes.length > 0 && (await packToTeach(data, session, lesson));
  if (!pack) return false;
  await keepLesson(
    data,
    { name: topicOf(pack), guildId: session.guildId, memberId: session.starter },
    lesson,
  );
  return true;
}
