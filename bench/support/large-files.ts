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
  /** At the limits, or `share` of that. */
  make(share?: number): Buffer;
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

type Write = (line: string, index: number) => string;

const text = (name: string, write: Write, before = '', after = ''): LargeFile => ({
  name,
  make: (share = 1) => Buffer.from(before + lines(share * TEXT_BYTES, write).join('') + after),
});

const zipped = (name: string, zip: (body: string) => Uint8Array, write: Write): LargeFile => ({
  name,
  make: (share = 1) => Buffer.from(zip(lines(share * PACKED_BYTES, write).join(''))),
});

function pdf(share = 1): Buffer {
  const all = lines(share * TEXT_BYTES).slice(1);
  return makePdf(range(Math.floor(all.length / 60)).map((page) => all.slice(60 * page, 60 * page + 60)));
}

const json = (name: string, fields: string, content: string): LargeFile =>
  text(
    name,
    (line, at) => `${at ? ',' : ''}{"id":${at},${fields}"${content}":"${line}"}`,
    '{"messages":[',
    ']}',
  );

/** A file of each format that `/wordfreq` reads: 10 MiB of text, or for a zip as much as it may unpack to. */
export const LARGE_FILES: readonly LargeFile[] = [
  text('book.txt', (line) => `${line}\n`),
  text('page.html', (line) => `<div><p class="a">${line}</p></div>\n`, '<html>'),
  text('notes.md', (line, at) => (at % 10 ? `${line}\n` : `\n## Part\n\n[A link](a.md) **${line}**\n`)),
  text('story.xml', (line) => `<para id="a">${line}</para>\n`, '<story>', '</story>'),
  text('film.srt', (line, at) => `${at + 1}\n00:00:01,000 --> 00:00:03,000\n${line}\n\n`),
  text(
    'film.ass',
    (line) => `Dialogue: 0,0:00:01.00,0:00:03.00,Default,,0,0,0,,{\\i1}${line}\n`,
    '[Events]\n',
  ),
  text('film.ttml', (line) => `<p begin="1s" end="3s">${line}</p>\n`, '<tt><body>', '</body></tt>'),
  text('whatsapp.txt', (line) => `3/4/24, 09:15 - Red Fox: ${line}\n`),
  json('discord.json', '', 'content'),
  json('telegram.json', '"type":"message","date":"2024",', 'text'),
  json('messenger.json', '"sender_name":"Fox",', 'content'),
  text('discord.csv', (line, at) => `${at},2024,${line},\n`, 'ID,Timestamp,Contents,Attachments\n'),
  zipped('book.docx', makeDocx, (line) => `<w:p><w:r><w:t>${line}</w:t></w:r></w:p>`),
  zipped('book.odt', makeOdt, (line) => `<text:p>${line}</text:p>`),
  zipped(
    'book.epub',
    (body) => makeEpub([body]),
    (line) => `<p>${line}</p>`,
  ),
  {
    name: 'book.xlsx',
    make: (share = 1) =>
      Buffer.from(makeXlsx({ Book: lines((share * MOST_WORKBOOK_BYTES) / 2).map((line) => [line]) })),
  },
  { name: 'book.pdf', make: pdf },
];
