// Twenty questions. The member thinks of an entry of a pack and answers questions until the computer
// guesses. A right guess wins for the computer; the member wins after three wrong ones, when the pack
// runs out of entries, or when no entry is near the answers.

import { z } from 'zod';
import { ok, refuse } from '../../core/result.js';
import { COMPUTER, type Context, type Rules } from '../../core/rules.js';
import { ANSWERS, type Answer, type Evidence } from './engine/belief.js';
import { choosePrompt, guessPrompt, questionPrompt } from './engine/choose.js';
import { changesSchema, lessonFrom, lessonSchema, withChanges } from './learning/lessons.js';
import { type IndexedPack, type Pack, packChoice, parsePack } from './packs/pack.js';
import { say } from './phrases.js';

const GUESSES = 3;

export const guessesIn = ({ entries }: Pack): number => Math.min(GUESSES, entries.length);

/**
 * `lastWrong` turns the last guess down in a way that can still be undone. `wrong` is final there, and it also
 * confirms that the computer gives up.
 */
const move = z.enum([...ANSWERS, 'right', 'wrong', 'lastWrong', 'undo']);
const state = packChoice.extend({
  player: z.string(),
  turn: z.int(),
  /** Each prompt is kept whole, so that Undo brings back the very same one. */
  past: z.array(z.union([questionPrompt.extend({ answer: z.enum(ANSWERS) }), guessPrompt])),
  now: z.discriminatedUnion('kind', [
    questionPrompt,
    guessPrompt,
    z.object({ kind: z.literal('found'), entry: z.int() }),
    z.object({ kind: z.literal('stumped') }),
  ]),
  /** What a right guess teaches. */
  lesson: lessonSchema.optional(),
});

export type ThinkOptions = Readonly<z.infer<typeof packChoice>>;
export type ThinkMove = z.infer<typeof move>;
export type ThinkState = Readonly<z.infer<typeof state>>;
/** The only secret of this game is in the member's head. */
export type ThinkView = ThinkState & Evidence & { readonly pack: Pack };

type Past = ThinkState['past'];
type Progress = Pick<ThinkState, 'past' | 'now' | 'lesson'>;

const evidenceOf = (past: Past): Evidence => ({
  answers: past.filter((step) => step.kind === 'question'),
  rejected: past.filter((step) => step.kind === 'guess').map(({ entry }) => entry),
});

function goOn(past: Past, { asset, rng }: Context<IndexedPack>): Progress {
  const evidence = evidenceOf(past);
  const spent = evidence.rejected.length >= guessesIn(asset.pack);
  return { past, now: spent ? { kind: 'stumped' } : choosePrompt(asset, evidence, rng) };
}

export const isLastGuess = ({ rejected, pack }: ThinkView): boolean => rejected.length + 1 >= guessesIn(pack);

export const canUndo = ({ past, now }: Progress): boolean => past.length > 0 || 'givingUp' in now;

function undo({ past, now }: Progress): Progress | undefined {
  if (now.kind === 'guess' && now.givingUp === 'last')
    return { past, now: { kind: 'guess', entry: now.entry } };
  const last = past.at(-1);
  return last && { past: past.slice(0, -1), now: state.shape.now.parse(last) };
}

const isAnswer = (made: ThinkMove): made is Answer => ANSWERS.some((answer) => answer === made);

function step(game: ThinkState, made: ThinkMove, context: Context<IndexedPack>): Progress | undefined {
  const { past, now } = game;
  if (made === 'undo') return undo(game);
  if (now.kind === 'question' && isAnswer(made)) return goOn([...past, { ...now, answer: made }], context);
  if (now.kind !== 'guess' || isAnswer(made)) return undefined;
  const { entry, givingUp } = now;
  if (made === 'right') {
    return {
      past,
      now: { kind: 'found', entry },
      lesson: lessonFrom(context.asset.pack, entry, evidenceOf(past).answers),
    };
  }
  if (made === 'lastWrong') {
    const last = evidenceOf(past).rejected.length + 1 >= guessesIn(context.asset.pack);
    return last && !givingUp ? { past, now: { ...now, givingUp: 'last' } } : undefined;
  }
  if (givingUp === 'far') return { past, now: { kind: 'stumped' } };
  return goOn([...past, { kind: 'guess', entry }], context);
}

export const thinkRules: Rules<ThinkOptions, ThinkState, ThinkMove, ThinkView, IndexedPack> = {
  id: 'guess',
  schemas: { options: packChoice, state, move },
  parseAsset: (content, base) =>
    base ? withChanges(base, changesSchema.parse(JSON.parse(content))) : parsePack(content),

  setup(choice, [player], context) {
    if (player === undefined) throw new RangeError('Twenty questions takes a player');
    return { ...choice, player, turn: 0, ...goOn([], context) };
  },

  status({ now, player, turn }) {
    if (now.kind === 'found') return { kind: 'over', winners: [COMPUTER] };
    if (now.kind === 'stumped') return { kind: 'over', winners: [player] };
    return { kind: 'waiting', on: [player], turn };
  },

  play(game, _player, made, context) {
    const stepped = step(game, made, context);
    if (!stepped) return refuse(say(made === 'undo' ? 'refuse.nothingToUndo' : 'refuse.notAsked'));
    return ok({ ...game, ...stepped, turn: game.turn + 1 });
  },

  view: (game, _ended, { pack }) => ({ ...game, ...evidenceOf(game.past), pack }),

  moves({ now, past }) {
    const verdicts: readonly ThinkMove[] = 'givingUp' in now ? ['wrong'] : ['right', 'wrong'];
    const replies = now.kind === 'question' ? ANSWERS : verdicts;
    return canUndo({ past, now }) ? [...replies, 'undo'] : replies;
  },
};
