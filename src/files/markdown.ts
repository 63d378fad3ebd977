import { Lexer, Parser } from 'marked';
import { stretchesOf } from './chat.js';
import { HTML, textOfMarkup } from './markup.js';

const FRONT_MATTER = /^(---|\+\+\+)\n\w[\s\S]{0,8000}?\n(?:\1|\.\.\.)\n/;

/** Marked's tree is many times the size of its text, so it is given a stretch at a time, with all link definitions. */
export function textOfMarkdown(whole: string): string {
  const text = whole.replace(FRONT_MATTER, '').replace(/\[\^[^\]\s]{1,40}\]:?/g, ' ');
  const { links } = new Lexer().lex(text.match(/^ {0,3}\[[^\]\n]{1,200}\]: .*/gm)?.join('\n') ?? '');
  function* pages(): Generator<string> {
    let open = '';
    for (const stretch of stretchesOf(text, /\n\n(?=\S)/g)) {
      const lexer = new Lexer();
      lexer.tokens.links = links;
      const tokens = lexer.lex(open + stretch);
      // A block of code that the stretch ends in is opened again in the next.
      const last = tokens.at(-1);
      const fence = last?.type === 'code' ? /^(?:`{3,}|~{3,})/.exec(last.raw)?.[0] : undefined;
      open = fence && !last?.raw.trimEnd().endsWith(fence) ? `${fence}\n` : '';
      yield Parser.parse(tokens);
    }
  }
  return textOfMarkup(pages(), HTML);
}
