import { readFileSync } from 'node:fs';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../../../../src/core/settings.js';
import { makeWordList, parseWordList } from '../../../../src/core/word-list.js';
import { readWords } from '../../../../src/games/hangman/list-file/read.js';
import { appendWords, exportWords } from '../../../../src/games/hangman/words/stored.js';
import { makeXlsx } from '../../../files/documents.js';
import { markdown } from '../../../support/render.js';

const fixture = (name) => readFileSync(new URL(`../../../fixtures/hangman/${name}`, import.meta.url), 'utf8');
const SAMPLE = fixture('words.txt');
const WORDS = ['spoken', 'garden', 'Planet', 'window', 'rhythm', 'Bridge', 'jacket'];

const { filter } = DEFAULT_SETTINGS;
const read = (content, name = 'words.txt', reading) =>
  readWords({ name, bytes: Buffer.from(content), filter, reading });

/** Each entry as `word`, or as `word=clue`. */
const entriesOf = ({ value }) =>
  parseWordList(value.file.content).entries.map(({ word, clue }) => (clue ? `${word}=${clue}` : word));
const wordsOf = (result) => entriesOf(result).map((entry) => entry.split('=')[0]);
const wordsIn = async (content, name) => wordsOf(await read(content, name));
const asks = async (content, name) => (await read(content, name)).value.choices.length > 1;
const leftOutOf = ({ value }) =>
  Object.fromEntries(value.file.leftOut.map(({ reason, lines }) => [markdown(reason), lines]));

/** The result of each reading on offer. */
async function offered(content, name) {
  const { choices } = (await read(content, name)).value;
  return Promise.all(choices.map(({ value }) => read(content, name, value)));
}

test.each(JSON.parse(fixture('cases.json')))('the sample $file', async ({ file, expected, asks }) => {
  if (typeof expected === 'string')
    return expect(markdown((await read(fixture(file), file)).reason)).toContain('has no word');
  const readings = await offered(fixture(file), file);
  if (asks === false) expect(readings).toHaveLength(1);
  const right = readings.find((result) => wordsOf(result).join('|') === expected.words.join('|'));
  expect(right && wordsOf(right)).toEqual(expected.words);
  if (expected.clues || /^(hint|anki)-/.test(file))
    expect(entriesOf(right).filter((entry) => !entry.includes('='))).toEqual([]);
});

test.each([
  ['as it is', SAMPLE],
  ['with a BOM and CRLF', `\ufeff${SAMPLE.replaceAll('\n', '\r\n')}`],
  ['as UTF-16', iconv.encode(SAMPLE, 'utf16le', { addBOM: true })],
  ['with old Mac line ends', WORDS.join('\r')],
  ['with commas', WORDS.join(', ')],
  ['with semicolons and empty rows', `${WORDS.join(';;\n')}\n;;\n`],
  ['with tabs', WORDS.join('\t')],
  ['with no-break spaces', WORDS.join('\u00a0')],
  ['by a spreadsheet', `sep=;\n"Word"\n${WORDS.map((word) => `"${word}"`).join('\n')}`],
  ['numbered', WORDS.map((word, index) => `${index + 1}. ${word}`).join('\n')],
  ['as Markdown', `# Spelling test\n${WORDS.map((word) => `- **${word}**`).join('\n')}`],
  ['under a title', `Our spelling words\n\n${WORDS.join('\n')}`],
  ['as a report', `Spelling test\n""\nword\n${WORDS.join('\n')}`],
  ['in a code fence', `\`\`\`text\n${SAMPLE}\n\`\`\``],
  ['as a table', `Word,Meaning\n${WORDS.map((word) => `${word},"some thing, or other"`).join('\n')}`],
  ['under a label', `Words for Friday:\n${SAMPLE}`],
])('a file saved %s gives the same words', async (_, content) => {
  expect(await wordsIn(content)).toEqual(WORDS);
});

test('a legacy code page and decomposed accents give the same words', async () => {
  const text = 'café crème déjà été forêt garçon hôtel élève';
  expect(await wordsIn(iconv.encode(text, 'windows-1252'))).toEqual(text.split(' '));
  expect(await wordsIn(text.normalize('NFD'))).toEqual(text.split(' '));
});

test('words keep their own punctuation, and an underscore makes a phrase', async () => {
  expect(await wordsIn("word yo-yo o'clock ice_cream R2D2")).toEqual([
    'word',
    'yo-yo',
    "o'clock",
    'ice cream',
    'R2D2',
  ]);
});

test.each([
  ['"ice cream" “New York” pear', ['ice cream', 'New York', 'pear']],
  ['Word,Length\napple,5\nice cream,8', ['apple', 'ice cream']],
  ['palabra,definición\ngato,"un animal, doméstico"\nperro,otro animal', ['gato', 'perro']],
  ['Unsere Liste\n\nWort;Bedeutung\nKatze;ein Tier, klein', ['Katze']],
  ['id;word;clue\n1;apple;"red; round"\n2;pear;green', ['apple', 'pear']],
  ['Fruit,\nword,definition\napple,a pome\npear,green', ['apple', 'pear']],
  ['word,definition\napple,"red,\nround"\npear,green', ['apple', 'pear']],
  ['word\tnote\n\tnone yet\npear\t5" long', ['pear']],
  ['word,note\napple,"red\npear,green', ['apple', 'pear']],
  ['pear,plum\nword,apple\nfig,lime', ['pear', 'plum', 'word', 'apple', 'fig', 'lime']],
  ['apple,word\npear,plum', ['apple', 'word', 'pear', 'plum']],
  ['word,apple\npear,plum,fig', ['word', 'apple', 'pear', 'plum', 'fig']],
])('%j has a reading of %j', async (content, words) => {
  expect((await offered(content)).map(wordsOf)).toContainEqual(words);
});

const CLUED = ['anvil=a heavy block', 'ice cream=cold, sweet dessert', 'kayak=a narrow boat'];
const PAIRS = CLUED.map((entry) => entry.split('='));
const pairs = (write, between = '\n') =>
  PAIRS.map(([word, clue], at) => write(word, clue, at + 1)).join(between);
const json = JSON.stringify;

test.each([
  ...[
    ': ',
    ':',
    ' - ',
    ' – ',
    '—',
    ' = ',
    '=',
    ' -> ',
    ' | ',
    '\t',
    ';',
    ' :: ',
    '    ',
    ' n. ',
    ' (n.) ',
    '#',
    ' / ',
    '/////',
    ' @@ ',
  ].map((mark) => pairs((word, clue) => word + mark + clue)),
  pairs((word, clue) => `${word},"${clue}"`),
  pairs((word, clue) => `${word},${clue}`),
  pairs((word, clue) => `${word}, ${clue}`),
  pairs((word, clue) => `${word} (adj.),${clue}`),
  pairs((word, clue) => `${word}:\u00a0${clue}`),
  `\`\`\`json\n${json(PAIRS)}\n\`\`\``,
  pairs((word, clue) => `${word} (${clue})`),
  pairs((word, clue) => `${word}\n${clue}\n`),
  pairs((word, clue) => `${word}\t${clue}`, ';'),
  pairs((word, clue, n) => `${n}. **${word}** (n.) - ${clue}`),
  pairs((word, clue, n) => `${n},things,${word},"${clue}"`),
  `Things to learn\n${pairs((word, clue) => `${word}\t${clue}`)}`,
  `[TOOLS]\n${pairs((word, clue) => `${word}:${clue}`, '\n\nMore of them:\n')}`,
  `Thing,About\n${pairs((word, clue) => `${word},"${clue}"`)}`,
  `Quiz,,\n,,\nClue,Level,Answer\n${pairs((word, clue) => `"${clue}",easy,${word}`)}`,
  `| Term | Meaning |\n|---|:--|\n${pairs((word, clue) => `| ${word} | ${clue} |`)}`,
  `#separator:tab\n#html:true\n#guid column:1\n${pairs((word, clue, n) => `f@${n}x\t<b>${word}</b>\t${clue.replace(' ', '&nbsp;')}[sound:a.mp3]`)}`,
  `Things\n${pairs((word, clue) => `${word},"${clue}"`)}`,
  pairs((word, clue, n) => `${n === 2 ? 'Part 2\n' : ''}${word} = ${clue}`),
  `const words = [\n${pairs((word, clue) => `{ word: '${word}', hint: "${clue}" },`)}];`,
  pairs((word, clue) => `Word: ${word}\nHint: ${clue}\n`),
  json(Object.fromEntries(PAIRS)),
  json(PAIRS),
  json(PAIRS.map(([word, clue]) => ({ [word]: clue }))),
  json({ title: 'Things', cards: PAIRS.map(([front, back], id) => ({ id, front, back })) }),
  json([{ name: 'Things', words: PAIRS.map(([word, hint]) => ({ hint, word })) }]),
  json(Object.fromEntries(PAIRS.map(([word, hint]) => [word, { hints: [hint], level: 2 }]))),
  pairs((word, definition) => json({ word, definition })),
])('%j gives each word its clue', async (content) => {
  expect(entriesOf(await read(content))).toEqual(CLUED);
});

test.each([
  [
    'Mamma Mia!\nGood Morning, Vietnam\n12 Angry Men\nUp (2009)',
    'Mamma Mia!|Good Morning, Vietnam|12 Angry Men|Up',
  ],
  ['• polar bear\n• sea lion\n• otter', 'polar bear|sea lion|otter'],
  [
    'a piece of cake\nonce in a blue moon\nspill the beans',
    'a piece of cake|once in a blue moon|spill the beans',
  ],
  ['ant bee cow\ndog eel fox\ngnu hen owl', 'ant|bee|cow|dog|eel|fox|gnu|hen|owl'],
  ['ice cream, hot dog, pie', 'ice cream|hot dog|pie'],
  ['apple, pear\nplum\nfig', 'apple|pear|plum|fig'],
  ['1. ant   3. cow\n2. bee   4. sea lion', 'ant|cow|bee|sea lion'],
  ['the 5000\nand 3000\nhouse 20', 'the|and|house'],
  ['Animals: cat, sea lion, dog\nFruits: fig, pear', 'cat|sea lion|dog|fig|pear'],
  ['Apple\n\nPear\nFig\nPlum', 'Apple|Pear|Fig|Plum'],
  ['Tür,door\nKatze,cat\nHund,dog', 'Tür=door|Katze=cat|Hund=dog'],
  ['dom\thouse\nkot\tcat\nwoda\twater\nchleb\tbread', 'dom=house|kot=cat|woda=water|chleb=bread'],
  ['to go / went : aller\nink : encre', 'to go / went=aller|ink=encre'],
  ['polar bear\nsea lion\nblue whale', 'polar bear|sea lion|blue whale'],
  [
    'Science\nOrbit,A path around a planet\nAtom,A very small thing',
    'Orbit=A path around a planet|Atom=A very small thing',
  ],
  ["words = ('ant', 'sea lion',\n  'bee')", 'ant|sea lion|bee'],
  ['data,date,Qual é a data de hoje?\ndia,day,Que dia é hoje?', 'data=date|dia=day'],
  ['gato;cat\nperro;dog', 'gato=cat|perro=dog'],
  ['ice cream\nhot dog\napple pie', 'ice cream|hot dog|apple pie'],
  ['red panda\nred kite\nsnow owl', 'red panda|red kite|snow owl'],
  ['GATO,FACIL\nRATO,FACIL\nPATO,FACIL', 'GATO=FACIL|RATO=FACIL|PATO=FACIL'],
  ['fork\tGabel[sound:a.mp3]\nspoon\tLöffel[sound:b.mp3]', 'fork=Gabel|spoon=Löffel'],
  ['#separator:tab\n#tags column:3\nhome\tfork\tGabel\nhome\tspoon\tLöffel', 'fork=Gabel|spoon=Löffel'],
  ['Hund;dog\nKatze;cat', 'Hund=dog|Katze=cat'],
  ['apple 苹果\nice cream 冰淇淋\npear 梨', 'apple=苹果|ice cream=冰淇淋|pear=梨'],
  ['Country,Capital\nPeru,Lima\nCountry,Capital\nChile,Santiago', 'Peru=Lima|Chile=Santiago'],
  ['category,word\nbird,heron\nbird,finch', 'heron=bird|finch=bird'],
  ['{"easy": ["cat", "dog"], "hard": ["sea lion"]}', 'cat|dog|sea lion'],
  ["words = ['ant', 'sea lion',\n  'bee',]", 'ant|sea lion|bee'],
])('%j is read as %s', async (content, entries) => {
  expect(entriesOf(await read(content)).join('|')).toBe(entries);
});

test.each([
  ['cats,dogs\nfish,bird\ncow,hen', 'cats|dogs|fish|bird|cow|hen'],
  ['ShortWords,MidWords,LongWords\nant,bear,camel\nbee,wolf,horse', 'ant|bear|camel|bee|wolf|horse'],
  ['Spanish,English\ngato,cat\nperro,dog', 'gato=cat|perro=dog'],
  ['fact;a true thing\nleap ;\nweak;\nx = y or z\nripe;', 'fact=a true thing|leap|weak|ripe'],
  [`ant bee\ncow\n${'hippopotamus '.repeat(5)}`, 'ant|bee|cow|hippopotamus'],
  [
    'Up, Up and Away\nStar Wars: A New Hope\nJaws\nAlien\nHeat',
    'Up, Up and Away|Star Wars: A New Hope|Jaws|Alien|Heat',
  ],
  ['Pets\ncat\ndog\n\nFruit\nfig\npear\n\nTools\nsaw\nawl', 'cat|dog|fig|pear|saw|awl'],
  ...[',', ', ', '\t', ';'].map((gap) => [`ant${gap}bee\ncow${gap}dog\neel`, 'ant|bee|cow|dog|eel']),
])('%j is asked about, and %s is on offer', async (content, entries) => {
  expect(await asks(content)).toBe(true);
  expect((await offered(content)).map((result) => entriesOf(result).join('|'))).toContain(entries);
});

test('in a long list, only the rude entries are left out', async () => {
  const words = Array.from({ length: 200 }, (_, at) => `thing${at}`);
  const content = words.map((word, at) => (at % 63 === 0 ? `${word}\nshit${at}` : word)).join('\n');
  expect(await wordsIn(content)).toEqual(words);
});

test('each sheet of a workbook is offered, and the lines of the others are named', async () => {
  const bytes = makeXlsx({
    Notes: [['Readme']],
    Pets: [['cat'], ['dog']],
    Things: [['Our quiz'], ['No.', 'Thing', 'Hint'], ...PAIRS.map((pair, at) => [at + 1, ...pair])],
  });
  const readings = await offered(bytes, 'quiz.xlsx');
  expect([readings[0], readings.at(-1)].map(entriesOf)).toEqual([CLUED, ['cat', 'dog']]);
  expect(leftOutOf(readings[0])['In another part of the file']).toEqual(['Readme', 'cat', 'dog']);
});

test('every line that is left out is given with its reason', async () => {
  const long = 'x'.repeat(5000);
  const lines = ['# Pets', 'cat', 'CAT', 'dog', 'hen', 'owl', '42', 'a', 'me@example.com', 'shit', long];
  expect(leftOutOf(await read(lines.join('\n')))).toEqual({
    'A title, header or comment': ['# Pets'],
    Repeated: ['CAT'],
    'No letters': ['42'],
    'Only one letter': ['a'],
    'Over 60 characters': [long],
    'Symbols inside': ['me@example.com'],
    "This server's word filter blocks": ['shit'],
  });
  expect(leftOutOf(await read('word,clue\ncat,a pet\n,an orphan'))['No word in that column']).toEqual([
    'an orphan',
  ]);
});

test.each([
  'Venus\npencil\nrabbit',
  'ice cream\ncat\ndog',
  'a piece of cake\nonce in a blue moon\nspill the beans',
  'ant, bee, sea lion, cow',
  'ant bee cow dog eel fox',
  'bridle\nsaddle: a seat on a horse\nsea horse\ngallop',
  'Week 3\n1. ant\n2. sea lion',
  'Term,Meaning\nant,an insect\ncow,it gives milk',
  'anvil\ta heavy iron block\nkayak\ta narrow boat',
])('%j has one reading, in any case and with empty rows', async (content) => {
  for (const same of [content, content.toUpperCase(), `\n${content.replaceAll('\n', '\r\n\r\n')}\n`])
    expect(await asks(same)).toBe(false);
});

test('an export reads back as the same list, and none of its cells is a formula', async () => {
  const entries = [
    { word: 'word', clue: '=1+1' },
    { word: 'Star Wars: A New Hope', clue: `'@x, "quoted";-2` },
    { word: 'AC/DC' },
    { word: '12 Angry Men', clue: '+ more:' },
  ];
  const content = makeWordList({ entries, letters: [] });
  const csv = Buffer.from(exportWords(content));
  expect(csv.toString()).not.toMatch(/(^|[",;])[=+@-]/m);
  expect((await offered(csv)).map(({ value }) => parseWordList(value.file.content).entries)).toEqual([
    entries,
  ]);
});

test('appending keeps the words and clues that a list has', async () => {
  const [saved, added] = await Promise.all(
    ['cat: a pet\ndog', 'CAT: other\ndog: it barks\nhen'].map((text) => read(text)),
  );
  const file = appendWords({ saved: saved.value.file.content, added: added.value.file.content }).value;
  expect(entriesOf({ value: { file } })).toEqual(['cat=a pet', 'dog=it barks', 'hen']);
  expect(leftOutOf({ value: { file } })).toEqual({ Repeated: ['CAT'] });
});

test('an entry with a rude clue is left out, and a long clue is cut', async () => {
  const content = `cat: a shit pet\ndog: ${'very '.repeat(60)}good`;
  expect(entriesOf(await read(content))).toEqual([`dog=${'very '.repeat(40).slice(0, 199)}…`]);
});

test.each([
  [' \n', 'is empty'],
  ['{"a": 1} {:} ]]{{::}', 'starts like JSON but is not valid JSON'],
  ['1 2 3', 'has no word that I can use'],
  ["[('cat', 'a pet')]", 'starts like JSON but is not valid JSON'],
])('%j is refused by name', async (content, reason) => {
  expect(markdown((await read(content)).reason)).toContain(`\`words.txt\` ${reason}`);
});
