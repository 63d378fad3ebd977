import { seriesAfter, wasUnplayed } from '../../core/lifecycle/outcome.js';
import { type KeyIn, phrases } from '../../core/phrases.js';
import type { PlayerId } from '../../core/rules.js';
import type { Ending, Session } from '../../core/session.js';
import { bold, code, commandLink, joined, list, nameOf, small, type Text, time } from '../../core/text.js';
import type { Loaded } from '../api/loaded.js';
import { RANKED_PER_DAY } from '../runtime/limits.js';

const say = phrases('session');

/** A member resigns against someone, and quits otherwise. */
export const resignWord = ({ seating }: Session): 'resign' | 'quit' =>
  seating.kind === 'solo' || seating.kind === 'channel' ? 'quit' : 'resign';

const namesOf = (ids: readonly PlayerId[]): Text => list(ids.map((id) => bold(nameOf(id))));

function causeKey(
  session: Session,
  reason: Exclude<Ending['reason'], 'finished'>,
  { by }: Ending,
): KeyIn<'session', 'ending'> {
  const lobby = session.seating.kind === 'lobby';
  if (reason === 'resigned') return resignWord(session);
  if (reason === 'timeout') return by.length === 1 ? 'timeout' : 'timeoutAll';
  if (lobby && reason === 'cancelled') return 'cancelledLobby';
  return lobby && reason === 'lapsed' ? 'lapsedLobby' : reason;
}

/** Why a session ended early. A game that was played out says so itself. */
function endingLines(session: Session, ending: Ending): Text[] {
  if (ending.reason === 'finished') return [];
  const cause = say(`ending.${causeKey(session, ending.reason, ending)}`, { name: namesOf(ending.by) });
  if (ending.winners.length === 0) return [cause];
  const won = joined([cause, say('ending.winner', { name: namesOf(ending.winners) })]);
  if (!wasUnplayed(session)) return [won];
  // An event says for itself what it makes of a match that was not played.
  return [session.parent ? cause : won, small(say('ending.unplayed'))];
}

function seriesLines(session: Session): Text[] {
  if (session.series.draws === 0 && Object.keys(session.series.wins).length === 0) return [];
  const { wins, draws } = seriesAfter(session);
  const { seating } = session;
  const invited = seating.kind === 'challenge' ? [seating.target] : [];
  const players = new Set([...session.players, ...invited, ...Object.keys(wins)]);
  const scores = [...players].map((id) => joined([nameOf(id), wins[id] ?? 0]));
  const parts = draws > 0 ? [...scores, say('status.draws', { count: draws })] : scores;
  return [say('status.series', { scores: joined(parts, ' · ') })];
}

function ratingLines({ ratings }: Session): Text[] {
  return Object.entries(ratings).map(([id, { before, after }]) =>
    say(after === before ? 'status.ratingSame' : 'status.rating', {
      trend: after < before ? '📉' : '📈',
      name: nameOf(id),
      before,
      after,
      change: joined([after < before ? '−' : '+', Math.abs(after - before)], ''),
    }),
  );
}

/** Two members' cap is for all the games that are ranked in the same way. */
function cappedLine({ game, games }: Loaded): Text {
  const sharing = games.filter(({ ranking, players }) => ranking === game.ranking && players.max > 1);
  const names = list(sharing.map(({ rules }) => code(commandLink(rules.id))));
  return say('status.capped', { limit: RANKED_PER_DAY, count: sharing.length, games: names });
}

/** What the session has to say under the game's own lines. */
export function statusLines(loaded: Loaded): Text[] {
  const { session } = loaded;
  const { ending, seed, phase, deadline } = session;
  const notes = [
    ...(ending || session.timer
      ? []
      : [say(phase === 'playing' ? 'status.deadline' : 'status.lapses', { when: time(deadline) })]),
    ...(seed === null ? [] : [say('status.seed', { seed: String(seed) })]),
    ...seriesLines(session),
    ...ratingLines(session),
    ...(session.capped ? [cappedLine(loaded)] : []),
  ];
  return [...(ending ? endingLines(session, ending) : []), ...notes.map(small)];
}
