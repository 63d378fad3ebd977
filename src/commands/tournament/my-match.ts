import { phrases } from '../../core/phrases.js';
import { isLive } from '../../core/session.js';
import { bold, joined, nameOf, small, type Text } from '../../core/text.js';
import type { Host } from '../../host/api/host.js';
import { eventLink } from '../../host/events/board.js';
import { sessionIdFor } from '../../host/events/sessions.js';
import { boardLink } from '../../host/session/show.js';
import { readSession } from '../../store/sessions/sessions.js';
import { championOf, keyOf } from './rules/matches.js';
import { isBeingPlayed, opponentIn, playerAt, type Tournament } from './rules/state.js';
import { isStillIn, whyNotIn } from './rules/tournament.js';

const say = phrases('tournament');

async function whereTheyStand(host: Host, event: Tournament, memberId: string): Promise<Text> {
  const { id, state, ending } = event;
  if (ending?.reason === 'finished') {
    const champion = championOf(state);
    return champion ? say('mine.over', { name: bold(nameOf(champion)) }) : say('noChampion');
  }
  if (ending) return phrases('event')('refuse.over');
  if (!isStillIn(event, memberId)) return whyNotIn(event, memberId);
  const seed = state.players.indexOf(memberId);
  const pairing = state.pairings.find((found) => isBeingPlayed(found) && found.sides.includes(seed));
  if (!pairing) return say('mine.waiting');
  const name = bold(nameOf(playerAt(state, opponentIn(pairing, seed))));
  const session = await readSession(host.db, sessionIdFor(id, keyOf(pairing)));
  return session?.board && isLive(session)
    ? say('mine.playing', { name, link: boardLink(session) })
    : say('mine.posting', { name });
}

/** The answer to **My match**. */
export async function myMatch(host: Host, event: Tournament, memberId: string): Promise<Text> {
  const { players } = event.state;
  const seed = players.indexOf(memberId);
  const seeding = seed < 0 ? [] : [say('mine.seed', { seed: seed + 1, players: players.length })];
  return joined(
    [await whereTheyStand(host, event, memberId), small(joined([...seeding, eventLink(event)], ' · '))],
    '\n',
  );
}
