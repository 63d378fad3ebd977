import { playComputerMove, waitsOnComputer } from '../../core/lifecycle/play.js';
import type { StepContext } from '../../core/rules.js';
import { COMPUTER } from '../../core/rules.js';
import type { Session } from '../../core/session.js';
import { workerJob } from '../../core/worker-job.js';
import type { Plugin } from '../../plugins.js';
import type { search } from '../../workers/search.js';
import type { Host } from '../api/host.js';

const SEARCH = workerJob<typeof search>(new URL('../../workers/search.js', import.meta.url), 'search');

/**
 * The session after those of the computer's moves that are worked out on a worker. They are saved with the move that
 * they answer, so no stored game ever waits for the computer.
 */
export async function afterThinking(
  host: Host,
  { rules, module }: Plugin,
  session: Session,
  context: StepContext,
): Promise<Session> {
  let latest = session;
  while (latest.phase === 'playing' && waitsOnComputer(rules, latest.state)) {
    const { state } = latest;
    const view = rules.view(state, false, context.asset);
    const own = rules.think?.(view);
    const move = await (own
      ? host.workers.think(own, { view, me: COMPUTER })
      : host.workers.think(SEARCH, { game: rules.id, module, state, me: COMPUTER, now: context.now }));
    latest = playComputerMove(latest, move, { ...context, now: host.clock.now() });
  }
  return latest;
}
