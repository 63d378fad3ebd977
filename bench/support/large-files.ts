import { MIB } from '../../src/core/options.js';
import { MOST_WORKBOOK_BYTES } from '../../src/files/table.js';
import { MOST_UNPACKED_BYTES } from '../../src/files/zip.js';
import { seededRng } from '../../src/host/runtime/random.js';
import { makeDocx, makeEpub, makeOdt, makePdf, makeXlsx } from '../../test/files/documents.js';
import { range } from './tasks.js';

const VOCABULARY = 50_000;
const TEXT_BYTES = 10 * MIB - 1000;
const PACKED_BYTES = MOST_UNPACKED_BYTES - MIB / 4;

export interface LargeFile {
  readonly name: string;
  make(): Buffer;
}

/** Lines of made-up words with the frequencies of real ones, each passed through `write`, up to a size. */
function lines(bytes: number, write: (line: string, index: number) => string = (line) => line): string[] {
  const rng = seededRng(1);
  const letter = (): string => String.fromCharCode(rng.int(97, 122));
  const words = range(VOCABULARY).map(() => range(rng.int(2, 9)).map(letter).join(''));
  const word = (): string => words[Math.floor(VOCABULARY ** (rng.int(0, 999_999) / 1e6)) - 1] ?? '';
  const written: string[] = [];
  for (let size = 0; size < bytes; ) {
    // One curly apostrophe doubles the memory that a string takes, as it does in a real book.
    const line = write(
      `${range(12).map(word).join(' ')}${written.length === 0 ? '’s' : ''}.`,
      written.length,
    );
    size += Buffer.byteLength(line);
    written.push(line);
  }
  return written;
}

const text = (write: (line: string, index: number) => string, before = '', after = ''): Buffer =>
  Buffer.from(before + lines(TEXT_BYTES, write).join('') + after);

const markup = (write: (line: string) => string): string => lines(PACKED_BYTES, write).join('');

function pdf(): Buffer {
  const all = lines(TEXT_BYTES).slice(1);
  return makePdf(range(Math.floor(all.length / 60)).map((page) => all.slice(60 * page, 60 * page + 60)));
}

/** A file of each format that `/wordfreq` reads: 10 MiB of text, or for a zip as much as it may unpack to. */
export const LARGE_FILES: readonly LargeFile[] = [
  { name: 'book.txt', make: () => text((line) => `${line}\n`) },
  { name: 'page.html', make: () => text((line) => `<div><p class="a">${line}</p></div>\n`, '<html>') },
  {
    name: 'film.srt',
    make: () => text((line, at) => `${at + 1}\n00:00:01,000 --> 00:00:03,000\n${line}\n\n`),
  },
  { name: 'whatsapp.txt', make: () => text((line) => `3/4/24, 09:15 - Red Fox: ${line}\n`) },
  {
    name: 'discord.json',
    make: () =>
      text((line, at) => `{"id":"${at}","content":"${line}"},`, '{"messages":[', '{"content":""}]}'),
  },
  {
    name: 'discord.csv',
    make: () => text((line, at) => `${at},2024,${line},\n`, 'ID,Timestamp,Contents,Attachments\n'),
  },
  {
    name: 'book.docx',
    make: () => Buffer.from(makeDocx(markup((line) => `<w:p><w:r><w:t>${line}</w:t></w:r></w:p>`))),
  },
  { name: 'book.odt', make: () => Buffer.from(makeOdt(markup((line) => `<text:p>${line}</text:p>`))) },
  { name: 'book.epub', make: () => Buffer.from(makeEpub([markup((line) => `<p>${line}</p>`)])) },
  {
    name: 'book.xlsx',
    make: () => Buffer.from(makeXlsx({ Book: lines(MOST_WORKBOOK_BYTES / 2).map((line) => [line]) })),
  },
  { name: 'book.pdf', make: pdf },
];
