// Writes data/quiz/: the questions of written/, less those in dropped.txt, and those made of public data.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import { LANGUAGES } from '../../src/core/language.js';
import { type BankRow, TOPICS, type Topic, WRITTEN_TOPICS } from '../../src/games/quiz/bank.js';
import { factQuestions } from './facts.js';
import { type Draft, hashOf, inEach, longestShare } from './question.js';

const DATA = new URL('../../data/quiz/', import.meta.url);
const GRADES = ['easy', 'normal', 'hard'];
const FLAG = { width: 176, height: 132, border: 2 };

const textOf = (name: string): string => {
  const file = new URL(name, import.meta.url);
  return existsSync(file) ? readFileSync(file, 'utf8').trim() : '';
};

/** A block is `id grade`, and a line for each language: `question | right | wrong…`. Choices default to English's. */
function parseBlock(topic: Topic, block: string): Draft {
  const [head = '', ...lines] = block.split('\n');
  const [id = '', grade = ''] = head.split(' ');
  const cellsOf = (language: string): string[] =>
    lines
      .find((line) => line.startsWith(`${language}: `))
      ?.slice(language.length + 2)
      .split(' | ') ?? [];
  const isWhole = LANGUAGES.every((language) =>
    [5, language === 'en' ? 5 : 1].includes(cellsOf(language).length),
  );
  if (!isWhole || !GRADES.includes(grade)) throw new Error(`${id} lacks a grade, a language or a choice`);
  const cell = (at: number) => inEach((language) => cellsOf(language)[at] ?? cellsOf('en')[at] ?? '');
  return { id, topic, grade: GRADES.indexOf(grade), text: cell(0), choices: [1, 2, 3, 4].map(cell) };
}

/** The canvas draws no SVG markers, of which the stars of the United States are made. */
function withoutMarkers(svg: string): string {
  const stars = Array.from({ length: 99 }, (_, at) => at).filter((at) => at % 2 === 0);
  return svg.replace(/<marker[^>]*>(.*?)<\/marker>/s, (_, star: string) =>
    stars
      .map(
        (at) =>
          `<g transform="translate(${16 + 30.4 * (at % 11)} ${11 + 25.9 * Math.floor(at / 11)})">${star}</g>`,
      )
      .join(''),
  );
}

/** The grey edge shows a white flag on a light theme. */
async function drawFlag(svg: string): Promise<Buffer> {
  const { width, height, border } = FLAG;
  const sized = withoutMarkers(readFileSync(svg, 'utf8')).replace(
    '<svg ',
    `<svg width="${width}" height="${height}" `,
  );
  const canvas = createCanvas(width + 2 * border, height + 2 * border);
  const pen = canvas.getContext('2d');
  pen.fillStyle = '#8a8f98';
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(await loadImage(Buffer.from(sized)), border, border);
  return canvas.encode('png');
}

const dropped = new Set(
  textOf('dropped.txt')
    .split('\n')
    .map((line) => line.split(/\s/)[0]),
);
const written = WRITTEN_TOPICS.flatMap((topic) =>
  textOf(`written/${topic}.txt`)
    .split(/\n{2,}/)
    .map((block) => parseBlock(topic, block)),
);
const drafts = [...written, ...factQuestions()].filter(({ id }) => !dropped.has(id));

const pictureName = (id: string): string => `${hashOf(`picture of ${id}`)}.png`;

rmSync(new URL('pictures', DATA), { recursive: true, force: true });
mkdirSync(new URL('pictures', DATA), { recursive: true });
for (const { id, picture } of drafts) {
  if (picture) writeFileSync(new URL(`pictures/${pictureName(id)}`, DATA), await drawFlag(picture));
}

for (const language of LANGUAGES) {
  const rowOf = ({ id, grade, text, choices, picture }: Draft): BankRow => {
    const row = [id, grade, text[language], choices.map((choice) => choice[language])] as const;
    return picture ? [...row, pictureName(id)] : row;
  };
  const topics = TOPICS.map((topic) => {
    const rows = drafts.filter((draft) => draft.topic === topic).map((draft) => JSON.stringify(rowOf(draft)));
    return `"${topic}":[\n${rows.join(',\n')}\n]`;
  });
  writeFileSync(new URL(`${language}.json`, DATA), `{${topics.join(',\n')}}\n`);
}

function summaryOf(some: readonly Draft[]): Record<string, number> {
  const shares = LANGUAGES.map((language) => {
    const sum = some.reduce((all, { choices }) => all + longestShare(choices.map((one) => one[language])), 0);
    return [`% longest, ${language}`, Math.round((1000 * sum) / some.length) / 10];
  });
  return { questions: some.length, ...Object.fromEntries(shares) };
}

console.table({
  ...Object.fromEntries(
    TOPICS.map((topic) => [topic, summaryOf(drafts.filter((draft) => draft.topic === topic))]),
  ),
  written: summaryOf(drafts.filter((draft) => written.includes(draft))),
  'from data': summaryOf(drafts.filter((draft) => !written.includes(draft))),
});
