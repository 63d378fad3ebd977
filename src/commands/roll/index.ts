import { z } from 'zod';
import { phrases } from '../../core/phrases.js';
import { defineCommand, defineHandler, type Feature } from '../../host/api/command.js';
import { LONGEST_NAME, MOST_CHARACTERS } from './notation.js';
import { PICK, ROLL } from './screen.js';

const say = phrases('roll');

// These load the parser, whose tables of words are made on the first roll and not at every start.
const answers = (): Promise<typeof import('./answer.js')> => import('./answer.js');
const saved = (): Promise<typeof import('./saved.js')> => import('./saved.js');

const command = defineCommand({
  name: ROLL,
  options: {
    dice: { type: 'text', maxLength: MOST_CHARACTERS, suggest: true },
    private: { type: 'boolean' },
    save: { type: 'text', maxLength: LONGEST_NAME },
    forget: { type: 'text', maxLength: LONGEST_NAME, suggest: true },
  },
  examples: ['dice:d20+5 adv', 'dice:6x4d6kh3', 'dice:d20+5; 2d6+3 save:attack'],
  isPrivate: (values) => values.private === true || values.forget !== undefined,
  suggest: async (_option, typed, call) => (await saved()).suggestSaved(call, typed),

  async run({ dice: typed, private: hidden = false, save, forget }, call) {
    const dice = typed?.trim();
    if (forget !== undefined) {
      const alone = !dice && save === undefined;
      return call.reply.tell(
        alone ? await (await saved()).forgetRoll(call, forget) : say('saved.forgetAlone'),
      );
    }
    if (save !== undefined && !dice) return call.reply.tell(say('saved.noDice'));
    return (await answers()).rollTyped(call, dice || '2d6', hidden, save);
  },
});

/** **Roll again** posts a new message, so that nobody can roll over a result they dislike. */
const again = defineHandler({
  name: ROLL,
  args: z.string(),
  run: async (notation, _inputs, call) =>
    (await answers()).rollNotation(call, notation, {
      hidden: call.message?.private === true,
      isStored: true,
    }),
});

/** One of the readings of a text, which is rolled and saved as the text would have been. */
const pick = defineHandler({
  name: PICK,
  args: z.tuple([z.string(), z.number(), z.string().optional()]),
  run: async ([dice, hidden, name], _inputs, call) =>
    (await answers()).rollNotation(call, dice, {
      hidden: hidden === 1,
      save: name === undefined ? undefined : { name, dice },
    }),
});

export const roll: Feature = { commands: [command], handlers: [again, pick] };
