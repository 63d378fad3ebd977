import { Locale } from 'discord-api-types/v10';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { PageMember, PageMessage } from '../protocol.js';
import { AppBadge, Avatar, Icon } from './icon.js';
import { reaches, useTab } from './tab.js';

const LANGUAGES = Object.values(Locale).map((locale) => ({
  locale,
  name: new Intl.DisplayNames(locale, { type: 'language', languageDisplay: 'standard' }).of(locale),
}));

function Language(): JSX.Element {
  const { scene, member, run } = useTab();
  const translated = [
    'en-US',
    ...scene.commands.flatMap((it) => Object.keys(it.description_localizations ?? {})),
  ];
  const group = (wanted: boolean): JSX.Element[] =>
    LANGUAGES.filter(({ locale }) => translated.includes(locale) === wanted).map(({ locale, name }) => (
      <option key={locale} value={locale}>
        {name}
      </option>
    ));
  return (
    <select
      aria-label={`${member.name}'s language`}
      value={member.locale}
      onChange={(event) => run({ kind: 'language', member: member.id, locale: event.currentTarget.value })}
    >
      <optgroup label="The bot's languages">{group(true)}</optgroup>
      <optgroup label="Others">{group(false)}</optgroup>
    </select>
  );
}

export function Channels(): JSX.Element {
  const { scene, channel, member, go } = useTab();
  // On a phone the channels are one row, too narrow for a thread as well.
  const current = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    current.current?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [channel.id]);
  const threadsOf = (id: string): typeof scene.channels =>
    scene.channels.filter(({ parent }) => parent === id).reverse();
  const places = scene.channels.flatMap((it) => (it.parent ? [] : [it, ...threadsOf(it.id)]));
  return (
    <nav class="channels" aria-label="Channels">
      <p class="server">
        <img src="/icon.svg" alt="" />
        <span>{scene.guild.name}</span>
      </p>
      <h2>Text channels</h2>
      <div class="places">
        {places.map(({ id, name, parent }) => (
          <button
            type="button"
            key={id}
            class={parent ? 'entry thread' : 'entry'}
            aria-current={id === channel.id}
            ref={id === channel.id ? current : null}
            onClick={() => go(id)}
          >
            <Icon name={parent ? 'thread' : 'hash'} />
            <span>{name}</span>
          </button>
        ))}
      </div>
      <div class="account">
        <Avatar id={member.id} />
        <strong>{member.name}</strong>
        <Language />
      </div>
    </nav>
  );
}

interface MembersProps {
  readonly messages: readonly PageMessage[];
  readonly onSwitch: (id: string) => void;
}

export function Members({ messages, onSwitch }: MembersProps): JSX.Element {
  const { scene, member } = useTab();
  const people = scene.members.filter(({ bot }) => !bot);
  const readUntil = useRef<Record<string, number>>({}).current;
  readUntil[member.id] = messages.at(-1)?.createdAt ?? 0;
  const unreadPings = (person: PageMember): number =>
    messages.filter((it) => reaches(it.pinged, person) && it.createdAt > (readUntil[person.id] ?? 0)).length;

  const entries = people.map((person) => ({ ...person, pings: unreadPings(person) }));

  useEffect(() => {
    function onKey(event: KeyboardEvent): void {
      const chosen = people.find((_, at) => event.code === `Digit${at + 1}`);
      if (!chosen || !event.altKey || event.ctrlKey) return;
      event.preventDefault();
      onSwitch(chosen.id);
    }
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });

  return (
    <aside class="members" aria-label="Members">
      <h2>Play as</h2>
      {entries.map(({ id, name, pings }, at) => (
        <button
          type="button"
          key={id}
          class="entry"
          aria-label={`Play as ${name}`}
          aria-pressed={id === member.id}
          aria-keyshortcuts={`Alt+${at + 1}`}
          onClick={() => onSwitch(id)}
        >
          <Avatar id={id} />
          <span class="name">{name}</span>
          {pings > 0 && <span class="pings">{pings}</span>}
          <kbd>{id === member.id ? 'you' : `Alt ${at + 1}`}</kbd>
        </button>
      ))}
      <h2 class="apps">Apps</h2>
      {scene.members
        .filter(({ bot }) => bot)
        .map(({ id, name }) => (
          <p key={id} class="entry apps" data-online={scene.online}>
            <Avatar id={id} />
            {name}
            <AppBadge />
          </p>
        ))}
    </aside>
  );
}
