import { rulesExtended, SimpleMarkdown } from 'discord-markdown-parser';

export interface Node {
  readonly type: string;
  readonly content?: string | readonly Node[];
  readonly id?: string;
  readonly name?: string;
  readonly fullName?: string;
  readonly target?: string;
  readonly level?: number;
  readonly marker?: string;
  readonly timestamp?: string;
  readonly format?: string;
}

type Rule = (typeof rulesExtended)[string];

// The library has no lists.
const listItem: Rule = {
  order: SimpleMarkdown.defaultRules.heading.order,
  match: (source, { prevCapture }) =>
    !prevCapture || prevCapture[0]?.endsWith('\n') ? /^( *)([-*]|\d+\.) +([^\n]+)(\n|$)/.exec(source) : null,
  parse: ([, indent = '', marker = '', text = ''], parse, state) => ({
    marker: marker.endsWith('.') ? marker : '•',
    level: indent.length > 1 ? 1 : 0,
    content: parse(text, state),
  }),
};

// The library's text runs on into the digit of a keycap emoji, and its code block leaves a blank line.
const text: Rule = {
  ...SimpleMarkdown.defaultRules.text,
  match: (source) => /^[\s\S]+?(?=[^0-9A-Za-z\s]|\d\uFE0F?\u20E3|\n|\w+:\S|$)/.exec(source),
};
const codeBlock: Rule = {
  order: SimpleMarkdown.defaultRules.codeBlock.order,
  match: (source) => /^```(?:[\w+.#-]+\n)?\n*([\s\S]+?)\n*```(\n?)/.exec(source),
  parse: ([, content]) => ({ content }),
};
const rules = { ...rulesExtended, text, codeBlock };

const NOT_IN_TITLES = [
  'user',
  'role',
  'channel',
  'everyone',
  'here',
  'slashCommand',
  'link',
  'heading',
  'subtext',
];

const parsers = {
  body: SimpleMarkdown.parserFor({ ...rules, listItem }),
  title: SimpleMarkdown.parserFor(
    Object.fromEntries(Object.entries(rules).filter(([name]) => !NOT_IN_TITLES.includes(name))),
  ),
};

/** An embed's title and field names take less markdown than its body. */
export function parseMarkdown(text: string, place: keyof typeof parsers): readonly Node[] {
  try {
    return parsers[place](text, { inline: true });
  } catch {
    return [{ type: 'text', content: text }];
  }
}

/** Discord enlarges a message of up to 30 emoji and nothing else. */
export function isJumbo(nodes: readonly Node[]): boolean {
  const shown = nodes.filter(
    ({ type, content }) => type !== 'br' && !(type === 'text' && /^(\s|\uFE0F)*$/.test(String(content))),
  );
  return shown.length <= 30 && shown.every(({ type }) => type === 'twemoji');
}
