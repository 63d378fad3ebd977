// Twenty questions. The member thinks of an entry of a pack and answers questions until the computer
// guesses. A right guess wins for the computer; the member wins after three wrong ones, when the pack
// runs out of entries, or when no entry is near the answers.

import { z } from 'zod';
import { ok, refuse } from '../../core/result.js';
import { COMPUTER, type Context, type Rules } from '../../core/rules.js';
import { ANSWERS, type Answer, type Evidence } from './engine/belief.js';
import { choosePrompt, guessPrompt, questionPrompt } from './engine/choose.js';
import type { LoadedPack } from './hand-over.js';
import { gatePrompt, nextGate, type Past, pastSchema, stageOf, wrongGuesses } from './hand-over.js';
import { lessonFrom, lessonSchema } from './learning/lessons.js';
import { type Pack, packChoice, type Wording } from './packs/pack.js';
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
  past: pastSchema,
  now: z.discriminatedUnion('kind', [
    questionPrompt,
    guessPrompt,
    gatePrompt,
    z.object({ kind: z.literal('found'), entry: z.int() }),
    z.object({ kind: z.literal('stumped') }),
  ]),
  /** What a right guess teaches, and to which linked pack if the game was handed over. */
  lesson: lessonSchema.extend({ linked: z.string().optional() }).optional(),
});

export type ThinkOptions = Readonly<z.infer<typeof packChoice>>;
export type ThinkMove = z.infer<typeof move>;
export type ThinkState = Readonly<z.infer<typeof state>>;
/** The only secret of this game is in the member's head. Its name, pack and evidence are of the pack now in play. */
export type ThinkView = ThinkState &
  Evidence & {
    readonly pack: Pack;
    /** The wrong guesses, in whichever pack. */
    readonly tried: readonly Wording[];
  };

type Progress = Pick<ThinkState, 'past' | 'now' | 'lesson'>;

const guessesMade = (past: Past): number => past.filter(({ kind }) => kind === 'guess').length;

function goOn(past: Past, { asset, rng }: Context<LoadedPack>): Progress {
  if (guessesMade(past) >= guessesIn(asset.pack)) return { past, now: { kind: 'stumped' } };
  const { indexed, evidence } = stageOf(asset, past);
  return { past, now: nextGate(asset, past) ?? choosePrompt(indexed, evidence, rng) };
}

export const isLastGuess = ({ past, pack }: Pick<ThinkView, 'past' | 'pack'>): boolean =>
  guessesMade(past) + 1 >= guessesIn(pack);

export const canUndo = ({ past, now }: Progress): boolean => past.length > 0 || 'givingUp' in now;

function undo({ past, now }: Progress): Progress | undefined {
  if (now.kind === 'guess' && now.givingUp === 'last')
    return { past, now: { kind: 'guess', entry: now.entry } };
  const last = past.at(-1);
  return last && { past: past.slice(0, -1), now: state.shape.now.parse(last) };
}

const isAnswer = (made: ThinkMove): made is Answer => ANSWERS.some((answer) => answer === made);

function step(game: ThinkState, made: ThinkMove, context: Context<LoadedPack>): Progress | undefined {
  const { past, now } = game;
  if (made === 'undo') return undo(game);
  if ((now.kind === 'question' || now.kind === 'gate') && isAnswer(made))
    return goOn([...past, { ...now, answer: made }], context);
  if (now.kind !== 'guess' || isAnswer(made)) return undefined;
  const { entry, givingUp } = now;
  if (made === 'right') {
    const { linked, indexed, evidence } = stageOf(context.asset, past);
    const lesson = { ...lessonFrom(indexed.pack, entry, evidence.answers), ...(linked && { linked }) };
    return { past, now: { kind: 'found', entry }, lesson };
  }
  if (made === 'lastWrong') {
    const last = isLastGuess({ past, pack: context.asset.pack });
    return last && !givingUp ? { past, now: { ...now, givingUp: 'last' } } : undefined;
  }
  if (givingUp === 'far') return { past, now: { kind: 'stumped' } };
  return goOn([...past, { kind: 'guess', entry }], context);
}

export const thinkRules: Rules<ThinkOptions, ThinkState, ThinkMove, ThinkView, LoadedPack> = {
  id: 'guess',
  schemas: { options: packChoice, state, move },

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

  view(game, _ended, asset) {
    const { linked = game.name, indexed, evidence } = stageOf(asset, game.past);
    return { ...game, ...evidence, name: linked, pack: indexed.pack, tried: wrongGuesses(asset, game.past) };
  },

  moves({ now, past }) {
    const verdicts: readonly ThinkMove[] = 'givingUp' in now ? ['wrong'] : ['right', 'wrong'];
    const replies = now.kind === 'guess' ? verdicts : ANSWERS;
    return canUndo({ past, now }) ? [...replies, 'undo'] : replies;
  },
};
