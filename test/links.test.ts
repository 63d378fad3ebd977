import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { posix, sep } from 'node:path';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { packagePath } from '../src/core/paths.js';

const read = (file) => readFileSync(packagePath(file), 'utf8');

const filesIn = (folder, kind, recursive = false) =>
  readdirSync(packagePath(folder), { recursive, encoding: 'utf8' })
    .map((file) => posix.join(folder, file.replaceAll(sep, '/')))
    .filter((file) => kind.test(file) && !file.includes('node_modules/'));

function tokensOf(markdown) {
  const tokens = [];
  void marked.walkTokens(marked.lexer(markdown), (token) => void tokens.push(token));
  return tokens;
}

const pages = new Map(
  [...filesIn('.', /\.md$/), ...filesIn('docs', /\.md$/)].map((file) => [file, tokensOf(read(file))]),
);

const plainText = (token) => token.tokens?.map(plainText).join('') ?? token.text;

/** As GitHub makes them: a repeated heading gets `-1`, `-2` and so on. */
function anchorsOf(tokens) {
  const slugs = tokens
    .filter(({ type }) => type === 'heading')
    .map((heading) =>
      plainText(heading)
        .toLowerCase()
        .replace(/[^\p{L}\p{M}\p{N} _-]/gu, '')
        .replaceAll(' ', '-'),
    );
  return slugs.map((slug, at) => {
    const earlier = slugs.slice(0, at).filter((other) => other === slug).length;
    return earlier === 0 ? slug : `${slug}-${earlier}`;
  });
}

/** The page's relative links, as paths from the repository's root. */
const linksOf = (file) =>
  pages
    .get(file)
    .filter(({ type, href }) => (type === 'link' || type === 'image') && !/^[a-z]+:/i.test(href))
    .map(({ href }) => (href.startsWith('#') ? file + href : posix.join(posix.dirname(file), href)));

function resolves(link) {
  const [path, anchor] = decodeURI(link).split('#');
  if (!existsSync(packagePath(path))) return false;
  if (anchor === undefined || !path.endsWith('.md')) return true;
  return anchorsOf(pages.get(path) ?? tokensOf(read(path))).includes(anchor);
}

const brokenIn = (file, links) => links.filter((link) => !resolves(link)).map((link) => `${file} → ${link}`);

test('a missing file or heading is noticed', () => {
  const links = ['docs/setup.md#the-parlor-command', 'docs/setup.md#no-such-heading', 'docs/no-such-page.md'];
  expect(links.map(resolves)).toEqual([true, false, false]);
});

test('every relative link in the Markdown pages leads to a file and a heading', () => {
  expect([...pages.keys()].flatMap((file) => brokenIn(file, linksOf(file)))).toEqual([]);
});

test('every page that the code or a phrase names is there', () => {
  const mentions = ['src', 'bench', 'locales', 'scripts']
    .flatMap((folder) => filesIn(folder, /\.(tsx?|js|json|html)$/, true))
    .map((file) => ({ file, links: read(file).match(/\bdocs\/[\w-]+\.md(#[\w-]+)?/g) ?? [] }));
  expect(mentions.flatMap(({ links }) => links)).not.toEqual([]);
  expect(mentions.flatMap(({ file, links }) => brokenIn(file, links))).toEqual([]);
});

test('the index lists every page', () => {
  const listed = ['docs/README.md', ...linksOf('docs/README.md')];
  expect(filesIn('docs', /\.md$/).filter((file) => !listed.includes(file))).toEqual([]);
});
