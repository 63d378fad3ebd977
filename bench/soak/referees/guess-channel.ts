import { captures, type Frame } from '../evidence.js';
import { withoutNote } from './guess.js';
import { type Change, impossible, type Move, type Referee } from './referee.js';

interface Line {
  readonly asked: string;
  readonly answer: string;
}

const HOST_ANSWERS: Readonly<Record<string, string>> = {
  Yes: 'yes',
  No: 'no',
  'Sort of': 'sortOf',
  "That's it": 'right',
};

const bare = (text: string): string =>
  withoutNote(text)
    .toLowerCase()
    .replace(/[^a-z\d]/g, '');

const givenIn = ({ move }: Move): string => bare(move.slice(move.indexOf(':')));

const answeredOn = ({ text }: Frame): Line[] =>
  [...text.matchAll(/^(?:✅|❌|🤷|🎯) (.+) \*\*(Yes|No|Maybe|Sort of|That's it)\*\*$/gm)].map(
    ([, asked = '', answer = '']) => ({ asked, answer }),
  );

const winnersOn = ({ text }: Frame): string[] => captures(text, /🏆 \*\*(\w+)\*\* (?:got it|wins)/g);

/** The lines that were added to the list. Undefined if it changed in any other way. */
function linesAdded(before: Frame, after: Frame): Line[] | undefined {
  const [was, is] = [answeredOn(before), answeredOn(after)];
  return JSON.stringify(was) === JSON.stringify(is.slice(0, was.length)) ? is.slice(was.length) : undefined;
}

const isGuess = ({ move }: Move): boolean => move.startsWith('guess:');

const ledTo = (move: Move, asked: string): boolean =>
  move.move.startsWith('pick:') ? bare(asked) === givenIn(move) : bare(asked).includes(givenIn(move));

/** A win by naming what the ending says it was. */
function namings({ text }: Frame, moves: readonly Move[]): Change[] {
  const secret = /^It was \*\*(.+)\*\*/m.exec(text)?.[1] ?? '';
  return captures(text, /🏆 \*\*(\w+)\*\* got it/g).map((name) => ({
    what: `${name} named ${secret}`,
    by: moves.filter((move) => move.member === name && isGuess(move) && ledTo(move, secret)),
  }));
}

/** `/guess mode:ask`. */
export const guessAsked: Referee = {
  game: 'guess',
  knows: ({ text }) => text.includes("I'm thinking of something"),
  isOpen: true,
  players: winnersOn,
  stepsInTurn: (frame) => answeredOn(frame).length,
  meansTheSame: () => true,
  mayHide: ({ folded }, { phase }) => folded && phase !== 'over',
  changes(before, after, moves) {
    const added = linesAdded(before, after);
    if (!added) return [impossible('An answer changed or went')];
    const tries = added.map(({ asked }) => ({
      what: `"${asked}" was answered`,
      by: moves.filter((move) => ledTo(move, asked) && (!isGuess(move) || asked.startsWith('Is it '))),
    }));
    return [...tries, ...namings(after, moves)];
  },
};

/** How many the host has answered or skipped, which is in the ids of the host's buttons. */
const answersOn = ({ controls }: Frame): number => Number(/"item":(\d+)/.exec(controls)?.[1]);

const waitingOn = ({ text }: Frame): string[] => captures(text, /^(?:👉|-# ⏳(?! Time)) (.+)$/gm);

const typedOn = (frame: Frame): string[] =>
  [...answeredOn(frame).map(({ asked }) => asked), ...waitingOn(frame)].map(bare);

const queueOn = (frame: Frame): number =>
  waitingOn(frame).length + Number(/…and (\d+) more/.exec(frame.text)?.[1] ?? 0);

function hostsAnswer(before: Frame, after: Frame, added: readonly Line[], moves: readonly Move[]): Change[] {
  const item = answersOn(before);
  const count = after.phase === 'over' ? added.length : answersOn(after) - item;
  if (count > 1 || added.length > count) return [impossible(`${count} answers made ${added.length} lines`)];
  if (count === 0) return [];
  const [line] = added;
  if (line && bare(line.asked) !== bare(waitingOn(before)[0] ?? ''))
    return [impossible(`"${line.asked}" was answered out of turn`)];
  const what = `answer:${item}:${line ? HOST_ANSWERS[line.answer] : 'skip'}`;
  // Yes to a guess is shown as That's it.
  const alike = [what, what.replace(/right$/, 'yes')];
  const isHost = (member: string): boolean => before.text.includes(`${member} is thinking of`);
  return [{ what, by: moves.filter(({ move, member }) => alike.includes(move) && isHost(member)) }];
}

/** `/guess mode:host`, without the host's Undo. */
export const guessHosted: Referee = {
  game: 'guess',
  knows: ({ text }) => text.includes(' is thinking of something'),
  isOpen: true,
  players: winnersOn,
  stepsInTurn: (frame) => 2 * answersOn(frame) + queueOn(frame),
  // A board shows only the first few that wait, and an ending shows none.
  mayHide: ({ folded, move }) => folded || !move.startsWith('answer:'),
  changes(before, after, moves) {
    const added = linesAdded(before, after);
    if (!added) return [impossible('An answer changed or went')];
    const known = typedOn(before);
    const typed = typedOn(after);
    if (new Set(typed).size < typed.length) return [impossible('A question is there twice')];
    const questions = typed
      .filter((asked) => !known.includes(asked))
      .map((asked) => ({
        what: `"${asked}" was asked`,
        by: moves.filter((move) => /^(question|guess):/.test(move.move) && ledTo(move, asked)),
      }));
    const named = added.at(-1)?.answer === "That's it" ? [] : namings(after, moves);
    return [...questions, ...hostsAnswer(before, after, added, moves), ...named];
  },
};
