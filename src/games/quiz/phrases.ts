import { type GameSay, gamePhrases } from '../../core/phrases.js';

export const say: GameSay<typeof import('../../../locales/en/quiz.json')> = gamePhrases('quiz');
