import { setImmediate } from 'node:timers/promises';
import { MINUTE, SECOND } from '../../core/time.js';
import { type Shards, shardKey } from '../../store/db/shards.js';
import type { Storage } from '../../store/db/storage.js';
import type { JobRow } from '../../store/due-jobs.js';
import { dueSessions } from '../../store/sessions/sessions.js';
import type { Host } from '../api/host.js';
import type { Tasks } from '../runtime/queues.js';
import { makeFairLimiter } from '../runtime/queues.js';
import { handleDue, type InServerQueue } from './deadlines.js';
import { findDueJobs, runJob } from './due-jobs.js';
import { prune } from './prune.js';

const POLL_MS = SECOND;
/** A session that falls due before the poll after next gets a timer, so that its deadline is met and not up to a second late. */
const AHEAD_MS = 2 * POLL_MS;
const PRUNE_MS = MINUTE;
const MOST_PER_POLL = 5000;

/** This process's shards that are connected now, each with the time at which it last came back. */
export interface Connection {
  shardCount(): number;
  readonly connectedSince: ReadonlyMap<number, number>;
  /** Whether a heartbeat from after this time is answered, so that every click from before it has arrived. */
  hasHeardUpTo(shard: number, time: number): Promise<boolean>;
}

/** Runs `task` every `ms` until the returned function is called, never twice at once. */
function repeat({ clock }: Host, tasks: Tasks, ms: number, task: () => Promise<void>): () => void {
  let stopped = false;
  const schedule = (): (() => void) =>
    clock.after(ms, () =>
      tasks.run(() =>
        task().finally(() => {
          if (!stopped) cancel = schedule();
        }),
      ),
    );
  let cancel = schedule();
  return () => {
    stopped = true;
    cancel();
  };
}

export interface Poller extends Pick<Host, 'runDueJobs' | 'backSince'> {
  stop(): void;
}

/** The bot's only lasting timers: one looks for due sessions and jobs, and one prunes. */
export function startPoller(
  host: Host,
  tasks: Tasks,
  { shardCount, connectedSince, hasHeardUpTo }: Connection,
  storage: Storage,
): Poller {
  const underWay = new Set<string>();
  const dueAgain = new Set<string>();
  const timers = new Map<string, () => void>();
  const limit = makeFairLimiter({ atOnce: 4, atOncePerKey: 2, newcomersFirst: true });
  let stopped = false;

  function ownShards(): Shards | undefined {
    return stopped || connectedSince.size === 0
      ? undefined
      : { count: shardCount(), ids: [...connectedSince.keys()] };
  }

  function startOnce(key: string, task: () => Promise<void>): void {
    if (underWay.has(key)) return;
    underWay.add(key);
    tasks.run(() =>
      task().finally(() => {
        underWay.delete(key);
        if (dueAgain.delete(key)) runDueJobs();
      }),
    );
  }

  function backSince(guildId: string | null): number {
    const connected = connectedSince.get(shardKey(guildId) % shardCount()) ?? host.clock.now();
    return Math.max(host.outages.lastAt(), connected);
  }

  const queueOf =
    (guildId: string | null): InServerQueue =>
    (task) =>
      limit(guildId ?? '', async () => {
        // SQLite works on the event loop, so members' clicks are let in between one session and the next.
        await setImmediate();
        return stopped ? undefined : task();
      });

  function startJobs(jobs: readonly JobRow[]): void {
    for (const job of jobs) {
      const key = `${job.name} ${job.id}`;
      // One that is due again while it runs is not left for the next poll.
      if (underWay.has(key)) dueAgain.add(key);
      startOnce(key, () => runJob(host, job));
    }
  }

  function runDueJobs(): void {
    const shards = ownShards();
    if (shards) tasks.run(async () => startJobs(await findDueJobs(host, shards, false)));
  }

  /** A socket can be dead for a minute before discord.js notices. What is not started is found by the next poll. */
  async function ifHeard(guildId: string | null, dueAt: number, start: () => void): Promise<void> {
    if ((await hasHeardUpTo(shardKey(guildId) % shardCount(), dueAt)) && !stopped) start();
  }

  const startSession = (id: string, guildId: string | null, dueAt: number): Promise<void> =>
    ifHeard(guildId, dueAt, () => startOnce(id, () => handleDue(host, id, queueOf(guildId))));

  function startAt(dueAt: number, id: string, guildId: string | null): void {
    timers.get(id)?.();
    const start = async (): Promise<void> => {
      timers.delete(id);
      if (!(await host.channels.areReachable())) return host.outages.mark();
      await startSession(id, guildId, dueAt);
    };
    timers.set(
      id,
      host.clock.after(Math.max(0, dueAt - host.clock.now()), () => tasks.run(start)),
    );
  }

  async function poll(): Promise<void> {
    if (storage.restoreIfLost())
      host.log.error(`The ${storage.description} had been deleted, and is restored`);
    const now = host.clock.now();
    const shards = ownShards();
    if (!shards) return;
    const soon = await dueSessions(host.db, now + AHEAD_MS, shards, MOST_PER_POLL).catch(host.outages.note);
    for (const { id, guildId, dueAt } of soon) if (dueAt > now && !stopped) startAt(dueAt, id, guildId);
    const sessions = soon.filter(({ dueAt }) => dueAt <= now);
    const jobs = await findDueJobs(host, shards, true);
    if (soon.length + jobs.length > 0 && !(await host.channels.areReachable())) return host.outages.mark();
    await Promise.all([
      ...sessions.map(({ id, guildId, dueAt }) => startSession(id, guildId, dueAt)),
      ...jobs.map((job) => ifHeard(job.guild_id, job.due_at, () => startJobs([job]))),
    ]);
  }

  const stops = [repeat(host, tasks, POLL_MS, poll), repeat(host, tasks, PRUNE_MS, () => prune(host))];
  return {
    runDueJobs,
    backSince,
    stop() {
      stopped = true;
      for (const stop of [...stops, ...timers.values()]) stop();
    },
  };
}
