// The race as a part of a night: built-in words, in the channel's language and at the server's difficulty.
import { chosenFor, type EventPart } from '../../../kit/index.js';
import { DIFFICULTY_SETTING } from '../command.js';
import { sayRace as say } from '../phrases.js';
import { builtIn } from '../words/built-in.js';
import { LIVES } from '../words/list.js';
import { drawWords, newRace, race } from './index.js';
import { NIGHT_IDLE_MS } from './rules.js';

const NIGHT_ROUNDS = 3;

export const racePart: EventPart = {
  title: say('title'),
  minutes: 8,
  fewest: 1,
  usual: true,
  event: race,
  async open(context) {
    const { language } = context;
    const difficulty = chosenFor(DIFFICULTY_SETTING, await context.settings());
    const { asset } = builtIn(language);
    const source = { kind: 'builtIn', difficulty, category: null, language } as const;
    await context.keepAsset(asset);
    const words = await drawWords(context, { source, asset }, NIGHT_ROUNDS);
    return {
      state: newRace({ lives: LIVES[difficulty], mask: 'underscores', source, words }),
      waitMs: NIGHT_IDLE_MS,
    };
  },
};
