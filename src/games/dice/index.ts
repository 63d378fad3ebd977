import { phrases } from '../../core/phrases.js';
import { againstComputer } from '../../host/actions/seating.js';
import { startGame } from '../../host/actions/start.js';
import { defineCommand } from '../../host/api/command.js';
import type { Game } from '../../host/api/game.js';
import { askedForPrivate, OPEN, OPPONENT, PRIVATE } from '../../host/api/shared-options.js';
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

const say = phrases('dice');

const USUAL_GOAL = { race: 50, pig: 100 } as const;

const diceCommand = defineCommand({
  name: 'dice',
  options: {
    opponent: OPPONENT,
    rules: { type: 'choice', choices: RULES },
    goal: { type: 'integer', ...GOAL },
    level: { type: 'choice', choices: LEVELS },
    players: { type: 'integer', ...PLAYERS },
    open: OPEN,
    seed: { type: 'integer' },
    private: PRIVATE,
  },
  examples: ['rules:pig level:perfect goal:50', 'players:4', 'goal:20 seed:6414171'],
  isPrivate: askedForPrivate,

  run({ opponent, open, players, level, seed, private: hidden, ...asked }, call) {
    const opponents = { opponent, open, players };
    const versusMembers = !againstComputer(opponents);
    // Only Pig has levels, so asking for one asks for Pig.
    const rules = asked.rules ?? (level ? 'pig' : 'race');
    const goal = asked.goal ?? USUAL_GOAL[rules];
    if (level && rules === 'race') return call.reply.tell(say('refuse.levelInRace'));
    if (level && versusMembers) return call.reply.tell(say('refuse.level'));
    if (level === 'perfect' && goal > TABLE_GOAL) {
      return call.reply.tell(say('refuse.perfectGoal', { most: TABLE_GOAL }));
    }
    return startGame(call, diceRules, {
      options: rules === 'pig' ? { goal, rules, level: level ?? 'normal' } : { goal },
      opponents,
      first: versusMembers && seed === undefined ? 'random' : 'starter',
      seed,
      private: hidden,
    });
  },
});

export const dice: Game<DiceOptions, DiceState, DiceMove, DiceView> = {
  rules: diceRules,
  emoji: '🎲',
  players: PLAYERS,
  ranking: 'wins',
  commands: [diceCommand],
  screen: diceScreen,
  title: diceTitle,
  terms: diceTerms,
};
