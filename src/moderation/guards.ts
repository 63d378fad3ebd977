import { LRUCache } from 'lru-cache';
import { MIB } from '../core/options.js';
import { phrases } from '../core/phrases.js';
import { ok, type Result, refuse } from '../core/result.js';
import type { FilterSettings } from '../core/settings.js';
import { roleName, type Text } from '../core/text.js';
import type { Call } from '../host/api/host.js';
import { type Asset, type FilterJob, makeAsset, namingBlocked, shortWord } from '../kit/call.js';
import { readAsset } from '../store/sessions/assets.js';
import { loadFilter } from './filter.js';

const say = phrases('moderation');

/** The server's filter, which is off for words that only one member will see. */
export async function filterFor(call: Call, isPrivate: boolean): Promise<FilterSettings> {
  const { filter } = await call.settings();
  return isPrivate || !call.place.shared ? { ...filter, on: false } : filter;
}

/** Refuses text that is to be shown publicly, if the server's filter blocks any of it. */
export async function refuseRude(call: Call, ...texts: readonly string[]): Promise<Text | undefined> {
  if (texts.length === 0 || !call.place.shared) return undefined;
  const blocks = await loadFilter((await call.settings()).filter);
  const word = texts.map(blocks).find((found) => found !== undefined);
  return word === undefined ? undefined : say('rude', { word: shortWord(word) });
}

/** Refuses a member who may not bring words or files of their own to this server. Its managers always may. */
export async function refuseContent(call: Call): Promise<Text | undefined> {
  const { member, place } = call;
  const { memberContent } = await call.settings();
  if (memberContent === 'everyone' || member.can.manageServer) return undefined;
  if (memberContent === 'nobody') return say('content.off');
  // The role @everyone has the server's id, and is not among a member's roles.
  if (memberContent === place.guildId || member.roles.includes(memberContent)) return undefined;
  return say('content.needsRole', { role: roleName(memberContent) });
}

/** What each filter leaves of each asset, which is nearly always all of it. */
const filtered = new LRUCache<string, Asset>({
  maxSize: 2 * MIB,
  sizeCalculation: ({ content = '' }, key) => key.length + content.length,
});

/**
 * A list or pack may have been stored before the filter was turned on, or before a word was added to it. One that
 * cannot be played is refused with `refusal` and the blocked words.
 */
export async function filterStored(
  { host }: Call,
  job: FilterJob,
  hash: string,
  filter: FilterSettings,
  refusal: Text,
): Promise<Result<Asset>> {
  const key = JSON.stringify([hash, filter]);
  const known = filter.on ? filtered.get(key) : { hash };
  if (known) return ok(known);
  const content = await readAsset(host.db, hash);
  const left = await host.workers.run(job, { content, filter });
  if (typeof left !== 'string') return refuse(namingBlocked(refusal, left.blocked));
  const asset = left === content ? { hash } : makeAsset(left);
  filtered.set(key, asset);
  return ok(asset);
}
