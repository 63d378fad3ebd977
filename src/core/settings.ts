import type { Language } from './language.js';

export const DIFFICULTIES = ['easy', 'normal', 'hard'] as const;

export type Difficulty = (typeof DIFFICULTIES)[number];

/** What a server's managers have chosen. Null leaves it to Parlor. */
export interface Settings {
  readonly turnSeconds: number | null;
  readonly language: Language | null;
  readonly difficulty: Difficulty;
  readonly leaderboards: boolean;
}

export const DEFAULT_SETTINGS: Settings = {
  turnSeconds: null,
  language: null,
  difficulty: 'normal',
  leaderboards: true,
};
