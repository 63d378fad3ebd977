import { parse } from 'csv-parse/sync';
import { startParlor } from '../../support/parlor.js';

export const start = (more = {}) => startParlor(more);

/** The rows of a board's table, as `word count`. */
export const rowsOf = (board) =>
  [...board.text.matchAll(/^(\S+) +([\d,]+) +[\d.]+%$/gm)].map(([, word, count]) => `${word} ${count}`);

/** `count` different words, already in alphabetical order. */
export const distinct = (count) =>
  Array.from({ length: count }, (_, at) => `w${String(at).padStart(6, '0')}`);

export const csvOf = (answer) => parse(Buffer.from(answer.board.files[0].data), { bom: true });
