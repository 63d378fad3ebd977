import { draft, type Plan, planOf } from '../../core/lifecycle/draft.js';
import { stop } from '../../core/lifecycle/end.js';
import { open } from '../../core/lifecycle/gather.js';
import { MIB } from '../../core/options.js';
import { phrases } from '../../core/phrases.js';
import { ok, type Result, refuse } from '../../core/result.js';
import { betweenMembers, EVENT_SEAT, type Seating, type Session } from '../../core/session.js';
import { joined, type Text, time } from '../../core/text.js';
import type { Asset, Opponents, StartOptions } from '../../kit/call.js';
import type { AnyGame } from '../../kit/game.js';
import { makeRoomFor, noteUpload } from '../../store/sessions/assets.js';
import { saveSession } from '../../store/sessions/save.js';
import { seatsIn } from '../../store/sessions/sessions.js';
import type { Call, Host } from '../api/host.js';
import { invitedTo } from '../board/lobby-screen.js';
import { Busy, GAMES_PER_CHANNEL, UPLOAD_QUOTA_MIB } from '../runtime/limits.js';
import { randomId } from '../runtime/random.js';
import { type Change, change, type Step, stepAndSave } from '../session/commit.js';
import { load, withGame } from '../session/load.js';
import { explain, noteShown, postBoard, visibilityOf } from '../session/show.js';
import { moveDown } from './resume.js';
import { settleSeat } from './seat-conflict.js';

const say = phrases('session');

function askedSeating(
  { opponent, open, players }: Exclude<Opponents, string>,
  { member }: Call,
  { players: { min } }: AnyGame,
): Result<Seating> {
  if (opponent && (open || players !== undefined)) {
    return refuse(say('refuse.eitherOr', { one: 'opponent', other: open ? 'open' : 'players' }));
  }
  if (players !== undefined) return ok({ kind: 'lobby', size: players, ...(min > 2 && { fewest: min }) });
  if (open) return ok({ kind: 'open' });
  if (!opponent || opponent.kind === 'parlor') return ok({ kind: 'computer' });
  if (opponent.id === member.id) return refuse(say('refuse.self'));
  if (opponent.kind === 'bot') return refuse(say('refuse.bot'));
  return ok({ kind: 'challenge', target: opponent.id });
}

/** Whether a member who asks for these opponents plays the computer. */
export const againstComputer = ({ opponent, open, players }: Exclude<Opponents, string>): boolean =>
  !open && players === undefined && (!opponent || opponent.kind === 'parlor');

function seatingFor(opponents: Opponents, hidden: boolean, call: Call, game: AnyGame): Result<Seating> {
  if (typeof opponents === 'string') return ok({ kind: hidden || !call.place.shared ? 'solo' : opponents });
  const seating = askedSeating(opponents, call, game);
  return seating.ok && hidden && !againstComputer(opponents)
    ? refuse(say('refuse.privateChallenge'))
    : seating;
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

/** Opens a draft, and adds what is `known` of it by then, such as how its board will be reachable. */
const opening =
  (known: (draft: Session) => Partial<Session>): Step =>
  (session, context) => {
    const opened = open(session, context);
    return opened.ok ? ok({ ...opened.value, ...known(session) }) : opened;
  };

/** The one way in which a session starts, be it for a command, a rematch, an event or the daily word. */
export async function startSession(
  host: Host,
  drafted: Session,
  known: Partial<Session>,
  interactionId?: string,
): Promise<Change> {
  const step = opening(() => known);
  return (await stepAndSave(host, await withGame(host, drafted), step, interactionId)) ?? { kind: 'missing' };
}

/**
 * Answers with the private board of a session whose id its parent chose: a new one, or the one that the member has,
 * which they may have dismissed. Unlike another, it stands if Discord does not take its board.
 */
export async function startOrResume(
  call: Call,
  drafted: Session,
  known: Partial<Session> = {},
): Promise<void> {
  const { host } = call;
  const started = await host.queue(drafted.id, async () =>
    (await load(host, drafted.id)) ? undefined : startSession(host, drafted, known, call.id),
  );
  if (!started) return moveDown(call, drafted.id);
  if (started.kind !== 'saved') throw new Busy();
  await postBoard(call, started.session, started.board);
}

const boardFor = ({ reply }: Call, session: Session, inPlace = false): Partial<Session> => ({
  board: reply.postedAs(inPlace ? 'update' : visibilityOf(session)),
});

async function showOpened(call: Call, changed: Change | undefined, inPlace: boolean): Promise<void> {
  if (changed?.kind !== 'saved') return changed && explain(call, changed);
  const { session, board } = changed;
  if (inPlace) return call.reply.update(board, session.revision).then(() => noteShown(call.host, session));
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
  const retry = (): Promise<Change> => startSession(host, session, boardFor(call, session, inPlace), call.id);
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
  const retry = (): Promise<Change> =>
    change(
      call.host,
      id,
      opening((session) => boardFor(call, session)),
      call,
    );
  return showOpened(call, await settleSeat(call, await retry(), { retry, pending: ['open', id] }), false);
}

/** Stores a file that a member has attached, letting go of their older ones if need be. Gives the reason if not. */
export async function keepUpload({ host, member }: Call, asset: Asset): Promise<Text | undefined> {
  const upload = { member_id: member.id, asset: asset.hash, bytes: Buffer.byteLength(asset.content ?? '') };
  return host.queue(`uploads of ${member.id}`, async () => {
    if (!(await makeRoomFor(host.db, upload, UPLOAD_QUOTA_MIB * MIB)))
      return say('refuse.quota', { limit: UPLOAD_QUOTA_MIB });
    await host.assets.keep(asset);
    await noteUpload(host.db, { ...upload, uploaded_at: host.clock.now() });
    return undefined;
  });
}

/** Starts a game and answers the call: with the board, a challenge, a refusal, or the choice to resume. */
export async function startGame(call: Call, game: AnyGame, start: StartOptions<unknown>): Promise<void> {
  const { rules } = game;
  const { opponents, asset, inPlace = false, notes = [] } = start;
  const hidden = inPlace ? call.message?.private === true : start.private === true;
  const seating = seatingFor(opponents, hidden, call, game);
  if (!seating.ok) return call.reply.tell(seating.reason);
  const opponent =
    typeof opponents === 'object' && seating.value.kind === 'challenge' ? opponents.opponent : undefined;
  const session = await draftFor(call, {
    ...planOf(rules, start.options),
    seating: seating.value,
    first: start.first ?? 'starter',
    asset: asset?.hash ?? null,
    attacher: start.uploaded ? call.member.id : null,
    seed: start.seed ?? null,
    counts: start.counts ?? true,
    private: hidden,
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
