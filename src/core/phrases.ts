import type { Text, Values } from './text.js';

/** The English files, which the compiler reads for their keys. The bot reads them when it runs. */
interface English {
  activity: typeof import('../../locales/en/activity.json');
  bot: typeof import('../../locales/en/bot.json');
  connect4: typeof import('../../locales/en/connect4.json');
  daily: typeof import('../../locales/en/daily.json');
  dice: typeof import('../../locales/en/dice.json');
  event: typeof import('../../locales/en/event.json');
  game: typeof import('../../locales/en/game.json');
  guess: typeof import('../../locales/en/guess.json');
  hangman: typeof import('../../locales/en/hangman.json');
  help: typeof import('../../locales/en/help.json');
  leaderboard: typeof import('../../locales/en/leaderboard.json');
  moderation: typeof import('../../locales/en/moderation.json');
  parlor: typeof import('../../locales/en/parlor.json');
  privacy: typeof import('../../locales/en/privacy.json');
  race: typeof import('../../locales/en/race.json');
  roll: typeof import('../../locales/en/roll.json');
  rps: typeof import('../../locales/en/rps.json');
  session: typeof import('../../locales/en/session.json');
  stats: typeof import('../../locales/en/stats.json');
  tournament: typeof import('../../locales/en/tournament.json');
  ttt: typeof import('../../locales/en/ttt.json');
  upload: typeof import('../../locales/en/upload.json');
  wordfreq: typeof import('../../locales/en/wordfreq.json');
}

export type PhraseFile = keyof English;

type WithoutPlural<Key> = Key extends `${infer Stem}_${'zero' | 'one' | 'other'}` ? Stem : Key;

type KeysOf<Tree> = {
  [Key in keyof Tree & string]: Tree[Key] extends string ? WithoutPlural<Key> : `${Key}.${KeysOf<Tree[Key]>}`;
}[keyof Tree & string];

export type PhraseKey<File extends PhraseFile> = KeysOf<English[File]>;

export type Say<File extends PhraseFile> = (key: PhraseKey<File>, values?: Values) => Text;

/** A phrase whose `file:key` is made from data, such as the name of a game or option. A test looks each one up. */
export const derivedPhrase = (key: string, values: Values = {}): Text => ({ kind: 'phrase', key, values });

/** Phrases from `locales/<language>/<file>.json`. A numeric `count` value picks the plural form. */
export const phrases =
  <File extends PhraseFile>(file: File): Say<File> =>
  (key, values) =>
    derivedPhrase(`${file}:${key}`, values);

/** A game's name, or its rules in a line or two. */
export const gamePhrase = (game: string, key: 'name' | 'rules'): Text => derivedPhrase(`${game}:${key}`);

/** The rest of each key that starts with `Group` and a dot. */
export type KeyIn<File extends PhraseFile, Group extends string> =
  PhraseKey<File> extends infer Key ? (Key extends `${Group}.${infer Rest}` ? Rest : never) : never;
