import { expect, test } from 'vitest';
import { parseMarkdown } from '../../src/playground/page/chat/syntax.js';

const USER = '<@1208925819614629174>';

test.each([
  ['1️⃣ 2️⃣', 'body', 'twemoji text twemoji'],
  ['```\nart\n```\n## Word\n-# small\n-# too', 'body', 'codeBlock heading subtext subtext'],
  ['- one\n2. two', 'body', 'listItem listItem'],
  ['\\# big \\*\\*', 'body', 'text'],
  [USER, 'body', 'user'],
  [`**a** ${USER}`, 'title', 'strong text'],
  ['</:1208925819614629174>', 'body', 'text'],
] as const)('%j in a %s is %s', (text, place, expected) => {
  const types = parseMarkdown(text, place).map(({ type }) => type);
  expect(types.join(' ').replace(/text( text)+$/, 'text')).toBe(expected);
});
