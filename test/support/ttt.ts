export const squares = (board) => board.labels.slice(0, 9).join('');

/** A game of tic-tac-toe that the second player has accepted. The first is to move. */
export async function duel({ ann, bob }, options = {}) {
  const { board } = await ann.command('ttt', { opponent: bob, ...options });
  await bob.click(board, 'Accept');
  return board;
}

/** `first` takes the top row. */
export async function winFor(first, second, board) {
  for (const [turn, square] of [0, 3, 1, 4, 2].entries())
    await (turn % 2 === 0 ? first : second).click(board, square);
}

/** Presses Resign or Quit, and confirms. */
export async function giveUp(player, board, label = 'Resign') {
  const { board: prompt } = await player.click(board, label);
  await player.click(prompt, label);
  return prompt;
}
