// The computer opponent of any game whose information is open: Monte Carlo tree search over its legal moves.
// A node stands for a sequence of moves and holds no state, so dice and other chance are sampled anew on each descent.
import { pick } from './rng.js';
import type { AnyRules, Context, PlayerId } from './rules.js';

/** More gains little, so a simple game's computer answers long before its time is up. */
const MOST_PLAYOUTS = 20_000;
/** A playout that is longer than this counts as a draw. */
const MOST_PLAYOUT_MOVES = 500;
const EXPLORATION = 1;

interface Node {
  visits: number;
  /** For the player whose move led here: one for each win, and a half for each draw. */
  points: number;
  readonly children: Map<string, Node>;
}

const makeNode = (): Node => ({ visits: 0, points: 0, children: new Map() });

function childOf({ children }: Node, move: unknown): Node {
  const key = JSON.stringify(move);
  const child = children.get(key) ?? makeNode();
  children.set(key, child);
  return child;
}

function best<T>(items: readonly T[], worth: (item: T) => number): T[] {
  const worths = items.map(worth);
  const most = Math.max(...worths);
  return items.filter((_, index) => worths[index] === most);
}

/** UCB1: a move that has done well, or has hardly been tried. */
const promise = (parent: Node, { visits, points }: Node): number =>
  visits === 0 ? Infinity : points / visits + EXPLORATION * Math.sqrt(Math.log(parent.visits) / visits);

/** Follows the tree to a move that is new, plays on at random, and credits the result to the moves that were followed. */
function playOut(rules: AnyRules, root: Node, start: unknown, me: PlayerId, context: Context<unknown>): void {
  const followed: (readonly [Node, PlayerId])[] = [];
  let node: Node | undefined = root;
  let state = start;
  let status = rules.status(state);
  root.visits++;
  for (let count = 0; status.kind === 'waiting' && count < MOST_PLAYOUT_MOVES; count++) {
    const player = count === 0 || status.on === 'anyone' ? me : pick(context.rng, status.on);
    const moves = rules.moves(rules.view(state, false, context.asset), player);
    const parent: Node | undefined = node;
    const move: unknown = pick(
      context.rng,
      parent ? best(moves, (one) => promise(parent, childOf(parent, one))) : moves,
    );
    const child: Node | undefined = parent && childOf(parent, move);
    if (child) followed.push([child, player]);
    node = child?.visits ? child : undefined;
    const played = rules.play(state, player, move, context);
    if (!played.ok) throw new Error(`The rules of ${rules.id} refuse a move that they offer`);
    state = played.value;
    status = rules.status(state);
  }
  for (const [visited, player] of followed) {
    visited.visits++;
    visited.points +=
      status.kind === 'waiting' || status.draw ? 0.5 : Number(status.winners.includes(player));
  }
}

/** The move of `me` that has been looked into most by the time that `isTimeUp`. */
export function searchMove(
  rules: AnyRules,
  state: unknown,
  me: PlayerId,
  context: Context<unknown>,
  isTimeUp: () => boolean,
): unknown {
  const moves = rules.moves(rules.view(state, false, context.asset), me);
  const root = makeNode();
  while (moves.length > 1 && root.visits < MOST_PLAYOUTS && !isTimeUp())
    playOut(rules, root, state, me, context);
  return pick(
    context.rng,
    best(moves, (move) => childOf(root, move).visits),
  );
}
