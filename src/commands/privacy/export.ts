import { setImmediate } from 'node:timers/promises';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { MIB } from '../../core/options.js';
import type { Screen } from '../../core/screen.js';
import type { Host } from '../../host/api/host.js';
import { type Loaded, viewOf } from '../../host/api/loaded.js';
import { load } from '../../host/session/load.js';
import { isAboutData } from '../../store/db/unreadable.js';
import { readPersonal, sessionsNaming } from '../../store/privacy/personal.js';

/** Within the 10 MiB that Discord takes anywhere. */
const MOST_UNPACKED_BYTES = 8 * MIB;

/** A game's view, which holds no secret, less any of the word list or pack that it carries along. */
function playOf(loaded: Loaded): object {
  const { asset } = loaded;
  const view = viewOf(loaded);
  const shared = [asset, ...Object.values(asset ?? {})].filter((part) => typeof part === 'object');
  return Object.fromEntries(Object.entries(view ?? {}).filter(([, part]) => !shared.includes(part)));
}

/** Names what goes in, since a session also holds interaction tokens and other members' secrets. */
function describe(loaded: Loaded, memberId: string): object {
  const { session } = loaded;
  const { id, guildId, channelId, createdAt, phase, state, language, ending } = session;
  return {
    session_id: id,
    game: session.game,
    guild_id: guildId,
    channel_id: channelId,
    created_at: createdAt,
    name: session.names[memberId],
    started_it: session.starter === memberId,
    language,
    phase,
    ending,
    rating: session.ratings[memberId],
    play: state === null ? null : playOf(loaded),
  };
}

async function sessionsOf(host: Host, memberId: string): Promise<object[]> {
  const sessions: object[] = [];
  for (const id of await sessionsNaming(host.db, memberId)) {
    try {
      const loaded = await load(host, id);
      if (loaded) sessions.push(describe(loaded, memberId));
    } catch (error) {
      if (!isAboutData(error)) throw error;
      sessions.push({ session_id: id, unreadable: true });
    }
    await setImmediate();
  }
  return sessions;
}

const withDates = (key: string, value: unknown): unknown =>
  key.endsWith('_at') && typeof value === 'number' ? new Date(value).toISOString() : value;

/** What is stored about a member, as a JSON file. */
export async function exportFile(host: Host, memberId: string): Promise<Screen['download']> {
  const everything = {
    member_id: memberId,
    exported_at: host.clock.now(),
    ...(await readPersonal(host.db, memberId)),
    sessions: await sessionsOf(host, memberId),
  };
  const data = Buffer.from(JSON.stringify(everything, withDates, 2));
  if (data.length <= MOST_UNPACKED_BYTES) return { name: 'parlor-data.json', data };
  return { name: 'parlor-data.json.gz', data: await promisify(gzip)(data) };
}
