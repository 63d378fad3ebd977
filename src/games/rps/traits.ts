import { HANDS, type Round } from './hands.js';

/**
 * The latest rounds from the member's side, five ways. Each is a number in base 3 whose last digit is the
 * last round. Hands count 0, 1, 2 in the order of `HANDS`, and a shift is the step from one hand to the next.
 */
export interface Traits {
  readonly hand: number;
  readonly other: number;
  readonly result: number;
  readonly shift: number;
  readonly otherShift: number;
}

export const NO_TRAITS: Traits = { hand: 0, other: 0, result: 0, shift: 0, otherShift: 0 };

/** 3⁵, for five rounds. */
const SPAN = 243;

/** How far hand `to` is ahead of hand `from`: 1 beats it and 2 loses to it. */
export const stepsBetween = (from: number, to: number): number => (to - from + 3) % 3;

export function traitsAfter(before: Traits, round: Round): Traits {
  const hand = HANDS.indexOf(round[0]);
  const other = HANDS.indexOf(round[1]);
  return {
    hand: (3 * before.hand + hand) % SPAN,
    other: (3 * before.other + other) % SPAN,
    result: (3 * before.result + stepsBetween(other, hand)) % SPAN,
    shift: (3 * before.shift + stepsBetween(before.hand % 3, hand)) % SPAN,
    otherShift: (3 * before.otherShift + stepsBetween(before.other % 3, other)) % SPAN,
  };
}

/** One way to read a member: in situations that look alike, which hand do they tend to play? */
export interface Lens {
  /** Hands are counted as steps from this one. */
  origin(traits: Traits): number;
  situation(traits: Traits): number;
}

const rock = (): number => 0;
const ownLast = ({ hand }: Traits): number => hand % 3;
const otherLast = ({ other }: Traits): number => other % 3;

/** A remainder by 3, 9 or 27 keeps the last one, two or three rounds of a trait. */
export const LENSES: readonly Lens[] = [
  { origin: rock, situation: () => 0 },
  { origin: rock, situation: ({ hand }) => hand % 3 },
  { origin: rock, situation: ({ hand }) => hand % 9 },
  { origin: rock, situation: ({ hand }) => hand % 27 },
  { origin: rock, situation: ({ hand, other }) => 3 * (hand % 3) + (other % 3) },
  { origin: rock, situation: ({ hand, other }) => 9 * (hand % 9) + (other % 9) },
  { origin: ownLast, situation: () => 0 },
  { origin: ownLast, situation: ({ result }) => result % 3 },
  { origin: ownLast, situation: ({ shift }) => shift % 3 },
  { origin: ownLast, situation: ({ shift }) => shift % 9 },
  { origin: ownLast, situation: ({ shift }) => shift },
  { origin: ownLast, situation: ({ result, shift }) => 3 * (result % 9) + (shift % 3) },
  { origin: ownLast, situation: ({ result, shift }) => 9 * (result % 9) + (shift % 9) },
  { origin: ownLast, situation: ({ result, shift }) => 9 * (result % 27) + (shift % 9) },
  { origin: ownLast, situation: ({ result, otherShift }) => 3 * (result % 3) + (otherShift % 3) },
  { origin: otherLast, situation: () => 0 },
  { origin: otherLast, situation: ({ otherShift }) => otherShift % 3 },
  { origin: otherLast, situation: ({ otherShift }) => otherShift % 9 },
  { origin: otherLast, situation: ({ otherShift }) => otherShift % 27 },
];
