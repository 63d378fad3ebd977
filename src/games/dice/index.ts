import { defineGameCommand, type Game, ok, refuse } from '../../kit/index.js';
import { say } from './phrases.js';
import { TABLE_GOAL } from './pig/strategy.js';
import { LEVELS } from './pig/turns.js';
import {
  type DiceMove,
  type DiceOptions,
  type DiceState,
  type DiceView,
  diceRules,
  GOAL,
  PLAYERS,
  RULES,
} from './rules.js';
import { diceScreen, diceTerms, diceTitle } from './screen/screen.js';

const USUAL_GOAL = { race: 50, pig: 100, tournament: 50 } as const;

export const dice: Game<DiceOptions, DiceState, DiceMove, DiceView> = {
  rules: diceRules,
  emoji: '🎲',
  players: PLAYERS,
  ranking: 'wins',
  screen: diceScreen,
  title: diceTitle,
  terms: diceTerms,
  command: defineGameCommand({
    options: {
      rules: { type: 'choice', choices: RULES },
      goal: { type: 'integer', ...GOAL },
      level: { type: 'choice', choices: LEVELS },
      seed: { type: 'integer' },
    },
    examples: ['rules:pig level:perfect goal:50', 'players:4', 'goal:20 seed:6414171'],
    tournament: ['rules'],
    prepare({ level, seed, ...asked }, against) {
      const versusMembers = against !== 'computer';
      // Only Pig has levels, so asking for one asks for Pig.
      const rules = asked.rules ?? (level ? 'pig' : 'race');
      const goal = asked.goal ?? USUAL_GOAL[against === 'tournament' ? against : rules];
      if (level && rules === 'race') return refuse(say('refuse.levelInRace'));
      if (level && versusMembers) return refuse(say('refuse.level'));
      if (level === 'perfect' && goal > TABLE_GOAL)
        return refuse(say('refuse.perfectGoal', { most: TABLE_GOAL }));
      const options: DiceOptions = rules === 'pig' ? { goal, rules, level: level ?? 'normal' } : { goal };
      return ok({ options, first: versusMembers && seed === undefined ? 'random' : 'starter', seed });
    },
  }),
};
