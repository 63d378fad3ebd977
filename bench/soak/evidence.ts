/** `closed` is a challenge or lobby that came to nothing, and `pointer` what a board leaves when it moves down. */
export type Phase = 'gathering' | 'playing' | 'over' | 'closed' | 'pointer';

/** One state of one board, as members saw it. Members go by their names throughout. */
export interface Frame {
  readonly at: number;
  readonly messageId: string;
  /** The member whose interaction posted the message. */
  readonly owner: string;
  /** When that interaction was sent. */
  readonly askedAt: number;
  readonly phase: Phase;
  /** How far the game has come, by what the board shows. It is 0 in a lobby, and infinite at an ending. */
  readonly progress: number;
  /** What its moves' ids carry. */
  readonly turn: number;
  /** When a live board says that its time runs out, by the soak's clock. */
  readonly deadline: number;
  readonly title: string;
  readonly text: string;
  /** A line for each control: its face, its style and its action. */
  readonly controls: string;
  /** The names and descriptions of its files. */
  readonly files: string;
}

/** One request that carried an interaction's token. */
export interface Attempt {
  readonly route: string;
  readonly status: number;
  /** Discord's error code, if it refused the request. */
  readonly code?: number;
  readonly injected?: boolean;
}

/** What a click or a form asks of a session. */
export interface Aim {
  readonly session: string;
  readonly turn: number;
  /** Such as `4`, `rock` or `letter:e`. Other controls have none. */
  readonly move: string | undefined;
}

/** One interaction, and all that came of it. */
export interface Act extends Partial<Aim> {
  readonly id: string;
  readonly what: string;
  readonly member: string;
  readonly sentAt: number;
  readonly deliveredAt: number | undefined;
  readonly answeredAt: number | undefined;
  /** An `acknowledgement` answers a click and changes nothing. A `deferral` shows a placeholder. */
  readonly answer: 'none' | 'deferral' | 'acknowledgement' | 'board' | 'other';
  /** It hit a guarded button that had only just appeared, so the bot has to ignore it. */
  readonly doubleTap: boolean;
  /** When its message was next edited or deleted, or an edit of it refused. */
  readonly touchedAt: number | undefined;
  /** The private messages that it brought. */
  readonly told: readonly string[];
  readonly form: string | undefined;
  readonly faults: readonly string[];
  readonly attempts: readonly Attempt[];
}

export interface Span {
  readonly from: number;
  readonly to: number;
}

/** From the signal until the next process has connected. */
export interface Kill extends Span {
  /** When the newest interaction that the dead process had answered was sent. */
  readonly heardUpTo: number;
}

/** A message that tells idle players that it is their move. */
export interface Ping {
  readonly at: number;
  /** The board that it links to. */
  readonly messageId: string;
}

/** A message with a quiz's results. */
export interface Podium {
  readonly at: number;
  /** It came through an interaction's token, for which Discord takes no nonce. */
  readonly byToken: boolean;
  /** Discord posted it, and the bot got an error for an answer. */
  isAnswerLost: boolean;
}

export interface Evidence {
  readonly acts: readonly Act[];
  /** By session, in the order shown. */
  readonly frames: ReadonlyMap<string, readonly Frame[]>;
  /** By tournament or race, its public board. */
  readonly events: ReadonlyMap<string, readonly Frame[]>;
  /** The posts that announce a champion or share a daily result. */
  readonly notices: readonly Frame[];
  /** By session, in the order posted. */
  readonly podiums: ReadonlyMap<string, readonly Podium[]>;
  readonly pings: readonly Ping[];
  /** The sessions whose boards were deleted on purpose, and then left alone. */
  readonly deleted: ReadonlySet<string>;
  readonly kills: readonly Kill[];
  /** By the bot's own clock. */
  readonly jumps: readonly Span[];
  /** While the gateway was cut on purpose. */
  readonly outages: readonly Span[];
  /** While the machine was too busy to run the emulator or the bot. */
  readonly stalls: readonly Span[];
}

export interface Violation {
  readonly check: string;
  readonly detail: string;
  readonly session?: string | undefined;
}

export function append<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) append(groups, keyOf(item), item);
  return groups;
}

export const countBy = <Item>(items: Iterable<Item>, keyOf: (item: Item) => string): Map<string, number> =>
  new Map([...groupBy(items, keyOf)].map(([key, group]) => [key, group.length]));

/** The first group of every match. */
export const captures = (text: string, pattern: RegExp): string[] =>
  [...text.matchAll(pattern)].map((match) => match[1] ?? '');
