import { draft, type Plan } from '../../core/lifecycle/draft.js';
import { stop } from '../../core/lifecycle/end.js';
import { open } from '../../core/lifecycle/gather.js';
import { phrases } from '../../core/phrases.js';
import { ok, type Result, refuse } from '../../core/result.js';
import { type Rules, versionOf } from '../../core/rules.js';
import { betweenMembers, EVENT_SEAT, type Session } from '../../core/session.js';
import { joined, type Text, time } from '../../core/text.js';
import { saveSession } from '../../store/sessions/save.js';
import { seatsIn } from '../../store/sessions/seats.js';
import { makeRoomFor, noteUpload } from '../../store/sessions/uploads.js';
import type { Call } from '../api/context.js';
import { invitedTo } from '../board/lobby-screen.js';
import type { Asset } from '../runtime/assets.js';
import { GAMES_PER_CHANNEL, UPLOAD_QUOTA_MIB } from '../runtime/limits.js';
import { randomId } from '../runtime/random.js';
import { attempt, type Change, change, type Step } from '../session/commit.js';
import { withGame } from '../session/load.js';
import { explain, postBoard, visibilityOf } from '../session/show.js';
import { settleSeat } from './seat-conflict.js';
import { type Opponents, seatingFor } from './seating.js';

const say = phrases('session');

export interface Start<Options> {
  readonly options: Options;
  readonly opponents: Opponents;
  readonly first?: Session['first'];
  readonly asset?: Asset;
  /** Set when the asset is a file that the member has just attached, which counts against their quota. */
  readonly uploaded?: boolean;
  readonly seed?: number;
  readonly private?: boolean;
  /** False when members chose the words. */
  readonly counts?: boolean;
  /** Turns the clicked message, such as a menu, into the board. */
  readonly inPlace?: boolean;
  /** Told to the starter privately, after the board. */
  readonly notes?: readonly Text[];
}

/** Makes the session for a plan, unless this place cannot take it. */
export async function draftFor(call: Call, plan: Plan): Promise<Result<Session>> {
  const { host, member, place } = call;
  if (betweenMembers(plan.seating) && !place.shared) return refuse(say('refuse.notShared'));
  const seats = plan.parent
    ? []
    : (await seatsIn(host.db, place.channelId)).filter(({ holder }) => !holder.startsWith(EVENT_SEAT));
  if (new Set(seats.map(({ sessionId }) => sessionId)).size >= GAMES_PER_CHANNEL) {
    const when = time(Math.min(...seats.map(({ dueAt }) => dueAt)));
    return refuse(say('refuse.channelFull', { limit: GAMES_PER_CHANNEL, when }));
  }
  const settings = await call.settings();
  return ok(
    draft(plan, {
      id: randomId(),
      guildId: place.guildId,
      channelId: place.channelId,
      language: plan.private ? member.language : (settings.language ?? place.language),
      starter: member,
      turnSeconds: settings.turnSeconds,
      now: host.clock.now(),
    }),
  );
}

const openFor =
  ({ reply }: Call, inPlace: boolean): Step =>
  (session, context) =>
    open({ ...session, board: reply.willBe(inPlace ? 'update' : visibilityOf(session)) }, context);

async function showOpened(call: Call, changed: Change | undefined, inPlace: boolean): Promise<void> {
  if (changed?.kind !== 'saved') return changed && explain(call, changed);
  const { session, board } = changed;
  if (inPlace) return call.reply.update(board, session.revision);
  const posted = await postBoard(call, session, { ...board, ping: invitedTo(session) });
  // A board that nobody has seen must not hold a seat.
  if (!posted) await change(call.host, session.id, (latest, context) => stop(latest, undefined, context));
}

/**
 * Opens a new draft and saves it, and gives the function that answers the call. If another game is in the way,
 * that function saves the draft for later and asks the member to choose.
 */
export async function openDraft(call: Call, session: Session, inPlace = false): Promise<() => Promise<void>> {
  const { host } = call;
  const loaded = await withGame(host, session);
  const retry = async (): Promise<Change> =>
    (await attempt(host, loaded, openFor(call, inPlace), call.id)) ?? { kind: 'missing' };
  const first = await retry();
  const savePending = (): Promise<unknown> => saveSession(host.db, undefined, session);
  return async () =>
    showOpened(
      call,
      await settleSeat(call, first, { retry, pending: ['open', session.id], savePending }),
      inPlace,
    );
}

/** Opens a draft that is already saved, such as one that waited while another game was in its way. */
export async function launchSaved(call: Call, id: string): Promise<void> {
  const retry = (): Promise<Change> => change(call.host, id, openFor(call, false), call);
  return showOpened(call, await settleSeat(call, await retry(), { retry, pending: ['open', id] }), false);
}

/** Stores a file that a member has attached, letting go of their older ones if need be. Gives the reason if not. */
export async function keepUpload({ host, member }: Call, asset: Asset): Promise<Text | undefined> {
  const upload = { member_id: member.id, asset: asset.hash, bytes: Buffer.byteLength(asset.content ?? '') };
  return host.queue(`uploads of ${member.id}`, async () => {
    if (!(await makeRoomFor(host.db, upload, UPLOAD_QUOTA_MIB * 2 ** 20)))
      return say('refuse.quota', { limit: UPLOAD_QUOTA_MIB });
    await host.assets.keep(asset);
    await noteUpload(host.db, { ...upload, uploaded_at: host.clock.now() });
    return undefined;
  });
}

/** Starts a game and answers the call: with the board, a challenge, a refusal, or the choice to resume. */
export async function startGame<Options, State, Move, View, Parsed>(
  call: Call,
  rules: Rules<Options, State, Move, View, Parsed>,
  start: Start<Options>,
): Promise<void> {
  const { opponents, asset, inPlace = false, notes = [] } = start;
  const hidden = inPlace ? call.message?.private === true : start.private === true;
  const seating = seatingFor(opponents, hidden, call);
  if (!seating.ok) return call.reply.tell(seating.reason);
  const opponent =
    typeof opponents === 'object' && seating.value.kind === 'challenge' ? opponents.opponent : undefined;
  const session = await draftFor(call, {
    game: rules.id,
    gameVersion: versionOf(rules),
    seating: seating.value,
    first: start.first ?? 'starter',
    options: rules.schemas.options.parse(start.options),
    asset: asset?.hash ?? null,
    attacher: start.uploaded ? call.member.id : null,
    seed: start.seed ?? null,
    counts: start.counts ?? true,
    private: hidden,
    series: { wins: {}, draws: 0 },
    names: opponent ? { [opponent.id]: opponent.name } : {},
  });
  if (!session.ok) return call.reply.tell(session.reason);
  const overQuota =
    asset && (start.uploaded ? await keepUpload(call, asset) : await call.host.assets.keep(asset));
  if (overQuota) return call.reply.tell(overQuota);
  const answer = await openDraft(call, session.value, inPlace);
  await answer();
  if (notes.length > 0) await call.reply.tell(joined(notes, '\n'));
}
