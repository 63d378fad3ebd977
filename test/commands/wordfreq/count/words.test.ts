import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { countWords } from '../../../../src/commands/wordfreq/count/count.js';
import { Counter, hashOf } from '../../../../src/commands/wordfreq/count/counter.js';
import { listedWords, wordSegments, wordsOf } from '../../../../src/commands/wordfreq/count/words.js';

function tallied(words) {
  const counts = new Map();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
}

function expectSameCounts(text) {
  expect(new Map(countWords(text))).toEqual(tallied(wordsOf(text)));
}

const textOf = (parts, maxLength) => fc.array(parts, { maxLength, size: 'max' }).map((all) => all.join(''));

describe('a word', () => {
  test.each([
    ['我们喜欢学习中文。', '我们 喜欢 学习 中文'],
    ['แมวชอบกินปลา', 'แมว ชอบ กิน ปลา'],
    ['मुझे हिंदी पसंद है।', 'मुझे हिंदी पसंद है'],
    ['مرحبا، بالعالم', 'مرحبا بالعالم'],
    ['ΟΔΟΣ οδος İstanbul', 'οδος οδος istanbul'],
    ['CAFE\u0301 café l’été lʼété', "café café l'été l'été"],
    ['hy\u00adphen \u200fmark\ufeff a\u00a0b c\u202fd e\0f', 'hyphen mark a b c d e f'],
    ['**a** __b__ ~~c~~ ||d|| `e` > f\n# g\n-# h snake_case', 'a b c d e f g h snake_case'],
    ['```js\nlet x\n``` ```two words```', 'let x two words'],
    ['[a](https://example.com/x),[b](<https://example.com>) <HTTP://example.com/y>', 'a b'],
    ['www.example.com/a discord.gg/abc ann@example.com 見てhttps://example.com/a。猫', '見 て 猫'],
    ['<@1> <@!2> <@&3> <#4> <t:5:R> </game show:6> @everyone @here hi', 'hi'],
    ['<a:wave:1> :smile: :cat::dog: 1️⃣ ℹ️ 🇫🇷 👍🏽 👨‍👩‍👧 hi😀there', 'hi there'],
    ['see youtu.be/dQw4w9WgXcQ (my-site.github.io/foo/bar) 見てyoutu.be/a。', 'see 見 て'],
    ['and/or 1.5/2 Node.js/Deno example.com', 'and or 1.5 2 node.js deno example.com'],
    [':100: :+1: :-1::8ball: at 10:30:15', 'at 10 30 15'],
    ['ROMEO:But end.Next note:this END.Then so.I', 'romeo but end next note this end then so i'],
    ['Ph.D U.S.A ASP.NET Lehrer:innen EU:s', 'ph.d u.s.a asp.net lehrer:innen eu:s'],
    ['3.14 1,000 12:30:45 007', '3.14 1,000 12 30 45 007'],
    ['a'.repeat(5000), `${'a'.repeat(60)}…`],
    ['𐐀'.repeat(61), `${'𐐨'.repeat(60)}…`],
  ])('in %#', (text, words) => {
    expect([...wordsOf(text)].join(' ')).toBe(words);
    expectSameCounts(text);
  });

  test('in a typed list is folded and split as in a text', () => {
    expect(listedWords('The,AND  we’ll;1,2\nwell-known、猫').sort()).toEqual(
      ['1', '2', 'and', 'known', 'the', "we'll", 'well', '猫'].sort(),
    );
  });
});

describe('the fast count equals the plain one', () => {
  const prose = [...'abZÉßя17   \n.,;:_\'‘’"-*()[]#', 'www', 'a'.repeat(58)];
  const tricky = [
    ...'İΣ猫がカกא한😀@</>`\0\u0301\u00a0\u00ad\u200d\u202f\u20e3\ufe0f',
    'https://',
    '<@1>',
    '</a b:1>',
    'here',
    'a.be/',
    ':+1:',
    ':100:',
    '+1',
  ];

  test.each([
    ['prose', fc.constantFrom(...prose), 5000],
    ['markup and other scripts', fc.constantFrom(...prose, ...tricky), 3000],
    [
      'any characters',
      fc.oneof(fc.constantFrom(...prose), fc.string({ unit: 'binary', maxLength: 2 })),
      1000,
    ],
  ])('on %s', (_, parts, numRuns) => {
    fc.assert(fc.property(textOf(parts, 30), expectSameCounts), { seed: 1, numRuns });
  });

  test('on each character that it could take for a letter or punctuation', () => {
    const codes = [...Array(0x500).keys(), ...Array.from({ length: 0x70 }, (_, at) => 0x2000 + at)];
    const chars = codes.map((code) => String.fromCharCode(code));
    expectSameCounts(chars.map((char) => `${char} a${char}b 1${char}2 ${char}c${char} `).join(''));
  });
});

test('segmenting a window at a time equals segmenting the whole', () => {
  const segmenter = new Intl.Segmenter('en', { granularity: 'word' });
  const parts = fc.constantFrom(
    '猫',
    'が',
    '好き',
    '。',
    '学习',
    'แมว',
    'ชอบ',
    "it's",
    '3.14',
    ' ',
    '𐐀',
    'x'.repeat(700),
  );
  fc.assert(
    fc.property(textOf(parts, 40), textOf(fc.constantFrom('我们', '喜欢', '中文'), 600), (mixed, chinese) => {
      const text = chinese + mixed;
      const whole = [...segmenter.segment(text)].filter(({ isWordLike }) => isWordLike);
      expect([...wordSegments(text)]).toEqual(whole.map(({ segment }) => segment));
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('the counter keeps words apart as it grows, and counts past 16 bits', () => {
  const counter = new Counter();
  const words = Array.from({ length: 5000 }, (_, at) => at.toString(3));
  for (const word of [...words, ...words]) {
    const letters = Uint16Array.from(Buffer.from(word));
    counter.count(letters, word.length, hashOf(letters, 0, word.length), 100_000);
  }
  expect(counter).toMatchObject({ size: 5000, total: 1e9 });
  expect([...counter]).toEqual(words.map((word) => [word, 200_000]));
});
