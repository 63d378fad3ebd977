import { BREAK_MS } from '../../../src/commands/night/rules.js';
import { MINUTE, SECOND } from '../../../src/core/time.js';
import { winFor } from '../../support/ttt.js';

export const withLabel = (parlor, label, where) =>
  parlor.chat(where).filter(({ labels }) => labels.includes(label));

/** The night's one board, wherever it has moved to. */
export function nightBoard(parlor, title = 'Game night') {
  const boards = parlor.chat().filter(({ message }) => message.embeds[0]?.title?.endsWith(title));
  if (boards.length !== 1)
    throw new Error(
      `${boards.length} boards in:\n${parlor
        .chat()
        .map(({ text }) => text)
        .join('\n--\n')}`,
    );
  return boards[0];
}

/** Lets time pass in steps, as it does for a bot that is running. */
export async function pass(parlor, ms, step = 20 * SECOND) {
  for (let left = ms; left > 0; left -= step) await parlor.advance(Math.min(left, step));
}

export const endBreak = (parlor) => parlor.advance(BREAK_MS);

/** Plays the race that is up. The players solve every word, in this order. */
export async function playRace(parlor, players) {
  const [board] = withLabel(parlor, 'Play');
  const { data } = await parlor.db
    .selectFrom('events')
    .select('data')
    .where('kind', '=', 'race')
    .where('live_in', 'is not', null)
    .executeTakeFirstOrThrow();
  for (const { word } of JSON.parse(data).state.words) {
    const own = [];
    for (const player of players) own.push((await player.click(board, 0)).board);
    for (const [at, player] of players.entries()) {
      parlor.clock.advance(SECOND);
      await (await player.click(own[at], 'Solve')).submit({ word });
    }
    if (board.labels[0] === 'Play') await parlor.advance(30 * SECOND);
  }
}

/** Joins and plays the tic-tac-toe tournament that is up. The earlier of two `players` wins their match. */
export async function playTournament(parlor, players) {
  const [board] = withLabel(parlor, 'Join');
  for (const player of players) await player.click(board, 'Join');
  await parlor.advance(MINUTE);
  const venue = parlor.discord.channel(board.id) ?? parlor.channel;
  for (
    let [match] = withLabel(parlor, 'Resign', venue);
    match;
    [match] = withLabel(parlor, 'Resign', venue)
  ) {
    const [first, second] = match.message.pinged.map((id) => players.find((player) => player.id === id));
    const [x, o] = [first.in(venue), second.in(venue)];
    if (players.indexOf(first) < players.indexOf(second)) await winFor(x, o, match);
    else
      for (const [turn, square] of [0, 3, 1, 4, 8, 5].entries())
        await (turn % 2 ? o : x).click(match, square);
    if (withLabel(parlor, 'Resign', venue).length === 0) await parlor.advance(SECOND);
  }
}

export const timestampOf = (iso) => `<t:${Date.parse(iso) / 1000}:F>`;
