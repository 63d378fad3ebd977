// Parses the game's asset in short steps. It is a pack, under up to three kinds of layer: links to the packs that a
// game may go on in, what a server's managers have added, and what its members have taught.
import { z } from 'zod';
import { type IndexedPack, indexInSteps } from '../engine/columns.js';
import type { Link, LoadedPack } from '../hand-over.js';
import { additionSchema, withAdditions } from '../learning/additions.js';
import { changeInSteps, changesSchema } from '../learning/lessons.js';
import { indexNames } from './find-entry.js';
import { indexQuestions } from './find-question.js';
import { checkPack, placesOf, type Steps } from './pack.js';

const linkLayer = z.object({
  link: z.object({
    name: z.string(),
    pointers: z.array(z.string()),
    carried: z.array(z.tuple([z.string(), z.string(), z.number()])),
  }),
  pack: z.unknown(),
});

const serverPart = z.union([z.object({ additions: z.array(additionSchema) }), changesSchema]);

/** The part for the game's own pack, and beside it those for linked packs, by name. */
const serverLayer = z.object({ linked: z.record(z.string(), serverPart).default({}) });

export type ServerPart = z.infer<typeof serverPart>;

function* withSearch(indexed: IndexedPack, base?: IndexedPack): Steps<IndexedPack> {
  yield* indexNames(indexed.pack.entries, base?.pack.entries);
  yield* indexQuestions(indexed.pack.questions);
  return indexed;
}

function* loadWhole(data: unknown): Steps<IndexedPack> {
  return yield* withSearch(yield* indexInSteps(yield* checkPack(data)));
}

function* withLink(base: LoadedPack, { link, pack }: z.infer<typeof linkLayer>): Steps<LoadedPack> {
  const indexed = yield* loadWhole(pack);
  const [own, theirs] = [placesOf(base.pack.questions), placesOf(indexed.pack.questions)];
  const carried = link.carried.flatMap(([ownText, theirText, lean]) => {
    const [from, question] = [own.get(ownText), theirs.get(theirText)];
    return from === undefined || question === undefined ? [] : [[from, { question, lean }] as const];
  });
  const pointers = link.pointers.flatMap((text) => own.get(text) ?? []);
  return {
    ...base,
    links: [...(base.links ?? []), { name: link.name, indexed, pointers, carried: new Map(carried) }],
  };
}

function* withPart(base: IndexedPack, part: ServerPart | undefined): Steps<IndexedPack> {
  if (!part || ('additions' in part && part.additions.length === 0)) return base;
  const indexed =
    'additions' in part ? yield* withAdditions(base, part.additions) : yield* changeInSteps(base, part);
  return yield* withSearch(indexed, base);
}

export function* loadPack(content: string, base?: LoadedPack): Steps<LoadedPack> {
  const data = JSON.parse(content);
  yield;
  if (!base) return yield* loadWhole(data);
  if ('link' in data) return yield* withLink(base, linkLayer.parse(data));
  const { linked } = serverLayer.parse(data);
  const links: Link[] = [];
  for (const link of base.links ?? [])
    links.push({ ...link, indexed: yield* withPart(link.indexed, linked[link.name]) });
  return { ...(yield* withPart(base, serverPart.parse(data))), ...(base.links && { links }) };
}
