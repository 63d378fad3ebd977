import { defineGameCommand, type Game, ok, refuse } from '../../kit/index.js';
import { LEVELS } from './computer.js';
import { say } from './phrases.js';
import { type Connect4Move, type Connect4Options, type Connect4State, connect4Rules } from './rules.js';
import { connect4Screen } from './screen.js';

export const connect4: Game<Connect4Options, Connect4State, Connect4Move> = {
  rules: connect4Rules,
  emoji: '🔴',
  players: { min: 2, max: 2 },
  ranking: 'rating',
  screen: connect4Screen,
  command: defineGameCommand({
    options: { level: { type: 'choice', choices: LEVELS } },
    examples: ['level:hard', 'open:true'],
    prepare: ({ level }, against) =>
      level && against !== 'computer'
        ? refuse(say('refuse.level'))
        : ok({ options: { level: level ?? 'normal' } }),
  }),
};
