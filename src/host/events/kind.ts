import { z } from 'zod';
import type { Event } from '../../core/events/event.js';
import type { EventContext } from '../../core/events/rules.js';
import type { Screen } from '../../core/screen.js';
import type { Session } from '../../core/session.js';
import type { Text } from '../../core/text.js';
import type { BoardParts, EventOn } from '../../kit/event.js';
import type { AnyGame } from '../../kit/game.js';
import type { Database } from '../../store/db/schema.js';
import type { Call, Host } from '../api/host.js';

/** A kind of event as the bot sees it, which may draw on any of its games. `eventFeature` makes it a part of the bot. */
export interface EventKind<State> extends Omit<EventOn<Call, State>, 'title' | 'screen' | 'boardParts'> {
  /** The id of the game that it is played in. */
  game(event: Event<State>): string;
  title(event: Event<State>, games: readonly AnyGame[]): Text;
  screen(event: Event<State>, blocks: (text: string) => boolean, games: readonly AnyGame[]): Screen;
  boardParts(eventId: string, data: unknown, session: Session, games: readonly AnyGame[]): BoardParts;
  /** Takes the place of `rules.expire` for a kind that must read the database first. */
  expire?(
    event: Event<State>,
    context: EventContext,
    transaction: Database,
    host: Host,
  ): Promise<Event<State>>;
  /** Set if its deadlines get no grace after an outage: its `expire` sees how late they are. */
  readonly hasNoGrace?: true;
  /** For deadlines that fall due in thousands: how many are acted on each second. */
  readonly deadlinesPerSecond?: number;
  /** How it goes on when the game of a session that it wants has a fault. Left out, it ends. */
  withoutBrokenGame?(event: Event<State>, now: number): Event<State>;
  /** Runs as a due job after each of its steps, and when an event that is a part of it ends. */
  follow?(host: Host, id: string): Promise<void>;
  /** Writes its result to the records, in the transaction that finishes it. */
  record?(transaction: Database, event: Event<State>): Promise<void>;
}

/** What a session holds as `parent.data`. */
export const parentData = z.object({ key: z.string(), data: z.unknown() });
