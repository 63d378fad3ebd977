import { type Act, type Evidence, type Frame, groupBy, type Kill, type Violation } from '../evidence.js';
import { storyOf } from '../frame.js';
import { refereeOf } from '../referees/index.js';
import type { Move } from '../referees/referee.js';

/** A refusal follows its repaint at once. A bot that answered something sent this much later had sent it. */
const FOLLOW_UP_MS = 250;
/** The one private reply to a move that is not a refusal: Discord would not take the new board. */
const SAVED_UNSHOWN = 'what you did is saved';

function isAccepted(
  { answer, answeredAt = 0, sentAt, attempts, faults }: Act,
  kills: readonly Kill[],
): boolean {
  const cutShort = kills.some(({ to, heardUpTo }) => sentAt < to && heardUpTo < answeredAt + FOLLOW_UP_MS);
  const untroubled =
    faults.every((fault) => fault === 'duplicate') && attempts.every(({ code }) => code === undefined);
  return answer === 'board' && untroubled && !cutShort;
}

export function movesOf(acts: readonly Act[], kills: readonly Kill[]): Move[] {
  return acts.flatMap((act) => {
    const { member, turn = 0, move, sentAt, told } = act;
    if (move === undefined || told.some((text) => !text.includes(SAVED_UNSHOWN))) return [];
    return { member, turn, move, sentAt, accepted: isAccepted(act, kills) };
  });
}

export const inPlay = (frames: readonly Frame[]): Frame[] =>
  storyOf(frames).filter(({ phase }) => phase === 'playing' || phase === 'over');

/** Every change on a board is made by exactly one move, and every accepted move makes exactly one change. */
export function auditSession(
  frames: readonly Frame[],
  moves: readonly Move[],
): { changes: number; flaws: string[] } {
  const story = inPlay(frames);
  const flaws: string[] = [];
  const credited = new Set<Move>();
  let changes = 0;
  for (const [index, after] of story.entries()) {
    const before = story[index - 1];
    if (!before) continue;
    if (before.phase === 'over') {
      if (before.text !== after.text) flaws.push(`The ending changed at ${after.at}`);
      continue;
    }
    const sent = moves.filter(({ sentAt }) => sentAt <= after.at);
    for (const { what, by } of refereeOf(before).changes(before, after, sent)) {
      const accepted = by.filter((move) => move.accepted);
      changes++;
      if (by.length === 0) flaws.push(`No move explains this, after revision ${before.revision}: ${what}`);
      if (accepted.length > 1) flaws.push(`${accepted.length} moves were accepted for one change: ${what}`);
      if (accepted.some((move) => credited.has(move))) flaws.push(`A move was applied again: ${what}`);
      for (const move of by) credited.add(move);
    }
  }
  const lost = moves.filter((move) => move.accepted && !credited.has(move));
  flaws.push(
    ...lost.map(
      ({ member, move, turn }) => `${member}'s ${move} in turn ${turn} was accepted and never shown`,
    ),
  );
  return { changes, flaws };
}

export function checkMoves({ acts, frames, kills }: Evidence): {
  changes: number;
  accepted: number;
  violations: Violation[];
} {
  const bySession = groupBy(acts, ({ session }) => session);
  const audits = [...frames].map(([session, shown]) => {
    const moves = movesOf(bySession.get(session) ?? [], kills);
    return {
      session,
      accepted: moves.filter(({ accepted }) => accepted).length,
      ...auditSession(shown, moves),
    };
  });
  return {
    changes: audits.reduce((sum, { changes }) => sum + changes, 0),
    accepted: audits.reduce((sum, { accepted }) => sum + accepted, 0),
    violations: audits.flatMap(({ session, flaws }) =>
      flaws.map((detail) => ({ check: 'moves', session, detail })),
    ),
  };
}
