export interface Lane {
  readonly square: string;
  readonly colour: string;
}

/** Each seat's square on the board, and the same colour for its line in the chart. */
const LANES = [
  { square: '🟦', colour: '#55acee' },
  { square: '🟥', colour: '#f0506a' },
  { square: '🟩', colour: '#78c259' },
  { square: '🟨', colour: '#fdd658' },
  { square: '🟪', colour: '#b394e6' },
  { square: '🟧', colour: '#f7900c' },
  { square: '🟫', colour: '#b5735a' },
  { square: '⬜', colour: '#e6e7e8' },
] as const;

export const laneOf = (seat: number): Lane => LANES[seat] ?? LANES[0];
