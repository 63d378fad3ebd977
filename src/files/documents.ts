import { posix } from 'node:path';
import { Parser } from 'htmlparser2';
import type { MemberFile } from '../core/options.js';
import { phrases } from '../core/phrases.js';
import { ok, type Result, refuse } from '../core/result.js';
import { decodeChunks } from './decode.js';
import { checkText } from './file-kind.js';
import {
  type Dialect,
  DOCX,
  HTML,
  ODT,
  PARAGRAPH_BREAK,
  readCss,
  type Styles,
  textOfMarkup,
} from './markup.js';
import { type Parts, unzip } from './zip.js';

const say = phrases('upload');

export type DocumentKind = 'docx' | 'odt' | 'epub' | 'pdf';

/** A document that is a zip of markup. */
interface Layout {
  readonly wanted: RegExp;
  readonly dialect: Dialect;
  /** The paths of the parts that define styles, and then of those that hold the text, in reading order. */
  textPaths(parts: Parts): string[];
  isEncrypted?(parts: Parts, path: string): boolean;
}

/** The pages of an EPUB, less its table of contents. */
function spineOf(parts: Parts): string[] {
  const [path = '', opf = ''] = [...parts].find(([name]) => name.endsWith('.opf')) ?? [];
  const pages = new Map<string | undefined, string>();
  const order: (string | undefined)[] = [];
  new Parser(
    {
      onopentag(name, { id, idref, href = '', properties = '' }) {
        if (/\bitemref$/.test(name)) order.push(idref);
        else if (/\bitem$/.test(name) && !/\bnav\b/.test(properties)) pages.set(id, href);
      },
    },
    { xmlMode: true },
  ).end(opf.toString());
  const byAddress = new Map([...parts.keys()].map((name) => [new URL(name, 'file:///').href, name]));
  return [...new Set(order)].flatMap((id) => {
    const href = pages.get(id);
    return (href && byAddress.get(new URL(posix.join(posix.dirname(path), href), 'file:///').href)) || [];
  });
}

const isStyles = (path: string): boolean => path.endsWith('styles.xml');

const LAYOUTS: Readonly<Record<Exclude<DocumentKind, 'pdf'>, Layout>> = {
  docx: {
    wanted: /^word\/(styles|document\d*|footnotes|endnotes)\.xml$/,
    dialect: DOCX,
    textPaths: (parts) =>
      [...parts.keys()].sort((a, b) => Number(isStyles(b)) - Number(isStyles(a)) || a.localeCompare(b)),
  },
  odt: {
    wanted: /^(styles|content|META-INF\/manifest)\.xml$/,
    dialect: ODT,
    textPaths: (parts) => [...[...parts.keys()].filter(isStyles), 'content.xml'],
    isEncrypted: (parts) => parts.get('META-INF/manifest.xml')?.includes('encryption-data') === true,
  },
  epub: {
    wanted: /\.(opf|x?html?|xml|css)$/i,
    dialect: HTML,
    textPaths: spineOf,
    // A book with no protection may still list its fonts there.
    isEncrypted: (parts, path) => parts.get('META-INF/encryption.xml')?.includes(encodeURI(path)) === true,
  },
};

async function textOfZipped(file: MemberFile, layout: Layout): Promise<Result<string>> {
  const { name } = file;
  const unzipped = await unzip(file, layout.wanted);
  if (!unzipped.ok) return unzipped;
  const parts = unzipped.value;
  const paths = layout.textPaths(parts);
  if (paths.some((path) => layout.isEncrypted?.(parts, path))) return refuse(say('encrypted', { name }));
  const styles: Styles = new Map();
  for (const [path, part] of parts) if (path.endsWith('.css')) readCss(part.toString(), styles);
  const texts: string[] = [];
  for (const path of paths) {
    const part = parts.get(path);
    if (!part) return refuse(say('damaged', { name }));
    // A style that one page of a book defines is that page's own.
    const own = layout.dialect.xml ? styles : new Map(styles);
    texts.push(textOfMarkup(decodeChunks(part), layout.dialect, own));
  }
  if (texts.length === 0) return refuse(say('damaged', { name }));
  return texts.some(Boolean) ? ok(texts.join(PARAGRAPH_BREAK)) : refuse(say('scan', { name }));
}

/** A document's text, with a blank line between paragraphs and a tab between cells. */
export async function textOfDocument(file: MemberFile, kind: DocumentKind): Promise<Result<string>> {
  const text =
    kind === 'pdf'
      ? await (await import('./pdf.js')).textOfPdf(file)
      : await textOfZipped(file, LAYOUTS[kind]);
  return text.ok ? checkText(file.name, text.value) : text;
}
