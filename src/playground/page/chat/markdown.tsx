import type { ComponentChildren, JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { memberOf, type Tab, useTab } from '../tab.js';
import { isJumbo, type Node, parseMarkdown } from './syntax.js';
import { Timestamp } from './timestamp.js';

const DISCORD_LINK = /^https:\/\/discord\.com\/channels\/[^/]+\/(\d+)(?:\/(\d+))?$/;

interface LinkProps {
  readonly url: string;
  readonly class?: string;
  /** The link's text. The default is its address, or the channel's name for a link to a message. */
  readonly children?: ComponentChildren;
}

/** A link to a channel or a message stays in the page. Other links open a new tab. */
export function Link({ url, class: className, children }: LinkProps): JSX.Element {
  const { scene, go } = useTab();
  const [, channelId, messageId] = DISCORD_LINK.exec(url) ?? [];
  const channel = scene.channels.find(({ id }) => id === channelId);
  if (!/^https?:\/\//i.test(url)) return <span class={className}>{children ?? url}</span>;
  if (!channel) {
    return (
      <a class={className} href={url} target="_blank" rel="noreferrer">
        {children ?? url}
      </a>
    );
  }
  function jump(event: Event): void {
    event.preventDefault();
    if (channel) go(channel.id, messageId);
  }
  return (
    <a class={children ? className : 'mention'} href={`#message-${messageId}`} onClick={jump}>
      {children ?? `#${channel.name}${messageId ? ' › 💬' : ''}`}
    </a>
  );
}

const TAGS: Readonly<Record<string, 'em' | 'strong' | 'u' | 's' | 'code' | 'pre' | 'blockquote' | 'small'>> =
  {
    em: 'em',
    strong: 'strong',
    underline: 'u',
    strikethrough: 's',
    inlineCode: 'code',
    codeBlock: 'pre',
    blockQuote: 'blockquote',
    subtext: 'small',
  };

function Spoiler({ children }: { readonly children: ComponentChildren }): JSX.Element {
  const [open, setOpen] = useState(false);
  if (open) return <span class="spoiler">{children}</span>;
  return (
    <button type="button" class="spoiler" aria-label="Spoiler" onClick={() => setOpen(true)}>
      <span>{children}</span>
    </button>
  );
}

function show(node: Node, tab: Tab): ComponentChildren {
  const { type, content, id = '' } = node;
  const inner = typeof content === 'string' ? content : content?.map((each) => show(each, tab));
  const Tag = TAGS[type];
  if (Tag) return <Tag>{inner}</Tag>;
  switch (type) {
    case 'br':
    case 'newline':
      return '\n';
    case 'heading':
      return <span class={`heading level-${node.level}`}>{inner}</span>;
    case 'listItem':
      return (
        <span class={`item level-${node.level}`} data-marker={node.marker}>
          {inner}
        </span>
      );
    case 'spoiler':
      return <Spoiler>{inner}</Spoiler>;
    case 'twemoji':
      return <span class="emoji">{node.name}</span>;
    case 'emoji':
      return `:${node.name}:`;
    case 'link':
      return <Link url={node.target ?? ''}>{inner}</Link>;
    case 'url':
    case 'autolink':
      return <Link url={node.target ?? ''} />;
    case 'channel':
      if (!tab.scene.channels.some((it) => it.id === id)) return <span class="mention">#unknown</span>;
      return <Link url={`https://discord.com/channels/${tab.scene.guild.id}/${id}`} />;
    case 'user':
      return <span class="mention">@{memberOf(tab.scene, id)?.name ?? 'unknown-user'}</span>;
    case 'role':
      return (
        <span class="mention">@{tab.scene.roles.find((it) => it.id === id)?.name ?? 'unknown-role'}</span>
      );
    case 'everyone':
    case 'here':
      return <span class="mention">@{type}</span>;
    case 'slashCommand':
      return (
        <button type="button" class="mention" onClick={() => tab.compose(`/${node.fullName} `)}>
          /{node.fullName}
        </button>
      );
    case 'timestamp':
      return <Timestamp at={Number(node.timestamp) * 1000} format={node.format ?? 'f'} />;
    default:
      return inner;
  }
}

interface Props {
  readonly text: string;
  readonly place?: 'content' | 'body' | 'title';
}

export function Markdown({ text, place = 'body' }: Props): JSX.Element {
  const tab = useTab();
  const nodes = useMemo(() => parseMarkdown(text, place === 'title' ? place : 'body'), [text, place]);
  return (
    <span class={place === 'content' && isJumbo(nodes) ? 'markdown jumbo' : 'markdown'}>
      {nodes.map((node) => show(node, tab))}
    </span>
  );
}
