import { joined, type Text } from '../../core/text.js';
import { say } from './phrases.js';

/** Each beats the one before it, and the first beats the last. */
export const HANDS = ['rock', 'paper', 'scissors'] as const;

export type Hand = (typeof HANDS)[number];

export const EMOJI: Readonly<Record<Hand, string>> = { rock: '✊', paper: '✋', scissors: '✌️' };

export const handText = (hand: Hand): Text => joined([EMOJI[hand], say(`hand.${hand}`)]);

/** The two hands of a finished round, by seat. */
export type Round = readonly [Hand, Hand];

export type Seat = 0 | 1;

export const SEATS: readonly Seat[] = [0, 1];

const BEATS: Readonly<Record<Hand, Hand>> = { rock: 'scissors', paper: 'rock', scissors: 'paper' };

/** Undefined for a draw. */
export function winningSeat([first, second]: Round): Seat | undefined {
  if (first === second) return undefined;
  return BEATS[first] === second ? 0 : 1;
}

export interface Tally {
  readonly wins: readonly [number, number];
  readonly draws: number;
}

export function tallyOf(rounds: readonly Round[]): Tally {
  const count = (seat: Seat | undefined): number =>
    rounds.filter((round) => winningSeat(round) === seat).length;
  return { wins: [count(0), count(1)], draws: count(undefined) };
}
