// The screens and forms of `/parlor pack edit`.
import { z } from 'zod';
import { ok, type Result, refuse } from '../../../core/result.js';
import {
  type Address,
  button,
  type FormField,
  type Inputs,
  menu,
  type Screen,
} from '../../../core/screen.js';
import { bold, codeBlock, list, percent, small, type Text } from '../../../core/text.js';
import type { GameCall } from '../../../kit/index.js';
import { oneLine } from '../channel/moves.js';
import { beliefOf } from '../engine/belief.js';
import { candidatesOf } from '../engine/choose.js';
import { searchQuestions } from '../packs/find-question.js';
import { type Entry, FIRM_YES, itemAt, LIMITS, levelAt, type Pack, textOf } from '../packs/pack.js';
import { type Offer, packId, shortId } from '../packs/pack-catalog.js';
import { say } from '../phrases.js';
import { questionText } from '../screen/pack-items.js';
import { packName } from '../screen/roster.js';
import { answersOf } from './additions.js';
import { currentPack, entryMeant } from './edits.js';
import { additionFor, additionsTo, subjectOf } from './server-copy.js';

export const EDIT = 'guess-edit';
const MENU_CHOICES = 25;
const LIST_CHARACTERS = 1500;

const FORMS = ['entry', 'question', 'correct', 'remove'] as const;
const CELL_ANSWERS = ['yes', 'no', 'unknown', 'probably', 'probablyNot'] as const;

/** The step, and the ids of the pack, and then of an entry and a question. */
export const editArgs = z.tuple(
  [z.enum([...FORMS, ...CELL_ANSWERS, 'home', 'cell']), z.string()],
  z.string(),
);

export const to = (...args: z.infer<typeof editArgs>): Address => ({ to: EDIT, args });

export async function homeScreen(call: GameCall, offer: Offer, outcome?: Text): Promise<Screen> {
  const additions = await additionsTo(call, offer);
  const latest = list(additions.slice(0, 8).map(subjectOf));
  const keys = FORMS.map((step) =>
    button(to(step, packId(offer)), {
      label: say(`edit.${step}`),
      disabled: step === 'remove' && additions.length === 0,
    }),
  );
  return {
    content: outcome,
    title: packName(offer),
    lines: [
      say('edit.intro'),
      ...(additions.length > 0 ? ['', small(say('edit.latest', { names: latest }))] : []),
    ],
    rows: [keys.slice(0, 2), keys.slice(2)],
  };
}

export function cellScreen(
  offer: Offer,
  { questions }: Pack,
  entry: Entry,
  question: number,
  outcome?: Text,
): Screen {
  const wording = itemAt(questions, question);
  const keys = CELL_ANSWERS.map((answer) =>
    button(to(answer, packId(offer), shortId(entry.text), shortId(wording.text)), {
      label: say(answer === 'unknown' ? 'channel.answer.unknown' : `answer.${answer}`),
      ignoresDoubleTap: true,
    }),
  );
  const chance = percent(levelAt(entry.cells, question) / FIRM_YES);
  return {
    content: outcome,
    title: textOf(entry),
    lines: [bold(questionText(wording)), small(say('edit.now', { chance }))],
    rows: [
      keys.slice(0, 3),
      [...keys.slice(3), button(to('home', packId(offer)), { label: say('edit.done'), style: 'primary' })],
    ],
  };
}

/** For an added entry, the question that best tells it from the entries that it is still like. */
export async function nextScreen(call: GameCall, offer: Offer, name: string, outcome: Text): Promise<Screen> {
  const addition = await additionFor(call, offer, name);
  const indexed = await currentPack(call, offer);
  const place = indexed.pack.entries.findIndex(({ text }) => text === name);
  if (!addition.proposed || place < 0) return homeScreen(call, offer, outcome);
  const answers = answersOf(indexed, addition);
  const belief = beliefOf(indexed, { answers, rejected: [place] });
  const [next] = candidatesOf(indexed, answers, belief).sort((one, other) => other.worth - one.worth);
  if (!next) return homeScreen(call, offer, outcome);
  return cellScreen(offer, indexed.pack, itemAt(indexed.pack.entries, place), next.question, outcome);
}

export function questionMenu(offer: Offer, pack: Pack, { name = '', question = '' }: Inputs): Result<Screen> {
  const meant = entryMeant(pack, oneLine(name));
  if (!meant.ok) return meant;
  const typed = oneLine(question);
  const found = typed === '' ? [...pack.questions.keys()] : searchQuestions(pack.questions, typed);
  const [first] = found;
  if (first === undefined) return refuse(say('edit.noQuestion', { typed }));
  if (found.length === 1) return ok(cellScreen(offer, pack, meant.value, first));
  const choices = found.slice(0, MENU_CHOICES).map((at) => ({
    value: shortId(itemAt(pack.questions, at).text),
    label: questionText(itemAt(pack.questions, at)),
    description: say('edit.now', { chance: percent(levelAt(meant.value.cells, at) / FIRM_YES) }),
  }));
  const row = [menu(to('cell', packId(offer), shortId(meant.value.text)), say('edit.pick'), choices)];
  return ok({
    title: textOf(meant.value),
    rows: [row, [button(to('home', packId(offer)), { label: say('edit.done') })]],
  });
}

export const nameField = (
  label: Text,
  maxLength: number = LIMITS.name,
): Extract<FormField, { maxLength: number }> => ({
  kind: 'line',
  name: 'name',
  label,
  maxLength,
  required: true,
});

const LIST = { maxLength: LIST_CHARACTERS, description: say('edit.field.list') } as const;

export const FIELDS: Readonly<Record<(typeof FORMS)[number], readonly FormField[]>> = {
  entry: [
    nameField(say('edit.field.name')),
    { kind: 'paragraph', name: 'aliases', label: say('edit.field.aliases'), ...LIST },
  ],
  question: [
    nameField(say('form.question.label'), LIMITS.question),
    { kind: 'paragraph', name: 'yes', label: say('edit.field.yes'), ...LIST, required: true },
    {
      kind: 'paragraph',
      name: 'maybe',
      label: say('edit.field.maybe'),
      ...LIST,
      description: say('edit.field.othersSayNo'),
    },
  ],
  correct: [
    nameField(say('edit.field.entry')),
    { kind: 'line', name: 'question', label: say('form.search.label'), maxLength: LIMITS.question },
  ],
  remove: [nameField(say('edit.field.addition'), LIMITS.question)],
};

/** What was typed comes back with the refusal, so that a long list need not be typed again. */
export const withTyped = (reason: Text, inputs: Inputs): Screen => ({
  content: reason,
  lines: Object.keys(inputs).length > 1 ? [codeBlock(Object.values(inputs).join('\n\n'))] : undefined,
});
