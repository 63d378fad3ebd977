// What a server's managers have added to a pack: entries, questions, other names and corrected answers. Like lessons,
// they go by wording, since a release may reorder a built-in pack.
import { z } from 'zod';
import { type Answered, beliefOf } from '../engine/belief.js';
import { type IndexedPack, indexInSteps } from '../engine/columns.js';
import { cellFor, type Entry, FIRM_YES, itemAt, placesOf, type Steps } from '../packs/pack.js';
import { lessonSchema } from './lessons.js';

const { votes } = lessonSchema.shape;

const entryAddition = z.object({
  entry: z.string(),
  /** Set for an entry that the pack lacked: the answers of the games that it was proposed in. */
  proposed: votes.optional(),
  aliases: z.array(z.string()),
  /** A manager's own answers, which lessons never move. */
  corrected: votes,
});

/** Every entry that it does not name says no. */
const questionAddition = z.object({
  question: z.string(),
  yes: z.array(z.string()),
  maybe: z.array(z.string()),
});

export const additionSchema = z.union([entryAddition, questionAddition]);

export type EntryAddition = Readonly<z.infer<typeof entryAddition>>;
export type Addition = Readonly<z.infer<typeof additionSchema>>;

const givenFor = ({ proposed = [], corrected }: EntryAddition): Map<string, number> =>
  new Map([...proposed, ...corrected]);

/** What is known of an entry, as answers to the pack's questions. */
export function answersOf({ pack }: IndexedPack, addition: EntryAddition): Answered[] {
  const given = givenFor(addition);
  return pack.questions.flatMap(({ text }, question): Answered[] => {
    const vote = given.get(text);
    if (vote === undefined) return [];
    return [{ question, answer: vote === 0.5 ? 'unknown' : vote > 0.5 ? 'yes' : 'no' }];
  });
}

/** A new entry's other cells are the mean of this many entries that fit its answers best, and are never quite firm. */
const MODELS = 30;
const LEAST_CHANCE = 1 / 9;

function newEntry(base: IndexedPack, addition: EntryAddition, prior: number): Entry {
  const { chances } = beliefOf(base, { answers: answersOf(base, addition), rejected: [] });
  const models = [...chances.keys()]
    .sort((one, other) => (chances[other] ?? 0) - (chances[one] ?? 0))
    .slice(0, MODELS);
  const sumOver = (value: (entry: number) => number): number =>
    models.reduce((sum, entry) => sum + (chances[entry] ?? 0) * value(entry), 0);
  const total = sumOver(() => FIRM_YES);
  const given = givenFor(addition);
  const cells = base.pack.questions.map(({ text }, question) => {
    const { levels } = itemAt(base.columns, question);
    const likely = sumOver((entry) => levels[entry] ?? 0) / total;
    return cellFor(given.get(text) ?? Math.min(Math.max(likely, LEAST_CHANCE), 1 - LEAST_CHANCE));
  });
  return { text: addition.entry, ...(prior !== 1 && { prior }), cells: cells.join('') };
}

/** The pack's own entries and questions keep their places. */
export function* withAdditions(base: IndexedPack, additions: readonly Addition[]): Steps<IndexedPack> {
  const ofEntries = additions.filter((addition) => 'entry' in addition);
  const [ownEntries, ownQuestions] = [placesOf(base.pack.entries), placesOf(base.pack.questions)];
  // Somebody here has thought of it, so a new entry is as likely as any.
  const prior = Math.max(...base.pack.entries.map((entry) => entry.prior ?? 1));
  let entries = [...base.pack.entries];
  for (const addition of ofEntries) {
    if (addition.proposed && !ownEntries.has(addition.entry)) entries.push(newEntry(base, addition, prior));
    yield;
  }
  let { questions } = base.pack;
  for (const addition of additions) {
    if (!('question' in addition) || ownQuestions.has(addition.question)) continue;
    const [yes, maybe] = [new Set(addition.yes), new Set(addition.maybe)];
    const cellOf = (name: string): string => (yes.has(name) ? 'y' : maybe.has(name) ? '?' : 'n');
    questions = [...questions, { text: addition.question }];
    entries = entries.map((entry) => ({ ...entry, cells: entry.cells + cellOf(entry.text) }));
    yield;
  }
  const [entryPlaces, questionPlaces] = [placesOf(entries), placesOf(questions)];
  for (const { entry: text, proposed = [], aliases, corrected } of ofEntries) {
    const place = entryPlaces.get(text);
    if (place === undefined) continue;
    const entry = itemAt(entries, place);
    const cells = [...entry.cells];
    for (const [question, vote] of [...proposed, ...corrected]) {
      const at = questionPlaces.get(question);
      if (at !== undefined) cells[at] = cellFor(vote);
    }
    const names = aliases.length > 0 && { aliases: [...(entry.aliases ?? []), ...aliases] };
    entries[place] = { ...entry, ...names, cells: cells.join('') };
    yield;
  }
  return yield* indexInSteps({ ...base.pack, questions, entries });
}
