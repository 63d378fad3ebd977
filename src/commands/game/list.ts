import { idlePlayers } from '../../core/lifecycle/end.js';
import { phrases } from '../../core/phrases.js';
import { type Address, type Button, button, type Screen } from '../../core/screen.js';
import { betweenMembers, type Session } from '../../core/session.js';
import { commandLink, joined, link, list, small, type Text, time } from '../../core/text.js';
import type { Call } from '../../host/api/host.js';
import { gameOf, type Host, parentKindOf } from '../../host/api/host.js';
import { boardUrl, titleOf } from '../../host/board/board.js';
import { type ListedEvent, liveEventsIn } from '../../host/events/listing.js';
import { load } from '../../host/session/load.js';
import { endIfBoardIsGone } from '../../host/session/show.js';
import { skipDamaged } from '../../store/db/unreadable.js';
import { nameIn, playersOf, sessionsHere, toGame } from './sessions.js';

const say = phrases('game');

/** Five games of eight long names still fit an embed. */
const PAGE_SIZE = 5;

async function whoseTurn(host: Host, { id, phase, seating }: Session): Promise<Text[]> {
  const loaded = phase === 'playing' && betweenMembers(seating) ? await load(host, id) : undefined;
  const idle = loaded
    ? idlePlayers(loaded.session, loaded.game).map((player) => nameIn(loaded.session, player))
    : [];
  return idle.length > 0 ? [say('list.turn', { names: list(idle) })] : [];
}

async function entry(host: Host, session: Session): Promise<Text> {
  const parts = session.parent && parentKindOf(host, session.parent).boardParts(session, host.games);
  const title = parts?.title ?? titleOf(gameOf(host, session.game));
  // Nothing can link to a private message.
  const where = session.private
    ? say('list.private')
    : link(phrases('session')('link.board'), boardUrl(session));
  // An event keeps the time of its own sessions.
  const due = session.parent ? [] : [say('list.due', { when: time(session.deadline) })];
  return joined(
    [
      joined([title, playersOf(session, session.players.length)], ' · '),
      small(joined([...((await whoseTurn(host, session).catch(skipDamaged)) ?? []), ...due, where], ' · ')),
    ],
    '\n',
  );
}

const eventEntry = ({ title, line, link: where }: ListedEvent): Text =>
  joined([joined([title, line], ' · '), small(where)], '\n');

export async function listScreen(call: Call, asked: number): Promise<Screen> {
  const sessions = await sessionsHere(call);
  const events = await liveEventsIn(call);
  if (sessions.length + events.length === 0)
    return { content: say('list.none', { help: commandLink('help') }) };
  const pages = Math.max(1, Math.ceil(sessions.length / PAGE_SIZE));
  const page = Math.max(0, Math.min(asked, pages - 1));
  const shown = sessions.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE);
  const gone = await Promise.all(
    shown.map((session) => endIfBoardIsGone(call.host, session).catch(skipDamaged)),
  );
  if (gone.includes(true)) return listScreen(call, asked);
  const flip = (to: number, label: 'list.previous' | 'list.next'): Button<Address> =>
    button(toGame('list', to), { label: say(label), disabled: to < 0 || to >= pages });
  return {
    title: say('list.title', { count: sessions.length + events.length }),
    lines: [
      ...(page === 0 ? events.map(eventEntry) : []),
      ...(await Promise.all(shown.map((session) => entry(call.host, session)))),
      '',
      say('list.hint', { show: commandLink('game show'), end: commandLink('game end') }),
    ],
    footer: pages > 1 ? say('list.page', { page: page + 1, pages }) : undefined,
    rows: pages > 1 ? [[flip(page - 1, 'list.previous'), flip(page + 1, 'list.next')]] : [],
  };
}
