import { gamePhrase, phrases } from '../../core/phrases.js';
import { COMPUTER } from '../../core/rules.js';
import {
  type Address,
  type Button,
  button,
  type Control,
  type Screen,
  type Tone,
} from '../../core/screen.js';
import { betweenMembers, type Ending, type Session } from '../../core/session.js';
import { joined, type Text } from '../../core/text.js';
import type { BoardParts } from '../../kit/event.js';
import type { AnyGame } from '../../kit/game.js';
import { type BoardAction, type SessionAction, toBoard } from '../api/custom-ids.js';
import { type Loaded, viewOf } from '../api/loaded.js';
import { lobbyScreen } from './lobby-screen.js';
import { isWithheld } from './member-texts.js';
import { resignWord, statusLines } from './status-lines.js';

const say = phrases('session');

type Rows<Action> = readonly (readonly Control<Action>[])[];

const MOST_ROWS = 5;
const MOST_BUTTONS = 5;

export const titleOf = (game: AnyGame): Text => joined([game.emoji, gamePhrase(game.rules.id, 'name')]);

function sessionButtons({ session, game }: Loaded, parts: BoardParts): readonly Button<Address>[] {
  const to = (action: SessionAction): Address => toBoard(session.id, 0, action);
  if (session.phase !== 'over') {
    return [
      button(to('resign'), { label: say(`button.${resignWord(session)}`) }),
      button(to('down'), { label: say('button.down') }),
    ];
  }
  if (session.parent) return parts.buttons ?? [];
  const label = say(betweenMembers(session.seating) ? 'button.rematch' : 'button.again');
  return [button(game.again?.(session.options) ?? to('again'), { label, emoji: '🔁', style: 'primary' })];
}

/** Adds a row, or fills up a fifth. The first button always goes in, so a fifth row with no room breaks a limit. */
function withButtons(rows: Rows<Address>, buttons: readonly Button<Address>[]): Rows<Address> {
  if (buttons.length === 0) return rows;
  const last = rows[MOST_ROWS - 1];
  if (!last) return [...rows, buttons];
  return rows.with(MOST_ROWS - 1, [...last, ...buttons.slice(0, Math.max(1, MOST_BUTTONS - last.length))]);
}

function toneOf(ending: Ending | null): Tone {
  if (!ending) return 'neutral';
  if (ending.winners.length === 0) return 'drawn';
  return ending.winners.includes(COMPUTER) ? 'lost' : 'won';
}

export function turnOf({ session, game }: Loaded): number {
  const status = session.phase === 'playing' ? game.rules.status(session.state) : undefined;
  return status?.kind === 'waiting' ? status.turn : 0;
}

function addressed(loaded: Loaded, screen: Screen<BoardAction>): Screen {
  const turn = turnOf(loaded);
  const rows = screen.rows?.map((row) =>
    row.map((control) => ({ ...control, action: toBoard(loaded.session.id, turn, control.action) })),
  );
  return { ...screen, rows };
}

function mainPart(loaded: Loaded, parts: BoardParts): Screen {
  const { session, game } = loaded;
  if (session.state === null) return addressed(loaded, lobbyScreen(session, game));
  const screen = addressed(loaded, game.screen(viewOf(loaded), session.ending, session.deadline));
  const rows = withButtons(screen.rows ?? [], sessionButtons(loaded, parts));
  return { tone: toneOf(session.ending), ...screen, rows };
}

/** A board with nothing of its game. It names the moderator who stopped it, if one did. */
function withheldBoard(loaded: Loaded): Screen {
  const { ending } = loaded.session;
  const byModerator = ending?.reason === 'stopped' && ending.by.length > 0;
  return {
    tone: 'drawn',
    lines: byModerator ? statusLines(loaded) : [phrases('privacy')('cleared')],
  };
}

/** The whole board of a session in any phase. */
export function boardOf(loaded: Loaded): Screen {
  const { session, game, parent } = loaded;
  const parts = parent?.boardParts(session, loaded.games) ?? {};
  const { names, language } = session;
  const title = game.title?.(session.options) ?? titleOf(game);
  if (isWithheld(loaded)) return { ...withheldBoard(loaded), title: parts.title ?? title, names, language };
  const screen = mainPart(loaded, parts);
  return {
    ...screen,
    title: parts.title ?? screen.title ?? title,
    lines: [...(screen.lines ?? []), ...(parts.lines ?? []), ...statusLines(loaded)],
    names,
    language,
  };
}

/** The message that follows a public board whose game has ended, if its game has one. */
export function announcementOf(loaded: Loaded): Screen | undefined {
  const { session, game } = loaded;
  const { ending, state, names, language } = session;
  if (!game.announcement || !ending || state === null || session.private || isWithheld(loaded))
    return undefined;
  const screen = game.announcement(viewOf(loaded), ending);
  if (!screen) return undefined;
  const { rows = [], ...rest } = addressed(loaded, screen);
  return {
    tone: toneOf(ending),
    ...rest,
    rows: withButtons(rows, sessionButtons(loaded, {})),
    names,
    language,
  };
}

export function boardUrl({
  guildId,
  channelId,
  board,
}: Pick<Session, 'guildId' | 'channelId' | 'board'>): string {
  const path = [guildId ?? '@me', channelId, board?.messageId ?? []].flat();
  return `https://discord.com/channels/${path.join('/')}`;
}
