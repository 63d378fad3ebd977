// Puts questions to **Find a question** as people would type them. A line of the file has the words, a tab, and the
// ids of the questions of a large pack that ask the same.
import { readFileSync } from 'node:fs';
import { readQuestions } from '../../scripts/packs/source.js';
import { type PackId, readBuiltIn } from '../../src/games/guess/packs/built-in.js';
import { searchQuestions } from '../../src/games/guess/packs/find-question.js';

const TARGET = 0.9;

export function runSearch(file: string, pack: PackId = 'anything'): boolean {
  const { questions } = readBuiltIn(pack);
  const ids = readQuestions(pack).map(({ id }) => id);
  const lines = readFileSync(file, 'utf8').trim().split('\n');
  const found = lines.filter((line) => {
    const [typed = '', wanted = ''] = line.split('\t');
    const first = searchQuestions(questions, typed)
      .slice(0, 3)
      .map((question) => ids[question]);
    const isFound = wanted.split(' ').some((id) => first.includes(id));
    if (!isFound) console.log(`${typed}: wanted ${wanted}, got ${first.join(' ')}`);
    return isFound;
  });
  console.log(`among the first three ${found.length} of ${lines.length}`);
  return found.length >= TARGET * lines.length;
}
