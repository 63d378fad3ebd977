import { defineGameCommand, type Game, ok, refuse } from '../../kit/index.js';
import { say } from './phrases.js';
import {
  LEVELS,
  MOST_ROUNDS,
  MOST_WINS,
  REVEALS,
  type RpsMove,
  type RpsOptions,
  type RpsState,
  type RpsView,
  rpsRules,
} from './rules.js';
import { rpsScreen, rpsTerms } from './screen.js';

export const rps: Game<RpsOptions, RpsState, RpsMove, RpsView> = {
  rules: rpsRules,
  emoji: '✊',
  players: { min: 2, max: 2 },
  ranking: 'rating',
  screen: rpsScreen,
  terms: rpsTerms,
  command: defineGameCommand({
    options: {
      rounds: { type: 'integer', min: 1, max: MOST_ROUNDS },
      'first-to': { type: 'integer', min: 1, max: MOST_WINS },
      level: { type: 'choice', choices: LEVELS },
      reveal: { type: 'choice', choices: REVEALS },
      seed: { type: 'integer' },
    },
    examples: ['level:mind-reader rounds:30', 'open:true first-to:3 reveal:button', 'rounds:5 seed:42'],
    prepare({ rounds, 'first-to': firstTo, seed, level, reveal = 'instant' }, against) {
      const versusMember = against !== 'computer';
      const seeded = seed !== undefined;
      if (rounds !== undefined && firstTo !== undefined) return refuse(say('refuse.length'));
      if (level && versusMember) return refuse(say('refuse.level'));
      if (level === 'mind-reader' && seeded) return refuse(say('refuse.seed'));
      const length = rounds === undefined ? { firstTo: firstTo ?? 2 } : { rounds };
      const notes = seeded && versusMember ? [say('seedNote')] : [];
      return ok({ options: { length, level: level ?? 'random', reveal }, seed, notes });
    },
  }),
};
