import { lettersOf } from '../../../src/games/hangman/words/letters.js';

/** The latest word drawn in a scope, which a member could not look up. */
export async function wordIn({ db, guild }, language = 'en', scope = guild.id) {
  const words = db.selectFrom('daily_words').select('word').orderBy('day', 'desc');
  return (await words.where((where) => where.and({ scope, language })).executeTakeFirstOrThrow()).word;
}

export async function miss(player, board, word, times) {
  const absent = board.labels.slice(0, 20).filter((label) => !lettersOf(word).includes(label.toLowerCase()));
  for (const label of absent.slice(0, times)) await player.click(board, label);
}

/** The fifth row holds the rare letters, and then Solve. */
export const solve = async (player, board, word) => (await player.click(board, 21)).submit({ word });

/** Plays today's word to its end: solved after so many misses, or lost on the sixth. */
export async function play(parlor, player, misses = 0, language = 'en') {
  const { board } = await player.command('daily', { language });
  const word = await wordIn(parlor, language, player.channel.guild?.id ?? 'dm');
  await miss(player, board, word, misses);
  if (misses < 6) await solve(player, board, word);
  return board;
}

export const advanceTo = (parlor, iso) => parlor.advance(Date.parse(iso) - parlor.clock.now());

export const stamp = (iso) => `<t:${Date.parse(iso) / 1000}:R>`;
