import { randomBytes } from 'node:crypto';
import { phrases } from '../core/phrases.js';
import { NotInstalled, Unreadable, Unsupported } from '../store/db/unreadable.js';
import type { Call } from './api/host.js';
import { Busy } from './runtime/busy.js';

const say = phrases('bot');

/** The one place that catches bugs and faults: a private apology, with a reference that is also in the log. */
export async function runWithApology(call: Call, handle: () => Promise<void>): Promise<void> {
  const { host, reply } = call;
  try {
    await handle();
  } catch (err) {
    if (err instanceof Busy) return reply.tell(say('busy'));
    if (err instanceof NotInstalled) return reply.tell(say('notInstalled'));
    if (err instanceof Unsupported) {
      host.log.warn({ err, interaction: call.id }, 'A saved game is from a later release');
      return reply.tell(say('laterRelease'));
    }
    const reference = randomBytes(4).toString('hex');
    host.log.error({ err, reference, interaction: call.id }, 'An interaction failed');
    await reply.tell(say(err instanceof Unreadable ? 'apologyLost' : 'apology', { reference }));
  }
}
