import type { JSX } from 'preact';
import { useTab } from './tab.js';

export function Avatar({ id }: { readonly id: string }): JSX.Element {
  const { members } = useTab().scene;
  const at = members.findIndex((member) => member.id === id);
  if (members[at]?.bot) return <img class="avatar" src="/icon.svg" alt="" />;
  return <span class={`avatar tint-${at}`} data-initial={members[at]?.name[0]} aria-hidden="true" />;
}

export function AppBadge(): JSX.Element {
  return <span class="app-badge">APP</span>;
}
