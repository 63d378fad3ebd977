import { type GameSay, gamePhrases } from '../../core/phrases.js';

export const say: GameSay<typeof import('../../../locales/en/hangman.json')> = gamePhrases('hangman');

export const sayRace: GameSay<typeof import('../../../locales/en/race.json')> = gamePhrases('race');
