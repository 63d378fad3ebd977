import { defineGameCommand, type Game, ok, refuse } from '../../kit/index.js';
import { LEVELS } from './computer.js';
import { say } from './phrases.js';
import { type TttMove, type TttOptions, type TttState, tttRules } from './rules.js';
import { tttScreen, tttTerms } from './screen.js';

export const ttt: Game<TttOptions, TttState, TttMove> = {
  rules: tttRules,
  emoji: '❎',
  players: { min: 2, max: 2 },
  ranking: 'rating',
  screen: tttScreen,
  terms: tttTerms,
  command: defineGameCommand({
    options: {
      level: { type: 'choice', choices: LEVELS },
      first: { type: 'choice', choices: ['me', 'opponent', 'random'] },
      erase: { type: 'boolean' },
    },
    examples: ['level:perfect first:opponent', 'open:true erase:true'],
    prepare({ level, first = 'me', erase = false }, against) {
      if (level && against !== 'computer') return refuse(say('refuse.level'));
      return ok({ options: { level: level ?? 'normal', erase }, first: first === 'me' ? 'starter' : first });
    },
  }),
};
