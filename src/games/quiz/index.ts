import {
  type AsideHandler,
  type Game,
  type Language,
  type MemberText,
  makeCsv,
  nameOf,
  type Places,
  templateOf,
} from '../../kit/index.js';
import { collection, files, quizCommand, replay, USUAL_QUESTIONS } from './command.js';
import { deal, remember } from './deal.js';
import { say } from './phrases.js';
import { reportForm, reportsCommand, takeReport, verdictHandler } from './reports.js';
import {
  isRight,
  type Questions,
  type QuizMove,
  type QuizOptions,
  type QuizState,
  type QuizView,
  quizRules,
  standingsOf,
  wholeText,
  wordsOfAnswer,
} from './rules.js';
import { answerForm, ownResults, podium, quizScreen, receipt } from './screen.js';

function memberTexts({ source, questions, answers }: QuizState, supplier: string): MemberText[] {
  if (source.kind === 'builtIn') return [];
  const author = source.kind === 'file' ? supplier : null;
  const typed = Object.entries(answers).flatMap(([id, given]) =>
    given.flatMap((answer, at) => {
      const text = answer?.[0];
      return typeof text === 'string' && text
        ? { author: id, text, secret: false, path: ['answers', id, at, 0] }
        : [];
    }),
  );
  return [...questions.map((question) => ({ author, text: wholeText(question), secret: true })), ...typed];
}

/** A row for each member and a column for each question, and under them how each question went. */
function resultsTable(
  view: QuizView,
  names: Readonly<Record<string, string>>,
  language: Language,
): string[][] {
  const { revealed, answers } = view;
  const word = (key: string): string => templateOf(language, `quiz:csv.${key}`) ?? key;
  const givenAt = (at: number) =>
    Object.values(answers).flatMap(({ [at]: answer }) => (answer ? [answer] : []));
  const summary = (key: string, cells: readonly (string | number)[]): string[] => [
    word(key),
    '',
    '',
    '',
    '',
    ...cells.map(String),
  ];
  return [
    [
      ...['member', 'id', 'place', 'points', 'right'].map(word),
      ...revealed.map(({ text }, at) => `${at + 1}. ${text}`),
    ],
    ...standingsOf(view).map(({ id, place, points, right }) => [
      // A spreadsheet would round a bare id to fifteen digits.
      ...(names[id] === undefined
        ? [templateOf(language, 'bot:formerMember') ?? '', '']
        : [names[id], `<@${id}>`]),
      ...[place, points, right].map(String),
      ...revealed.map((question, at) => {
        const answer = answers[id]?.[at];
        return answer ? `${isRight(answer) ? '✓' : '✗'} ${wordsOfAnswer(question, answer)}` : '';
      }),
    ]),
    summary(
      'answer',
      revealed.map((question) => question.answers.join(' / ')),
    ),
    summary(
      'answered',
      revealed.map((_, at) => givenAt(at).length),
    ),
    summary(
      'right',
      revealed.map((_, at) => givenAt(at).filter(isRight).length),
    ),
  ];
}

const download: AsideHandler = async ({ starter, names }, view, _, { member, reply }) => {
  const { source } = view as QuizView;
  if (source.kind === 'builtIn') return reply.tell(say('refuse.noSuchAnswer'));
  if (member.id !== starter) {
    await reply.post({ content: say('refuse.notStarter', { name: nameOf(starter) }), names }, 'private');
    return;
  }
  const data = makeCsv(resultsTable(view as QuizView, names, member.language));
  await reply.post({ content: say('csv.ready'), download: { name: 'quiz-results.csv', data } }, 'private');
};

function places(state: QuizState): Places {
  const standings = standingsOf(state);
  return [...new Set(standings.map(({ place }) => place))].map((shared) =>
    standings.filter(({ place }) => place === shared).map(({ id }) => id),
  );
}

export const quiz: Game<QuizOptions, QuizState, QuizMove, QuizView, Questions> = {
  rules: quizRules,
  emoji: '🧠',
  players: { min: 1, max: 1 },
  ranking: 'wins',
  commands: [quizCommand, reportsCommand],
  handlers: [verdictHandler],
  files,
  collection,
  night: {
    minutes: 5,
    fewest: 1,
    usual: true,
    prepare: async () => ({
      options: {
        mode: 'channel',
        source: { kind: 'builtIn', topic: null },
        questions: USUAL_QUESTIONS,
        seconds: null,
      },
    }),
    places,
  },
  deal,
  ended: remember,
  screen: quizScreen,
  receipt,
  announcement: podium,
  form: (name, view, member) => (name === 'report' ? reportForm(view) : answerForm(name, view, member)),
  aside: (_name, view, _inputs, member) => ownResults(view, member),
  asideHandlers: { report: takeReport, download },
  replay,
  memberTexts,
};
