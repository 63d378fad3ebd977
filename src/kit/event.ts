import type { Event } from '../core/events/event.js';
import type { EventRules } from '../core/events/rules.js';
import type { Language } from '../core/language.js';
import type { Address, Button, Screen } from '../core/screen.js';
import type { Session } from '../core/session.js';
import type { Text } from '../core/text.js';
import type { Asset, GameCall, GameData } from './call.js';
import type { MemberText } from './game.js';

/** What an event adds to the board of a session that it started, which has no **Rematch** or **Play again**. */
export interface BoardParts {
  readonly title?: Text;
  readonly lines?: readonly Text[];
  /** Shown once the session is over. */
  readonly buttons?: readonly Button<Address>[];
}

/** A kind of event: a stored parent of sessions with a public board of its own, such as a race. */
export interface EventOn<Call, State> {
  readonly rules: EventRules<State>;
  title(event: Event<State>): Text;
  /** How far it has come, in a few words. */
  summary(event: Event<State>): Text;
  /**
   * Its part of its public board. The host adds the title, **Play again**, and why it ended early. What a
   * member wrote is not shown if the server's filter `blocks` it by now.
   */
  screen(event: Event<State>, blocks: (text: string) => boolean): Screen;
  /** What it adds to the board of one of its sessions, given that session's `WantedSession.data`. */
  boardParts(eventId: string, data: unknown, session: Session): BoardParts;
  /** As `Game.memberTexts`, for a kind that shows what members supplied. It needs the next two as well. */
  memberTexts?(event: Event<State>): readonly MemberText[];
  hasPlayed?(event: Event<State>, memberId: string): boolean;
  /** The event ended and without its `memberTexts`, whose author is deleting their data, and the sessions that hold them. */
  dropTexts?(
    event: Event<State>,
    now: number,
  ): { readonly event: Event<State>; readonly keys: readonly string[] };
  /** Answers **Play again**. */
  again(event: Event<State>, call: Call): Promise<void>;
  /** A message about its result, for where its sessions were posted. */
  announcement?(event: Event<State>, link: Text): Screen | undefined;
  /** How one that has finished came out, for a kind that can be a part of a night. */
  places?(event: Event<State>): Places;
}

export type GameEvent<State = unknown> = EventOn<GameCall, State>;

export interface NewEvent<State> {
  readonly state: State;
  /** How long until its first deadline. */
  readonly waitMs: number;
  readonly asset?: string;
  /** The members that its state names, beside the organiser. */
  readonly names?: Event['names'];
  /** Whether its sessions are to be posted in a thread of its board. */
  readonly threaded?: boolean;
}

/** All who took part, best first. Those who cannot be separated share an entry: `[['ann'], ['bob', 'cy']]`. */
export type Places = readonly (readonly string[])[];

/** What a game has to hand when a night starts its part, with no member there to ask. */
export interface PartContext
  extends GameData,
    Pick<GameCall, 'rng' | 'settings' | 'recentSubjects' | 'keepAsset' | 'parsedAsset'> {
  readonly guildId: string;
  readonly language: Language;
}

interface AnyPart {
  /** Its emoji and name in the programme. Left out, they are the game's. */
  readonly title?: Text;
  /** About how long it takes. It must end by itself, and soon if nobody plays. */
  readonly minutes: number;
  /** With fewer members about, the night plays something else. */
  readonly fewest: number;
  /** Whether a bare `/night` has it. */
  readonly usual?: true;
}

/** One session, which anyone in the channel may play. Its clock starts once its board is up. */
export interface SessionPart<Options, State> extends AnyPart {
  prepare(context: PartContext): Promise<{ readonly options: Options; readonly asset?: Asset }>;
  places(state: State): Places;
}

/** One of the game's `events`, which must have `places`. Its `waitMs` counts from when its board is up. */
export interface EventPart<State = unknown> extends AnyPart {
  readonly event: GameEvent<State>;
  open(context: PartContext): Promise<NewEvent<State>>;
}

/** What a game brings to `/night`. One that two can play needs none: it is played as a Swiss. */
export type NightPart<Options, State> = SessionPart<Options, State> | EventPart;
