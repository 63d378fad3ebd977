import { isAnonymized } from '../../core/lifecycle/anonymize.js';
import { type Plan, planRematch } from '../../core/lifecycle/draft.js';
import { seriesAfter } from '../../core/lifecycle/outcome.js';
import { phrases } from '../../core/phrases.js';
import { ok, type Result, refuse } from '../../core/result.js';
import { betweenMembers, isLive, type Session } from '../../core/session.js';
import type { Text } from '../../core/text.js';
import type { AnyGame } from '../../kit/game.js';
import { refuseContent } from '../../moderation/guards.js';
import { readSession } from '../../store/sessions/sessions.js';
import type { Call, Host } from '../api/host.js';
import { isCleared } from '../board/member-texts.js';
import { retryIfOutdated, saveBookkeeping } from '../session/commit.js';
import { load } from '../session/load.js';
import { boardLink } from '../session/show.js';
import { joinAndRepaint } from './prompt-click.js';
import { draftFor, openDraft } from './start.js';

const say = phrases('session');

type Answer = () => Promise<void>;

/** The later sessions of a series that members have seen, in order. Each remembers the one that it led to. */
async function sessionsAfter(host: Host, first: Session): Promise<Session[]> {
  const next = first.rematch === null ? undefined : await readSession(host.db, first.rematch);
  return next && next.phase !== 'draft' ? [next, ...(await sessionsAfter(host, next))] : [];
}

/** The plan with the game's saved list or pack as it is today. */
async function upToDate(call: Call, game: AnyGame, plan: Plan, latest: Session): Promise<Result<Plan>> {
  const gone = plan.attacher && (isAnonymized(plan.attacher) || latest.ending?.reason === 'stopped');
  // Playing an attached file again is bringing it again.
  const reason = gone ? say('refuse.missing') : plan.attacher && (await refuseContent(call));
  if (reason) return refuse(reason);
  const replay = await game.replay?.(plan.options, call.host.callFor(game, call), plan.asset ?? null);
  if (!replay?.ok) return replay ?? ok(plan);
  const { options, asset, counts = plan.counts } = replay.value;
  if (asset) await call.host.assets.keep(asset);
  return ok({ ...plan, options, counts: counts ?? true, asset: asset?.hash ?? plan.asset ?? null });
}

function answerWhileLive(call: Call, next: Session): Promise<void> {
  const gathering = next.phase === 'gathering';
  if (gathering && !next.players.includes(call.member.id)) return joinAndRepaint(call, next.id);
  const key = gathering && betweenMembers(next.seating) ? 'asked' : 'underWay';
  return call.reply.tell(say(`refuse.${key}`, { link: boardLink(next) }));
}

/** Undefined means that somebody else wrote to the series first. */
async function decide(call: Call, id: string): Promise<Answer | undefined> {
  const { host, member, reply } = call;
  const telling =
    (reason: Text): Answer =>
    () =>
      reply.tell(reason);
  const finished = await load(host, id);
  if (!finished || isCleared(finished)) return telling(say('refuse.missing'));
  const later = await sessionsAfter(host, finished.session);
  const lastPlayed = later.findLast(({ state }) => state !== null) ?? finished.session;
  const planned = planRematch(finished.session, member, lastPlayed);
  if (!planned.ok) return telling(planned.reason);
  const latest = later.at(-1) ?? finished.session;
  if (latest.seen.includes(call.id)) return async () => reply.ignore();
  if (isLive(latest)) return () => answerWhileLive(call, latest);
  const { kind } = latest.seating;
  const series =
    kind === 'solo' || kind === 'channel'
      ? {}
      : { series: seriesAfter(latest), names: { ...planned.value.names, ...latest.names } };
  const plan = await upToDate(call, finished.game, { ...planned.value, ...series }, latest);
  const session = plan.ok ? await draftFor(call, plan.value) : plan;
  if (!session.ok) return telling(session.reason);
  const linked = await saveBookkeeping(host, latest, { rematch: session.value.id });
  return linked && openDraft(call, session.value);
}

/** **Rematch** and **Play again**. When both players ask at once, the second accepts what the first offered. */
export async function rematch(call: Call, id: string): Promise<void> {
  const answer = await call.host.queue(id, () => retryIfOutdated(() => decide(call, id)));
  return answer();
}
