// A chat as one text: a blank line parts its messages, and stands nowhere else.

const BETWEEN_MESSAGES = '\n\n';
const CODE_OR_SPOILER = /```[\s\S]{1,4000}?```|`[^`]{1,4000}`|\|\|[\s\S]{1,4000}?\|\|/g;

/** A blank line inside a message becomes a tab, which ends a phrase just as well. */
export const joinMessages = (messages: readonly string[]): string =>
  messages.map((message) => message.trim().replace(/\n\s*\n/g, '\t')).join(BETWEEN_MESSAGES);

/** The chat without what Discord hides between `||` and `||`, and how many of those there were. */
export function withoutSpoilers(chat: string): { readonly text: string; readonly spoilers: number } {
  let spoilers = 0;
  function hide(found: string): string {
    if (found.startsWith('`')) return found;
    spoilers++;
    return '\t';
  }
  const messages = chat.split(BETWEEN_MESSAGES).map((message) => message.replace(CODE_OR_SPOILER, hide));
  return { text: messages.join(BETWEEN_MESSAGES), spoilers };
}

const STRETCH = 32_768;

/** A long text in stretches, each ending where the global pattern `boundary` next matches. */
export function* stretchesOf(text: string, boundary: RegExp): Generator<string> {
  for (let from = 0; from < text.length; ) {
    boundary.lastIndex = from + STRETCH;
    const to = boundary.test(text) ? boundary.lastIndex : text.length;
    yield text.slice(from, to);
    from = to;
  }
}
