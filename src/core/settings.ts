import type { Language } from './language.js';

/** What the word filter blocks in one server. */
export interface FilterSettings {
  readonly on: boolean;
  /** The server's own words, blocked beside the built-in ones. */
  readonly blocked: readonly string[];
  /** Words that the built-in list would block, and that the server lets through. */
  readonly allowed: readonly string[];
  /** The language of the channel's boards, whose everyday words pass. Set for each call, and never stored. */
  readonly language?: Language;
}

/** What a server's managers have chosen. Null leaves it to Parlor. */
export interface Settings {
  readonly turnSeconds: number | null;
  readonly language: Language | null;
  readonly leaderboards: boolean;
  /** The settings that games declare, by name. */
  readonly games: Readonly<Record<string, string>>;
  readonly filter: FilterSettings;
  /** Who may bring their own words and files: `everyone`, `nobody`, or the id of a role. */
  readonly memberContent: string;
}

export const DEFAULT_SETTINGS: Settings = {
  turnSeconds: null,
  language: null,
  leaderboards: true,
  games: {},
  filter: { on: true, blocked: [], allowed: [] },
  memberContent: 'everyone',
};
