// The board, the podium, and what a member is shown privately.
import {
  type Action,
  type Button,
  bold,
  button,
  type Ending,
  type Form,
  heading,
  joined,
  list,
  type Member,
  nameOf,
  ok,
  type Picture,
  type PlayerId,
  type Result,
  refuse,
  type Screen,
  small,
  type Text,
  time,
} from '../../kit/index.js';
import { picturePath, TOPICS } from './bank.js';
import { say } from './phrases.js';
import {
  clipped,
  currentOf,
  isRight,
  LONGEST_TYPED,
  type Question,
  type QuizMove,
  type QuizState,
  type QuizView,
  type Source,
  type Standing,
  standingsOf,
  UNANSWERED_TO_STOP,
  wordsOfAnswer,
} from './rules.js';

type Control = Button<Action<QuizMove>>;

const LETTERS = 'ABCDEFGHIJ';
const MEDALS = ['🥇', '🥈', '🥉'];
const LEADERS = 3;
const ON_PODIUM = 10;
const BAR_LENGTH = 8;
/** With a longer choice than this, the buttons have letters alone, so that they stay in one row on a phone. */
const LONGEST_ON_BUTTON = 20;
const MOST_MISSED = 12;

export const inRows = <T>(items: readonly T[], size: number): T[][] =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, row) =>
    items.slice(row * size, (row + 1) * size),
  );

const topicName = (topic: string | null | undefined): Text =>
  say(`topic.${TOPICS.find((known) => known === topic) ?? 'mixed'}`);

const sourceName = (source: Source, topic?: string): Text =>
  source.kind === 'builtIn'
    ? topicName(topic ?? source.topic)
    : source.kind === 'file'
      ? say('ownFile')
      : source.name;

function pictureOf({ picture }: QuizView['current']): Picture | undefined {
  if (picture === undefined) return undefined;
  return picture.includes('://')
    ? { kind: 'link', url: picture }
    : { kind: 'file', path: picturePath(picture), alt: say('flagAlt') };
}

const hasDownload = ({ mode, source }: QuizView): boolean => mode === 'channel' && source.kind !== 'builtIn';

const rightAnswers = ({ answers }: Question, most: number): Text =>
  list(
    answers.slice(0, 3).map((answer) => bold(clipped(answer, most))),
    'or',
  );

const standingLine = ({ id, place, points, right }: Standing, total: number): Text =>
  say('standing', {
    place: (points > 0 && MEDALS[place - 1]) || say('place', { place }),
    name: nameOf(id),
    points,
    right,
    total,
  });

function answerButtons({ current: { choices }, phase, at, mode, revealed }: QuizView): Control[][] {
  const disabled = phase !== 'open';
  if (choices.length === 0) {
    const type = button({ form: `answer ${at}` }, { label: say('button.type'), style: 'primary', disabled });
    const pass = button({ move: 'pass' as const }, { label: say('button.pass'), disabled });
    return [mode === 'study' ? [type, pass] : [type]];
  }
  const isShort = choices.every(({ length }) => length <= LONGEST_ON_BUTTON);
  const buttons = choices.map((choice, pick): Control => {
    const style = !disabled ? 'primary' : revealed[at]?.answers.includes(choice) ? 'success' : 'secondary';
    const letter = LETTERS.charAt(pick);
    return button({ move: { pick } }, { label: isShort ? `${letter} · ${choice}` : letter, style, disabled });
  });
  return inRows(buttons, 5);
}

function resultButtons(view: QuizView): Button<Action<never>>[] {
  const mayDownload = view.phase === 'over' && hasDownload(view);
  return [
    button({ aside: 'mine' }, { label: say('button.mine') }),
    ...(mayDownload ? [button({ aside: 'download' }, { label: say('button.download') })] : []),
    // An attached file is its member's, so none of it is kept for the server's managers.
    ...(view.source.kind === 'file' ? [] : [button({ form: 'report' }, { label: say('button.report') })]),
  ];
}

function openLines(view: QuizView, deadline: number): Text[] {
  const { mode, current, answered } = view;
  const choices = current.choices.map((choice, pick) => joined([bold(LETTERS.charAt(pick)), choice], ' · '));
  if (mode === 'study') return choices;
  const clock = say('clock', { count: current.seconds, when: time(deadline) });
  return [
    ...choices,
    '',
    ...(mode === 'channel' ? [say('answered', { count: answered.length })] : []),
    small(clock),
  ];
}

/** Each choice with its mark and, for a channel, how many took it. */
function splitLines({ answers, at, mode, answered }: QuizView, question: Question): Text[] {
  const given = Object.values(answers).flatMap(({ [at]: answer }) => (answer ? [answer] : []));
  const [own] = mode === 'channel' ? [] : given;
  const split = question.choices.map((choice, pick) => {
    const count = given.filter(([taken]) => taken === pick).length;
    const line = joined([LETTERS.charAt(pick), choice], ' · ');
    const marked = question.answers.includes(choice)
      ? ['✅', bold(line)]
      : [own?.[0] === pick ? '❌' : '▫️', line];
    const bar = '█'.repeat(Math.ceil((BAR_LENGTH * count) / Math.max(1, answered.length)));
    return joined(mode === 'channel' ? [...marked, '—', ...(bar ? [bar] : []), count] : marked);
  });
  const verdict =
    given.length === 0
      ? say('nobody')
      : own
        ? say(isRight(own) ? 'right' : 'wrong')
        : say('split', { count: given.filter(isRight).length, total: given.length });
  return [...(split.length > 0 ? split : [joined(['✅', rightAnswers(question, 200)])]), '', verdict];
}

function standingLines(view: QuizView, most: number): Text[] {
  const standings = standingsOf(view);
  const more = standings.length - most;
  return [
    ...standings.slice(0, most).map((standing) => standingLine(standing, view.revealed.length)),
    ...(more > 0 ? [small(say('more', { count: more }))] : []),
  ];
}

function closingLines(view: QuizView, ending: Ending | null, deadline: number): Text[] {
  const { mode, isLast, at, total } = view;
  const leaders = mode === 'study' && !ending ? [] : standingLines(view, LEADERS);
  if (!ending) {
    const next = small(say(isLast ? 'resultsAt' : 'nextAt', { when: time(deadline) }));
    return mode === 'study' ? [] : [...leaders, next];
  }
  if (ending.reason !== 'finished') return leaders;
  const wasDeserted = at + 1 < total && mode !== 'study';
  return [...leaders, wasDeserted ? say('deserted', { count: UNANSWERED_TO_STOP }) : say('over')];
}

export function quizScreen(
  view: QuizView,
  ending: Ending | null,
  deadline: number,
): Screen<Action<QuizMove>> {
  const { mode, source, phase, at, total, current, revealed, starter, isLast } = view;
  const question = revealed[at];
  const next = button(
    { move: 'next' as const },
    { label: say(isLast ? 'button.finish' : 'button.next'), style: 'primary' },
  );
  const after = [...(mode !== 'channel' && phase === 'revealed' ? [next] : []), ...resultButtons(view)];
  return {
    title: say('title', { number: at + 1, total, topic: sourceName(source, current.topic) }),
    ...(phase === 'revealed' && { tone: 'waiting' }),
    lines: [
      ...current.text
        .split('\n')
        .map((line) => (/^\P{L}+$/u.test(line) && current.topic ? heading(line) : bold(line))),
      '',
      ...(question
        ? [...splitLines(view, question), ...closingLines(view, ending, deadline)]
        : openLines(view, deadline)),
      ...(hasDownload(view) && !ending ? [small(say('downloadNotice', { name: nameOf(starter) }))] : []),
    ],
    picture: pictureOf(current),
    rows: [...(ending ? [] : answerButtons(view)), ...(question ? [after] : [])],
  };
}

export function podium(view: QuizView, { reason }: Ending): Screen<Action<never>> | undefined {
  const wasPlayed = view.mode === 'channel' && Object.keys(view.answers).length > 0;
  if (!wasPlayed || (reason !== 'finished' && reason !== 'resigned')) return undefined;
  return {
    title: say('podium', { topic: sourceName(view.source) }),
    lines: standingLines(view, ON_PODIUM),
    rows: [resultButtons(view)],
  };
}

/** It says nothing of whether a typed answer was right, so it does not repeat it. */
export function receipt(state: QuizState, player: PlayerId): Text {
  const [given] = state.answers[player]?.[state.at] ?? [];
  const choice = typeof given === 'number' ? currentOf(state).choices[given] : undefined;
  const number = state.at + 1;
  if (choice === undefined) return say('receipt.typed', { number });
  return say('receipt.choice', {
    number,
    choice: `${LETTERS.charAt(Number(given))} · ${clipped(choice, 80)}`,
  });
}

/** Its name holds its question's place, so a button of the last question opens no form for the next. */
export function answerForm(name: string, view: QuizView, member: Member): Result<Form<Action<QuizMove>>> {
  const { at, phase, current, answered } = view;
  if (name !== `answer ${at}` || phase !== 'open') return refuse(say('refuse.late'));
  if (answered.includes(member.id)) return refuse(say('refuse.answered'));
  const description = clipped(current.text, 100);
  return ok({
    title: say('form.title', { number: at + 1 }),
    fields: [
      {
        kind: 'line',
        name: 'text',
        label: say('form.answer'),
        description,
        maxLength: LONGEST_TYPED,
        required: true,
      },
    ],
    action: { move: {} },
  });
}

/** A member's own place, and what they missed. */
export function ownResults(view: QuizView, { id }: Member): Screen<never> {
  const standings = standingsOf(view);
  const own = standings.find((standing) => standing.id === id);
  const missed = view.revealed.flatMap((question, at) => {
    const answer = view.answers[id]?.[at];
    if (isRight(answer)) return [];
    const given = answer && wordsOfAnswer(question, answer);
    return [{ question, number: at + 1, given }];
  });
  // Two lines each have to fit in one message, where members' text may double in length.
  const room = Math.min(150, Math.floor(500 / Math.min(missed.length, MOST_MISSED)));
  const lines = missed.slice(0, MOST_MISSED).map(({ question, number, given }) =>
    say(given ? 'mine.wrong' : 'mine.unanswered', {
      number,
      question: clipped(question.text, 2 * room),
      answer: clipped(question.answers[0] ?? '', Math.floor(room * 0.7)),
      given: clipped(given ?? '', Math.floor(room * 0.7)),
    }),
  );
  const rest = missed.slice(MOST_MISSED).map(({ number }) => number);
  const { place = 0, points = 0, right = 0 } = own ?? {};
  const total = view.revealed.length;
  return {
    lines: [
      own ? say('mine.place', { place, players: standings.length, points, right, total }) : say('mine.none'),
      ...(lines.length > 0 ? ['', bold(say('mine.missed')), ...lines] : []),
      ...(rest.length > 0 ? [say('mine.rest', { numbers: list(rest) })] : []),
    ],
  };
}
