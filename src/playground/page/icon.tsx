import type { JSX } from 'preact';
import { useTab } from './tab.js';

const PATHS = {
  hash: 'M10 3 7 21M17 3l-3 18M4 9h17M3 15h17',
  thread: 'M4 5h16v11h-9l-5 4v-4H4zM8 9h8M8 12h5',
  plus: 'M12 5v14M5 12h14',
  close: 'M6 6l12 12M18 6 6 18',
  check: 'm5 12 5 5 9-10',
  down: 'm6 9 6 6 6-6',
  send: 'M4 4l17 8-17 8 3-8zM7 12h7',
  eye: 'M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 10a2 2 0 1 0 0 4 2 2 0 0 0 0-4',
  apps: 'M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z',
  trash: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13',
  file: 'M6 3h8l5 5v13H6zM14 3v5h5M9 13h7M9 17h7',
  picture: 'M3 5h18v14H3zM3 16l5-5 5 5 3-3 5 5M16 9h0',
  external: 'M14 4h6v6M20 4l-9 9M18 14v6H4V6h6',
  warning: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 8v5M12 16h0',
} as const;

export function Icon({ name }: { readonly name: keyof typeof PATHS }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

export function Avatar({ id }: { readonly id: string }): JSX.Element {
  const { members } = useTab().scene;
  const at = members.findIndex((member) => member.id === id);
  if (members[at]?.bot) return <img class="avatar" src="/icon.svg" alt="" />;
  return <span class={`avatar tint-${at}`} data-initial={members[at]?.name[0]} aria-hidden="true" />;
}

export function AppBadge(): JSX.Element {
  return <span class="app-badge">APP</span>;
}
