// `/parlor pack edit`: a manager adds an entry or a question, corrects an answer, or takes any of that back.
import { z } from 'zod';
import { phrases } from '../../../core/phrases.js';
import { ok, type Result, refuse } from '../../../core/result.js';
import {
  type Address,
  button,
  type FormField,
  type Inputs,
  menu,
  type Screen,
} from '../../../core/screen.js';
import { bold, codeBlock, joined, list, percent, small, type Text } from '../../../core/text.js';
import { type Confirmation, defineCommand, defineHandler, type GameCall } from '../../../kit/index.js';
import { oneLine } from '../channel/moves.js';
import { beliefOf, LEAN } from '../engine/belief.js';
import { candidatesOf } from '../engine/choose.js';
import type { IndexedPack } from '../engine/columns.js';
import { entriesNamed, findEntry } from '../packs/find-entry.js';
import { searchQuestions } from '../packs/find-question.js';
import { bareName, plainName } from '../packs/names.js';
import {
  type Entry,
  FIRM_YES,
  GROWN_LIMITS,
  itemAt,
  LIMITS,
  levelAt,
  type Pack,
  textOf,
  wordingsOf,
} from '../packs/pack.js';
import {
  findOffer,
  type Offer,
  offersFor,
  offerWithId,
  PACK_COMMAND,
  packId,
  shortId,
  unknownPack,
} from '../packs/pack-catalog.js';
import { say } from '../phrases.js';
import { questionText } from '../screen/pack-items.js';
import { packName } from '../screen/roster.js';
import { answersOf } from './additions.js';
import { type Lesson, mergeVotes } from './lessons.js';
import {
  additionFor,
  additionsTo,
  dropAddition,
  keepAddition,
  loaded,
  serverCopy,
  subjectOf,
} from './server-copy.js';

const EDIT = 'guess-edit';
const MENU_CHOICES = 25;
const MOST_ALIASES = 10;
const LIST_CHARACTERS = 1500;

export const currentPack = async (call: GameCall, offer: Offer): Promise<IndexedPack> =>
  loaded(call, await serverCopy(call, offer, false));

export function entryMeant({ entries }: Pack, typed: string): Result<Entry> {
  const [only, another] = entriesNamed(entries, typed);
  if (only !== undefined && another === undefined) return ok(itemAt(entries, only));
  const near = findEntry(entries, typed)
    ?.entries.slice(0, 5)
    .map((entry) => textOf(itemAt(entries, entry)));
  return refuse(
    near ? say('edit.whichEntry', { typed, names: list(near, 'or') }) : say('edit.noEntry', { typed }),
  );
}

/** Why a name cannot be added to a pack. It may be one that `owner` has already. */
async function whyNotName(
  call: GameCall,
  { entries }: Pack,
  name: string,
  owner?: string,
): Promise<Text | undefined> {
  if (name === '') return say('channel.blank');
  if ([...name].length > LIMITS.name) return say('review.tooLong', { limit: LIMITS.name });
  const match = findEntry(entries, name);
  const taken = match?.likeness === 'exact' && itemAt(entries, match.entries[0]);
  return taken && taken.text !== owner
    ? say('edit.known', { name: bold(textOf(taken)) })
    : call.refuseRude(name);
}

export async function addEntry(
  call: GameCall,
  offer: Offer,
  entry: string,
  aliases: string[],
  proposed: Lesson['votes'],
): Promise<Result<Text>> {
  const { pack } = await currentPack(call, offer);
  if (pack.entries.length >= GROWN_LIMITS.entries) return refuse(say('edit.full'));
  for (const name of [entry, ...aliases]) {
    const reason = await whyNotName(call, pack, name);
    if (reason) return refuse(reason);
  }
  const full = await keepAddition(call, offer, { entry, aliases, proposed, corrected: [] });
  return full ? refuse(full) : ok(say('edit.added', { name: bold(entry), pack: packName(offer) }));
}

export async function addOtherName(
  call: GameCall,
  offer: Offer,
  entry: string,
  name: string,
): Promise<Text | undefined> {
  const reason = await whyNotName(call, (await currentPack(call, offer)).pack, name, entry);
  if (reason) return reason;
  const addition = await additionFor(call, offer, entry);
  const aliases = [...new Set([...addition.aliases, name])];
  return aliases.length > MOST_ALIASES
    ? say('edit.manyNames', { limit: MOST_ALIASES })
    : keepAddition(call, offer, { ...addition, aliases });
}

/** A name may hold a comma, so a line that is a name as it stands is not parted. */
const namesIn = (typed = '', isName = (_line: string): boolean => false): string[] =>
  typed
    .split('\n')
    .flatMap((line) => (isName(line) ? line : line.split(/[,;]/)))
    .map(oneLine)
    .filter(Boolean);

async function addQuestion(call: GameCall, offer: Offer, inputs: Inputs): Promise<Result<Text>> {
  const { pack } = await currentPack(call, offer);
  const question = oneLine(inputs.name ?? '');
  const isSame = (text: string): boolean => plainName(text) === plainName(question);
  if (pack.questions.some((other) => wordingsOf(other).some(isSame)))
    return refuse(say('edit.known', { name: bold(question) }));
  if (pack.questions.length >= GROWN_LIMITS.questions) return refuse(say('edit.full'));
  const named = { yes: [] as string[], maybe: [] as string[] };
  for (const answer of ['yes', 'maybe'] as const) {
    for (const typed of namesIn(
      inputs[answer],
      (line) => findEntry(pack.entries, line)?.likeness === 'exact',
    )) {
      const meant = entryMeant(pack, typed);
      if (!meant.ok) return meant;
      named[answer].push(meant.value.text);
    }
  }
  if (question === '' || named.yes.length === 0) return refuse(say('channel.blank'));
  const reason =
    (await call.refuseRude(question)) ?? (await keepAddition(call, offer, { question, ...named }));
  return reason ? refuse(reason) : ok(say('edit.added', { name: bold(question), pack: packName(offer) }));
}

const FORMS = ['entry', 'question', 'correct', 'remove'] as const;
const CELL_ANSWERS = ['yes', 'no', 'unknown', 'probably', 'probablyNot'] as const;

/** The step, and the ids of the pack, and then of an entry and a question. */
const editArgs = z.tuple([z.enum([...FORMS, ...CELL_ANSWERS, 'home', 'cell']), z.string()], z.string());

const to = (...args: z.infer<typeof editArgs>): Address => ({ to: EDIT, args });

async function homeScreen(call: GameCall, offer: Offer, outcome?: Text): Promise<Screen> {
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

function cellScreen(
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
async function nextScreen(call: GameCall, offer: Offer, name: string, outcome: Text): Promise<Screen> {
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

function questionMenu(offer: Offer, pack: Pack, { name = '', question = '' }: Inputs): Result<Screen> {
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

const FIELDS: Readonly<Record<(typeof FORMS)[number], readonly FormField[]>> = {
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

export const takingBack: Confirmation<{ pack: string; typed: string }> = {
  name: 'guess-take-back',
  request: z.object({ pack: z.string(), typed: z.string() }),
  async plan({ pack, typed }, call) {
    const offer = await offerWithId(call, pack);
    if (!offer) return refuse(say('edit.gone'));
    const additions = await additionsTo(call, offer);
    const meant = entryMeant((await currentPack(call, offer)).pack, typed);
    const addition =
      additions.find((one) => bareName(subjectOf(one)) === bareName(typed)) ??
      additions.find((one) => meant.ok && subjectOf(one) === meant.value.text);
    if (!addition) return refuse(say('edit.noAddition', { typed }));
    const name = bold(subjectOf(addition));
    const isOwn = 'entry' in addition && !addition.proposed;
    return ok({
      question: say('edit.takeBack', { pack: packName(offer) }),
      losses: [isOwn ? say('edit.corrections', { name }) : name],
      yes: phrases('parlor')('confirm.remove.yes'),
      no: phrases('parlor')('confirm.keep'),
      state: addition,
      async apply() {
        await dropAddition(call, offer, addition);
        return homeScreen(call, offer, say('edit.takenBack', { name }));
      },
    });
  },
};

async function submitted(
  call: GameCall,
  offer: Offer,
  form: 'entry' | 'question' | 'correct',
  inputs: Inputs,
): Promise<Result<Screen>> {
  if (form === 'correct') return questionMenu(offer, (await currentPack(call, offer)).pack, inputs);
  if (form === 'question') {
    const added = await addQuestion(call, offer, inputs);
    return added.ok ? ok(await homeScreen(call, offer, added.value)) : added;
  }
  const [name, aliases] = [oneLine(inputs.name ?? ''), namesIn(inputs.aliases)];
  if (aliases.length > MOST_ALIASES) return refuse(say('edit.manyNames', { limit: MOST_ALIASES }));
  const added = await addEntry(call, offer, name, aliases, []);
  return added.ok
    ? ok(await nextScreen(call, offer, name, joined([added.value, say('edit.describe')])))
    : added;
}

/** What was typed comes back with the refusal, so that a long list need not be typed again. */
const withTyped = (reason: Text, inputs: Inputs): Screen => ({
  content: reason,
  lines: Object.keys(inputs).length > 1 ? [codeBlock(Object.values(inputs).join('\n\n'))] : undefined,
});

export const editHandler = defineHandler({
  name: EDIT,
  args: editArgs,
  needs: 'manageServer',
  async run([step, id, entryId, questionId], inputs, call): Promise<void> {
    const { reply } = call;
    const offer = await offerWithId(call, id);
    if (!offer) return reply.tell(say('edit.gone'));
    if (step === 'home') return reply.update(await homeScreen(call, offer));
    if (step === 'entry' || step === 'question' || step === 'correct' || step === 'remove') {
      if (inputs.name === undefined)
        return reply.open({ title: say(`edit.${step}`), fields: FIELDS[step], action: to(step, id) });
      if (step === 'remove') return call.confirm(takingBack, { pack: id, typed: oneLine(inputs.name) });
      const screen = await submitted(call, offer, step, inputs);
      return void (await (screen.ok
        ? reply.update(screen.value)
        : reply.post(withTyped(screen.reason, inputs), 'private')));
    }
    const { pack } = await currentPack(call, offer);
    const entry = pack.entries.find(({ text }) => shortId(text) === entryId);
    const question = pack.questions.findIndex(({ text }) => shortId(text) === (questionId ?? inputs.choice));
    if (!entry || question < 0) return reply.tell(say('edit.gone'));
    if (step === 'cell') return reply.update(cellScreen(offer, pack, entry, question));
    const addition = await additionFor(call, offer, entry.text);
    const corrected = mergeVotes(addition.corrected, [
      [itemAt(pack.questions, question).text, (1 + LEAN[step]) / 2],
    ]);
    const full = await keepAddition(call, offer, { ...addition, corrected });
    return full
      ? reply.tell(full)
      : reply.update(await nextScreen(call, offer, entry.text, say('edit.saved')));
  },
});

export const editCommand = defineCommand({
  ...PACK_COMMAND,
  name: 'parlor pack edit',
  async run({ name }, call): Promise<void> {
    const offer = findOffer(await offersFor(call), name);
    if (!offer) return call.reply.tell(unknownPack(name));
    await call.reply.post(await homeScreen(call, offer), 'private');
  },
});
