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
  body: SimpleMarkdown.parserFor({ ...rulesExtended, listItem }),
  title: SimpleMarkdown.parserFor(
    Object.fromEntries(Object.entries(rulesExtended).filter(([name]) => !NOT_IN_TITLES.includes(name))),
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
