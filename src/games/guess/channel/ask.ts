// `mode:ask`. The computer thinks of an entry of a pack, and anyone asks the pack's questions or guesses. Whoever
// names it wins. Every move shares one turn, so members who race each other are all answered.

import { z } from 'zod';
import { LANGUAGES } from '../../../core/language.js';
import { ok, type Result, refuse } from '../../../core/result.js';
import type { Rng } from '../../../core/rng.js';
import type { PlayerId, Rules } from '../../../core/rules.js';
import { list } from '../../../core/text.js';
import { beliefOf, type Evidence } from '../engine/belief.js';
import { candidatesOf, isSensible, premisesOf, QUESTIONS } from '../engine/choose.js';
import type { IndexedPack } from '../engine/columns.js';
import { findEntry } from '../packs/find-entry.js';
import { FIRM_YES, itemAt, type Pack, packChoice, textOf } from '../packs/pack.js';
import { say } from '../phrases.js';
import { type ChannelMove, channelMove, MOST_TRIES, oneLine } from './moves.js';

/** The menu leads with this many of the most useful questions. */
const FRESH_CHOICES = 8;
const MENU_CHOICES = 25;
const MOST_OFFERED = 5;
/** A cell within this many levels of a firm one is answered as that. */
const NEARLY_FIRM = 6;

const options = packChoice.extend({
  mode: z.literal('ask'),
  /** The board's language, which settles a word that names one thing in it and another thing elsewhere. */
  language: z.enum(LANGUAGES).optional(),
});
const state = options.extend({
  secret: z.int(),
  tries: z.array(
    z.union([
      z.object({ question: z.int(), answer: z.enum(['yes', 'no', 'unknown']) }),
      z.object({ wrong: z.int() }),
    ]),
  ),
  /** The questions on offer. */
  menu: z.array(z.int()),
  winner: z.string().nullable(),
});

export type AskOptions = Readonly<z.infer<typeof options>>;
export type AskState = Readonly<z.infer<typeof state>>;
export type AskView = Omit<AskState, 'secret'> & { readonly pack: Pack; readonly secret: number | null };

type Tries = AskState['tries'];
export type Asked = Extract<Tries[number], { question: number }>;

const evidenceOf = (tries: Tries): Evidence => ({
  answers: tries.filter((made) => 'question' in made),
  rejected: tries.flatMap((made) => ('wrong' in made ? made.wrong : [])),
});

export const askedIn = ({ tries }: Pick<AskState, 'tries'>, question: number): Asked | undefined =>
  tries.filter((made) => 'question' in made).find((made) => made.question === question);

/**
 * Goes by the public answers alone, so it gives nothing away. Earlier choices stay for as long as there is room,
 * because Discord drops the pick of a choice that has just left the menu.
 */
function menuAfter(asset: IndexedPack, tries: Tries, earlier: readonly number[]): number[] {
  const evidence = evidenceOf(tries);
  const belief = beliefOf(asset, evidence);
  const premises = premisesOf(asset, evidence.answers);
  const candidates = candidatesOf(asset, evidence.answers, belief)
    .sort((a, b) => b.worth - a.worth)
    .slice(0, MENU_CHOICES);
  const useful = candidates.filter((candidate) => isSensible(candidate, premises, belief));
  const fresh = (useful.length > 0 ? useful : candidates).slice(0, FRESH_CHOICES);
  return [...new Set([...fresh.map(({ question }) => question), ...earlier])].slice(0, MENU_CHOICES);
}

const subjectOf = (name: string, entry: number): string => `${name} ${entry}`;

/** Common things come up far more often than rare ones, and the channel's latest secrets not at all. */
function drawSecret({ entries }: Pack, isRecent: (entry: number) => boolean, rng: Rng): number {
  const weights = entries.map(({ prior = 1 }) => Math.ceil(prior ** 2));
  const fresh = weights.map((weight, entry) => (isRecent(entry) ? 0 : weight));
  const drawn = fresh.some(Boolean) ? fresh : weights;
  let ticket = rng.int(
    1,
    drawn.reduce((sum, weight) => sum + weight),
  );
  return drawn.findIndex((weight) => {
    ticket -= weight;
    return ticket <= 0;
  });
}

function withTry(game: AskState, made: Tries[number], asset: IndexedPack): AskState {
  const tries = [...game.tries, made];
  return { ...game, tries, menu: menuAfter(asset, tries, game.menu) };
}

function ask(game: AskState, question: number, asset: IndexedPack): Result<AskState> {
  const level = asset.columns[question]?.levels[game.secret];
  if (level === undefined) return refuse(say('refuse.notAsked'));
  const earlier = askedIn(game, question);
  if (earlier) return refuse(say('ask.askedAlready', { answer: say(`channel.answer.${earlier.answer}`) }));
  if (game.tries.length >= QUESTIONS) return refuse(say('channel.onlyGuesses'));
  if (level <= NEARLY_FIRM) return ok(withTry(game, { question, answer: 'no' }, asset));
  return ok(withTry(game, { question, answer: level >= FIRM_YES - NEARLY_FIRM ? 'yes' : 'unknown' }, asset));
}

function guess(game: AskState, player: PlayerId, typed: string, asset: IndexedPack): Result<AskState> {
  if (typed === '') return refuse(say('channel.blank'));
  const { entries } = asset.pack;
  // The words are read before the secret is looked at, so a refusal says nothing about it.
  const match = findEntry(entries, typed, game.language);
  if (!match || match.likeness === 'near') return refuse(say('ask.unknown', { typed }));
  const [entry, ...namesakes] = match.entries;
  const name = list(
    match.entries.slice(0, MOST_OFFERED).map((meant) => textOf(itemAt(entries, meant))),
    'or',
  );
  if (match.likeness === 'part') return refuse(say('ask.unsure', { typed, name }));
  if (namesakes.length > 0) return refuse(say('ask.which', { typed, name }));
  if (entry === game.secret) return ok({ ...game, winner: player });
  if (evidenceOf(game.tries).rejected.includes(entry)) return refuse(say('ask.guessedAlready', { name }));
  return ok(withTry(game, { wrong: entry }, asset));
}

export const askRules: Rules<AskOptions, AskState, ChannelMove, AskView, IndexedPack> = {
  id: 'guess',
  schemas: { options, state, move: channelMove },

  setup(chosen, _players, { asset, recent, rng }) {
    const latest = new Set(recent);
    const secret = drawSecret(asset.pack, (entry) => latest.has(subjectOf(chosen.name, entry)), rng);
    return { ...chosen, secret, tries: [], menu: menuAfter(asset, [], []), winner: null };
  },

  subject: ({ name, secret }) => subjectOf(name, secret),

  status({ winner, tries }) {
    if (winner !== null) return { kind: 'over', winners: [winner] };
    return tries.length < MOST_TRIES
      ? { kind: 'waiting', on: 'anyone', turn: 0 }
      : { kind: 'over', winners: [] };
  },

  play(game, player, move, { asset }) {
    if (move.kind === 'pick') return ask(game, Number(move.choice), asset);
    return move.kind === 'guess'
      ? guess(game, player, oneLine(move.text), asset)
      : refuse(say('refuse.notAsked'));
  },

  view: (game, ended, { pack }) => ({ ...game, pack, secret: ended ? game.secret : null }),

  /** The menu's questions while there are any to ask, and then the guesses. */
  moves(view) {
    const open =
      view.tries.length < QUESTIONS ? view.menu.filter((question) => !askedIn(view, question)) : [];
    if (open.length > 0) return open.map((question) => ({ kind: 'pick', choice: String(question) }));
    const { rejected } = evidenceOf(view.tries);
    return view.pack.entries.flatMap(({ text }, entry) =>
      rejected.includes(entry) ? [] : { kind: 'guess', text },
    );
  },
};
