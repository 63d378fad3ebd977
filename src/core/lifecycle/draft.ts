import type { Member } from '../options.js';
import { phrases } from '../phrases.js';
import { ok, type Result, refuse } from '../result.js';
import { type AnyRules, COMPUTER, versionOf } from '../rules.js';
import { betweenMembers, type Seating, type Session } from '../session.js';
import { commandLink } from '../text.js';
import { MINUTE, SECOND } from '../time.js';
import { isAnonymized } from './anonymize.js';
import { seriesAfter } from './outcome.js';

const say = phrases('session');

const DRAFT_MS = 15 * MINUTE;
const TURN_MS = 5 * MINUTE;
const UNHURRIED_TURN_MS = 10 * MINUTE;

/** What is to be played, and by whom. */
export type Plan = Pick<Session, 'game' | 'gameVersion' | 'seating' | 'options'> &
  Partial<
    Pick<
      Session,
      | 'first'
      | 'asset'
      | 'attacher'
      | 'seed'
      | 'counts'
      | 'private'
      | 'series'
      | 'names'
      | 'parent'
      | 'invited'
    >
  >;

/** Who starts it, where and when. */
export interface SessionOrigin extends Pick<Session, 'id' | 'guildId' | 'channelId' | 'language'> {
  readonly starter: Member;
  readonly turnSeconds: number | null;
  readonly now: number;
}

/** The part of a plan that names the game. It throws if the options do not fit it. */
export const planOf = (
  rules: AnyRules,
  options: unknown,
): Pick<Plan, 'game' | 'gameVersion' | 'options'> => ({
  game: rules.id,
  gameVersion: versionOf(rules),
  options: rules.schemas.options.parse(options),
});

export function draft(plan: Plan, { starter, turnSeconds, now, ...where }: SessionOrigin): Session {
  const usualTurnMs = betweenMembers(plan.seating) ? TURN_MS : UNHURRIED_TURN_MS;
  return {
    first: 'starter',
    asset: null,
    attacher: null,
    seed: null,
    counts: true,
    private: false,
    series: { wins: {}, draws: 0 },
    parent: null,
    invited: [],
    ...plan,
    ...where,
    createdAt: now,
    version: 0,
    revision: 0,
    starter: starter.id,
    turnMs: turnSeconds === null ? usualTurnMs : turnSeconds * SECOND,
    phase: 'draft',
    players: plan.seating.kind === 'computer' ? [starter.id, COMPUTER] : [starter.id],
    dropped: [],
    peeked: [],
    names: { ...plan.names, [starter.id]: starter.name },
    state: null,
    subject: null,
    randomWords: 0,
    moves: 0,
    movers: [],
    waitingSince: now,
    deadline: now + DRAFT_MS,
    remindAt: null,
    ending: null,
    ratings: {},
    capped: false,
    rematch: null,
    board: null,
    reminder: null,
    seen: [],
  };
}

/**
 * The game that `member` asks for on a finished board: the same, less any seed. Whoever began `lastPlayed`, the
 * latest game of its series, does not begin this one.
 */
export function planRematch(finished: Session, member: Member, lastPlayed: Session): Result<Plan> {
  const { game, gameVersion, options, asset, attacher, counts, players } = finished;
  if (finished.phase !== 'over' || finished.state === null || finished.parent)
    return refuse(say('refuse.unknownMove'));
  if (finished.seating.kind !== 'channel' && !players.includes(member.id)) {
    return refuse(say('refuse.bystander', { command: commandLink(game) }));
  }
  const others = players.filter((id) => id !== member.id);
  const [target] = others;
  const { kind } = finished.seating;
  const duel = (kind === 'challenge' || kind === 'open') && target !== undefined;
  const seating: Seating = duel ? { kind: 'challenge', target } : finished.seating;
  const scored = kind !== 'solo' && kind !== 'channel';
  const alternate = scored && lastPlayed.players[0] === member.id ? 'opponent' : 'starter';
  return ok({
    game,
    gameVersion,
    options,
    asset,
    attacher,
    counts,
    seating,
    first: kind === 'lobby' && finished.first === 'random' ? 'random' : alternate,
    invited: kind === 'lobby' ? others.filter((id) => !isAnonymized(id)) : [],
    seed: null,
    private: finished.private,
    series: scored ? seriesAfter(finished) : finished.series,
    names: Object.fromEntries(Object.entries(finished.names).filter(([id]) => scored || id === attacher)),
  });
}
