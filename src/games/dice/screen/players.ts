// How each player stands, and what they rolled last.

import type { PlayerId } from '../../../core/rules.js';
import type { Ending } from '../../../core/session.js';
import { joined, type Text } from '../../../core/text.js';
import { say } from '../phrases.js';
import { bankedIn, isLost, type PigTurn, sumOf, turnsOf } from '../pig/turns.js';
import { isDoubles, pointsOf, type Racer, type Roll, type Turn } from '../race.js';
import type { DiceView } from '../rules.js';

interface Lane {
  readonly dot: string;
  readonly square: string;
  readonly colour: string;
}

/** Each seat's dot beside its name and square in its bar, and the same colour for its line in the chart. */
const LANES = [
  { dot: '🔵', square: '🟦', colour: '#55acee' },
  { dot: '🔴', square: '🟥', colour: '#f0506a' },
  { dot: '🟢', square: '🟩', colour: '#78c259' },
  { dot: '🟡', square: '🟨', colour: '#fdd658' },
  { dot: '🟣', square: '🟪', colour: '#b394e6' },
  { dot: '🟠', square: '🟧', colour: '#f7900c' },
  { dot: '🟤', square: '🟫', colour: '#b5735a' },
  { dot: '⚪', square: '⬜', colour: '#e6e7e8' },
] as const;

export const laneOf = (seat: number): Lane => LANES[seat] ?? LANES[0];

/** How one player stands, under either rules. */
export interface Standing {
  readonly id: PlayerId;
  readonly seat: number;
  /** What each of their turns added to the total. */
  readonly points: readonly number[];
  readonly total: number;
  readonly out: 'resigned' | 'timeout' | undefined;
}

/** The rules never drop the player whose leaving ends the game, so the ending tells of that one. */
function whyOut({ id, out, timedOut }: Racer, ending: Ending | null): Standing['out'] {
  if (out) return timedOut ? 'timeout' : 'resigned';
  if (!ending?.by.includes(id)) return undefined;
  return ending.reason === 'resigned' || ending.reason === 'timeout' ? ending.reason : undefined;
}

export function standingsOf({ racers, pig }: DiceView, ending: Ending | null): Standing[] {
  return racers.map((racer, seat) => {
    const points = pig ? turnsOf(pig, seat).map(bankedIn) : racer.turns.map(pointsOf);
    return { id: racer.id, seat, points, total: sumOf(points), out: whyOut(racer, ending) };
  });
}

/** Equal totals share a place. A player who is out has none. */
export const placeOf = ({ total, out }: Standing, all: readonly Standing[]): number | null =>
  out ? null : 1 + all.filter((other) => !other.out && other.total > total).length;

/** A turn of the race has more rolls than this once in 1.7 million. Eight such turns still fit one message. */
const ROLLS_SHOWN = 8;
/** A turn of Pig that is never banked has more faces than this once in 9,000. */
const FACES_SHOWN = 50;

/** Keycaps, since the ⚀ to ⚅ glyphs are too small to read on a phone. */
const keycaps = (faces: readonly number[]): string => faces.map((face) => `${face}\ufe0f\u20e3`).join(' ');

const rollText = (roll: Roll): Text =>
  say(isDoubles(roll) ? 'doubles' : 'roll', { faces: keycaps(roll), points: pointsOf([roll]) });

function raceTurnText(turn: Turn): Text {
  const folded = turn.slice(0, -ROLLS_SHOWN);
  const rolls = turn.slice(-ROLLS_SHOWN).map(rollText);
  const earlier =
    folded.length > 0 ? [say('folded', { count: folded.length, points: pointsOf(folded) })] : [];
  const all = joined([...earlier, ...rolls], ' · ');
  return turn.length > 1 ? say('turnSum', { rolls: all, points: pointsOf(turn) }) : all;
}

function pigTurnText(turn: PigTurn): Text {
  const faces = (turn.faces.length > FACES_SHOWN ? '… ' : '') + keycaps(turn.faces.slice(-FACES_SHOWN));
  if (!isLost(turn))
    return say(turn.banked ? 'pig.banked' : 'pig.atStake', { faces, points: sumOf(turn.faces) });
  const points = sumOf(turn.faces.slice(0, -1));
  return say(points > 0 ? 'pig.lost' : 'pig.nothing', { faces, points });
}

/** The rolls of a player's latest turn. It is a line before their first turn too, so the buttons stay put. */
export function latestTurnText({ racers, pig }: DiceView, seat: number): Text {
  const raceTurn = racers[seat]?.turns.at(-1);
  const pigTurn = pig && turnsOf(pig, seat).at(-1);
  if (pigTurn) return pigTurnText(pigTurn);
  return raceTurn ? raceTurnText(raceTurn) : say('noTurn');
}
