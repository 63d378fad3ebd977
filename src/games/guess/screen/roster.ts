import type { Language } from '../../../core/language.js';
import { derivedPhrase } from '../../../core/phrases.js';
import { button, type Screen } from '../../../core/screen.js';
import { joined, list, type Text } from '../../../core/text.js';
import { bareName, plainName } from '../packs/names.js';
import { type Pack, type PackChoice, textOf } from '../packs/pack.js';
import { say } from '../phrases.js';
import { withEmoji } from './pack-items.js';

/** Up to here the names fit a message, escaped or translated, and can be taken in at a glance. */
const INLINE = { entries: 50, characters: 1600 };

export const EMOJI = '🔮';

export const ROSTER = button({ aside: 'roster' }, { label: say('button.roster'), emoji: '📋' });

type PackInPlay = PackChoice & { readonly pack: Pack };

export const titleWith = (pack: Text): Text => joined([EMOJI, say('name'), '·', pack]);

export const packName = ({ name, builtIn }: PackChoice): Text =>
  builtIn ? derivedPhrase(`guess:packs.${name}.name`) : name;

export const namesIn = ({ pack }: PackInPlay): Text => list(pack.entries.map(textOf), 'or');

function sortedNames(entries: Pack['entries'], language: Language): string {
  const collator = new Intl.Collator(language, { numeric: true });
  return entries
    .map(({ text, into }) => into?.[language] ?? text)
    .map((line) => ({ line, key: bareName(line) }))
    .sort((a, b) => collator.compare(a.key, b.key))
    .map(({ line }) => `${line}\n`)
    .join('');
}

/** Sorting two thousand names takes as long as ten moves, and anyone may ask for them. */
const sortedByPack = new WeakMap<Pack, Partial<Record<Language, string>>>();

export const fileStem = ({ name }: PackChoice): string =>
  plainName(name)
    .match(/[a-z\d]+/g)
    ?.join('-') ?? 'pack';

function rosterFile(view: PackInPlay, language: Language): Screen<never>['download'] {
  const { pack } = view;
  const sorted = sortedByPack.get(pack) ?? {};
  sorted[language] ??= sortedNames(pack.entries, language);
  sortedByPack.set(pack, sorted);
  return { name: `${fileStem(view)}.txt`, data: new TextEncoder().encode(sorted[language]) };
}

/** **Show the list** */
export function rosterScreen(view: PackInPlay, language: Language): Screen<never> {
  const { entries } = view.pack;
  const headline = say('roster', { pack: packName(view), count: entries.length });
  const characters = entries.reduce((sum, { text, emoji = '' }) => sum + text.length + emoji.length, 0);
  if (entries.length > INLINE.entries || characters > INLINE.characters) {
    return { content: headline, download: rosterFile(view, language) };
  }
  return { lines: [headline, '', joined(entries.map(withEmoji), ' · ')] };
}
