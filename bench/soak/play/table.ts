import { setTimeout as sleep } from 'node:timers/promises';
import { pick } from '../../../src/core/rng.js';
import type { Member, Message } from '../../../src/playground/emulator/index.js';
import { captures } from '../evidence.js';
import type { Control } from '../frame.js';
import {
  type Actor,
  anyone,
  type Board,
  boardOf,
  click,
  command,
  enabled,
  happens,
  seeThrough,
} from './actor.js';
import { errand, GAMES, type GameId, optionsFor } from './openings.js';

/** The session that a step led to, if it led to one. */
type Step = Promise<string | undefined>;

/** What a table has in hand. `seen` holds the boards that a slow client might still be showing. */
interface Visit {
  readonly actor: Actor;
  readonly game: GameId;
  readonly board: Board;
  readonly seen: readonly Message[];
}

const MOST_STEPS = 150;
/** A board that moves on by the clock is looked at this often. */
const TIMED_STEP_MS = 400;
/** No moves, but for the host's Undo, which the referee of a hosted game cannot follow. */
const TOOLS = /"(resign|down)"\]$|"kind":"undo"/;

const named = ({ place }: Actor, names: readonly string[]): Member[] =>
  place.members.filter(({ name }) => names.includes(name));

/** Someone whom the board is waiting for. */
function mover(actor: Actor, { frame: { text, owner } }: Board): Member {
  const awaited = captures(text, /(p\d+)(?:\*\* to (?:move|roll)| is choosing)/g);
  const isOpen = /Hangman|thinking of something|🧠 Question/.test(text) && happens(actor.rng, 0.5);
  const players = isOpen ? [] : named(actor, awaited.length > 0 ? awaited : [owner]);
  return players.length > 0 ? pick(actor.rng, players) : anyone(actor);
}

function player(actor: Actor, { frame: { text, owner } }: Board): Member {
  const players = named(actor, [owner, ...captures(text, /\b(p\d+)\b/g)]);
  return players.length > 0 ? pick(actor.rng, players) : anyone(actor);
}

/** Mostly a control that is still worth pressing: not a taken square, nor a tried letter. */
export function anyMove({ rng }: Actor, message: Message): Control | undefined {
  const moves = enabled(message).filter(({ id }) => !TOOLS.test(id));
  const fresh = moves.filter(
    ({ face, style }) => !/^[❌⭕]$/.test(face) && !(face.length === 1 && style > 2),
  );
  const choices = fresh.length > 0 && happens(rng, 0.85) ? fresh : moves;
  return choices.length > 0 ? pick(rng, choices) : undefined;
}

export async function press(
  actor: Actor,
  member: Member,
  message: Message,
  control: Control | undefined,
): Step {
  return control && seeThrough(actor, await click(actor, member, message, control), message);
}

export function pressFace(actor: Actor, member: Member, { message }: Board, face: RegExp): Step {
  const control = enabled(message).find((it) => face.test(it.face));
  return press(actor, member, message, control);
}

export const move = (actor: Actor, board: Board, member = mover(actor, board)): Step =>
  press(actor, member, board.message, anyMove(actor, board.message));

async function atOnce(...steps: Step[]): Step {
  return (await Promise.all(steps)).find((session) => session !== undefined);
}

async function open(actor: Actor, game: GameId, member = anyone(actor)): Step {
  const options = optionsFor(actor.rng, game, anyone(actor));
  return seeThrough(actor, await command(actor, member, game, options));
}

const ANTICS = {
  doubleClicks({ actor, board }: Visit): Step {
    const [member, control] = [mover(actor, board), anyMove(actor, board.message)];
    return atOnce(press(actor, member, board.message, control), press(actor, member, board.message, control));
  },
  races: ({ actor, board }: Visit): Step =>
    atOnce(move(actor, board), move(actor, board), move(actor, board, player(actor, board))),
  bystanders: ({ actor, board }: Visit): Step => move(actor, board, anyone(actor)),
  staleClicks({ actor, board, seen }: Visit): Step {
    const old = pick(actor.rng, seen);
    return press(actor, mover(actor, board), old, anyMove(actor, old));
  },
  resignations: ({ actor, board }: Visit): Step =>
    atOnce(pressFace(actor, player(actor, board), board, /^(Resign|Quit)$/), move(actor, board)),
  movesDown: ({ actor, board }: Visit): Step =>
    atOnce(pressFace(actor, player(actor, board), board, /^Move down$/), move(actor, board)),
  resumptions: async ({ actor, board, game }: Visit): Step =>
    seeThrough(actor, await command(actor, player(actor, board), game)),
  conflicts: ({ actor, board, game }: Visit): Step => open(actor, game, player(actor, board)),
};

/** Out of 100 steps in a game. The rest are plain moves. */
const ODDS: Readonly<Record<keyof typeof ANTICS, number>> = {
  doubleClicks: 7,
  races: 7,
  bystanders: 3,
  staleClicks: 5,
  resignations: 2,
  movesDown: 2,
  resumptions: 1,
  conflicts: 1,
};

export const ANTIC_NAMES = Object.keys(ANTICS) as (keyof typeof ANTICS)[];

const LOTS = ANTIC_NAMES.flatMap((name) => Array.from({ length: ODDS[name] }, () => name));

export function play(visit: Visit): Step {
  const { actor, board } = visit;
  const antic = LOTS[actor.rng.int(0, 99)];
  if (!antic) return move(actor, board);
  actor.witness.count(antic);
  return ANTICS[antic](visit);
}

export function gather(actor: Actor, board: Board): Step {
  const { rng, place } = actor;
  const { text } = board.frame;
  const join = (member: Member): Step => pressFace(actor, member, board, /^(Accept|Join)$/);
  const target = place.members.find(({ id }) => text.includes(`<@${id}>`));
  if (happens(rng, 0.08)) {
    const face = pick(rng, [/^(Cancel|Leave)$/, /^(Decline|Leave)$/, /^Move down$/]);
    return atOnce(pressFace(actor, player(actor, board), board, face), join(target ?? anyone(actor)));
  }
  const joined = Number(/In so far \((\d)/.exec(text)?.[1] ?? 0);
  if (joined > 2 || (joined === 2 && happens(rng, 0.2)))
    return pressFace(actor, player(actor, board), board, /^Start$/);
  const first = join(target ?? anyone(actor));
  return happens(rng, 0.3) ? atOnce(first, join(anyone(actor))) : first;
}

function playAgain({ actor, board, seen }: Visit): Step {
  const { rng } = actor;
  const again = (): Step => pressFace(actor, player(actor, board), board, /^(Rematch|Play again)$/);
  const old = pick(rng, seen);
  const share = (): Step => pressFace(actor, player(actor, board), board, /^Share$/);
  if (board.frame.title.includes('Daily word')) return atOnce(share(), share());
  if (happens(rng, 0.1)) return press(actor, player(actor, board), old, anyMove(actor, old));
  if (happens(rng, 0.6)) return pressFace(actor, player(actor, board), board, /^Tell me/);
  actor.witness.count('rematches');
  return happens(rng, 0.4) ? atOnce(again(), again()) : again();
}

/** A member asks for today's word twice at once, and often has had their try already. */
function openDaily(actor: Actor): Step {
  const member = anyone(actor);
  const ask = async (): Step => seeThrough(actor, await command(actor, member, 'daily'));
  return atOnce(ask(), ask());
}

/** Runs an errand, or starts a game and plays it and its rematches for as long as there is a board. */
export async function visitPlace(actor: Actor, goesOn: () => boolean): Promise<void> {
  const { rng } = actor;
  if (happens(rng, 0.2)) {
    await seeThrough(actor, await command(actor, anyone(actor), ...errand(rng, anyone(actor))));
    return;
  }
  const game = pick(rng, GAMES);
  const seen: Message[] = [];
  let session = await (game === 'hangman' && happens(rng, 0.25) ? openDaily(actor) : open(actor, game));
  for (let steps = 0; session !== undefined && steps < MOST_STEPS && goesOn(); steps++) {
    const board = boardOf(actor, session);
    if (!board || board.frame.phase === 'closed') return;
    seen.push(board.message);
    if (board.frame.phase === 'over' && !/🏳|⌛|🛑/.test(board.frame.text)) actor.witness.count(game);
    if (/Time is up|(Next question|ends) <t:/.test(board.frame.text)) await sleep(TIMED_STEP_MS);
    const visit = { actor, game, board, seen: seen.slice(-4) };
    if (board.frame.phase === 'over') session = await playAgain(visit);
    else session = (await (board.frame.phase === 'playing' ? play(visit) : gather(actor, board))) ?? session;
  }
}
