import { setTimeout as sleep } from 'node:timers/promises';
import type { Member } from '../../../src/playground/emulator/index.js';
import type { Frame } from '../evidence.js';
import { type Actor, type Board, boardOf, command, type Options, seeThrough } from './actor.js';
import type { GameId } from './openings.js';
import { nudge } from './sweep.js';
import { gather, move } from './table.js';

const MOST_STEPS = 30;
const BOARDS_KEPT = 10;
const NUDGES = 15;
const NUDGE_MS = 2000;

const gamesFor = (opponent: Member): (readonly [GameId, Options])[] => [
  ['ttt', { opponent }],
  ['rps', { opponent }],
  ['dice', { players: 3 }],
  ['ttt', { open: true }],
  ['hangman', { lives: 10 }],
  ['guess', { pack: 'animals' }],
];

async function begin(actor: Actor, index: number): Promise<Board | undefined> {
  const [starter, opponent] = actor.place.members;
  const games = opponent ? gamesFor(opponent) : [];
  const chosen = games[index % games.length];
  let board: Board | undefined;
  for (let steps = 0; starter && chosen && steps < MOST_STEPS; steps++) {
    if (board?.frame.phase === 'playing') return board;
    const session =
      board?.frame.phase === 'gathering'
        ? ((await gather(actor, board)) ?? board.session)
        : await seeThrough(actor, await command(actor, starter, ...chosen));
    board = session === undefined ? undefined : boardOf(actor, session);
  }
  return undefined;
}

/** A bot that could not reach Discord treats the next few seconds as an outage too. */
const OUTAGE_MS = 10_000;

/** Whether the bot has logged an outage since about when a board showed, which rightly puts its deadline off. */
const hadOutage = ({ bot }: Actor, { at }: Frame): boolean =>
  bot
    .log()
    .filter((line) => line.includes('so deadlines wait'))
    .some((line) => JSON.parse(line).time - bot.aheadMs() > at - OUTAGE_MS);

/** Deletes a board, and waits until its deadline is well past. */
async function deleteBoard(actor: Actor, { session }: Board): Promise<void> {
  // A board that is being moved down is not yet the message that it will be.
  await sleep(NUDGE_MS);
  const board = boardOf(actor, session);
  if (board?.frame.phase !== 'playing') return;
  const { message, frame } = board;
  actor.discord.deleteMessage(message.id);
  await sleep(Math.max(0, frame.deadline - Date.now()) + 3 * NUDGE_MS);
  if (!hadOutage(actor, frame)) actor.witness.deleted.add(session);
}

/** Starts a game and leaves it to its deadline. Every third races that with a move, and the last few lose their boards. */
export async function sleepOn(actor: Actor, index: number): Promise<void> {
  const board = await begin(actor, index);
  if (!board) return;
  if (index >= BOARDS_KEPT) return deleteBoard(actor, board);
  const { session, frame } = board;
  await sleep(Math.max(0, frame.deadline - Date.now() - actor.rng.int(0, 1000)));
  if (index % 3 === 2) await move(actor, board);
  for (let nudges = 0; nudges < NUDGES; nudges++) {
    await sleep(NUDGE_MS);
    const now = boardOf(actor, session);
    if (!now || now.frame.progress > frame.progress) return;
    await nudge(actor, now.message);
  }
  if (hadOutage(actor, frame)) return;
  actor.witness.violations.push({
    check: 'deadlines',
    session,
    detail: 'An idle game outlived its deadline',
  });
}
