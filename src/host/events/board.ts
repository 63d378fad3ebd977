import type { Event } from '../../core/events/event.js';
import { phrases } from '../../core/phrases.js';
import { type Address, type Button, button, type Screen } from '../../core/screen.js';
import { bold, link, nameOf, type Text } from '../../core/text.js';
import { readEvent } from '../../store/events/events.js';
import type { Host } from '../api/host.js';
import { boardUrl } from '../board/board.js';
import { Busy } from '../runtime/busy.js';
import { type EventKind, toEvent } from './kind.js';
import { amendEvent } from './save.js';

const say = phrases('event');

export const eventLink = (event: Event): Text => link(say('link'), boardUrl(event));

export const cancelButton = (event: Event): Button<Address> =>
  button(toEvent(event, 'cancel'), { label: say('cancel.label') });

/** An event that ended early shows only why, so that a moderator's stop leaves nothing that a member wrote. */
function mainPart<State>(host: Host, kind: EventKind<State>, event: Event<State>): Screen {
  const { ending } = event;
  if (!ending) return kind.screen(event, host);
  const again = button(toEvent(event, 'again'), {
    label: phrases('session')('button.again'),
    emoji: '🔁',
    style: 'primary',
  });
  if (ending.reason === 'finished') {
    const screen = kind.screen(event, host);
    return { tone: 'won', ...screen, rows: [[again, ...(screen.rows?.flat() ?? [])]] };
  }
  return {
    tone: 'drawn',
    lines: [say(`ending.${ending.reason}`, { name: bold(nameOf(ending.by ?? '')) })],
    rows: ending.reason === 'stopped' ? [] : [[again]],
  };
}

/** The whole public board of an event. */
export const eventBoard = <State>(host: Host, kind: EventKind<State>, event: Event<State>): Screen => ({
  ...mainPart(host, kind, event),
  title: kind.title(event),
  names: event.names,
  language: event.language,
});

/** Edits the board, or posts it again if it has been deleted or was never seen. Gives the event as it is then. */
async function paint<State>(host: Host, kind: EventKind<State>, event: Event<State>): Promise<Event<State>> {
  const { id, board, ending } = event;
  const screen = eventBoard(host, kind, event);
  const failure = board ? await host.channels.edit(event, board, screen, event.version) : 'gone';
  if (failure === 'away') throw new Busy();
  const isLost = failure === 'gone' || (failure === 'refused' && !board?.messageId);
  if (!isLost || (ending && ending.reason !== 'finished')) return event;
  const posted = await host.channels.post(event, screen, `${id} board after ${board?.messageId}`);
  if (posted === 'away') throw new Busy();
  if (typeof posted === 'string') return event;
  await amendEvent(host, kind, id, () => ({ board: posted }));
  return { ...event, board: posted };
}

/** An edit notifies nobody, and the board may be far up the chat by now. */
async function announce<State>(host: Host, kind: EventKind<State>, event: Event<State>): Promise<void> {
  const { id, guildId, names, language } = event;
  const screen = kind.announcement?.(event, eventLink(event));
  if (!screen) return;
  const where = { guildId, channelId: event.venue ?? event.channelId };
  if ((await host.channels.post(where, { ...screen, names, language }, `${id} result`)) === 'away')
    throw new Busy();
  await amendEvent(host, kind, id, () => ({ announced: true }));
}

/** The `board` job: brings an event's public board up to date. */
export async function showEvent<State>(host: Host, kind: EventKind<State>, id: string): Promise<void> {
  const stored = await readEvent(host.db, kind.rules, id);
  const event = stored && (await paint(host, kind, stored));
  if (event?.ending?.reason === 'finished' && !event.announced) await announce(host, kind, event);
}
