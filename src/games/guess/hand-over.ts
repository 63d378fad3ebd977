// A game on `anything` goes on in `people` or `characters` once the member has said that they mean one. Two gate
// questions find that out. The pack in play follows from their answers alone, so Undo crosses back as well.
import { z } from 'zod';
import { ANSWERS, type Answer, type Answered, type Evidence, LEAN } from './engine/belief.js';
import { guessPrompt, questionPrompt } from './engine/choose.js';
import type { IndexedPack } from './engine/columns.js';
import { itemAt, type Wording } from './packs/pack.js';

export interface Link {
  readonly name: string;
  readonly indexed: IndexedPack;
  /** The questions of the game's own pack to which a yes suggests this one. */
  readonly pointers: readonly number[];
  /** For a question of the game's own pack, the one that asks the same here, and how a yes to it leans. */
  readonly carried: ReadonlyMap<number, { readonly question: number; readonly lean: number }>;
}

export interface LoadedPack extends IndexedPack {
  readonly links?: readonly Link[];
}

/** `someone` asks whether it is a famous person or a character, and `real` which of the two. */
export const gatePrompt = z.object({ kind: z.literal('gate'), gate: z.enum(['someone', 'real']) });

const answered = { answer: z.enum(ANSWERS) };

/** Each prompt is kept whole, so that Undo brings back the very same one. */
export const pastSchema = z.array(
  z.union([questionPrompt.extend(answered), guessPrompt, gatePrompt.extend(answered)]),
);

export type Past = z.infer<typeof pastSchema>;

/** Pikachu answers as a mouse would, so the gate comes after this many answers even if none points to it. */
const ANSWERS_BEFORE_GATE = 2;

const evidenceOf = (past: Past): Evidence => ({
  answers: past.filter((step) => step.kind === 'question'),
  rejected: past.filter((step) => step.kind === 'guess').map(({ entry }) => entry),
});

/** The steps in the game's own pack, and those in the one that it was handed over to. */
function partsOf(past: Past): { own: Past; linked?: string; later: Past } {
  const at = past.findIndex((step) => step.kind === 'gate' && step.gate === 'real');
  const gate = past[at];
  if (gate?.kind !== 'gate') return { own: past, later: [] };
  const linked = LEAN[gate.answer] > 0 ? 'people' : 'characters';
  return { own: past.slice(0, at), linked, later: past.slice(at + 1) };
}

/** The gate to ask now, if any. After a wrong guess it is asked once more, unless nothing speaks for it. */
export function nextGate({ links }: LoadedPack, past: Past): z.infer<typeof gatePrompt> | undefined {
  if (!links || partsOf(past).linked) return undefined;
  const last = past.at(-1);
  if (last?.kind === 'gate') return LEAN[last.answer] > 0 ? { kind: 'gate', gate: 'real' } : undefined;
  const { answers } = evidenceOf(past);
  const pointed = answers.some(
    ({ question, answer }) => LEAN[answer] > 0 && links.some(({ pointers }) => pointers.includes(question)),
  );
  const [first, second] = past.filter((step) => step.kind === 'gate');
  const isDue = first
    ? !second && last?.kind === 'guess' && (pointed || first.answer !== 'no')
    : pointed || answers.length >= ANSWERS_BEFORE_GATE;
  return isDue ? { kind: 'gate', gate: 'someone' } : undefined;
}

/** The answer that leans as far as `lean`, or the hedged one on its side. */
const answerFor = (lean: number): Answer =>
  ANSWERS.find((answer) => LEAN[answer] === lean) ?? (lean > 0 ? 'probably' : 'probablyNot');

function carriedOver(
  from: IndexedPack,
  { carried, indexed }: Link,
  { answers, rejected }: Evidence,
): Evidence {
  const kept = new Map<number, Answered>();
  for (const { question, answer } of answers) {
    const same = answer === 'unknown' ? undefined : carried.get(question);
    if (same)
      kept.set(same.question, { question: same.question, answer: answerFor(same.lean * LEAN[answer]) });
  }
  const namesakeOf = (entry: number): number =>
    indexed.pack.entries.findIndex(({ text }) => text === from.pack.entries[entry]?.text);
  return { answers: [...kept.values()], rejected: rejected.map(namesakeOf).filter((entry) => entry >= 0) };
}

/** A game as one of its packs sees it. */
export interface Stage {
  /** The pack's name, unless it is the game's own. */
  readonly linked?: string;
  readonly indexed: IndexedPack;
  readonly evidence: Evidence;
}

function stageIn(asset: LoadedPack, past: Past, link: Link | undefined): Stage {
  const { own, linked, later } = partsOf(past);
  if (!link) return { indexed: asset, evidence: evidenceOf(own) };
  const kept = carriedOver(asset, link, evidenceOf(own));
  const { answers, rejected } = evidenceOf(link.name === linked ? later : []);
  return {
    linked: link.name,
    indexed: link.indexed,
    evidence: { answers: [...kept.answers, ...answers], rejected: [...kept.rejected, ...rejected] },
  };
}

/** The pack in play. */
export function stageOf(asset: LoadedPack, past: Past): Stage {
  const { linked } = partsOf(past);
  return stageIn(
    asset,
    past,
    asset.links?.find(({ name }) => name === linked),
  );
}

/** Every other pack of the game. */
export const otherStages = (asset: LoadedPack, past: Past): Stage[] =>
  [undefined, ...(asset.links ?? [])]
    .filter((link) => link?.name !== partsOf(past).linked)
    .map((link) => stageIn(asset, past, link));

export function wrongGuesses(asset: LoadedPack, past: Past): Wording[] {
  const { own, later } = partsOf(past);
  const namesIn = ({ pack }: IndexedPack, steps: Past): Wording[] =>
    evidenceOf(steps).rejected.map((entry) => itemAt(pack.entries, entry));
  return [...namesIn(asset, own), ...namesIn(stageOf(asset, past).indexed, later)];
}
