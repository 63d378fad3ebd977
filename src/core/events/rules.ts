import type { ZodType } from 'zod';
import type { Rng } from '../rng.js';
import type { PlayerId } from '../rules.js';
import type { Ending, Session } from '../session.js';
import type { Event } from './event.js';

export interface EventContext {
  readonly rng: Rng;
  readonly now: number;
}

export type CommandValues = Readonly<Record<string, string | number | boolean>>;

/** A session that an event wants played. */
export interface WantedSession {
  /** Names it within its event for good, so that it is started once. It holds no member's id. */
  readonly key: string;
  readonly game: string;
  /** The game's options, or else values for its `command` to prepare them from. */
  readonly setup: { readonly options: unknown } | { readonly values: CommandValues };
  /** The hash of its stored asset, which the event's own `asset` should keep until it starts. */
  readonly asset?: string;
  /** In their order of play. One player has a private board, which their own click opens. With none, anyone may play. */
  readonly players: readonly PlayerId[];
  /** A time for each turn, or a fixed end, at which the event is to stop wanting it. */
  readonly time: { readonly turnSeconds: number } | { readonly endsAt: number };
  /** What the event needs in order to add its parts to the session's board. */
  readonly data: unknown;
}

/**
 * An event's engine: pure functions, as a game's are. They start and stop nothing themselves. They say which
 * sessions should be in play, and the host makes it so. None is called once the event has ended, but `closing`.
 */
export interface EventRules<State> {
  /** Names its handlers and jobs, and is stored with each event. */
  readonly kind: string;
  /** Stored events outlive releases: it may only widen. */
  readonly schema: ZodType<State>;
  wanted(event: Event<State>): readonly WantedSession[];
  /**
   * Hears, exactly once, how a session ended that it wants or once wanted. There is no `session` if it stopped being
   * wanted before it began. Give the same event back if that changes nothing.
   */
  sessionEnded(
    event: Event<State>,
    key: string,
    session: Session | undefined,
    context: EventContext,
  ): Event<State>;
  /** How a session ends that is still in play and no longer wanted. */
  closing(event: Event<State>, key: string, session: Session): Partial<Ending> & Pick<Ending, 'reason'>;
  /** What the deadline does. It must end the event or set a later deadline. */
  expire(event: Event<State>, context: EventContext): Event<State>;
  /** Takes a member out, if they are in. */
  remove(event: Event<State>, memberId: string, context: EventContext): Event<State>;
}

export const wantedBy = <State>(rules: EventRules<State>, event: Event<State>): readonly WantedSession[] =>
  event.ending ? [] : rules.wanted(event);

export const isPrivate = ({ players }: WantedSession): boolean => players.length === 1;
