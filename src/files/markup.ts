// The text that a reader sees in HTML, XML and the markup inside documents.
import { Parser } from 'htmlparser2';

type Attributes = Readonly<Record<string, string>>;

/** How text is shown, where that bears on its words. Raised text is a superscript. */
type Look = 'hidden' | 'raised';

/** The looks of named styles or classes. Reading a document adds those that it defines. */
export type Styles = Map<string | undefined, Look>;

/** How a kind of markup holds its text. Each pattern is for an element's name. */
export interface Dialect {
  readonly xml: boolean;
  /** Text counts only inside such an element. Left out, it counts everywhere. */
  readonly holdsText?: (name: string, attributes: Attributes) => boolean;
  readonly lookOf: (name: string, attributes: Attributes, styles: Styles) => Look | undefined;
  /** Elements whose look is that of the run or paragraph two levels up. */
  readonly property?: RegExp;
  /** The name of the style that an element defines. */
  readonly defines?: (name: string, attributes: Attributes) => string | undefined;
  readonly paragraph: RegExp;
  readonly cell?: RegExp;
  /** The empty elements that stand for a character. */
  readonly characters: Readonly<Record<string, string>>;
}

export const PARAGRAPH_BREAK = '\n\n';

const HTML_UNSEEN = /^(title|script|style|template|noscript|svg|nav|select|rt|rp|annotation|iframe)$/;
const NOTE_MARK = /noteref|backlink|pagebreak|(foot|end)note-?(ref|back|anchor)|\bfnanchor|\bpagenum/i;

function lookOfCss(declarations: string): Look | undefined {
  if (/display\s*:\s*none|visibility\s*:\s*hidden/i.test(declarations)) return 'hidden';
  return /vertical-align\s*:\s*super/i.test(declarations) ? 'raised' : undefined;
}

/** Takes the rules for one class or id. What another rule may show, as on a wide screen, is not hidden. */
export function readCss(css: string, styles: Styles): void {
  const shown = new Set<string>();
  const onScreen = css.replace(/\/\*[\s\S]*?(?:\*\/|$)|@media[^{}]{0,200}\{(?=[^{}]*\{)/g, (it) =>
    it.startsWith('@') ? '\0' : '',
  );
  let inMedia = false;
  for (const rule of onScreen.split('}')) {
    const [selectors = '', declarations] = rule.split('{');
    inMedia = declarations !== undefined && (inMedia || selectors.includes('\0'));
    const look = lookOfCss(declarations ?? '');
    for (const selector of selectors.split(',')) {
      const [, within, name] = /^\s*([^.#]*|.*)([.#][\w-]+)\s*$/s.exec(selector.slice(-200)) ?? [];
      if (name && look && !inMedia && /^\w*$/.test(within ?? '')) styles.set(name, look);
      else if (name && !look && /display|visibility/i.test(declarations ?? '')) shown.add(name);
    }
  }
  for (const name of shown) if (styles.get(name) === 'hidden') styles.delete(name);
}

export const HTML: Dialect = {
  xml: false,
  lookOf(name, { class: classes = '', id, role = '', style, hidden, 'epub:type': type = '' }, styles) {
    if (HTML_UNSEEN.test(name) || hidden !== undefined) return 'hidden';
    // A page may hide itself until its script has run.
    if (name === 'body' || name === 'html') return undefined;
    if (/^(a|span|sup)$/.test(name) && NOTE_MARK.test(`${classes} ${role} ${type}`)) return 'hidden';
    const named = styles.size > 0 ? [`#${id}`, ...classes.split(/\s+/).map((it) => `.${it}`)] : [];
    const look = (style && lookOfCss(style)) || named.map((it) => styles.get(it)).find(Boolean);
    return look ?? (name === 'sup' ? 'raised' : undefined);
  },
  paragraph:
    /^(p|div|h[1-6r]|li|d[ltd]|[ou]l|tr|table|caption|pre|blockquote|section|article|aside|main|header|footer|figure|figcaption|address|details|summary|form|legend|button|center|label)$/,
  cell: /^t[dh]$/,
  characters: { br: '\n' },
};

/** Any other XML. An element parts words, unless it has a name that vocabularies give to a stretch of a line. */
export const XML: Dialect = {
  xml: true,
  lookOf(name) {
    if (/(^|:)(metadata|styling|layout|teiHeader|document-info|binary|script|style|stylesheet)$/.test(name))
      return 'hidden';
    return /(^|:)(sup|superscript)$/.test(name) ? 'raised' : undefined;
  },
  paragraph:
    /^(?!(.*:)?([abiusgq]|br|lb|span|font|em|emph|emphasis|strong|bold|italic|hi|sc|su[bp]|su(b|per)script|code|literal|link|ref|xref|term)$)/,
  characters: { br: '\n', 'tt:br': '\n', lb: '\n' },
};

export const DOCX: Dialect = {
  xml: true,
  holdsText: (name) => name === 'w:t',
  lookOf(name, { 'w:val': value }, styles) {
    // Word saves a text box twice, the second time as a fallback for its old versions.
    if (/^(mc:Fallback|w:(tabs|[pr]PrChange|del|moveFrom|rt))$/.test(name)) return 'hidden';
    if (name === 'w:vanish') return /^(0|false|off)$/.test(value ?? '') ? undefined : 'hidden';
    if (name === 'w:vertAlign') return value === 'superscript' ? 'raised' : undefined;
    return /^w:([pr]Style|basedOn)$/.test(name) ? styles.get(value) : undefined;
  },
  property: /^w:(vanish|vertAlign|[pr]Style)$/,
  defines: (name, attributes) => (name === 'w:style' ? attributes['w:styleId'] : undefined),
  paragraph: /^w:(p|tr)$/,
  cell: /^w:tc$/,
  characters: { 'w:tab': '\t', 'w:br': '\n', 'w:cr': '\n', 'w:noBreakHyphen': '-' },
};

const ODT_UNSEEN =
  /^(office:(annotation|master-styles)|text:(tracked-changes|note-citation|ruby-text|hidden-text)|svg:(title|desc))$/;

export const ODT: Dialect = {
  xml: true,
  holdsText: (name) => name === 'text:p' || name === 'text:h',
  lookOf(name, attributes, styles) {
    if (ODT_UNSEEN.test(name) || attributes['text:display'] === 'none') return 'hidden';
    if (/^(super|[1-9])/.test(attributes['style:text-position'] ?? '')) return 'raised';
    return styles.get(attributes['text:style-name'] ?? attributes['style:parent-style-name']);
  },
  defines: (name, attributes) => (name === 'style:style' ? attributes['style:name'] : undefined),
  paragraph: /^(text:[ph]|table:table-row)$/,
  cell: /^table:table-cell$/,
  characters: { 'text:tab': '\t', 'text:line-break': '\n', 'text:s': ' ' },
};

/** Whether raised text marks a note or a power, and does not end a word as in `1st` and `Mme`. */
export const isMark = (before: string, raised: string): boolean =>
  !/\p{L}/u.test(raised) ||
  /^\s*[[(]/.test(raised) ||
  (/^(\p{L}|[ivx]+)$/u.test(raised) && /(\p{Ll}{2}|\p{P})$/u.test(before.slice(-2)));

/** Whether a number and a word meet at an element's edge, as a section's number meets its title. */
const areApart = (before: string, after: string): boolean =>
  /^(\d\n\p{Lu}\p{Ll}|\p{Ll}{2}\n\d)/u.test(
    `${before.slice(/\d$/.test(before.slice(-1)) ? -1 : -2)}\n${after.slice(0, 2)}`,
  );

/** Pieces are joined in batches, since an array of millions of short strings would take far more memory. */
const BATCH = 4096;

/**
 * The text of a page or document, with a blank line between paragraphs and a tab between cells. It builds no
 * tree: mammoth's and html-to-text's take hundreds of megabytes for a large file.
 */
export function textOfMarkup(
  markup: string | Iterable<string>,
  dialect: Dialect,
  styles: Styles = new Map(),
): string {
  const batches: string[] = [];
  const pieces: string[] = [];
  let [gap, last, raised, css] = ['', '', '', ''];
  let [depth, cells] = [0, 0];
  /** The depths of the outermost open elements that hide text, raise it, hold it, and hold CSS. */
  const at: Partial<Record<Look | 'text' | 'css', number>> = { text: dialect.holdsText ? undefined : -1 };
  let defined: { readonly name: string; readonly depth: number } | undefined;
  let atEdge = false;

  function write(text: string): void {
    if (at.hidden !== undefined || (gap && !/\S/.test(text))) return;
    if (at.raised !== undefined) {
      raised += text;
      return;
    }
    if (!gap && atEdge && areApart(last, text)) gap = ' ';
    if (pieces.push(gap + text) === BATCH) batches.push(pieces.splice(0).join(''));
    [gap, last, atEdge] = ['', text, false];
  }

  function part(name: string): void {
    atEdge = true;
    if (at.hidden !== undefined || !dialect.paragraph.test(name)) return;
    if (raised) raised += ' ';
    // A cell's first paragraph stays on its row. Pages that are laid out in tables have further ones.
    if (cells === 0 || gap === '') gap = PARAGRAPH_BREAK;
  }

  function onopentag(name: string, attributes: Attributes): void {
    depth++;
    const style = dialect.defines?.(name, attributes);
    if (style) defined = { name: style, depth };
    const look = at.hidden === undefined && dialect.lookOf(name, attributes, styles);
    if (look && defined && !/^w:(tabs|.PrChange)$/.test(name)) styles.set(defined.name, look);
    else if (look) at[look] ??= dialect.property?.test(name) ? depth - 2 : depth;
    if (name === 'style' && attributes.media !== 'print') at.css = depth;
    if (dialect.holdsText?.(name, attributes)) at.text ??= depth;
    if (dialect.cell?.test(name)) {
      cells++;
      gap ||= '\t';
    }
    part(name);
    if (Object.hasOwn(dialect.characters, name)) write(dialect.characters[name] ?? '');
  }

  function onclosetag(name: string): void {
    part(name);
    if (dialect.cell?.test(name)) {
      cells--;
      if (at.hidden === undefined) gap = '\t';
    }
    if (at.hidden === depth) at.hidden = undefined;
    if (at.text === depth) at.text = undefined;
    if (defined?.depth === depth) defined = undefined;
    if (at.raised === depth) {
      const text = raised;
      [at.raised, raised] = [undefined, ''];
      if (text) write(isMark(last, text) ? ' ' : text);
    }
    if (at.css === depth) {
      readCss(css, styles);
      [at.css, css] = [undefined, ''];
    }
    depth--;
  }

  function ontext(text: string): void {
    if (at.css !== undefined) css += text;
    else if (at.text !== undefined) write(text);
  }

  const options = { xmlMode: dialect.xml, recognizeSelfClosing: true, decodeEntities: true };
  const parser = new Parser({ onopentag, ontext, onclosetag }, options);
  for (const chunk of typeof markup === 'string' ? [markup] : markup) parser.write(chunk);
  parser.end();
  return [...batches, ...pieces].join('').trim();
}
