import { LANGUAGES } from '../../core/language.js';
import type { OptionValues } from '../../core/options.js';
import type { Text } from '../../core/text.js';
import { askedForPrivate, chosenFor, defineCommand, type GameSetting, PRIVATE } from '../../kit/index.js';
import { say } from './phrases.js';
import { askForWord } from './set-word.js';
import { startOn } from './start.js';
import { MASKS } from './state.js';
import { DIFFICULTIES, type Difficulty, LIVES, MOST_LIVES } from './words/list.js';
import { suggestSource, supplyFor } from './words/sources.js';

export const DIFFICULTY_SETTING: GameSetting<Difficulty> = {
  name: 'difficulty',
  choices: DIFFICULTIES,
  usual: 'normal',
};

const OPTIONS = {
  mode: { type: 'choice', choices: ['channel', 'solo', 'race', 'set-word'] },
  category: { type: 'text', maxLength: 100, suggest: true },
  difficulty: { type: 'choice', choices: DIFFICULTIES },
  language: { type: 'choice', choices: LANGUAGES },
  private: PRIVATE,
  words: { type: 'file' },
  list: { type: 'text', maxLength: 100, suggest: true },
  rounds: { type: 'integer', min: 1, max: 10 },
  lives: { type: 'integer', min: 1, max: MOST_LIVES },
  mask: { type: 'choice', choices: MASKS },
} as const;

const USUAL_ROUNDS = 3;

type Values = OptionValues<typeof OPTIONS>;

/** Only a race has rounds, so asking for rounds asks for a race. */
const modeOf = ({ mode, rounds }: Values): Values['mode'] =>
  mode ?? (rounds === undefined ? undefined : 'race');

function contradiction(values: Values): Text | undefined {
  const mode = modeOf(values);
  if (values.private && mode && mode !== 'solo') return say('refuse.private', { mode: `mode:${mode}` });
  if (values.rounds !== undefined && mode !== 'race') return say('refuse.rounds');
  const given = (['words', 'list', 'category'] as const).filter((name) => values[name] !== undefined);
  const [one, other] = mode === 'set-word' ? ['mode:set-word', ...given] : given;
  return one && other ? say('refuse.twoSources', { one, other }) : undefined;
}

export const hangmanCommand = defineCommand({
  name: 'hangman',
  options: OPTIONS,
  examples: ['category:animals difficulty:easy', 'mode:race', 'mode:set-word', 'language:es private:true'],
  isPrivate: askedForPrivate,
  suggest: suggestSource,

  async run(values, call): Promise<void> {
    const reason = contradiction(values);
    if (reason) return call.reply.tell(reason);
    const settings = await call.settings();
    const mode = modeOf(values);
    const { difficulty = chosenFor(DIFFICULTY_SETTING, settings), private: hidden = false } = values;
    const boardLanguage = hidden ? call.member.language : (settings.language ?? call.place.language);
    const { lives = LIVES[difficulty], mask = 'underscores', language = boardLanguage } = values;
    if (mode === 'set-word') return askForWord({ lives, mask, language }, call);
    const terms = {
      lives,
      mask,
      mode: hidden ? 'private' : (mode ?? 'channel'),
      rounds: values.rounds ?? USUAL_ROUNDS,
    } as const;
    if (values.words) return call.playFile(values.words, { ...terms, language }, hidden);
    const supply = await supplyFor({ ...values, difficulty, language }, call);
    return supply.ok ? startOn(call, supply.value, terms) : call.reply.tell(supply.reason);
  },
});
