// A member's questions as they are stored, and the jobs that make and use that form on a worker.
import { createHash } from 'node:crypto';
import { makeCsv } from '../../core/csv.js';
import type { FilterSettings } from '../../core/settings.js';
import { isWordList, parseWordList } from '../../core/word-list.js';
import { loadFilter } from '../../kit/files.js';
import type { Remainder } from '../../kit/index.js';
import { type Question, type Questions, wholeText } from './rules.js';

export type Unnamed = Omit<Question, 'id'>;

/** A question keeps its id in whichever file it comes, and however its choices are ordered. */
export const named = (question: Unnamed): Question => ({
  id: createHash('sha256')
    .update(JSON.stringify([question.text, question.picture, question.answers]))
    .digest('base64url')
    .slice(0, 8),
  ...question,
});

export const contentOf = (questions: readonly Question[]): string => JSON.stringify({ questions });

/** A word list's clues are its questions. Words that share a clue are all right. */
function questionsIn(content: string): readonly Question[] {
  if (!isWordList(content)) return (JSON.parse(content) as Questions).questions;
  const byClue = new Map<string, string[]>();
  for (const { word, clue } of parseWordList(content).entries)
    if (clue) byClue.set(clue, [...(byClue.get(clue) ?? []), word]);
  return [...byClue].map(([text, answers]) => named({ text, answers, choices: [] }));
}

export const quizOfWordList = (content: string): string => contentOf(questionsIn(content));

export async function filterQuestions(input: {
  content: string;
  filter: FilterSettings;
}): Promise<Remainder> {
  const blocks = await loadFilter(input.filter);
  const all = questionsIn(input.content);
  const found = all.map((question) => blocks(wholeText(question)));
  const kept = all.filter((_, at) => found[at] === undefined);
  if (kept.length === 0) return { blocked: found.filter((word) => word !== undefined) };
  return kept.length === all.length ? input.content : contentOf(kept);
}

/** The table that the reader takes back as the same questions. */
export function exportQuestions(content: string): Uint8Array {
  const rows = questionsIn(content).map(({ text, answers, choices, picture = '', seconds }) => ({
    question: [text],
    answer: answers.slice(0, 1),
    wrong: choices.filter((choice) => !answers.includes(choice)),
    'also right': answers.slice(1),
    picture: picture ? [picture] : [],
    seconds: seconds ? [String(seconds)] : [],
  }));
  const columns = (['question', 'answer', 'wrong', 'also right', 'picture', 'seconds'] as const).flatMap(
    (name) => {
      const width = Math.max(...rows.map((row) => row[name].length));
      const isNumbered = name === 'wrong' || name === 'also right';
      return Array.from({ length: width }, (_, at) => ({
        name,
        at,
        heading: isNumbered ? `${name} ${at + 1}` : name,
      }));
    },
  );
  return makeCsv([
    columns.map(({ heading }) => heading),
    ...rows.map((row) => columns.map(({ name, at }) => row[name][at] ?? '')),
  ]);
}
