// A quiz asks its questions in turn. Each is open for its time and then revealed for five seconds. Anyone answers once,
// in secret. A right answer is worth 1,000 points, and speed adds so little that one more right answer always wins.
// Three unanswered questions in a row end it. Study has no clock, and asks a missed question once more.
import { z } from 'zod';
import { ok, type Result, refuse } from '../../core/result.js';
import { type Rng, shuffled } from '../../core/rng.js';
import type { PlayerId, Rules } from '../../core/rules.js';
import { DAY, SECOND } from '../../core/time.js';
import { say } from './phrases.js';
import { matchTyped } from './typed.js';

export const MOST_QUESTIONS = 50;
export const MOST_CHOICES = 10;
export const SECONDS = { min: 5, max: 120, choosing: 20, typing: 30 } as const;
export const LONGEST_TYPED = 100;
export const UNANSWERED_TO_STOP = 3;
const REVEAL_MS = 5 * SECOND;
const RIGHT_POINTS = 1000;
const MOST_FOR_SPEED = 100;
/** In study, this many other questions come before a missed one is asked again. */
const STUDY_GAP = 3;

const strings = z.array(z.string()).readonly();

const questionSchema = z.object({
  /** Names it within its topic or file, in every language and release. */
  id: z.string(),
  topic: z.string().optional(),
  text: z.string(),
  /** With none, the answer is typed. */
  choices: strings,
  /** Any of these is right. */
  answers: strings,
  /** An address, or the name of a built-in picture. */
  picture: z.string().optional(),
  seconds: z.int().optional(),
});

export type Question = Readonly<z.infer<typeof questionSchema>>;

const sourceSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('builtIn'), topic: z.string().nullable() }),
  z.object({ kind: z.literal('file') }),
  /** Saved as a quiz, or as a word list. */
  z.object({ kind: z.enum(['quiz', 'words']), name: z.string() }),
]);

export type Source = Readonly<z.infer<typeof sourceSchema>>;

export const optionsSchema = z.object({
  mode: z.enum(['channel', 'solo', 'study']),
  source: sourceSchema,
  questions: z.int().min(1).max(MOST_QUESTIONS),
  /** Null leaves it to each question. */
  seconds: z.int().nullable(),
});

export type QuizOptions = Readonly<z.infer<typeof optionsSchema>>;

/** What was given, and its points. A number is a choice, or for a right typed answer its place among the `answers`. */
const answerSchema = z.tuple([z.union([z.int(), z.string()]), z.int()]).readonly();

export type Answer = z.infer<typeof answerSchema>;

const stateSchema = optionsSchema.omit({ questions: true }).extend({
  starter: z.string(),
  decimalComma: z.boolean(),
  questions: z.array(questionSchema).readonly(),
  at: z.int(),
  phase: z.enum(['open', 'revealed', 'over']),
  /** By member and then by question, since a member's id is longer than their answer. */
  answers: z.record(z.string(), z.array(answerSchema.nullable()).readonly()),
});

export type QuizState = Readonly<z.infer<typeof stateSchema>>;

const moveSchema = z.union([
  z.object({ pick: z.int() }),
  z.object({ text: z.string() }),
  z.enum(['pass', 'next']),
]);

export type QuizMove = z.infer<typeof moveSchema>;

export interface QuizView extends Pick<QuizState, 'mode' | 'source' | 'starter' | 'at' | 'phase'> {
  readonly total: number;
  readonly current: Pick<Question, 'text' | 'choices' | 'picture' | 'topic'> & { readonly seconds: number };
  /** Who has answered the current question. */
  readonly answered: readonly PlayerId[];
  /** The questions that have been revealed, and the answers to those. */
  readonly revealed: readonly Question[];
  readonly answers: QuizState['answers'];
  readonly isLast: boolean;
}

/** A file's questions, or those dealt for one quiz: it asks the first of them, in their order. */
export interface Questions {
  readonly questions: readonly Question[];
  /** Whether `1,250` is less than two. */
  readonly decimalComma?: boolean;
}

export interface Standing {
  readonly id: PlayerId;
  readonly points: number;
  readonly right: number;
  /** Members with equal points share one. */
  readonly place: number;
}

export const isRight = (answer: Answer | null | undefined): boolean => !!answer && answer[1] > 0;

/** Everyone who has answered, best first. */
export function standingsOf({ answers }: Pick<QuizState, 'answers'>): Standing[] {
  const totals = Object.entries(answers)
    .filter(([, given]) => given.some(Boolean))
    .map(([id, given]) => ({
      id,
      points: given.reduce((sum, answer) => sum + (answer?.[1] ?? 0), 0),
      right: given.filter(isRight).length,
    }))
    .sort((one, other) => other.points - one.points);
  let place = 0;
  return totals.map((total, at) => {
    if (total.points !== totals[at - 1]?.points) place = at + 1;
    return { ...total, place };
  });
}

/** What a member gave, in words. */
export const wordsOfAnswer = ({ choices, answers }: Question, [given]: Answer): string =>
  typeof given === 'string' ? given : ((choices.length > 0 ? choices : answers)[given] ?? '');

/** All of a question that a board may show, for the filter and for a moderator. */
export const wholeText = ({ text, answers, choices, picture }: Omit<Question, 'id'>): string =>
  [`${text} ✅`, ...new Set([...answers, ...choices]), ...(picture ? [picture] : [])].join('\n');

export function clipped(text: string, most: number): string {
  const line = text.replace(/\s+/g, ' ');
  return line.length <= most ? line : `${line.slice(0, most - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

export const currentOf = ({ questions, at }: QuizState): Question => questions[at] as Question;

const whoAnswered = ({ answers }: QuizState, at: number): PlayerId[] =>
  Object.keys(answers).filter((id) => answers[id]?.[at]);

function secondsOf(state: QuizState): number {
  const { seconds, choices } = currentOf(state);
  return state.seconds ?? seconds ?? SECONDS[choices.length > 0 ? 'choosing' : 'typing'];
}

function isLast(state: QuizState): boolean {
  const { at, questions } = state;
  const latest = Array.from({ length: UNANSWERED_TO_STOP }, (_, back) => at - back);
  return (
    at + 1 === questions.length ||
    latest.every((index) => index >= 0 && whoAnswered(state, index).length === 0)
  );
}

const goOn = (state: QuizState): QuizState =>
  isLast(state) ? { ...state, phase: 'over' } : { ...state, at: state.at + 1, phase: 'open' };

/** "All of these" and its like, in the five languages. */
const ABOUT_THE_OTHERS =
  /^(all|none|both|neither|any)( (of|the) .*(these|them|above|those|listed|mentioned|answers|options|choices).*| above| (are|is) .*)?\.?$|^(tod[ao]s|ningun[ao]|nenhuma?|amb[ao]s|alle|keine[rs]?|beide|tou(te)?s|aucune?)( .*(anteriores|ellas|ellos|estas|estos|acima|alternativas|genannten|davon|antworten|réponses|dessus).*)?\.?$/i;

function withShuffledChoices(question: Question, rng: Rng): Question {
  const last = question.choices.filter((choice) => ABOUT_THE_OTHERS.test(choice));
  const others = question.choices.filter((choice) => !last.includes(choice));
  return { ...question, choices: [...shuffled(rng, others), ...last] };
}

function judge(state: QuizState, move: QuizMove): Result<readonly [Answer[0], boolean]> {
  const { choices, answers } = currentOf(state);
  if (move === 'pass' && state.mode === 'study') return ok(['', false]);
  if (typeof move === 'string') return refuse(say('refuse.noSuchAnswer'));
  if ('pick' in move) {
    const choice = choices[move.pick];
    return choice === undefined
      ? refuse(say('refuse.noSuchAnswer'))
      : ok([move.pick, answers.includes(choice)]);
  }
  const text = move.text.replace(/\s+/g, ' ').trim().slice(0, LONGEST_TYPED);
  if (choices.length > 0 || text === '') return refuse(say('refuse.noSuchAnswer'));
  const others = state.questions.flatMap((question) => question.answers);
  const found = matchTyped(text, answers, others, state.decimalComma);
  return ok(found < 0 ? [text, false] : [found, true]);
}

function pointsAfter(state: QuizState, elapsed: number): number {
  if (state.mode === 'study') return RIGHT_POINTS;
  const most = Math.min(MOST_FOR_SPEED, (RIGHT_POINTS - 1) / state.questions.length);
  const left = state.phase === 'open' ? 1 - elapsed / (secondsOf(state) * SECOND) : 0;
  return RIGHT_POINTS + Math.floor(most * Math.min(1, Math.max(0, left)));
}

function askedAgain(state: QuizState, rng: Rng): QuizState {
  const { questions, at } = state;
  const missed = currentOf(state);
  if (questions.filter(({ id }) => id === missed.id).length > 1) return state;
  return {
    ...state,
    questions: questions.toSpliced(at + 1 + STUDY_GAP, 0, withShuffledChoices(missed, rng)),
  };
}

export const quizRules: Rules<QuizOptions, QuizState, QuizMove, QuizView, Questions> = {
  id: 'quiz',
  schemas: { options: optionsSchema, state: stateSchema, move: moveSchema },
  assetForSetupOnly: true,
  parseAsset: (content) => JSON.parse(content),

  setup: ({ questions, ...options }, [starter = ''], { asset, rng }) => ({
    ...options,
    starter,
    decimalComma: asset.decimalComma ?? false,
    questions: asset.questions.slice(0, questions).map((question) => withShuffledChoices(question, rng)),
    at: 0,
    phase: 'open',
    answers: {},
  }),

  status(state) {
    if (state.phase !== 'over') return { kind: 'waiting', on: 'anyone', turn: state.at };
    const standings = standingsOf(state);
    const winners = standings.filter(({ place, points }) => place === 1 && points > 0);
    const losers = standings.slice(winners.length);
    return { kind: 'over', winners: winners.map(({ id }) => id), losers: losers.map(({ id }) => id) };
  },

  timer(state) {
    const isOpen = state.phase === 'open';
    const ms = state.mode === 'study' ? DAY : isOpen ? secondsOf(state) * SECOND : REVEAL_MS;
    return { id: 2 * state.at + Number(!isOpen), ms };
  },

  timeUp(state) {
    if (state.mode === 'study') return { ...state, phase: 'over' };
    return state.phase === 'open' ? { ...state, phase: 'revealed' } : goOn(state);
  },

  play(state, player, move, { rng, elapsed = 0 }) {
    const { mode, phase, at, answers } = state;
    if (move === 'next' && mode !== 'channel' && phase === 'revealed') return ok(goOn(state));
    const earlier = answers[player] ?? [];
    if (earlier[at]) return refuse(say('refuse.answered'));
    // A click that was made in time counts, although it got here after the reveal.
    if (phase !== 'open' && elapsed >= 0) return refuse(say('refuse.late'));
    const judged = judge(state, move);
    if (!judged.ok) return judged;
    const [given, right] = judged.value;
    const answer: Answer = [given, right ? pointsAfter(state, elapsed) : 0];
    const all = [...Array.from({ length: at }, (_, index) => earlier[index] ?? null), answer];
    const next: QuizState = {
      ...state,
      phase: mode === 'channel' ? phase : 'revealed',
      answers: { ...answers, [player]: all },
    };
    return ok(mode === 'study' && !right ? askedAgain(next, rng) : next);
  },

  view(state, ended) {
    const { mode, source, starter, at, questions } = state;
    const phase = ended ? 'over' : state.phase;
    const { text, choices, picture, topic } = currentOf(state);
    const count = phase === 'open' ? at : at + 1;
    const answers = Object.entries(state.answers).map(([id, given]) => [id, given.slice(0, count)]);
    return {
      mode,
      source,
      starter,
      at,
      phase,
      total: questions.length,
      current: { text, choices, picture, topic, seconds: secondsOf(state) },
      answered: whoAnswered(state, at),
      revealed: questions.slice(0, count),
      answers: Object.fromEntries(answers),
      isLast: isLast(state),
    };
  },

  moves({ mode, phase, current, answered }, player) {
    if (phase !== 'open') return phase === 'revealed' && mode !== 'channel' ? ['next'] : [];
    return answered.includes(player) ? [] : current.choices.map((_, pick) => ({ pick }));
  },
};
