// Checks the questions of written/ by having them answered without the key.
//   second-pass.ts ask [TOPIC...]  prints the English questions, with their choices shuffled
//   second-pass.ts score FILE      prints a line for dropped.txt for each answer that differs or is in doubt
// A line of FILE is a topic and its answers, as `arts 1c 2a 3d?`, where `?` marks a doubt.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';

const WRITTEN = new URL('written/', import.meta.url);
const SEED = 'second pass';
const LETTERS = 'abcd';

function questionOf(block: string) {
  const id = block.split(' ')[0] ?? '';
  const [text, ...choices] = /^en: (.*)$/m.exec(block)?.[1]?.split(' | ') ?? [];
  if (choices.length !== LETTERS.length) throw new Error(`${id} lacks four English choices`);
  const rank = (choice: string): number =>
    createHash('sha256').update(`${SEED} ${id} ${choice}`).digest().readUInt32BE();
  const shuffled = [...choices].sort((one, other) => rank(one) - rank(other));
  return { id, text, shuffled, key: LETTERS[shuffled.indexOf(choices[0] ?? '')] };
}

const questions = readdirSync(WRITTEN).flatMap((name) =>
  readFileSync(new URL(name, WRITTEN), 'utf8')
    .trim()
    .split(/\n{2,}/)
    .map(questionOf),
);

function ask(topics: readonly string[]): void {
  for (const { id, text, shuffled } of questions) {
    if (topics.length > 0 && !topics.some((topic) => id.startsWith(`${topic}-`))) continue;
    console.log(id, text, ...shuffled.map((choice, at) => `${LETTERS[at]}) ${choice}`));
  }
}

function score(file: string): void {
  const answers = new Map<string, string>();
  for (const line of readFileSync(file, 'utf8').split('\n')) {
    const [topic, ...words] = line.trim().split(/\s+/);
    for (const word of words) {
      const [, number, answer] = /^(\d+)([a-d]\??)$/.exec(word) ?? [];
      if (!number || !answer) throw new Error(`"${word}" in ${topic} is not an answer`);
      answers.set(`${topic}-${number.padStart(3, '0')}`, answer);
    }
  }
  const count = { answered: 0, differed: 0, marked: 0 };
  for (const { id, key } of questions) {
    const answer = answers.get(id);
    if (!answer) continue;
    const differs = answer[0] !== key;
    const isMarked = answer.endsWith('?');
    count.answered += 1;
    if (differs) count.differed += 1;
    if (isMarked) count.marked += 1;
    if (differs || isMarked) console.log(id, differs ? 'answered differently' : 'in doubt');
  }
  console.error({ questions: questions.length, ...count });
}

const [mode, ...rest] = process.argv.slice(2);
if (mode === 'ask') ask(rest);
else if (mode === 'score' && rest[0]) score(rest[0]);
else throw new Error('Usage: second-pass.ts ask [TOPIC...] | score FILE');
