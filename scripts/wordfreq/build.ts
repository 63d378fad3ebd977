// Writes data/wordfreq from the stopword package and the pictures' font. Usage: npm run data:wordfreq
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { type Font, openSync } from 'fontkit';
import { LISTS, type List, listPath } from '../../src/commands/wordfreq/count/common.js';
import { fold } from '../../src/commands/wordfreq/count/words.js';
import { GLYPHS_PATH } from '../../src/commands/wordfreq/screen/glyphs.js';
import { packagePath } from '../../src/core/paths.js';

const load = createRequire(import.meta.url);
const stopword: Readonly<Record<string, readonly string[]>> = load('stopword');

const CODES: Readonly<Record<List, string>> = {
  arabic: 'ara',
  chinese: 'zho',
  czech: 'ces',
  danish: 'dan',
  dutch: 'nld',
  english: 'eng',
  finnish: 'fin',
  french: 'fra',
  german: 'deu',
  greek: 'ell',
  hindi: 'hin',
  hungarian: 'hun',
  indonesian: 'ind',
  italian: 'ita',
  japanese: 'jpn',
  korean: 'kor',
  norwegian: 'nob',
  polish: 'pol',
  portuguese: 'por',
  russian: 'rus',
  spanish: 'spa',
  swedish: 'swe',
  thai: 'tha',
  turkish: 'tur',
  ukrainian: 'ukr',
};

/** An apostrophe does not end a word, so `qu'il` needs an entry of its own. */
const ELISIONS: Partial<Record<List, readonly string[]>> = {
  french: ['c', 'd', 'j', 'l', 'm', 'n', 'qu', 's', 't'],
  italian: ['c', 'd', 'l'],
};

const MENDS = readFileSync(new URL('./mends.txt', import.meta.url), 'utf8').split('\n');

const mends = (list: List, sign: '+' | '-'): string[] =>
  MENDS.filter((line) => line.startsWith(`${list} ${sign} `)).flatMap((line) => line.split(' ').slice(2));

function wordsFor(list: List): string[] {
  const dropped = new Set(mends(list, '-'));
  const words = [...(stopword[CODES[list]] ?? []), ...mends(list, '+')]
    .map(fold)
    .filter((word) => /^\p{L}[\p{L}\p{M}']*$/u.test(word) && !dropped.has(word));
  const elided = (ELISIONS[list] ?? []).flatMap((start) =>
    words.filter((word) => /^[aàeéèêhiouy][^']*$/.test(word)).map((word) => `${start}'${word}`),
  );
  return [...new Set([...words, ...elided])].sort();
}

function noticeFor(list: List): string {
  const file = join(dirname(load.resolve('stopword')), `../src/stopwords_${CODES[list]}.js`);
  const [comment = ''] = readFileSync(file, 'utf8').split(/^const /m);
  const notice = comment.replace(/\/\*+|\*\/|^\/\/ ?/gm, '').replace(/^ +| +$/gm, '');
  return `## ${list}.txt\n\n\`\`\`text\n${notice.trim()}\n\`\`\`\n`;
}

function glyphRanges(): string[] {
  const font = openSync(load.resolve('dejavu-fonts-ttf/ttf/DejaVuSans-Bold.ttf')) as Font;
  const points = new Set(font.characterSet.filter((point) => font.hasGlyphForCodePoint(point)));
  const sorted = [...points].sort((a, b) => a - b);
  const escaped = (point = 0): string => `\\u{${point.toString(16)}}`;
  const ends = sorted.filter((point) => !points.has(point + 1));
  return sorted
    .filter((point) => !points.has(point - 1))
    .map((start, at) => `${escaped(start)}-${escaped(ends[at])}`);
}

const CREDITS = `# Credits for the common words

The lists in \`common/\` come from the [stopword](https://github.com/fergiemcdowall/stopword) package, each under the notice below. The Apache License 2.0 is in [../packs/LICENSE-Apache-2.0.txt](../packs/LICENSE-Apache-2.0.txt).

Changes: the words are lower-cased and sorted, phrases are dropped, and French and Italian elisions are added. Model-written additions and removals are in \`scripts/wordfreq/mends.txt\` in Parlor's source.

\`glyphs.txt\` lists the characters of DejaVu Sans Bold.
`;

mkdirSync(dirname(listPath('english')), { recursive: true });
for (const list of LISTS) writeFileSync(listPath(list), `${wordsFor(list).join('\n')}\n`);
writeFileSync(GLYPHS_PATH, `${glyphRanges().join('\n')}\n`);
writeFileSync(packagePath('data/wordfreq/NOTICE.md'), [CREDITS, ...LISTS.map(noticeFor)].join('\n'));
