import { ApplicationCommandType } from 'discord-api-types/v10';
import type { JSX } from 'preact';
import type { PageMessage } from '../../protocol.js';
import { AppBadge, Avatar, Icon } from '../icon.js';
import { memberOf, reaches, useTab } from '../tab.js';
import { Components } from './components.js';
import { Embed } from './embed.js';
import { Attachment } from './files.js';
import { Markdown } from './markdown.js';
import { Timestamp } from './timestamp.js';
import { Toolbar } from './toolbar.js';

interface Props {
  readonly message: PageMessage;
}

/** The line above a message that says what it answers. */
function Cause({ message: { used, replyTo, channel } }: Props): JSX.Element | null {
  const { scene, messages, compose, go } = useTab();
  if (used) {
    const isApp = scene.commands.some(
      (it) => it.name === used.command && it.type !== ApplicationCommandType.ChatInput,
    );
    return (
      <p class="cause">
        <Avatar id={used.member} />
        <b>{memberOf(scene, used.member)?.name}</b> used
        {isApp ? (
          <span class="mention">{used.command}</span>
        ) : (
          <button type="button" class="mention" onClick={() => compose(`/${used.command} `)}>
            /{used.command}
          </button>
        )}
      </p>
    );
  }
  if (!replyTo) return null;
  const source = messages.find(({ id }) => id === replyTo);
  if (!source) return <p class="cause">Original message was deleted</p>;
  return (
    <p class="cause">
      <Avatar id={source.author} />
      <b>{memberOf(scene, source.author)?.name}</b>
      <button type="button" class="jump" onClick={() => go(channel, source.id)}>
        Click to see message
      </button>
    </p>
  );
}

function ThreadLink({ message: { id } }: Props): JSX.Element | null {
  const { scene, messages, go } = useTab();
  const thread = scene.channels.find((it) => it.id === id);
  if (!thread) return null;
  const { length } = messages.filter(({ channel }) => channel === id);
  return (
    <button type="button" class="thread-link" onClick={() => go(id)}>
      <Icon name="thread" />
      <strong>{thread.name}</strong> <span>{length === 1 ? '1 message' : `${length} messages`} ›</span>
    </button>
  );
}

export function Message({ message, continued }: Props & { readonly continued: boolean }): JSX.Element {
  const { scene, member, run } = useTab();
  const { id, content, embeds, files, visibleTo } = message;
  const author = memberOf(scene, message.author);
  const classes = [
    'message',
    continued && 'continued',
    visibleTo && 'private',
    reaches(message.mentioned, member) && 'mentioned',
  ];
  return (
    <article id={`message-${id}`} class={classes.filter(Boolean).join(' ')} tabIndex={-1}>
      <Cause message={message} />
      {!continued && (
        <header>
          <Avatar id={message.author} />
          <h2>{author?.name}</h2>
          {author?.bot && <AppBadge />}
          <Timestamp at={message.createdAt} format="t" />
        </header>
      )}
      <div class="stack">
        {message.loading && <p class="thinking">{author?.name} is thinking…</p>}
        {content && (
          <div>
            <Markdown text={content} place="content" />
            {message.edited && <span class="edited"> (edited)</span>}
          </div>
        )}
        {files.map((file) => !file.embedded && <Attachment key={file.url} file={file} />)}
        {embeds.map((embed, at) => (
          <Embed key={at} embed={embed} files={files} />
        ))}
        {message.components.length > 0 && <Components message={message} />}
        <ThreadLink message={message} />
        {visibleTo && (
          <p class="only-you">
            <Icon name="eye" />
            Only you can see this •
            <button
              type="button"
              class="dismiss"
              onClick={() => run({ kind: 'delete', member: member.id, message: id })}
            >
              Dismiss message
            </button>
          </p>
        )}
      </div>
      {!visibleTo && <Toolbar message={message} />}
    </article>
  );
}
