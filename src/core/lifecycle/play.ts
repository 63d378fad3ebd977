import type { Member } from '../options.js';
import { phrases } from '../phrases.js';
import { ok, type Result, refuse } from '../result.js';
import { type Rng, shuffled } from '../rng.js';
import type { StepContext } from '../rules.js';
import { type AnyRules, COMPUTER, type PlayerId } from '../rules.js';
import { betweenMembers, finish, type Session } from '../session.js';
import { list, nameOf } from '../text.js';
import { hasPeeked } from './anonymize.js';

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

/** Takes on a new state of the game: lets the computer answer, then ends the session or restarts its clock. */
export function carryOn(session: Session, reached: unknown, context: StepContext): Session {
  const { now } = context;
  const state = afterComputer(reached, context);
  const status = context.rules.status(state);
  if (status.kind === 'over') {
    const { winners, draw = false } = status;
    return finish({ ...session, state }, now, { reason: 'finished', winners, draw });
  }
  const remindAt = betweenMembers(session.seating) ? now + session.turnMs / 2 : null;
  const deadline = session.parent?.endsAt ?? now + session.turnMs;
  return { ...session, phase: 'playing', state, waitingSince: now, deadline, remindAt };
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
  if (session.seating.kind === 'channel') return ok(session);
  if (session.dropped.includes(member.id)) return refuse(say('refuse.dropped'));
  if (session.players.includes(member.id)) return ok(session);
  return refuse(say('refuse.bystander', { command: `/${session.game}` }));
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
  { turn, move }: { readonly turn: number; readonly move: unknown },
  context: StepContext,
): Result<Session> {
  const { rules } = context;
  const allowed = checkTurn(session, member, turn, context);
  if (!allowed.ok) return allowed;
  const parsed = rules.schemas.move.safeParse(move);
  if (!parsed.success) return refuse(say('refuse.unknownMove'));
  const played = rules.play(session.state, member.id, parsed.data, context);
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
