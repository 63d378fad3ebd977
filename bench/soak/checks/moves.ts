import { type Act, type Evidence, type Frame, groupBy, type Violation } from '../evidence.js';
import { storyOf } from '../frame.js';
import { refereeOf } from '../referees/index.js';
import type { Move } from '../referees/referee.js';
import { meetsCut } from './answers.js';

/** A refusal follows its repaint at once. A bot that answered something sent this much later had sent it. */
const FOLLOW_UP_MS = 250;
/** A private reply to a move that is no refusal: Discord would not take the new board. */
const SAVED_UNSHOWN = 'what you did is saved';

/** The private reply to a quiz answer, which is sent once the answer is saved. */
const RECEIPT = '🔒';
/** Stands in for a reply that was lost, which may have been a receipt. */
const REPLY_LOST = "Discord didn't take my reply";

/** An acknowledgement that comes later than this may be the bot's deferral, which promises nothing. */
const BEFORE_DEFERRAL_MS = 1400;
/** The same for a click that the gateway replayed after a cut. */
const BEFORE_REPLAYED_DEFERRAL_MS = 200;

type Troubles = Pick<Evidence, 'kills' | 'outages'>;

/** Whether the member was given to understand that the click had worked. */
export function isAccepted(act: Act, { kills, outages }: Troubles): boolean {
  const { answer, answeredAt = 0, sentAt, attempts, faults, told, doubleTap } = act;
  if (told.some((text) => text.startsWith(RECEIPT))) return true;
  const cutShort = kills.some(({ to, heardUpTo }) => sentAt < to && heardUpTo < answeredAt + FOLLOW_UP_MS);
  const untroubled =
    faults.every((fault) => fault === 'duplicate') && attempts.every(({ code }) => code === undefined);
  const promptMs = meetsCut(act, outages) ? BEFORE_REPLAYED_DEFERRAL_MS : BEFORE_DEFERRAL_MS;
  const acknowledged = answer === 'acknowledgement' && answeredAt - sentAt < promptMs;
  return (answer === 'board' || acknowledged) && told.length === 0 && !doubleTap && untroubled && !cutShort;
}

export function movesOf(acts: readonly Act[], troubles: Troubles): Move[] {
  return acts.flatMap((act) => {
    const { member, turn = 0, move, sentAt, told, doubleTap, answer } = act;
    const isRefused = told.some(
      (text) => ![SAVED_UNSHOWN, RECEIPT, REPLY_LOST].some((it) => text.includes(it)),
    );
    if (move === undefined || doubleTap || isRefused) return [];
    return { member, turn, move, sentAt, accepted: isAccepted(act, troubles), folded: answer !== 'board' };
  });
}

/** A moderator's stop takes whatever members wrote off a board, and the game with it. */
const isCleared = ({ text }: Frame): boolean => /^.*\n🛑/.test(text);

const inPlay = (frames: readonly Frame[]): Frame[] =>
  storyOf(frames).filter(
    (frame) => frame.phase === 'playing' || (frame.phase === 'over' && !isCleared(frame)),
  );

function mayHide(move: Move, story: readonly Frame[]): boolean {
  const [last, playing] = [story.at(-1), story.findLast(({ phase }) => phase === 'playing')];
  if (!last || !playing) return false;
  return refereeOf(playing).mayHide?.(move, last) ?? (move.folded && move.turn >= playing.turn);
}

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
      if (by.length === 0) flaws.push(`No move explains this, at ${after.at}: ${what}`);
      if (accepted.length > 1) flaws.push(`${accepted.length} moves were accepted for one change: ${what}`);
      if (accepted.some((move) => credited.has(move))) flaws.push(`A move was applied again: ${what}`);
      for (const move of by) credited.add(move);
    }
  }
  const lost = moves.filter((move) => move.accepted && !credited.has(move) && !mayHide(move, story));
  flaws.push(
    ...lost.map(
      ({ member, move, turn }) => `${member}'s ${move} in turn ${turn} was accepted and never shown`,
    ),
  );
  return { changes, flaws };
}

/** The count of moves in a stored session also covers those that no board showed. */
export function auditCount(saved: number, changes: number, moves: readonly Move[]): string[] {
  const least = Math.max(changes, moves.filter(({ accepted }) => accepted).length);
  if (saved < least) return [`${least} moves were accepted or shown, and ${saved} are stored`];
  return saved > moves.length ? [`${moves.length} moves were made, and ${saved} are stored`] : [];
}

/** `saved` holds each stored session's count of moves. */
export function checkMoves(
  { acts, frames, kills, outages }: Evidence,
  saved: ReadonlyMap<string, number>,
): { changes: number; accepted: readonly Move[]; violations: Violation[] } {
  const bySession = groupBy(acts, ({ session }) => session);
  const audits = [...frames].map(([session, shown]) => {
    const moves = movesOf(bySession.get(session) ?? [], { kills, outages });
    const { changes, flaws } = auditSession(shown, moves);
    const count = saved.get(session);
    const miscounts = count === undefined ? [] : auditCount(count, changes, moves);
    return { session, moves, changes, flaws: [...flaws, ...miscounts] };
  });
  return {
    changes: audits.reduce((sum, { changes }) => sum + changes, 0),
    accepted: audits.flatMap(({ moves }) => moves.filter(({ accepted }) => accepted)),
    violations: audits.flatMap(({ session, flaws }) =>
      flaws.map((detail) => ({ check: 'moves', session, detail })),
    ),
  };
}
