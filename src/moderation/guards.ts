import { phrases } from '../core/phrases.js';
import type { FilterSettings } from '../core/settings.js';
import { roleName, type Text } from '../core/text.js';
import type { Call } from '../host/api/host.js';
import { shortWord } from '../kit/call.js';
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
