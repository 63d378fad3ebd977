import {
  type APIButtonComponent,
  type APIMessageComponent,
  ButtonStyle,
  ComponentType,
} from 'discord-api-types/v10';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { PageMessage } from '../../protocol.js';
import { Icon } from '../icon.js';
import { defaultsOf, optionsOf, Select } from '../select.js';
import { useTab } from '../tab.js';
import { accent } from './embed.js';
import { Media } from './files.js';
import { Link, Markdown } from './markdown.js';

interface ButtonProps {
  readonly button: APIButtonComponent;
  readonly waiting: string | undefined;
  readonly onClick: (customId: string) => void;
}

// `aria-disabled` rather than `disabled`, so that a button which a move turns off keeps the keyboard's focus.
function Button({ button, waiting, onClick }: ButtonProps): JSX.Element | null {
  if (button.style === ButtonStyle.Premium) return null;
  const face = [
    button.emoji && <span class="emoji">{button.emoji.name}</span>,
    button.label && <span>{button.label}</span>,
  ];
  if (button.style === ButtonStyle.Link) {
    return (
      <Link class="button secondary" url={button.url}>
        {face}
        <Icon name="external" />
      </Link>
    );
  }
  return (
    <button
      type="button"
      class={`button ${ButtonStyle[button.style].toLowerCase()}`}
      data-custom-id={button.custom_id}
      aria-disabled={button.disabled}
      aria-busy={waiting === button.custom_id}
      onClick={() => button.disabled || onClick(button.custom_id)}
    >
      {face}
    </button>
  );
}

export function Components({ message }: { readonly message: PageMessage }): JSX.Element {
  const { scene, member, act } = useTab();
  const [waiting, setWaiting] = useState<string>();
  const [failed, setFailed] = useState(false);

  async function click(customId: string, values?: string[]): Promise<void> {
    setWaiting(customId);
    setFailed(false);
    const { error } = await act({ kind: 'click', member: member.id, message: message.id, customId, values });
    setFailed(error !== undefined);
    setWaiting(undefined);
  }

  function show(component: APIMessageComponent): JSX.Element {
    switch (component.type) {
      case ComponentType.ActionRow:
        return <div class="row">{component.components.map(show)}</div>;
      case ComponentType.Button:
        return <Button button={component} waiting={waiting} onClick={(id) => void click(id)} />;
      case ComponentType.TextDisplay:
        return <Markdown text={component.content} />;
      case ComponentType.Container:
        return (
          <div class="container" style={accent(component.accent_color)}>
            {component.components.map(show)}
          </div>
        );
      case ComponentType.Section:
        return (
          <div class="section">
            <div class="stack">{component.components.map(show)}</div>
            {show(component.accessory)}
          </div>
        );
      case ComponentType.Thumbnail:
        return (
          <div class="thumbnail">
            <Media url={component.media.url} files={message.files} />
          </div>
        );
      case ComponentType.MediaGallery:
        return (
          <div class="row">
            {component.items.map(({ media }, at) => (
              <Media key={at} url={media.url} files={message.files} />
            ))}
          </div>
        );
      case ComponentType.File:
        return <Media url={component.file.url} files={message.files} />;
      case ComponentType.Separator:
        return <hr />;
      default: {
        if (!('custom_id' in component) || component.type === ComponentType.MenuActionItem) return <hr />;
        const values = defaultsOf(optionsOf(component, scene));
        return (
          <Select
            select={component}
            values={values}
            onChoose={(chosen) => void click(component.custom_id, chosen)}
          />
        );
      }
    }
  }

  return (
    <div class="stack components">
      {message.components.map(show)}
      {failed && (
        <p class="failure" role="alert">
          <Icon name="warning" />
          This interaction failed
        </p>
      )}
    </div>
  );
}
