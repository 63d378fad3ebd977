// `mode:host`. One member sets a secret. The others type questions and guesses, which wait in order for the host's
// answer. Whoever names it wins, and the host wins if nobody does. Every move shares one turn.

import { z } from 'zod';
import { ok, type Result, refuse } from '../../../core/result.js';
import type { PlayerId, Rules } from '../../../core/rules.js';
import { nameOf, type Text } from '../../../core/text.js';
import { QUESTIONS } from '../engine/choose.js';
import type { IndexedPack } from '../engine/columns.js';
import { findEntry, type Likeness } from '../packs/find-entry.js';
import { nameKey } from '../packs/wording.js';
import { say } from '../phrases.js';
import {
  type ChannelMove,
  channelMove,
  HOST_ANSWERS,
  type HostAnswer,
  MOST_TRIES,
  oneLine,
} from './moves.js';

/** So that one member cannot use up the channel's questions before the host has answered any. */
const WAITING_PER_MEMBER = 2;
/**
 * An answer this soon after the last is the second half of a double tap. The board's own guard would also drop
 * the host's taps whenever somebody had just asked.
 */
const DOUBLE_TAP_MS = 500;

const item = z.object({ kind: z.enum(['question', 'guess']), by: z.string(), text: z.string() });
const options = z.object({ mode: z.literal('host'), secret: z.string() });
const state = options.extend({
  host: z.string(),
  items: z.array(item),
  /** For the first items, in order. The rest are waiting. */
  answers: z.array(z.enum(HOST_ANSWERS)),
  answeredAt: z.number().nullable(),
  winner: z.string().nullable(),
});

export type Item = Readonly<z.infer<typeof item>>;
export type HostedOptions = Readonly<z.infer<typeof options>>;
export type HostedState = Readonly<z.infer<typeof state>>;
export type HostedView = Omit<HostedState, 'secret'> & { readonly secret: string | null };

export const waitingIn = ({ items, answers }: HostedView): readonly Item[] => items.slice(answers.length);

export const triesUsed = ({ answers }: HostedView): number =>
  answers.filter((answer) => answer !== 'skip').length;

/** Items that wait hold their place among the twenty, so every one that is taken gets its answer. */
export function whyNotType(game: HostedView, player: PlayerId, kind: Item['kind']): Text | undefined {
  if (player === game.host) return say('hosted.yourSecret');
  const waiting = waitingIn(game);
  if (kind === 'question' && triesUsed(game) >= QUESTIONS) return say('channel.onlyGuesses');
  if (triesUsed(game) + waiting.length >= (kind === 'question' ? QUESTIONS : MOST_TRIES))
    return say('hosted.allTaken');
  const own = waiting.filter(({ by }) => by === player).length;
  return own >= WAITING_PER_MEMBER ? say('hosted.waitForAnswer') : undefined;
}

const likenessOf = (typed: string, text: string): Likeness | undefined =>
  findEntry([{ text }], typed)?.likeness;

/** What was asked as a question may still be guessed, unless the answer was no. */
const isRepeat = ({ items, answers }: HostedState, { kind, text }: Item): boolean =>
  items.some((other, at) => {
    const settled = kind === 'question' || other.kind === 'guess' || answers[at] === 'no';
    return settled && answers[at] !== 'skip' && nameKey(other.text) === nameKey(text);
  });

function add(game: HostedState, typed: Item): Result<HostedState> {
  const { kind, by, text } = typed;
  if (text === '') return refuse(say('channel.blank'));
  const reason = whyNotType(game, by, kind);
  if (reason) return refuse(reason);
  if (likenessOf(text, game.secret) === 'exact') return ok({ ...game, winner: by });
  return isRepeat(game, typed)
    ? refuse(say('hosted.repeated'))
    : ok({ ...game, items: [...game.items, typed] });
}

function answer(game: HostedState, at: number, given: HostAnswer, now: number): Result<HostedState> {
  const [next] = waitingIn(game);
  if (!next || at !== game.answers.length) return refuse(say('hosted.answeredAlready'));
  if (game.answeredAt !== null && Math.abs(now - game.answeredAt) < DOUBLE_TAP_MS)
    return refuse(say('hosted.doubleTap'));
  const isGuess = next.kind === 'guess' || likenessOf(next.text, game.secret) === 'plural';
  const verdict = given === 'yes' && isGuess ? 'right' : given;
  return ok({
    ...game,
    answers: [...game.answers, verdict],
    answeredAt: now,
    winner: verdict === 'right' ? next.by : null,
  });
}

const undo = (game: HostedState): Result<HostedState> =>
  game.answers.length > 0
    ? ok({ ...game, answers: game.answers.slice(0, -1) })
    : refuse(say('refuse.nothingToUndo'));

/** It shares its types with the modes that have a pack, but never reads one. */
export const hostedRules: Rules<HostedOptions, HostedState, ChannelMove, HostedView, IndexedPack> = {
  id: 'guess',
  schemas: { options, state, move: channelMove },

  setup(chosen, [host]) {
    if (host === undefined) throw new RangeError('A hosted game takes a host');
    return { ...chosen, host, items: [], answers: [], answeredAt: null, winner: null };
  },

  status(game) {
    if (game.winner !== null) return { kind: 'over', winners: [game.winner] };
    return triesUsed(game) < MOST_TRIES
      ? { kind: 'waiting', on: 'anyone', turn: 0 }
      : { kind: 'over', winners: [game.host] };
  },

  play(game, player, move, { now }) {
    if ('text' in move) return add(game, { kind: move.kind, by: player, text: oneLine(move.text) });
    if (move.kind === 'pick') return refuse(say('refuse.notAsked'));
    if (player !== game.host) return refuse(say('hosted.hostAnswers', { name: nameOf(game.host) }));
    return move.kind === 'answer' ? answer(game, move.item, move.answer, now) : undo(game);
  },

  view: (game, ended) => ({ ...game, secret: ended ? game.secret : null }),

  moves(view, player) {
    if (player !== view.host || waitingIn(view).length === 0) return [];
    return HOST_ANSWERS.map((given) => ({ kind: 'answer', item: view.answers.length, answer: given }));
  },
};
