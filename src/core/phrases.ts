import type { Text, Values } from './text.js';

/** The English files of all but the games, which the compiler reads for their keys. The bot reads them when it runs. */
interface English {
  activity: typeof import('../../locales/en/activity.json');
  bot: typeof import('../../locales/en/bot.json');
  daily: typeof import('../../locales/en/daily.json');
  event: typeof import('../../locales/en/event.json');
  game: typeof import('../../locales/en/game.json');
  help: typeof import('../../locales/en/help.json');
  leaderboard: typeof import('../../locales/en/leaderboard.json');
  moderation: typeof import('../../locales/en/moderation.json');
  night: typeof import('../../locales/en/night.json');
  parlor: typeof import('../../locales/en/parlor.json');
  privacy: typeof import('../../locales/en/privacy.json');
  roll: typeof import('../../locales/en/roll.json');
  session: typeof import('../../locales/en/session.json');
  stats: typeof import('../../locales/en/stats.json');
  tournament: typeof import('../../locales/en/tournament.json');
  upload: typeof import('../../locales/en/upload.json');
  wordfreq: typeof import('../../locales/en/wordfreq.json');
}

type PhraseFile = keyof English;

type WithoutPlural<Key> = Key extends `${infer Stem}_${'zero' | 'one' | 'other'}` ? Stem : Key;

type KeysOf<Tree> = {
  [Key in keyof Tree & string]: Tree[Key] extends string ? WithoutPlural<Key> : `${Key}.${KeysOf<Tree[Key]>}`;
}[keyof Tree & string];

export type PhraseKey<File extends PhraseFile> = KeysOf<English[File]>;

export type Say<Key extends string> = (key: Key, values?: Values) => Text;

/** A phrase whose `file:key` is made from data, such as the name of a game or option. A test looks each one up. */
export const derivedPhrase = (key: string, values: Values = {}): Text => ({ kind: 'phrase', key, values });

/** Phrases from `locales/<language>/<file>.json`. A numeric `count` value picks the plural form. */
export const phrases = <File extends PhraseFile>(file: File): Say<PhraseKey<File>> => gamePhrases(file);

/** A game's phrases. Give the type of its English ones, and the compiler checks each key. */
export type GameSay<Tree> = Say<unknown extends Tree ? string : KeysOf<Tree>>;

export const gamePhrases =
  <Tree>(file: string): GameSay<Tree> =>
  (key, values) =>
    derivedPhrase(`${file}:${key}`, values);

/** A game's name, or its rules in a line or two. */
export const gamePhrase = (game: string, key: 'name' | 'rules'): Text => derivedPhrase(`${game}:${key}`);

/** The rest of each of these keys that starts with `Group` and a dot. */
export type KeyUnder<Key, Group extends string> = Key extends `${Group}.${infer Rest}` ? Rest : never;

export type KeyIn<File extends PhraseFile, Group extends string> = KeyUnder<PhraseKey<File>, Group>;
