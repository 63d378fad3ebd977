import type { Event } from '../../core/events/event.js';
import type { Screen } from '../../core/screen.js';
import type { Text } from '../../core/text.js';
import { readEvent, upcomingEventIds } from '../../store/events/events.js';
import type { ParentKind } from '../api/command.js';
import type { Call } from '../api/host.js';
import { cancelQuestion, isInCharge, peekAtEvent } from './actions.js';
import { eventLink, restoreBoards } from './board.js';
import type { EventKind } from './kind.js';
import { liveEvent } from './open.js';
import { sessionIdFor } from './sessions.js';

/** A live event, for `/game`. */
export interface ListedEvent {
  readonly id: string;
  readonly game: string;
  readonly title: Text;
  readonly line: Text;
  readonly link: Text;
  /** Its sessions that are in play, wherever their boards are. One that is still to be posted may not be stored yet. */
  readonly sessionIds: readonly string[];
  /** Set if the caller may cancel it. Show it privately: its buttons do the rest. */
  readonly cancelQuestion: Screen | undefined;
  /** Set if members supplied its secrets. Gives the caller's private answer to `/game peek`. */
  readonly peek: (() => Promise<Text>) | undefined;
}

export interface ListedParent extends ParentKind {
  listed(call: Call): Promise<ListedEvent[]>;
}

export async function listedEvents<State>(call: Call, kind: EventKind<State>): Promise<ListedEvent[]> {
  const { host, place, member } = call;
  const inParent = async (): Promise<Event<State> | undefined> => {
    const event = place.threadOf === null ? undefined : await liveEvent(host, kind, place.threadOf);
    return event?.venue === place.channelId ? event : undefined;
  };
  const live = (await liveEvent(host, kind, place.channelId)) ?? (await inParent());
  const upcoming = place.guildId === null ? [] : await upcomingEventIds(host.db, kind.rules.kind, place);
  const events = await Promise.all([
    live && restoreBoards(host, kind, live, member.id),
    ...upcoming.map((id) => readEvent(host.db, kind.rules, id)),
  ]);
  return events
    .filter((event) => event !== undefined)
    .map((event) => ({
      id: event.id,
      game: kind.game(event),
      title: kind.title(event, host.games),
      line: kind.summary(event),
      link: eventLink(event),
      sessionIds: event.running.map((key) => sessionIdFor(event.id, key)),
      cancelQuestion: isInCharge(event, member) ? cancelQuestion(host, kind, event) : undefined,
      peek: kind.memberTexts?.(event).length ? () => peekAtEvent(call, kind, event.id) : undefined,
    }));
}

const isListed = (parent: ParentKind): parent is ListedParent => 'listed' in parent;

/** The events that are live in the caller's channel, or whose thread it is. */
export async function liveEventsIn(call: Call): Promise<ListedEvent[]> {
  const parents = call.host.features.flatMap(({ parents = [] }) => parents).filter(isListed);
  return (await Promise.all(parents.map((parent) => parent.listed(call)))).flat();
}
