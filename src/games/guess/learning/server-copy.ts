// Stores what members teach, and gives each new game its server's copy of the pack.

import type { Session } from '../../../core/session.js';
import { DAY } from '../../../core/time.js';
import type { EndingListener } from '../../../host/api/command.js';
import type { Call } from '../../../host/api/context.js';
import { type Asset, makeAsset } from '../../../host/runtime/assets.js';
import type { Database } from '../../../store/db/schema.js';
import {
  countLessons,
  deleteLessons,
  latestLessons,
  readVotes,
  type ServerPack,
  saveLesson,
} from '../../../store/pack-lessons.js';
import { listCollections } from '../../../store/servers/collections.js';
import { type IndexedPack, type PackChoice, packChoice } from '../packs/pack.js';
import { type ThinkState, thinkRules } from '../rules.js';
import { changesFrom, type Lesson, lessonSchema, mergeVotes } from './lessons.js';

const KEPT_MS = 365 * DAY;
/** Only the latest lessons count, so that starting a game stays quick on the busiest server. */
const MOST_LESSONS = 2000;

const serverPack = (guildId: string, { name, builtIn }: PackChoice): ServerPack => ({
  guild_id: guildId,
  pack: `${builtIn ? 'built-in' : 'saved'}:${name}`,
});

const parseVotes = (json: string): Lesson['votes'] => lessonSchema.shape.votes.parse(JSON.parse(json));

/** The pack as this server has taught it: what differs, as a layer over the pack's own asset. */
export async function serverCopy({ host, place }: Call, choice: PackChoice, base: Asset): Promise<Asset> {
  if (place.guildId === null) return base;
  const rows = await latestLessons(host.db, serverPack(place.guildId, choice), MOST_LESSONS);
  if (rows.length === 0) return base;
  await host.assets.keep(base);
  const indexed = (await host.assets.parsed(thinkRules, base.hash)) as IndexedPack;
  const changes = changesFrom(
    indexed,
    rows.map(({ entry, votes }) => ({ entry, votes: parseVotes(votes) })),
  );
  if (changes.cells.length + changes.slips.length === 0) return base;
  return { ...makeAsset(JSON.stringify({ base: base.hash, ...changes })), base: base.hash };
}

/** An attached file has no copy to teach, and neither has a saved pack that was replaced during the game. */
async function isStillOffered(
  db: Database,
  guildId: string,
  { name, builtIn, saved }: PackChoice,
): Promise<boolean> {
  if (builtIn || !saved) return builtIn;
  const packs = await listCollections(db, guildId, 'pack');
  return packs.some((other) => other.name === name && other.asset === saved);
}

/** Keeps the lesson of a session's player. Says whether there was a pack to learn it. */
export async function teach(db: Database, session: Session, lesson: Lesson, now: number): Promise<boolean> {
  const { guildId, starter, options } = session;
  const choice = packChoice.parse(options);
  if (guildId === null || lesson.votes.length === 0 || !(await isStillOffered(db, guildId, choice)))
    return false;
  const key = { ...serverPack(guildId, choice), member_id: starter, entry: lesson.entry };
  const earlier = parseVotes((await readVotes(db, key)) ?? '[]');
  await saveLesson(db, {
    ...key,
    votes: JSON.stringify(mergeVotes(earlier, lesson.votes)),
    expires_at: now + KEPT_MS,
  });
  return true;
}

const lessonIn = ({ game, state }: Session): Lesson | undefined =>
  game === thinkRules.id ? (state as Partial<ThinkState> | null)?.lesson : undefined;

/** Learns from each game that ends on a right guess. */
export const rightGuessListener: EndingListener = {
  hears: (session) => session.guildId !== null && lessonIn(session) !== undefined,
  async write(transaction, session, now): Promise<void> {
    const lesson = lessonIn(session);
    if (lesson) await teach(transaction, session, lesson, now);
  },
};

export const lessonsLearned = (db: Database, guildId: string, choice: PackChoice): Promise<number> =>
  countLessons(db, serverPack(guildId, choice));

export const forgetLessons = (db: Database, guildId: string, choice: PackChoice): Promise<void> =>
  deleteLessons(db, serverPack(guildId, choice));
