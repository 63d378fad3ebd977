// A server's copy of a pack. Each member has one vote on a cell, their latest answer, and the cell becomes the
// weighted mean of what the pack says and those votes. The votes also show which questions people often answer
// against the pack, and the engine then leans on those less.
import { z } from 'zod';
import { type Answered, LEAN } from '../engine/belief.js';
import { type Column, columnOf, type IndexedPack } from '../engine/columns.js';
import {
  atOnce,
  cellFor,
  FIRM_YES,
  itemAt,
  levelAt,
  type Pack,
  placesOf,
  type Slips,
  type Steps,
  signOf,
  slipsSchema,
} from '../packs/pack.js';

/** The pack's own cell counts as this many members. */
const PACK_WEIGHT = 3;
/** A question's own slips count as this many votes. */
const SLIPS_WEIGHT = 30;
/** However many vote, a slip grows by no more than this, and at most halves. */
const MOST_ADDED_SLIP = 0.15;

/** What one member said of one entry. It goes by wording, since a release may reorder a built-in pack. */
export const lessonSchema = z.object({
  entry: z.string(),
  /** From 0 for No to 1 for Yes, by question. */
  votes: z.array(z.tuple([z.string(), z.number()])),
});

export type Lesson = Readonly<z.infer<typeof lessonSchema>>;

export const votesFrom = ({ questions }: Pack, answers: readonly Answered[]): Lesson['votes'] =>
  answers
    .filter(({ answer }) => answer !== 'unknown')
    .map(({ question, answer }) => [itemAt(questions, question).text, (1 + LEAN[answer]) / 2]);

export const lessonFrom = (pack: Pack, entry: number, answers: readonly Answered[]): Lesson => ({
  entry: itemAt(pack.entries, entry).text,
  votes: votesFrom(pack, answers),
});

/** A member's later answer to a question replaces their earlier one. */
export const mergeVotes = (earlier: Lesson['votes'], later: Lesson['votes']): Lesson['votes'] => [
  ...new Map([...earlier, ...later]),
];

/** How a server's copy differs from its pack. As JSON, this is an asset that is layered over the pack's. */
export const changesSchema = z.object({
  /** By entry and question. */
  cells: z.array(z.tuple([z.int(), z.int(), z.string()])),
  /** By question. */
  slips: z.array(z.tuple([z.int(), slipsSchema])),
});

export type Changes = Readonly<z.infer<typeof changesSchema>>;

/** The votes on one question, by entry. */
type Votes = Map<number, number[]>;

function votesByQuestion({ entries, questions }: Pack, lessons: readonly Lesson[]): Votes[] {
  const [entryPlaces, questionPlaces] = [placesOf(entries), placesOf(questions)];
  const all = questions.map((): Votes => new Map());
  for (const lesson of lessons) {
    const entry = entryPlaces.get(lesson.entry);
    if (entry === undefined) continue;
    for (const [text, vote] of lesson.votes) {
      const votes = all[questionPlaces.get(text) ?? -1];
      votes?.set(entry, [...(votes.get(entry) ?? []), vote]);
    }
  }
  return all;
}

const meanWith = (own: number, weight: number, votes: readonly number[]): number =>
  votes.reduce((sum, vote) => sum + vote, own * weight) / (weight + votes.length);

function slipsAfter({ levels, slips }: Column, votes: Votes): Slips {
  const onCells = (sign: number): number[] =>
    [...votes].flatMap(([entry, cast]) => (signOf(levels[entry] ?? 0) === sign ? cast : []));
  const moved = (own: number, against: readonly number[]): number => {
    const mean = meanWith(own, SLIPS_WEIGHT, against);
    return Math.round(100 * Math.min(Math.max(mean, own / 2), own + MOST_ADDED_SLIP)) / 100;
  };
  return {
    denied: moved(
      slips.denied,
      onCells(1).map((vote) => 1 - vote),
    ),
    affirmed: moved(slips.affirmed, onCells(-1)),
  };
}

/** What lessons do to a pack, given at most one from each member for an entry. */
export function changesFrom({ pack, columns }: IndexedPack, lessons: readonly Lesson[]): Changes {
  const changes: Changes = { cells: [], slips: [] };
  for (const [question, votes] of votesByQuestion(pack, lessons).entries()) {
    const column = itemAt(columns, question);
    for (const [entry, cast] of [...votes].sort(([one], [other]) => one - other)) {
      const own = (column.levels[entry] ?? 0) / FIRM_YES;
      const cell = cellFor(meanWith(own, PACK_WEIGHT, cast));
      if (cell !== cellFor(own)) changes.cells.push([entry, question, cell]);
    }
    const slips = slipsAfter(column, votes);
    if (slips.denied !== column.slips.denied || slips.affirmed !== column.slips.affirmed)
      changes.slips.push([question, slips]);
  }
  return changes;
}

/** The changed pack shares with its base every entry and column that stays the same. */
export function* changeInSteps(base: IndexedPack, changes: Changes): Steps<IndexedPack> {
  const entries = [...base.pack.entries];
  const changed = new Map<number, Uint8Array>();
  for (const [entry, question, cell] of changes.cells) {
    const { cells, ...rest } = itemAt(entries, entry);
    entries[entry] = { ...rest, cells: cells.slice(0, question) + cell + cells.slice(question + 1) };
    const levels = changed.get(question) ?? itemAt(base.columns, question).levels.slice();
    levels[entry] = levelAt(cell, 0);
    changed.set(question, levels);
    yield;
  }
  const learnedSlips = new Map(changes.slips);
  const columns: Column[] = [];
  for (const [question, column] of base.columns.entries()) {
    const levels = changed.get(question);
    const slips = learnedSlips.get(question) ?? column.slips;
    columns.push(levels ? columnOf(levels, slips, column.smoother) : { ...column, slips });
    yield;
  }
  return { ...base, pack: { ...base.pack, entries }, columns };
}

export const withChanges = (base: IndexedPack, changes: Changes): IndexedPack =>
  atOnce(changeInSteps(base, changes));
