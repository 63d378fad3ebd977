import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import type { PageMessage } from '../../protocol.js';
import { slashCommands } from '../composer/catalog.js';
import { Icon } from '../icon.js';
import { useTab } from '../tab.js';
import { Message } from './message.js';

const SUGGESTED = 6;
const GROUP_MS = 7 * 60_000;

function continues(message: PageMessage, previous: PageMessage | undefined): boolean {
  if (message.used || message.replyTo || message.visibleTo || previous?.visibleTo) return false;
  return previous?.author === message.author && message.createdAt - previous.createdAt < GROUP_MS;
}

function Suggestions(): JSX.Element {
  const { scene, member, channel, run } = useTab();
  const ready = slashCommands(scene.commands, member).filter(
    ({ name, options }) => !name.includes(' ') && !options.some(({ required }) => required),
  );
  return (
    <div class="starters">
      {ready.slice(0, SUGGESTED).map(({ name, description }) => (
        <button
          type="button"
          key={name}
          onClick={() => run({ kind: 'command', member: member.id, channel: channel.id, name, options: {} })}
        >
          <strong>/{name}</strong> <span>{description}</span>
        </button>
      ))}
    </div>
  );
}

/** `target` is a message to scroll to; a new object asks again. */
export function Timeline({ target }: { readonly target: { readonly id: string } | undefined }): JSX.Element {
  const { channel, messages: all } = useTab();
  const messages = all.filter((message) => message.channel === channel.id);
  const scroller = useRef<HTMLDivElement>(null);
  const newest = messages.at(-1)?.id;

  // The scroller's column is reversed, so 0 is the bottom and a growing board stays in view.
  useLayoutEffect(
    () => scroller.current?.scrollTo({ top: newest ? 0 : -scroller.current.scrollHeight }),
    [newest],
  );
  useEffect(() => {
    const element = document.getElementById(`message-${target?.id}`);
    element?.scrollIntoView({ block: 'center' });
    element?.focus({ preventScroll: true });
    element?.animate([{ backgroundColor: '#5865f255' }, {}], 2000);
  }, [target]);

  return (
    <div class="timeline" ref={scroller}>
      <div>
        <section class="welcome">
          <Icon name="hash" />
          <h2>Welcome to #{channel.name}!</h2>
          <p>
            Type <kbd>/</kbd> to see every command. To play both sides of a challenge, switch member.
          </p>
          {messages.length === 0 && <Suggestions />}
        </section>
        <div role="log" aria-label={`Messages in ${channel.name}`}>
          {messages.map((message, at) => (
            <Message key={message.id} message={message} continued={continues(message, messages[at - 1])} />
          ))}
        </div>
      </div>
    </div>
  );
}
