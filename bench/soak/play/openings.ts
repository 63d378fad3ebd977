import { valuesIn } from '../../../src/core/options.js';
import { packagePath } from '../../../src/core/paths.js';
import { pick, type Rng } from '../../../src/core/rng.js';
import { loadGames } from '../../../src/features.js';
import type { Member, Upload } from '../../../src/playground/emulator/index.js';
import { range } from '../../support/tasks.js';
import { madeUpWord } from '../checks/secrets.js';
import type { Options } from './actor.js';

/** The soak's bot has the example plug-in too. */
export const PLUGIN = packagePath('examples/nim');

const DECLARED = await loadGames([PLUGIN]);

export type GameId = string;

export const GAMES: readonly GameId[] = DECLARED.map(({ rules }) => rules.id);

/** The games that a tournament can be played in. */
export const MATCH_GAMES = DECLARED.flatMap(({ rules, command, players }) =>
  command && players.min <= 2 && players.max >= 2 ? rules.id : [],
);

export const WORDS: Upload = {
  name: 'words.txt',
  data: Buffer.from(
    range(20)
      .map((index) => madeUpWord(10_000 + index))
      .join('\n'),
  ),
};

const IN_OTHER_LANGUAGES: Options[] = ['es', 'pt-BR', 'de', 'fr'].map((language) => ({ language }));

const PROSE = 'the quick brown fox jumps over a lazy dog while seven owls watch from an old oak'.split(' ');

/** The options of a game: one pick from each list. A game that is not named here is played by its examples. */
function variants(game: GameId, opponent: Member): Options[][] {
  const alone: Options[] = [{}, {}, { private: true }];
  const together: Options[] = [{ opponent }, { opponent }, { opponent }, { open: true }, { open: true }];
  switch (game) {
    case 'ttt':
      return [
        [...alone, ...together, { level: 'easy' }, { level: 'perfect' }],
        [{}, { first: 'opponent' }, { first: 'random' }],
        [{}, {}, { erase: true }],
      ];
    case 'dice':
      return [
        [...alone, ...together, { players: 3 }, { players: 4 }, { players: 5 }],
        [{}, { goal: 20 }, { goal: 30 }, { goal: 30, seed: 7 }],
        [{}, {}, { rules: 'pig', goal: 20 }],
      ];
    case 'rps':
      return [
        [...alone, ...together, { level: 'mind-reader' }, { seed: 42 }],
        [{}, { rounds: 3 }, { rounds: 12 }, { 'first-to': 3 }],
        [{}, { reveal: 'button' }],
      ];
    case 'hangman':
      return [
        [
          ...alone,
          { mode: 'solo' },
          { mode: 'set-word' },
          { mode: 'set-word' },
          { words: WORDS },
          ...IN_OTHER_LANGUAGES,
        ],
        [{}, { lives: 10 }, { difficulty: 'easy' }, { lives: 8, mask: 'hyphens' }],
      ];
    case 'guess':
      return [
        [
          {},
          { pack: 'farm' },
          { pack: 'farm', private: true },
          { pack: 'animals' },
          { pack: 'anything' },
          { pack: 'marvel', private: true },
          { mode: 'ask' },
          { mode: 'ask', pack: 'farm' },
          { mode: 'host' },
        ],
      ];
    case 'quiz':
      return [
        [{ seconds: 5 }, { seconds: 5 }, { seconds: 5, topic: 'flags' }, { private: true }],
        [{ questions: 1 }, { questions: 2 }],
      ];
    default: {
      const { command, commands } = DECLARED.find(({ rules }) => rules.id === game) ?? {};
      const examples = ((command ?? commands?.[0])?.examples ?? []).map(valuesIn);
      return [[{}, ...examples, ...(MATCH_GAMES.includes(game) ? together : [])]];
    }
  }
}

export const optionsFor = (rng: Rng, game: GameId, opponent: Member): Options =>
  Object.assign({}, ...variants(game, opponent).map((choices) => pick(rng, choices)));

/** A command that is not a game. */
export function errand(rng: Rng, other: Member): readonly [name: string, options: Options] {
  const text = range(40)
    .map(() => pick(rng, PROSE))
    .join(' ');
  return pick<readonly [string, Options]>(rng, [
    ['roll', { dice: `${rng.int(1, 9)}d6+1` }],
    ['roll', { dice: 'd20', private: true }],
    ['wordfreq', { text }],
    ['wordfreq', { file: { name: 'Größe.txt', data: Buffer.from(text), redirected: true } }],
    ['stats', {}],
    ['stats', { member: other }],
    ['game list', {}],
    ['game show', {}],
    ['game end', {}],
  ]);
}
