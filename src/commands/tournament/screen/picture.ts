import { phrases } from '../../../core/phrases.js';
import { drawn, type Picture } from '../../../core/picture.js';
import { nameOf, type Text } from '../../../core/text.js';
import { workerJob } from '../../../core/worker-job.js';
import { drawOrder, roundsFor } from '../rules/knockout.js';
import { podiumOf } from '../rules/matches.js';
import { isBeingPlayed, type Pairing, type TournamentState } from '../rules/state.js';
import type { Place, paintBracket } from './bracket.js';

const say = phrases('tournament');

const PAINTER = workerJob<typeof paintBracket>(new URL('./bracket.js', import.meta.url), 'paintBracket');

/** A phone has room for four columns of names, so for the last 16 from their first round to the final. */
const COLUMNS = 4;

/** The name of a knockout's round that starts with this many players. */
export function roundName(players: number): Text {
  if (players === 2) return say('round.final');
  if (players === 4) return say('round.semi');
  return players === 8 ? say('round.quarter') : say('round.last', { players });
}

function placesOf(pairing: Pairing): Place[] {
  const { sides, result } = pairing;
  const undecided = isBeingPlayed(pairing) ? 'playing' : 'waiting';
  return sides.map((seed) => ({
    seed,
    status: result ? (result.winner === seed ? 'won' : 'lost') : undecided,
  }));
}

/** The bracket from its earliest round that is still being played: two rounds of the last 32, or one of 64. */
export function bracketPicture(state: TournamentState): Picture {
  const { players, pairings } = state;
  const total = roundsFor(players.length);
  const earliest = pairings.find(({ result }) => !result)?.round ?? total;
  const from = Math.max(0, Math.min(earliest, total - COLUMNS));
  const left = total - from;
  const shown = Array.from(
    { length: left <= COLUMNS ? left : 2 ** (COLUMNS + 2 - left) },
    (_, at) => from + at,
  );
  const order = drawOrder(total);
  const bye = (slot: number): Place[] => [
    // Where no later round is drawn, this is the only place that shows a player who has a bye.
    shown.length === 1 ? { seed: order[2 * slot] ?? null, status: 'won' } : { seed: null, status: 'empty' },
    { seed: null, status: 'empty' },
  ];
  const rounds = shown.map((round) =>
    Array.from({ length: 2 ** (total - round - 1) }, (_, slot) => {
      const pairing = pairings.find((found) => found.round === round && found.slot === slot);
      return pairing ? placesOf(pairing) : bye(slot);
    }).flat(),
  );
  return drawn(PAINTER, {
    data: { rounds, champion: podiumOf(state)[0]?.[0] ?? null },
    captions: Object.fromEntries([
      ['seed', say('bracket.seed')],
      ...shown.map((round, at) => [`round${at}`, roundName(2 ** (total - round))]),
      ...players.map((id, seed) => [`name${seed}`, nameOf(id)]),
    ]),
    alt: say('bracket.alt'),
  });
}
