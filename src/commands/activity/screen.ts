import type { Language } from '../../core/language.js';
import { gamePhrase, phrases } from '../../core/phrases.js';
import { drawn, type Picture } from '../../core/picture.js';
import { type Choice, type Field, menu, type Screen } from '../../core/screen.js';
import { commandLink, joined, small, type Text, table } from '../../core/text.js';
import { workerJob } from '../../core/worker-job.js';
import type { AnyGame } from '../../kit/game.js';
import { ACTIVITY_WEEKS, EVENT_KINDS } from '../../store/records/activity.js';
import type { paintActivity, Week } from './chart.js';
import { type Report, sumOf } from './index.js';

const say = phrases('activity');

export const ACTIVITY = 'activity';

const PAINTER = workerJob<typeof paintActivity>(new URL('./chart.js', import.meta.url), 'paintActivity');

const EVENT_EMOJI = { tournament: '🏆', race: '🏁', daily: '📅' } as const;

const EVERY_KIND: Choice = { value: '*', label: say('everyKind'), emoji: '📈' };

const kindsOf = (games: readonly AnyGame[]): Choice[] => [
  ...games.map(({ rules: { id }, emoji }) => ({ value: id, label: gamePhrase(id, 'name'), emoji })),
  ...EVENT_KINDS.map((kind) => ({ value: kind, label: say(`kind.${kind}`), emoji: EVENT_EMOJI[kind] })),
];

function weeksOf({ weeks, games }: Report, language: Language, shown: Choice): Week[] {
  // English readers differ on whether the day or the month comes first. The others' month names are too wide.
  const month = language === 'en' ? 'short' : '2-digit';
  const dates = new Intl.DateTimeFormat(language, { day: 'numeric', month, timeZone: 'UTC' });
  const counts = games.filter(({ kind }) => shown === EVERY_KIND || kind === shown.value);
  return weeks.map(({ week_at: at, played, came_back: cameBack }) => ({
    date: dates.format(at),
    played,
    cameBack,
    ...sumOf(counts.filter(({ week_at: week }) => week === at)),
  }));
}

/** Newest first, back to the first week in which anyone played. Its numbers have no separators, to save width on a phone. */
const weekTable = (weeks: readonly Week[]): Text =>
  table(
    ['left', 'right', 'right', 'right'],
    [
      [say('column.week'), say('column.played'), say('column.cameBack'), say('column.games')],
      ...weeks
        .slice(
          Math.max(
            0,
            weeks.findIndex(({ played, started }) => played + started > 0),
          ),
        )
        .toReversed()
        .map(({ date, played, cameBack, started, finished }) => [
          date,
          `${played}`,
          `${cameBack}`,
          `${finished}/${started}`,
        ]),
    ],
  );

const chartOf = (weeks: readonly Week[], shown: Choice): Picture =>
  drawn(PAINTER, {
    data: weeks,
    captions: {
      members: say('chart.members'),
      cameBack: say('chart.cameBack'),
      newcomers: say('chart.newcomers'),
      games: shown.label,
      finished: say('chart.finished'),
      unfinished: say('chart.unfinished'),
    },
    alt: say('chart.alt'),
  });

function kindField({ games }: Report, kinds: readonly Choice[]): Field {
  const lines = kinds
    .map((choice) => ({ ...choice, ...sumOf(games.filter(({ kind }) => kind === choice.value)) }))
    .sort((one, other) => other.started - one.started)
    .map(({ emoji = '', label, started, finished }) =>
      say('kindLine', { kind: joined([emoji, label]), started, finished }),
    );
  return { name: say('byKind'), value: joined(lines, '\n') };
}

/** With a `kind`, the weeks count only its games. Members are always those of the whole server. */
export function activityScreen(
  report: Report,
  games: readonly AnyGame[],
  language: Language,
  kind?: string,
): Screen {
  const title = say('title', { weeks: ACTIVITY_WEEKS });
  const kinds = kindsOf(games).filter(({ value }) => report.games.some((count) => count.kind === value));
  if (kinds.length === 0) return { title, lines: [say('none', { help: commandLink('help') })] };
  const shown = kinds.find(({ value }) => value === kind) ?? EVERY_KIND;
  const weeks = weeksOf(report, language, shown);
  return {
    title,
    lines: [weekTable(weeks), small(say('legend', { kind: shown.label }))],
    fields: [kindField(report, kinds)],
    footer: say('footer'),
    picture: chartOf(weeks, shown),
    rows: [[menu({ to: ACTIVITY, args: 'kind' }, say('pickKind'), [EVERY_KIND, ...kinds])]],
  };
}
