import fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { decodeText } from '../../src/files/decode.js';
import { identify } from '../../src/files/file-kind.js';

test.each([
  ['windows-1252', 'élève forêt garçon Noël château cœur hôpital théâtre fenêtre légume'],
  ['windows-1252', 'Käse Tür Fuß Äpfel Löffel Brücke Mädchen Straße Gemüse Frühstück'],
  ['windows-1252', 'niño mañana canción árbol pingüino camión lápiz corazón montaña música'],
  ['windows-1252', 'coração pão maçã avião você açúcar irmão lâmpada água feijão'],
  ['windows-1252', 'It’s “fine” – they said, and didn’t ask for the 5 € back.'],
  ['windows-1251', 'кошка собака лошадь корова ёжик медведь лисица заяц белка волк'],
  ['koi8-r', 'кошка собака лошадь корова медведь лисица заяц белка волк'],
  ['windows-1250', 'żółć gęś łódź książka śnieg jabłko źródło pociąg miłość część'],
  ['windows-1253', 'καλημέρα κόσμε γάτα σκύλος θάλασσα ήλιος βιβλίο σπίτι'],
  [
    'windows-1254',
    'Çocuklar sabah erkenden ırmağın kıyısında oynamaya başladılar ve akşama kadar eve dönmediler.',
  ],
  ['windows-1255', 'ילדים אוהבים לשחק בגן אחרי בית הספר'],
  ['windows-1256', 'مرحبا بالعالم هذا كتاب جميل عن البحر'],
  ['macintosh', 'élève forêt garçon château hôpital théâtre fenêtre légume'],
  ['shift_jis', '猫が好きです。今日は天気がいいので散歩に行きます。'],
  ['euc-jp', '猫が好きです。今日は天気がいいので散歩に行きます。'],
  ['gbk', '我们喜欢学习中文。今天天气很好，我们去公园散步。'],
  ['big5', '我們喜歡學習中文。今天天氣很好，我們去公園散步。'],
  ['euc-kr', '안녕하세요 오늘은 날씨가 좋아서 공원에 갑니다'],
  ...['utf8', 'utf16le', 'utf16be'].flatMap((encoding) => [
    [encoding, 'cat dog bird horse'],
    [encoding, 'größe café привет мир, как дела'],
  ]),
])('%s with no BOM: %j is read right, as a line and as a list', (encoding, text) => {
  for (const whole of [text, text.replaceAll(' ', '\r\n')]) {
    expect(decodeText(iconv.encode(whole, encoding))).toBe(whole);
  }
});

test('the only accent of a file may come after hundreds of pages', () => {
  const text = `${'plain words '.repeat(30_000)}café`;
  expect(decodeText(Buffer.from(text))?.slice(-10)).toBe('words café');
});

test.each(['utf8', 'utf16le', 'utf16be', 'utf32le', 'utf32be'])(
  '%s with a BOM holds any text',
  (encoding) => {
    fc.assert(
      fc.property(fc.string({ unit: 'grapheme' }), (text) => {
        expect(decodeText(iconv.encode(`a${text}`, encoding, { addBOM: true }))).toBe(`a${text}`);
      }),
      { seed: 1, numRuns: 30 },
    );
  },
);

test('UTF-8 that was cut inside a character is still UTF-8', () => {
  expect(decodeText(Buffer.from('привет мир').subarray(0, -1))).toBe('привет ми\ufffd');
});

test.each([
  ['iso-8859-2', 'Śpiący wąż'],
  ['windows-1250', 'Śpiący wąż'],
  ['iso-8859-1', 'niño'],
  ['windows-1252', 'l’été'],
  ['iso-8859-15', 'cœur'],
  ['iso-8859-5', 'кот'],
  ['iso-8859-7', 'Άλφα'],
  ['iso-8859-9', 'ırmak'],
  ['koi8-u', 'їжак'],
  ['shift_jis', '猫'],
  ['gb2312', '天气'],
  ['euc-kr', '공원'],
])('a page that declares %s is read in it', (encoding, word) => {
  for (const head of [
    `<meta charset="${encoding}">`,
    `<meta http-equiv="Content-Type" content="text/html; charset=${encoding}">`,
    `<?xml version="1.0" encoding="${encoding}"?>`,
  ])
    expect(decodeText(iconv.encode(`${head}<p>${word}</p>`, encoding))).toContain(word);
});

test('random bytes are not text', () =>
  fc.assert(
    fc.asyncProperty(fc.uint8Array({ minLength: 300, maxLength: 600 }), async (bytes) => {
      expect((await identify({ name: 'a.txt', bytes })).ok).toBe(false);
    }),
    { seed: 1, unbiased: true, numRuns: 30 },
  ));
