// Under a timer hundreds may move at once. Their moves that wait together share one load and one save, and each
// gets a receipt.
import { LRUCache } from 'lru-cache';
import { ok, type Result } from '../../core/result.js';
import type { Posted, Session } from '../../core/session.js';
import type { Text } from '../../core/text.js';
import { MINUTE } from '../../core/time.js';
import type { Call, Host } from '../api/host.js';
import { type Change, changeNow, type Step } from './commit.js';

interface Waiting {
  readonly step: Step;
  readonly call: Call;
  /** Set when it was saved along with an earlier one. */
  changed?: Change;
}

const lines = new WeakMap<Host, Map<string, Set<Waiting>>>();

/** Takes the first step, and those after it for as long as they leave its timer running. */
async function changeFrom(host: Host, id: string, first: Waiting, line: Set<Waiting>): Promise<Change> {
  const taken = new Map<Waiting, Result<Session>>();
  const together: Step = (before, context) => {
    const own = first.step(before, context);
    taken.clear();
    const isSameTimer = ({ timer }: Session): boolean => !!timer && timer.id === before.timer?.id;
    let session = own.ok ? own.value : before;
    if (!isSameTimer(session)) return own;
    taken.set(first, own);
    for (const waiting of line) {
      if (before.seen.includes(waiting.call.id)) continue;
      const stepped = waiting.step(session, context);
      if (stepped.ok && !isSameTimer(stepped.value)) break;
      taken.set(waiting, stepped);
      if (stepped.ok) session = stepped.value;
    }
    return session === before ? own : ok(session);
  };
  const changed = await changeNow(host, id, together, first.call);
  if (changed.kind !== 'saved' && changed.kind !== 'refused') return changed;
  const loaded = changed.kind === 'saved' ? changed : changed.loaded;
  for (const [waiting, stepped] of taken) {
    line.delete(waiting);
    if (!stepped.ok) waiting.changed = { kind: 'refused', loaded, reason: stepped.reason };
    // Each keeps its own `remindAt`, which says whether it is the one to edit the board.
    else if (changed.kind === 'saved')
      waiting.changed = { ...changed, session: { ...changed.session, remindAt: stepped.value.remindAt } };
  }
  return first.changed ?? changed;
}

/** As `change`, for a click on a board. */
export function changeWithOthers(call: Call, id: string, step: Step): Promise<Change> {
  const { host } = call;
  const sessions = lines.get(host) ?? new Map<string, Set<Waiting>>();
  const line = sessions.get(id) ?? new Set();
  const waiting: Waiting = { step, call };
  lines.set(host, sessions.set(id, line.add(waiting)));
  return host.queue(id, async () => {
    if (waiting.changed) return waiting.changed;
    line.delete(waiting);
    try {
      return await changeFrom(host, id, waiting, line);
    } finally {
      if (line.size === 0) sessions.delete(id);
    }
  });
}

/** By session and member. One that is forgotten only stays on its member's screen. */
const receipts = new LRUCache<string, Posted>({ max: 10_000, ttl: 5 * MINUTE });
/** In a rush, receipts are left standing, so that no edit of a board waits behind their removal. */
const MOST_REMOVALS = 16;
let removals = 0;

/** Posts a private receipt and removes the member's last, since a pile of them would push the board off a phone. */
export async function postReceipt(
  { host, member, reply }: Call,
  session: Session,
  content: Text,
): Promise<void> {
  const key = `${session.id} ${member.id}`;
  const last = receipts.get(key);
  const post = (): Promise<Posted | undefined> => reply.post({ content, names: session.names }, 'private');
  // A member who had no receipt would be told to try again, although their move is saved.
  receipts.set(key, (await post()) ?? (await post()));
  if (!last || removals >= MOST_REMOVALS) return;
  removals++;
  await host.channels.remove(session, last).finally(() => removals--);
}
