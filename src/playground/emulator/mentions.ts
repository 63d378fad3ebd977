import type { MessageBody } from './checks/message.js';

type Allowed = NonNullable<MessageBody['allowed_mentions']>;

export const TOKEN_ROUTE_MENTIONS: Allowed = { parse: ['users'] };
export const CHANNEL_ROUTE_MENTIONS: Allowed = { parse: ['users', 'roles', 'everyone'] };

/** Member ids, `&` and a role id, and `everyone`, each once. */
export function parseMentions(text: string, allowed: Allowed, mayPingEveryone: boolean): string[] {
  const found = new Set<string>();
  for (const [, sigil, id] of text.matchAll(/<@([!&]?)(\d+)>|@everyone|@here/g)) {
    if (id === undefined) {
      if (mayPingEveryone && allowed.parse?.includes('everyone')) found.add('everyone');
      continue;
    }
    const kind = sigil === '&' ? 'roles' : 'users';
    if (allowed.parse?.includes(kind) || allowed[kind]?.includes(id))
      found.add(sigil === '&' ? `&${id}` : id);
  }
  return [...found];
}
