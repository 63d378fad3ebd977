import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { Avatar } from '../icon.js';
import type { Entry, Menu } from './menu.js';

interface Props {
  readonly menu: Menu;
  readonly active: number;
  readonly onPick: (entry: Entry) => void;
}

export function Popup({ menu, active, onPick }: Props): JSX.Element {
  useLayoutEffect(() => {
    document.getElementById(`entry-${active}`)?.scrollIntoView({ block: 'nearest' });
  }, [active]);
  return (
    <div class="popup">
      <h2>
        {menu.title}
        <span>↑ ↓ to move, Tab to pick</span>
      </h2>
      <div id="entries" role="listbox" aria-label={menu.title}>
        {menu.entries.map((entry, at) => (
          <button
            type="button"
            role="option"
            id={`entry-${at}`}
            key={entry.label}
            tabIndex={-1}
            aria-selected={at === active}
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => onPick(entry)}
          >
            {entry.label.startsWith('/') && <img class="avatar" src="/icon.svg" alt="" />}
            {entry.avatar && <Avatar id={entry.avatar} />}
            <span class={entry.label.startsWith('/') ? 'option-text' : 'option-text one-line'}>
              <span>
                <b>{entry.label}</b>
                {entry.tags?.map((tag) => (
                  <span class="tag" key={tag} aria-hidden="true">
                    {tag}
                  </span>
                ))}
              </span>
              {entry.detail && <small>{entry.detail}</small>}
            </span>
          </button>
        ))}
      </div>
    </div>
  );
}
