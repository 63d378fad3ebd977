// How often the simulated player wins at each level. Usage: npm run bench:hangman [-- seed]
import { readFileSync } from 'node:fs';
import { readLexicon } from '../scripts/words/lexicon.js';
import { DIFFICULTIES, type Entry, LIST_FILE, LIVES, parseList } from '../scripts/words/list.js';
import { makeVocabulary, simulateMisses } from '../scripts/words/player.js';

const GAMES = 50;
// The prefix keeps these games apart from the ones that graded the words.
const seed = `bench ${process.argv[2] ?? '1'}`;
const vocabulary = makeVocabulary(readLexicon());
const played = parseList(readFileSync(LIST_FILE, 'utf8')).map((entry) => ({
  ...entry,
  misses: simulateMisses(vocabulary, entry.word, GAMES, seed),
}));

function winRate(words: readonly { misses: readonly number[] }[], lives: number): string {
  const games = words.flatMap(({ misses }) => misses);
  return `${((100 * games.filter((misses) => misses < lives).length) / games.length).toFixed(1)}%`;
}

function summarize(include: (entry: Entry) => boolean, lives?: number): Record<string, string> {
  return Object.fromEntries(
    DIFFICULTIES.map((level) => {
      const words = played.filter((entry) => entry.difficulty === level && include(entry));
      return [level, `${winRate(words, lives ?? LIVES[level])} of ${words.length}`];
    }),
  );
}

const themes = [...new Set(played.flatMap((entry) => entry.categories))].sort();
console.log(`Games won, and words played ${GAMES} times each`);
console.table({
  'all words': summarize(() => true),
  'all, with 5 lives': summarize(() => true, 5),
  ...Object.fromEntries(
    themes.map((theme) => [theme, summarize((entry) => entry.categories.includes(theme))]),
  ),
});
