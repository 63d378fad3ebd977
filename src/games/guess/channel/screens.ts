import type { Member } from '../../../core/options.js';
import { ok, type Result, refuse } from '../../../core/result.js';
import { type Button, button, type Choice, type Form, menu, type Screen } from '../../../core/screen.js';
import { bold, joined, nameOf, small, type Text } from '../../../core/text.js';
import type { Action } from '../../../kit/index.js';
import { QUESTIONS } from '../engine/choose.js';
import { itemAt, textOf, type Wording } from '../packs/pack.js';
import { isSentence } from '../packs/wording.js';
import { say } from '../phrases.js';
import { askedText, largeEmoji, pictureOf, questionText } from '../screen/pack-items.js';
import { packName, ROSTER, titleWith } from '../screen/roster.js';
import { type AskView, askedIn } from './ask.js';
import { type HostedView, type Item, triesUsed, waitingIn, whyNotType } from './hosted.js';
import { type ChannelMove, type HostAnswer, MOST_TRIES, TYPED_CHARACTERS, triesLeft } from './moves.js';

type Board = Screen<Action<ChannelMove>>;
type Key = Button<Action<ChannelMove>>;

const MARKS = { yes: '✅', no: '❌', unknown: '🤷', sortOf: '🤷', right: '🎯' } as const;
/** The room on a board for its list, and what each line is cut to when the list would not fit. */
const LIST = { characters: 2400, shortLine: 48 } as const;
const WAITING_SHOWN = 4;

/** Gives a function that leaves texts whole if they all fit a board once escaped, and else cuts them short. */
function fitterFor(texts: readonly string[]): (text: string) => string {
  const size = texts.join('').replace(/[^\p{L}\p{N} ]/gu, '\\$&').length;
  return (text) => {
    const characters = [...text];
    if (size <= LIST.characters || characters.length <= LIST.shortLine) return text;
    return `${characters.slice(0, LIST.shortLine).join('')}…`;
  };
}

export const answeredLine = (text: Text, answer: keyof typeof MARKS): Text =>
  joined([MARKS[answer], text, bold(say(`channel.answer.${answer}`))]);

const asGuess = (name: Text): Text => say('channel.guess', { name });

const withGap = (lines: readonly Text[]): Text[] => (lines.length > 0 ? [...lines, ''] : []);

const GUESS: Key = button({ form: 'guess' }, { label: say('button.guess'), emoji: '🎯', style: 'success' });

function typingForm(name: 'question' | 'guess' | 'search'): Form<Action<ChannelMove>> {
  return {
    title: say(`form.${name}.title`),
    fields: [
      {
        kind: 'line',
        name: 'text',
        label: say(`form.${name}.label`),
        maxLength: TYPED_CHARACTERS,
        required: true,
      },
    ],
    action: name === 'search' ? { aside: name } : { move: { kind: name } },
  };
}

export function choiceFor(view: AskView, question: number): Choice {
  const choice = { value: String(question), label: questionText(itemAt(view.pack.questions, question)) };
  const answer = askedIn(view, question)?.answer;
  return answer ? { ...choice, emoji: MARKS[answer], description: say(`channel.answer.${answer}`) } : choice;
}

function askList({ tries, pack }: AskView): Text[] {
  const wordingOf = (made: AskView['tries'][number]): Wording =>
    'wrong' in made ? itemAt(pack.entries, made.wrong) : itemAt(pack.questions, made.question);
  const fit = fitterFor(tries.map((made) => wordingOf(made).text));
  return tries.map((made) => {
    const wording = { ...wordingOf(made), text: fit(wordingOf(made).text) };
    return 'wrong' in made
      ? answeredLine(asGuess(textOf(wording)), 'no')
      : answeredLine(askedText(wording), made.answer);
  });
}

function outcome(winner: string | null, used: number, name: Text): Text[] {
  const it = say('channel.itWas', { name: bold(name) });
  return winner === null ? [it] : [say('channel.won', { name: bold(nameOf(winner)), number: used + 1 }), it];
}

export function askScreen(view: AskView): Board {
  const { pack, tries, secret, winner } = view;
  const title = titleWith(packName(view));
  const list = withGap(askList(view));
  if (secret !== null) {
    const entry = itemAt(pack.entries, secret);
    return {
      title,
      lines: [...list, ...outcome(winner, tries.length, textOf(entry)), ...largeEmoji(entry)],
      picture: pictureOf(entry),
    };
  }
  const search = button({ form: 'search' }, { label: say('button.search'), emoji: '🔍' });
  const choices = view.menu.map((question) => choiceFor(view, question));
  return {
    title,
    lines: [say('ask.intro'), '', ...list, bold(triesLeft(tries.length))],
    rows: [[menu({ move: { kind: 'pick' } }, say('ask.menu'), choices)], [search, GUESS, ROSTER]],
  };
}

export function askForm(name: string, { tries }: AskView): Result<Form<Action<ChannelMove>>> {
  if (name !== 'search') return ok(typingForm('guess'));
  return tries.length < QUESTIONS ? ok(typingForm(name)) : refuse(say('channel.onlyGuesses'));
}

/** A guess that is only a name is put as a question. */
const itemText = (item: Item, shown: string): Text =>
  item.kind === 'guess' && !isSentence(item.text) ? asGuess(shown) : shown;

function waitingLines(view: HostedView, fit: (text: string) => string): Text[] {
  const [next, ...later] = waitingIn(view);
  if (!next) return [];
  const more = later.length - WAITING_SHOWN;
  return [
    say(next.kind === 'guess' ? 'hosted.guesses' : 'hosted.asks', {
      name: nameOf(next.by),
      host: nameOf(view.host),
    }),
    joined(['👉', bold(itemText(next, next.text))]),
    ...later.slice(0, WAITING_SHOWN).map((item) => small(joined(['⏳', itemText(item, fit(item.text))]))),
    ...(more > 0 ? [small(say('reveal.more', { count: more }))] : []),
  ];
}

function hostRows(view: HostedView): Key[][] {
  const { length: item } = view.answers;
  const disabled = waitingIn(view).length === 0;
  const key = (answer: HostAnswer, style?: Key['style']): Key =>
    button(
      { move: { kind: 'answer', item, answer } },
      { label: say(`channel.answer.${answer}`), style, disabled },
    );
  const undo: Key = button(
    { move: { kind: 'undo' } },
    { label: say('button.undo'), emoji: '↩️', disabled: item === 0 },
  );
  return [
    [key('yes', 'success'), key('no', 'danger'), key('sortOf')],
    [key('right', 'primary'), key('skip'), undo],
  ];
}

export function hostedScreen(view: HostedView): Board {
  const { host, items, answers, secret, winner } = view;
  const fit = fitterFor(items.filter((_, at) => answers[at] !== 'skip').map(({ text }) => text));
  const list = withGap(
    answers.flatMap((answer, at) => {
      const item = itemAt(items, at);
      return answer === 'skip' ? [] : [answeredLine(itemText(item, fit(item.text)), answer)];
    }),
  );
  const used = triesUsed(view);
  const name = nameOf(host);
  if (secret !== null) {
    const stumped =
      winner === null && used >= MOST_TRIES ? [say('hosted.stumped', { name: bold(name) })] : [];
    return {
      lines: [...list, ...stumped, ...outcome(winner, used - Number(answers.at(-1) === 'right'), secret)],
    };
  }
  const ask: Key = button({ form: 'question' }, { label: say('button.ask'), emoji: '💬', style: 'primary' });
  return {
    lines: [
      say('hosted.intro', { name }),
      '',
      ...list,
      ...withGap(waitingLines(view, fit)),
      bold(triesLeft(used)),
    ],
    rows: [[ask, GUESS], ...hostRows(view)],
  };
}

export function hostedForm(
  name: string,
  view: HostedView,
  member: Member,
): Result<Form<Action<ChannelMove>>> {
  const kind = name === 'guess' ? 'guess' : 'question';
  const reason = whyNotType(view, member.id, kind);
  return reason ? refuse(reason) : ok(typingForm(kind));
}
