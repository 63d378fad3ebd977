import { z } from 'zod';
import type { Event } from '../../core/events/event.js';
import type { EventContext, EventRules } from '../../core/events/rules.js';
import type { Address, Screen } from '../../core/screen.js';
import type { Session } from '../../core/session.js';
import type { Text } from '../../core/text.js';
import type { Database } from '../../store/db/schema.js';
import type { BoardParts } from '../api/command.js';
import type { Call } from '../api/context.js';
import type { MemberText } from '../api/game.js';
import type { Host } from '../api/host.js';

/** A kind of event as the bot sees it. `eventFeature` makes it a part of the bot. */
export interface EventKind<State> {
  readonly rules: EventRules<State>;
  /** The id of the game that it is played in. */
  game(event: Event<State>): string;
  title(event: Event<State>): Text;
  /** How far it has come, in a few words. */
  summary(event: Event<State>): Text;
  /**
   * Its part of its public board. The host adds the title, **Play again**, and why it ended early. What a
   * member wrote is not shown if the server's filter `blocks` it by now.
   */
  screen(event: Event<State>, host: Host, blocks: (text: string) => boolean): Screen;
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
  /** Takes the place of `rules.expire` for a kind that must read the database first. */
  expire?(
    event: Event<State>,
    context: EventContext,
    transaction: Database,
    host: Host,
  ): Promise<Event<State>>;
  /** Writes its result to the records, in the transaction that finishes it. */
  record?(transaction: Database, event: Event<State>): Promise<void>;
  /** A message about its result, for where its sessions were posted. */
  announcement?(event: Event<State>, link: Text): Screen | undefined;
}

/** The buttons that every event has. `cancel` asks, and `confirm` or `keep` answers. */
export const sharedArgs = z.tuple([z.enum(['cancel', 'confirm', 'keep', 'again']), z.string()]);

export const sharedHandlerName = (kind: string): string => `${kind}-event`;

export const toEvent = ({ kind, id }: Event, action: z.infer<typeof sharedArgs>[0]): Address => ({
  to: sharedHandlerName(kind),
  args: [action, id],
});

/** What a session holds as `parent.data`. */
export const parentData = z.object({ key: z.string(), data: z.unknown() });
