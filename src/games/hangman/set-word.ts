import { z } from 'zod';
import { LANGUAGES, type Language } from '../../core/language.js';
import { type Address, button, type Inputs } from '../../core/screen.js';
import { code, type Text } from '../../core/text.js';
import type { GameCall } from '../../kit/index.js';
import { defineHandler } from '../../kit/index.js';
import { say } from './phrases.js';
import type { HangmanOptions } from './rules.js';
import { isPlayable, optionsSchema } from './state.js';
import { FEWEST_LETTERS, MOST_CHARACTERS, MOST_CLUE_CHARACTERS, tidy } from './words/letters.js';

const SET_WORD = 'set-word';

type Terms = Pick<HangmanOptions, 'lives' | 'mask'> & { readonly language: Language };

const toSetWord = (step: 'ask' | 'start', { lives, mask, language }: Terms): Address => ({
  to: SET_WORD,
  args: [step, lives, mask, language],
});

/** **Play again** asks for a new word, from whoever clicks it. */
export const setAgain = ({ source, ...terms }: HangmanOptions): Address | undefined =>
  source.kind === 'set' ? toSetWord('ask', { ...terms, language: source.language ?? 'en' }) : undefined;

export async function askForWord(terms: Terms, call: GameCall): Promise<void> {
  const { place, reply } = call;
  if (!place.shared) return reply.tell(say('refuse.nobodyToGuess'));
  const refusal = await call.refuseContent();
  if (refusal) return reply.tell(refusal);
  if (await call.inviteToRunning()) return;
  return reply.open({
    title: say('form.set.title'),
    fields: [
      {
        kind: 'line',
        name: 'word',
        label: say('form.set.word'),
        description: say('form.set.aboutWord'),
        required: true,
        maxLength: MOST_CHARACTERS,
      },
      {
        kind: 'line',
        name: 'clue',
        label: say('form.set.clue'),
        description: say('form.set.aboutClue'),
        maxLength: MOST_CLUE_CHARACTERS,
      },
    ],
    action: toSetWord('start', terms),
  });
}

async function refusalOf(word: string, clue: string, call: GameCall): Promise<Text | undefined> {
  if (!call.place.shared) return say('refuse.nobodyToGuess');
  if (!isPlayable(word)) return say('refuse.unplayable', { count: FEWEST_LETTERS });
  return (await call.refuseContent()) ?? call.refuseRude(word, clue);
}

async function startOnWord(terms: Terms, inputs: Inputs, call: GameCall): Promise<void> {
  const [word, clue] = [tidy(inputs.word ?? ''), tidy(inputs.clue ?? '')];
  const refusal = await refusalOf(word, clue, call);
  if (refusal) {
    // Discord clears a form once it is sent, so its text is handed back to copy from.
    const typed = [word, clue].filter(Boolean).map((text) => say('form.set.typed', { text: code(text) }));
    const rows = [[button(toSetWord('ask', terms), { label: say('form.set.retry'), style: 'primary' })]];
    await call.reply.post({ lines: [refusal, ...typed], rows }, 'private');
    return;
  }
  const { lives, mask, language } = terms;
  return call.start<HangmanOptions>({
    options: { lives, mask, solo: false, source: { kind: 'set', word, clue: clue || null, language } },
    opponents: 'channel',
    counts: false,
  });
}

export const setWordHandler = defineHandler({
  name: SET_WORD,
  args: z.tuple([
    z.enum(['ask', 'start']),
    optionsSchema.shape.lives,
    optionsSchema.shape.mask,
    z.enum(LANGUAGES).optional(),
  ]),
  run: ([step, lives, mask, language = 'en'], inputs, call) =>
    step === 'ask'
      ? askForWord({ lives, mask, language }, call)
      : startOnWord({ lives, mask, language }, inputs, call),
});
