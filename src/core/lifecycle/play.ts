import type { Member } from '../options.js';
import { phrases } from '../phrases.js';
import { ok, type Result, refuse } from '../result.js';
import { type Rng, shuffled } from '../rng.js';
import type { StepContext } from '../rules.js';
import { type AnyRules, COMPUTER, type PlayerId, type Timer } from '../rules.js';
import { betweenMembers, finish, type Session } from '../session.js';
import { commandLink, list, nameOf } from '../text.js';
import { SECOND } from '../time.js';
import { hasPeeked, standInFor } from './anonymize.js';

const say = phrases('session');

export function waitsOnComputer(rules: AnyRules, state: unknown): boolean {
  const status = rules.status(state);
  return status.kind === 'waiting' && status.on !== 'anyone' && status.on.includes(COMPUTER);
}

function afterComputerMove(state: unknown, move: unknown, context: StepContext): unknown {
  const played = context.rules.play(state, COMPUTER, move, context);
  if (!played.ok) throw new Error(`The ${context.rules.id} computer chose a move that its rules refuse`);
  return played.value;
}

/** Makes those of the computer's moves that need no worker. The host makes any other, with `playComputerMove`. */
function afterComputer(state: unknown, context: StepContext): unknown {
  const { rules } = context;
  if (!rules.computer || !waitsOnComputer(rules, state)) return state;
  const view = rules.view(state, false, context.asset);
  if (rules.think?.(view)) return state;
  return afterComputer(
    afterComputerMove(state, rules.computer(view, COMPUTER, context.rng), context),
    context,
  );
}

export const playComputerMove = (session: Session, move: unknown, context: StepContext): Session =>
  carryOn(session, afterComputerMove(session.state, move, context), context);

/** The least time between two edits that show moves made under one timer. */
const PAINT_EVERY_MS = 2 * SECOND;
const QUIET_BEFORE_DEADLINE_MS = 2.5 * SECOND;

/** Gives the wait of a game in play its whole time from `now`, when its board has come up. */
export function startClock(session: Session, now: number): Session {
  const { phase, timer, seating, parent, turnMs } = session;
  if (phase !== 'playing') return session;
  const remindAt = !timer && betweenMembers(seating) ? now + turnMs / 2 : null;
  const started = { ...session, waitingSince: now, deadline: parent?.endsAt ?? now + turnMs, remindAt };
  if (!timer) return started;
  const since = timer.since === session.waitingSince && !timer.shown ? now : timer.since;
  return { ...started, timer: { ...timer, since, shown: true } };
}

/** Gives a running timer its time again, from when the board is next up. */
export const withTimeAgain = (session: Session, now: number): Session => ({
  ...startClock(session, now),
  timer: session.timer && { ...session.timer, shown: false },
});

/** Starts the rules' timer if it is a new one. Under the same one, says when the board is to show the move. */
function underTimer(session: Session, { id, ms }: Timer, now: number): Session {
  const { timer, deadline } = session;
  if (timer?.id !== id)
    return withTimeAgain(
      { ...session, turnMs: ms, timer: { id, since: now, shown: false, paintedAt: 0 } },
      now,
    );
  const due = timer.paintedAt + PAINT_EVERY_MS;
  // An edit just before the deadline would hold up the one that the deadline brings.
  const remindAt = due + QUIET_BEFORE_DEADLINE_MS > deadline ? deadline : due;
  return now < due
    ? { ...session, remindAt }
    : { ...session, remindAt: null, timer: { ...timer, paintedAt: now } };
}

/** Takes on a new state of the game: lets the computer answer, then ends the session or restarts its clock. */
export function carryOn(session: Session, reached: unknown, context: StepContext): Session {
  const { now } = context;
  const state = afterComputer(reached, context);
  const status = context.rules.status(state);
  if (status.kind === 'over') {
    const { winners, losers, draw = false } = status;
    return finish({ ...session, state }, now, {
      reason: 'finished',
      winners,
      draw,
      ...(losers && { losers }),
    });
  }
  const playing: Session = { ...session, phase: 'playing', state };
  const timer = context.rules.timer?.(state);
  return timer ? underTimer(playing, timer, now) : startClock(playing, now);
}

function orderOfPlay({ players, first }: Session, rng: Rng): readonly PlayerId[] {
  if (first === 'random') return shuffled(rng, players);
  return first === 'opponent' ? [...players.slice(1), ...players.slice(0, 1)] : players;
}

export function begin(session: Session, context: StepContext): Session {
  const { rules } = context;
  const players = orderOfPlay(session, context.rng);
  const state = rules.setup(session.options, players, context);
  const subject = rules.subject?.(state) ?? null;
  // In a channel's game the players are those who have moved, which the starter need never do.
  const seated = session.seating.kind === 'channel' ? [] : players;
  return carryOn({ ...session, players: seated, subject }, state, context);
}

/** Refuses a member who has no part in a game in play. */
export function checkPlayer(session: Session, member: Member): Result<Session> {
  if (session.phase === 'over') return refuse(say('refuse.over'));
  if (session.phase !== 'playing') return refuse(say('refuse.notStarted'));
  // Deleting their data gives a member no fresh start, such as a second try at the word.
  if (session.players.includes(standInFor(session.id, member.id))) return refuse(say('refuse.dropped'));
  if (session.seating.kind === 'channel') return ok(session);
  if (session.dropped.includes(member.id)) return refuse(say('refuse.dropped'));
  if (session.players.includes(member.id)) return ok(session);
  return refuse(say('refuse.bystander', { command: commandLink(session.game) }));
}

/** Refuses a member who may not move now, or who clicked in an earlier `turn`. */
export function checkTurn(
  session: Session,
  member: Member,
  turn: number,
  { rules }: Pick<StepContext, 'rules'>,
): Result<Session> {
  const playing = checkPlayer(session, member);
  if (!playing.ok) return playing;
  if (hasPeeked(session, member.id)) return refuse(say('refuse.peeked'));
  const status = rules.status(session.state);
  if (status.kind === 'over') return refuse(say('refuse.over'));
  if (status.turn !== turn) return refuse(say('refuse.stale'));
  if (status.on === 'anyone' || status.on.includes(member.id)) return playing;
  const names = list(status.on.map(nameOf));
  return refuse(rules.whyNot?.(session.state, member.id) ?? say('refuse.notYourTurn', { names }));
}

export function withPlayer(session: Session, { id, name }: Member): Session {
  const seated = session.players.includes(id);
  if (seated && session.names[id] === name) return session;
  const players = seated ? session.players : [...session.players, id];
  return { ...session, players, names: { ...session.names, [id]: name } };
}

export function playMove(
  session: Session,
  member: Member,
  { turn, move, at }: { readonly turn: number; readonly move: unknown; readonly at?: number },
  context: StepContext,
): Result<Session> {
  const { rules } = context;
  const allowed = checkTurn(session, member, turn, context);
  if (!allowed.ok) return allowed;
  const parsed = rules.schemas.move.safeParse(move);
  if (!parsed.success) return refuse(say('refuse.unknownMove'));
  const elapsed = session.timer && (at ?? context.now) - session.timer.since;
  const played = rules.play(session.state, member.id, parsed.data, { ...context, elapsed });
  if (!played.ok) return played;
  const status = rules.status(played.value);
  if (status.kind === 'over' && status.resigned) {
    const ending = { reason: 'resigned', by: [member.id], winners: status.winners } as const;
    return ok(finish({ ...session, state: played.value }, context.now, ending));
  }
  const movers = [...new Set([...session.movers, member.id])];
  return ok(
    carryOn({ ...withPlayer(session, member), moves: session.moves + 1, movers }, played.value, context),
  );
}
