import { isAnonymized } from '../../core/lifecycle/anonymize.js';
import { gamePhrase, type KeyIn, phrases } from '../../core/phrases.js';
import { type Button, button, type Screen } from '../../core/screen.js';
import type { Session } from '../../core/session.js';
import { bold, list, mention, nameOf, type Text } from '../../core/text.js';
import type { AnyGame } from '../../kit/game.js';
import type { SessionAction } from '../api/custom-ids.js';

const say = phrases('session');

const labelled = (
  action: SessionAction,
  key: KeyIn<'session', 'button'>,
  style?: Button<unknown>['style'],
): Button<SessionAction> => button(action, { label: say(`button.${key}`), style });

function invitation({ seating, starter, players, series }: Session): {
  line: Text;
  buttons: Button<SessionAction>[];
} {
  const name = bold(nameOf(starter));
  if (seating.kind === 'lobby') {
    const names = list(players.map((id) => bold(nameOf(id))));
    return {
      line: say('gather.lobby', { name, names, joined: players.length, size: seating.size }),
      buttons: [
        labelled('join', 'join', 'success'),
        labelled('leave', 'leave'),
        labelled('start', 'start', 'primary'),
      ],
    };
  }
  const accept = labelled('join', 'accept', 'success');
  const cancel = labelled('leave', 'cancel');
  if (seating.kind !== 'challenge') return { line: say('gather.open', { name }), buttons: [accept, cancel] };
  const rematch = series.draws > 0 || Object.keys(series.wins).length > 0;
  return {
    line: say(rematch ? 'gather.rematch' : 'gather.challenge', {
      name,
      target: bold(nameOf(seating.target)),
    }),
    buttons: [accept, labelled('decline', 'decline', 'danger'), cancel],
  };
}

/** The members whom a challenge or a lobby is asking to play. */
export function invitedTo({ seating, invited, players }: Session): readonly string[] {
  return seating.kind === 'challenge'
    ? [seating.target]
    : invited.filter((id) => !players.includes(id) && !isAnonymized(id));
}

function closedLine({ seating, starter, players }: Session): Text {
  const name = bold(nameOf(starter));
  if (seating.kind === 'lobby')
    return say('closed.lobby', { names: list(players.map((id) => bold(nameOf(id)))) });
  if (seating.kind !== 'challenge') return say('closed.open', { name });
  return say('closed.challenge', { name, target: bold(nameOf(seating.target)) });
}

/** A challenge or a lobby. One that closed without a game still says whose it was. */
export function lobbyScreen(session: Session, game: AnyGame): Screen<SessionAction> {
  if (session.phase === 'over') return { tone: 'drawn', lines: [closedLine(session)] };
  const { line, buttons } = invitation(session);
  const invited = invitedTo(session);
  const ping = say(session.seating.kind === 'lobby' ? 'gather.pingLobby' : 'gather.ping', {
    target: list(invited.map(mention)),
  });
  return {
    content: invited.length > 0 ? ping : undefined,
    tone: 'waiting',
    lines: [line, '', ...(game.terms?.(session.options) ?? [gamePhrase(game.rules.id, 'rules')])],
    rows: [[...buttons, labelled('down', 'down')]],
  };
}
