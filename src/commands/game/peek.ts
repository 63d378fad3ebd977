import { phrases } from '../../core/phrases.js';
import { ok, refuse } from '../../core/result.js';
import { isLive, type Session } from '../../core/session.js';
import type { Text } from '../../core/text.js';
import type { Call } from '../../host/api/host.js';
import { memberTextsOf } from '../../host/api/loaded.js';
import { peekReport, whyNoPeek } from '../../host/board/member-texts.js';
import { liveEventsIn } from '../../host/events/listing.js';
import type { Step } from '../../host/session/commit.js';
import { load } from '../../host/session/load.js';
import { changeAndRepaint } from '../../host/session/show.js';
import type { Caller } from '../../kit/interaction.js';
import { skipDamaged } from '../../store/db/unreadable.js';
import { sessionsHere } from './sessions.js';

const say = phrases('session');

/** The channel's games whose secret a member supplied. A built-in word is nobody's to see. */
export async function sessionsWithSecrets(call: Call): Promise<Session[]> {
  const shown = (await sessionsHere(call)).filter((session) => !session.private);
  const loaded = await Promise.all(shown.map(({ id }) => load(call.host, id).catch(skipDamaged)));
  return loaded.flatMap((one) => (one && memberTextsOf(one).some(({ secret }) => secret) ? one.session : []));
}

const peeking =
  (member: Caller): Step =>
  (session) => {
    const { id, name } = member;
    const reason = isLive(session) ? whyNoPeek(member, session.players.includes(id)) : say('refuse.over');
    if (reason) return refuse(reason);
    return ok({
      ...session,
      peeked: [...new Set([...session.peeked, id])],
      names: { ...session.names, [id]: name },
    });
  };

/** The secret of a session or event for a moderator, once it is saved that they may no longer play in it. */
export async function peek(call: Call, id: string): Promise<Text> {
  const event = (await liveEventsIn(call)).find((listed) => listed.id === id);
  if (event?.peek) return event.peek();
  const changed = await changeAndRepaint(call.host, id, peeking(call.member));
  if (changed.kind === 'saved') return peekReport(memberTextsOf(changed));
  return changed.kind === 'refused' ? changed.reason : say('refuse.missing');
}
