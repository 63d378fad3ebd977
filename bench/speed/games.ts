import type { APIButtonComponentWithCustomId } from 'discord-api-types/v10';
import { type Channel, flatten, type Member, type Message } from '../../src/playground/emulator/index.js';
import { mapAtMost, range } from '../support/tasks.js';
import { type Arena, replyTo } from './arena.js';

/** How many clicks are on their way to a busy bot at any moment. */
export const IN_FLIGHT = 50;

const GAMES_A_CHANNEL = 10;
const MARKS = ['❌', '⭕', '🔵', 'X', 'O'];

/** Squares in the order played. */
export const DRAW = [0, 1, 2, 4, 3, 5, 7, 6, 8];

export interface Game {
  readonly arena: Arena;
  readonly boardId: string;
  readonly players: readonly [Member, Member];
}

export const buttonsOf = ({ components }: Message): APIButtonComponentWithCustomId[] =>
  flatten(components).filter(
    (part) => 'custom_id' in part && 'style' in part,
  ) as APIButtonComponentWithCustomId[];

export const takenSquares = (board: Message): number[] =>
  buttonsOf(board).flatMap(({ emoji, label }, square) =>
    square < 9 && MARKS.includes(emoji?.name ?? label ?? '') ? [square] : [],
  );

export function boardOf({ arena, boardId }: Pick<Game, 'arena' | 'boardId'>): Message {
  const board = arena.discord.message(boardId);
  if (!board) throw new Error(`${arena.contestant.name} has lost a board`);
  return board;
}

/** `which` is a button's label or its place on the board. */
export function press({ discord }: Arena, member: Member, message: Message, which: number | string): void {
  const button = buttonsOf(message).find(({ label }, place) => place === which || label === which);
  if (!button) throw new Error(`No button ${which} on ${JSON.stringify(message.embeds)}`);
  discord.click({ member, message, customId: button.custom_id });
}

/** Clicks a square. Resolves with the milliseconds until the board shows it, and `marks` marks in all. */
export async function move(game: Game, turn: number, square: number, marks = turn + 1): Promise<number> {
  const { arena, players } = game;
  const showing = arena.shown(game.boardId, (board) => {
    const taken = takenSquares(board);
    return !arena.contestant.plays || (taken.length === marks && taken.includes(square));
  });
  const clickedAt = performance.now();
  press(arena, players[turn % 2 === 0 ? 0 : 1], boardOf(game), square);
  await showing;
  return performance.now() - clickedAt;
}

async function invite(arena: Arena, channel: Channel, against: 'member' | 'computer'): Promise<Game> {
  const { discord, contestant } = arena;
  const member = discord.addMember({ name: 'Ann' });
  const opponent = against === 'member' ? discord.addMember({ name: 'Bob' }) : discord.bot;
  const options = against === 'member' ? { opponent } : contestant.unbeatable;
  const boardId = await replyTo(discord.command({ member, channel, name: 'ttt', options }));
  return { arena, boardId, players: [member, opponent] };
}

async function accept(game: Game): Promise<void> {
  const begun = game.arena.shown(game.boardId, (board) => buttonsOf(board).length >= 9);
  press(game.arena, game.players[1], boardOf(game), 'Accept');
  await begun;
}

/** Starts games on a new server, each between new members, with X to move. */
export async function startGames(
  arena: Arena,
  count: number,
  against: 'member' | 'computer' = 'member',
): Promise<Game[]> {
  const guild = arena.discord.addGuild();
  const places = range(Math.ceil(count / GAMES_A_CHANNEL))
    .flatMap(() => Array<Channel>(GAMES_A_CHANNEL).fill(arena.discord.addChannel({ guild })))
    .slice(0, count);
  const games = await mapAtMost(IN_FLIGHT, places, (channel) => invite(arena, channel, against));
  await arena.settle();
  if (against === 'member' && arena.contestant.plays) await mapAtMost(IN_FLIGHT, games, accept);
  await arena.settle();
  return games;
}

/** Every game makes its first move, then every game its second, so all are live until the last. */
export async function playDraws(arena: Arena, games: readonly Game[]): Promise<void> {
  for (const [turn, square] of DRAW.entries()) {
    await mapAtMost(IN_FLIGHT, games, (game) => move(game, turn, square));
    // A collector drops a click that comes before its own request has returned.
    await arena.settle();
  }
}
