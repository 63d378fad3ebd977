import { type GameSay, gamePhrases } from '../../core/phrases.js';

export const say: GameSay<typeof import('../../../locales/en/ttt.json')> = gamePhrases('ttt');
