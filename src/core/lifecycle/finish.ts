import type { Ending, Session } from '../session.js';
import { DAY } from '../time.js';

/** How long a finished board can still be repainted or played again. */
const KEPT_MS = 7 * DAY;

export function finish(
  session: Session,
  now: number,
  ending: Partial<Ending> & Pick<Ending, 'reason'>,
): Session {
  return {
    ...session,
    phase: 'over',
    ending: { by: [], winners: [], draw: false, ...ending },
    deadline: now + KEPT_MS,
    remindAt: null,
  };
}
