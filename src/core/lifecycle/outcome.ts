import type { PlayerId } from '../rules.js';
import { type Ending, membersOf, type Session } from '../session.js';

export type Outcome = 'won' | 'lost' | 'drawn';

export interface GameResult {
  readonly versus: 'members' | 'computer';
  /** False for a game that could be farmed: seeded, on chosen words, or given up before a move. */
  readonly counts: boolean;
  readonly outcomes: readonly { readonly member: PlayerId; readonly outcome: Outcome }[];
}

const DECIDING: readonly Ending['reason'][] = ['finished', 'resigned', 'timeout'];

function outcomeFor(member: PlayerId, { winners, draw }: Ending): Outcome {
  if (winners.includes(member)) return 'won';
  return draw ? 'drawn' : 'lost';
}

/** Nobody loses a channel's game because another member quit it or solved it. */
function concerns(
  { seating }: Session,
  { reason, by, winners, losers = [] }: Ending,
  member: PlayerId,
): boolean {
  if (seating.kind !== 'channel') return true;
  if (reason === 'resigned') return by.includes(member);
  return winners.length === 0 || winners.includes(member) || losers.includes(member);
}

/**
 * Whether a game was forfeited before it had been played. Members who accepted a challenge have shown up, so one move
 * is enough. Those whom an event paired have not, so each must have moved, whoever was drawn to begin.
 */
export function wasUnplayed(session: Session): boolean {
  const { parent, moves, movers, ending } = session;
  if (ending?.reason !== 'resigned' && ending?.reason !== 'timeout') return false;
  const abandonedByAll = ending.reason === 'timeout' && ending.by.length > 1 && ending.winners.length === 0;
  const noShow = !!parent && membersOf(session).some((member) => !movers.includes(member));
  return moves === 0 || abandonedByAll || noShow;
}

/**
 * The one judge of whether an ending is a result, and for whom. Records, series and events all ask it. A game that
 * lapsed, was stopped or lost its board has none, and neither has an event's match that was not played.
 */
export function resultOf(session: Session): GameResult | undefined {
  const { ending } = session;
  const unplayed = wasUnplayed(session);
  if (!ending || !DECIDING.includes(ending.reason) || (unplayed && session.parent)) return undefined;
  return {
    versus: session.seating.kind === 'computer' ? 'computer' : 'members',
    counts: session.counts && session.seed === null && !unplayed,
    outcomes: membersOf(session)
      .filter((member) => concerns(session, ending, member))
      .map((member) => ({ member, outcome: outcomeFor(member, ending) })),
  };
}

/** The series score with this game added, if it was decided. */
export function seriesAfter(session: Session): Session['series'] {
  const { series, ending } = session;
  if (!ending || !resultOf(session)) return series;
  const won = ending.winners.map((id) => [id, (series.wins[id] ?? 0) + 1]);
  return { wins: { ...series.wins, ...Object.fromEntries(won) }, draws: series.draws + Number(ending.draw) };
}
