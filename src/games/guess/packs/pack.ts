import { z } from 'zod';
import { LANGUAGES } from '../../../core/language.js';
import { type Text, translated } from '../../../core/text.js';

export const LIMITS = { entries: 1000, questions: 200, name: 60, question: 150 } as const;

/** What a server may grow a pack to, and so what an exported one may hold. */
export const GROWN_LIMITS = { entries: 2800, questions: 350 } as const;

const wording = z.object({
  text: z.string(),
  into: z.partialRecord(z.enum(LANGUAGES), z.string()).optional(),
});

/** How often people deny a firm yes, and affirm a firm no. */
export const slipsSchema = z.object({ denied: z.number(), affirmed: z.number() });

const question = wording.extend({
  /** It sorts things into kinds, so people expect it early. */
  broad: z.boolean().optional(),
  /** In the place of the pack's, for a question whose own a server has learned. */
  slips: slipsSchema.optional(),
});

const card = z.object({
  /** The name of a drawing in `data/packs/pictures/anything/`. */
  art: z.string(),
  color: z.string(),
  /** The art is only the sign of the entry's kind. */
  emblem: z.boolean().optional(),
});

const entry = wording.extend({
  /** Other names, in any language. */
  aliases: z.array(z.string()).optional(),
  /** Other things that are like it, such as an elm for a beech. They never stand for it. */
  near: z.array(z.string()).optional(),
  /** How often people think of it, against 1 for an ordinary entry. */
  prior: z.number().positive().optional(),
  emoji: z.string().optional(),
  /** An https address, or in a built-in pack a path within the package. */
  picture: z.string().optional(),
  /** What to draw for an entry that has no picture. */
  card: card.optional(),
  /** A cell for each question: `y`, `n`, `?`, or the chance of a yes in ninths, from `0` to `9`. */
  cells: z.string(),
});

const packSchema = z.object({
  slips: slipsSchema.optional(),
  /** Its cells are plain facts that were checked, so many members agree with all of them. */
  checked: z.boolean().optional(),
  /** How far the cells are smoothed, from not at all to fully at 0.5. Left out, it follows from the kind of pack. */
  smoothing: z.number().min(0).max(0.5).optional(),
  questions: z.array(question),
  entries: z.array(entry),
});

/** Which pack a game is on. */
export const packChoice = z.object({
  /** The id of a built-in pack, or the name of a saved one or of an attached file. */
  name: z.string(),
  builtIn: z.boolean(),
  /** The hash of a saved pack, or null for any other. Without it, the pack may be saved or attached. */
  saved: z.string().nullable().optional(),
});

export type PackChoice = Readonly<z.infer<typeof packChoice>>;
export type Wording = Readonly<z.infer<typeof wording>>;
export type Slips = Readonly<z.infer<typeof slipsSchema>>;
export type Card = Readonly<z.infer<typeof card>>;
export type Entry = Readonly<z.infer<typeof entry>>;
/** Things to think of, questions, and each thing's answers. As JSON, this is the content of the game's asset. */
export type Pack = Readonly<z.infer<typeof packSchema>>;

/** The level of a firm yes. Levels are eighteenths, so that both ninths and a half are whole numbers. */
export const FIRM_YES = 18;

const LEVELS = new Uint8Array(128).fill(FIRM_YES / 2);
for (const [ninths, digit] of [...'0123456789'].entries()) LEVELS[digit.charCodeAt(0)] = 2 * ninths;
LEVELS['n'.charCodeAt(0)] = 0;
LEVELS['y'.charCodeAt(0)] = FIRM_YES;

export const levelAt = (cells: string, question: number): number =>
  LEVELS[cells.charCodeAt(question)] ?? FIRM_YES / 2;

/** The cell nearest to a chance of yes. */
export function cellFor(chance: number): string {
  return chance === 0.5 ? '?' : 'n12345678y'.charAt(Math.round(9 * chance));
}

/** 1 for a cell that people would call a yes, -1 for a no, and 0 for one between. */
export const signOf = (level: number): number => Number(level >= FIRM_YES - 2) - Number(level <= 2);

/** For an index that came from the pack itself, so that a miss is a bug. */
export function itemAt<T>(items: readonly T[], index: number): T {
  const item = items[index];
  if (item === undefined) throw new RangeError(`The pack has nothing at ${index}`);
  return item;
}

export const textOf = ({ text, into }: Wording): Text => (into ? translated(text, into) : text);

/** The place of each entry or question, by its text. */
export const placesOf = (items: readonly Wording[]): Map<string, number> =>
  new Map(items.map(({ text }, place) => [text, place]));

/** Work that may be paused wherever it yields. */
export type Steps<Outcome> = Generator<void, Outcome>;

export function atOnce<Outcome>(steps: Steps<Outcome>): Outcome {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

const outline = packSchema.extend({ entries: z.array(z.unknown()) });

export function* checkPack(data: unknown): Steps<Pack> {
  const { entries: unchecked, ...rest } = outline.parse(data);
  const entries: Entry[] = [];
  for (const one of unchecked) {
    yield;
    entries.push(entry.parse(one));
  }
  return { ...rest, entries };
}

export const parsePack = (content: string): Pack => packSchema.parse(JSON.parse(content));

/** Its text in each language. */
export const wordingsOf = ({ text, into = {} }: Wording): string[] => [text, ...Object.values(into)];
