import type { Frame } from '../evidence.js';
import { type Move, movesIn, type Referee, turnsBetween } from './referee.js';

interface Prompt {
  readonly kind: 'question' | 'guess' | 'givingUp' | 'found' | 'stumped' | 'unfinished';
  /** The question, or the entry that is guessed. */
  readonly subject: string | undefined;
  /** How many questions have been answered, where the board says. */
  readonly answers: number | undefined;
  /** The prompt before this one, and the reply to it. */
  readonly last: { readonly subject: string | undefined; readonly reply: string | undefined };
}

const REPLIES: Readonly<Record<string, string>> = {
  Yes: 'yes',
  No: 'no',
  "Don't know": 'unknown',
  Probably: 'probably',
  'Probably not': 'probablyNot',
};

/** A question may end in a note in brackets, which is left out once it has been answered. */
export const withoutNote = (question: string): string => question.replace(/(?<=\?) \([^()]*\)$/, '');

function promptOf({ text, phase }: Frame): Prompt {
  const [, asked, label = ''] = /^-# (.+) p\d+: ([A-Z].+)$/m.exec(text) ?? [];
  const [, rejected] = /^-# So it isn't (.+)\. Let me/m.exec(text) ?? [];
  const [, spent] = /^Not (.+) either\? \*\*That was my last guess/m.exec(text) ?? [];
  if (spent)
    return {
      kind: 'givingUp',
      subject: undefined,
      answers: undefined,
      last: { subject: spent, reply: 'lastWrong' },
    };
  const last = rejected
    ? { subject: rejected, reply: 'wrong' }
    : { subject: asked && withoutNote(asked), reply: REPLIES[label] };
  if (text.includes('so I give up'))
    return { kind: 'givingUp', subject: undefined, answers: undefined, last };
  const [, gate] = /^Before I go on\n\*\*(.+)\*\*$/m.exec(text) ?? [];
  if (gate) return { kind: 'question', subject: gate, answers: undefined, last };
  const [, number, question] = /^Question (\d+).*\n\*\*(.+)\*\*$/m.exec(text) ?? [];
  if (number)
    return { kind: 'question', subject: withoutNote(question ?? ''), answers: Number(number) - 1, last };
  const [, picked, closest] =
    /\*\*You picked (.+)!\*\*|(?:closest is|only guessing:) \*\*(.+)\*\*/.exec(text) ?? [];
  const subject = picked ?? closest;
  if (subject) return { kind: phase === 'over' ? 'found' : 'guess', subject, answers: undefined, last };
  const [, stopped] = /We stopped after (\d+)/.exec(text) ?? [];
  return {
    kind: stopped ? 'unfinished' : 'stumped',
    subject,
    answers: stopped ? Number(stopped) : undefined,
    last,
  };
}

function leadsTo(was: Prompt, is: Prompt, move: string): boolean {
  const gain = was.answers === undefined || is.answers === undefined ? undefined : is.answers - was.answers;
  if (move === 'right') return is.kind === 'found' && is.subject === was.subject;
  if (move === 'undo')
    return (gain ?? -1) === -1 && (is.kind === 'unfinished' || is.subject === was.last.subject);
  if (is.kind === 'stumped') return move === 'wrong' && was.kind === 'givingUp';
  const echoed = is.last.subject === was.subject && is.last.reply === move;
  return (gain ?? 1) === 1 && (is.kind === 'unfinished' || echoed);
}

/** For games in which Parlor guesses. */
export const guess: Referee = {
  game: 'guess',
  knows: ({ title }) => title.includes('Twenty questions'),
  players: ({ owner }) => [owner],
  changes(before, after, moves) {
    const [was, is] = [promptOf(before), promptOf(after)];
    const turns = turnsBetween(before, after);
    const same =
      is.kind === 'unfinished'
        ? (was.answers ?? is.answers) === is.answers
        : JSON.stringify(was) === JSON.stringify(is);
    if (same && !turns) return [];
    const fits = ({ move }: Move): boolean => (turns ?? 1) === 1 && leadsTo(was, is, move);
    const what = `"${was.subject}" led to ${is.kind} "${is.subject}"`;
    return [{ what, by: movesIn(before, before.owner, moves).filter(fits) }];
  },
};
