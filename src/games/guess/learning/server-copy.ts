// Stores what members teach, and gives each new game its server's copy of the pack.

import type { Session } from '../../../core/session.js';
import type { GameCall, GameData } from '../../../kit/index.js';
import { type Asset, makeAsset } from '../../../kit/index.js';
import { type IndexedPack, type PackChoice, packChoice } from '../packs/pack.js';
import { changesFrom, type Lesson, lessonSchema, mergeVotes } from './lessons.js';

/** Only the latest lessons count, so that starting a game stays quick on the busiest server. */
const MOST_LESSONS = 2000;

/** A server's lessons about a pack are a topic of this name, with a member's votes under each entry. */
export const topicOf = ({ name, builtIn }: Pick<PackChoice, 'name' | 'builtIn'>): string =>
  `${builtIn ? 'built-in' : 'saved'}:${name}`;

const parseVotes = (stored: unknown): Lesson['votes'] => lessonSchema.shape.votes.parse(stored);

/** The pack as this server has taught it: what differs, as a layer over the pack's own asset. */
export async function serverCopy(call: GameCall, choice: PackChoice, base: Asset): Promise<Asset> {
  const { guildId } = call.place;
  const stored =
    guildId === null ? [] : await call.storage.list({ name: topicOf(choice), guildId }, MOST_LESSONS);
  if (stored.length === 0) return base;
  await call.keepAsset(base);
  const changes = changesFrom(
    (await call.parsedAsset(base.hash)) as IndexedPack,
    stored.map(({ key, value }) => ({ entry: key, votes: parseVotes(value) })),
  );
  if (changes.cells.length + changes.slips.length === 0) return base;
  return { ...makeAsset(JSON.stringify({ base: base.hash, ...changes })), base: base.hash };
}

/** An attached file has no copy to teach, and neither has a saved pack that was replaced during the game. */
async function isStillOffered(data: GameData, { name, builtIn, saved }: PackChoice): Promise<boolean> {
  if (builtIn || !saved) return builtIn;
  return (await data.savedFiles('pack')).some((other) => other.name === name && other.asset === saved);
}

/** Keeps the lesson of a session's player. Says whether there was a pack to learn it. */
export async function teach(data: GameData, session: Session, { entry, votes }: Lesson): Promise<boolean> {
  const { guildId, starter, options } = session;
  const choice = packChoice.parse(options);
  if (guildId === null || votes.length === 0 || !(await isStillOffered(data, choice))) return false;
  const topic = { name: topicOf(choice), guildId, memberId: starter };
  const earlier = parseVotes((await data.storage.get(topic, entry)) ?? []);
  await data.storage.set(topic, entry, mergeVotes(earlier, votes));
  return true;
}
