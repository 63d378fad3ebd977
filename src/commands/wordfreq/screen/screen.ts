import { phrases } from '../../../core/phrases.js';
import { drawn, type Picture } from '../../../core/picture.js';
import type { Screen } from '../../../core/screen.js';
import { bold, list, small, type Text } from '../../../core/text.js';
import { workerJob } from '../../../core/worker-job.js';
import type { Look } from '../address.js';
import type { Page } from '../count/filter.js';
import type { Entry } from '../count/frequencies.js';
import { SIDES, type Side, type Sizes, sideOf } from '../count/frequencies.js';
import { clip } from '../count/words.js';
import { type Report, sizesOf } from '../report.js';
import type { paintChart, paintComparison } from './chart.js';
import type { paintCloud } from './cloud.js';
import { controls } from './controls.js';
import { canDraw } from './glyphs.js';
import { headerLines, leftOutLines } from './notes.js';
import { countTable, leftToRight, ROOM, shownScore } from './table.js';

const say = phrases('wordfreq');

const CHARTS = new URL('./chart.js', import.meta.url);
const CHART = workerJob<typeof paintChart>(CHARTS, 'paintChart');
const COMPARISON = workerJob<typeof paintComparison>(CHARTS, 'paintComparison');
const CLOUD = workerJob<typeof paintCloud>(new URL('./cloud.js', import.meta.url), 'paintCloud');

const DEFAULT_TOP = 15;
const MOST_BARS = 25;
const DEFAULT_CLOUD = { words: 80, phrases: 40 };
/** A comparison's rows have three figures each, so fewer fit a message. */
const MOST_COMPARED = 60;
const LONGEST_DRAWN = 32;
const LEADERS = 5;

/** How many terms a view shows at once. */
export function termsIn(view: Look['view'], { top, phrases, second }: Report): number {
  if (view === 'cloud') return top ?? DEFAULT_CLOUD[phrases ? 'phrases' : 'words'];
  return Math.min(top ?? DEFAULT_TOP, view === 'chart' ? MOST_BARS : second ? MOST_COMPARED : Infinity);
}

const shownTerm = (term: string): Text => bold(leftToRight(clip(term, LONGEST_DRAWN)));

const leaders = (entries: readonly Entry[]): Text =>
  list(entries.slice(0, LEADERS).map(([term, count]) => say('leader', { word: shownTerm(term), count })));

/** The sides of a comparison that have any of the entries. */
const bySide = (entries: readonly Entry[], sizes: Sizes): [Side, Entry[]][] =>
  SIDES.map((side): [Side, Entry[]] => [side, entries.filter((it) => sideOf(it, sizes) === side)]).filter(
    ([, own]) => own.length > 0,
  );

function leaderLines(entries: readonly Entry[], sizes: Sizes | undefined): Text[] {
  if (!sizes) return [say('leaders', { leaders: leaders(entries) })];
  return bySide(entries, sizes).map(([side, own]) =>
    say('compare.leaders', { side, leaders: list(own.slice(0, LEADERS).map(([term]) => shownTerm(term))) }),
  );
}

function tableLines(entries: readonly Entry[], report: Report, room: number): Text[] {
  const sizes = sizesOf(report);
  if (!sizes) return [countTable(entries, report, room)];
  return bySide(entries, sizes).flatMap(([side, own]) => [
    bold(say('compare.moreIn', { side })),
    countTable(own, report, room / 2 - 100),
  ]);
}

const figures = (values: readonly number[]): Record<string, Text> =>
  Object.fromEntries(values.map((value) => [value, value]));

function comparisonPicture(entries: readonly Entry[], { origin, second }: Report, sizes: Sizes): Picture {
  const data = entries.map((entry) => ({
    term: clip(entry[0], LONGEST_DRAWN),
    side: sideOf(entry, sizes) ?? SIDES[0],
    score: shownScore(entry, sizes),
  }));
  const titleOf = (side: Side, name = ''): Text =>
    name && canDraw(name) ? `${side}: ${clip(name, LONGEST_DRAWN)}` : say('compare.moreIn', { side });
  const captions = {
    ...figures(data.map(({ score }) => score)),
    A: titleOf('A', origin.kind === 'file' ? origin.name : undefined),
    B: titleOf('B', second?.name),
  };
  return drawn(COMPARISON, {
    data,
    captions,
    alt: say('alt.comparison', { leaders: list(leaderLines(entries, sizes)) }),
  });
}

function pictureOf(view: 'chart' | 'cloud', entries: readonly Entry[], report: Report): Picture {
  const sizes = sizesOf(report);
  if (sizes) return comparisonPicture(entries, report, sizes);
  const data = entries.map(([term, count]): Entry => [clip(term, LONGEST_DRAWN), count]);
  const alt = say(`alt.${view}`, { leaders: leaders(entries) });
  if (view === 'cloud') return drawn(CLOUD, { data, alt });
  return drawn(CHART, { data, captions: figures(entries.map(([, count]) => count)), alt });
}

interface Body {
  readonly lines: readonly Text[];
  readonly picture?: Picture;
  readonly shown: number;
}

function bodyOf(report: Report, { view }: Look, { entries, listed }: Page, canAttach: boolean): Body {
  const asTable = (...notes: Text[]): Body => {
    const rows = view === 'cloud' ? entries.slice(0, termsIn('table', report)) : entries;
    return { lines: [...notes, ...tableLines(rows, report, ROOM)], shown: rows.length };
  };
  if (entries.length === 0)
    return { lines: ['', say(listed > 0 ? 'compare.alike' : 'allHidden')], shown: listed };
  if (view === 'table') return asTable();
  if (!canAttach) return asTable(say('cannotAttach'));
  const drawable = entries.filter(([term]) => canDraw(term));
  const missing = entries.filter(([term]) => !canDraw(term));
  if (missing.length > drawable.length) return asTable(say('cannotDraw'));
  const lines = leaderLines(entries, sizesOf(report));
  if (missing.length > 0)
    lines.push(say('notDrawn', { count: missing.length }), ...tableLines(missing, report, ROOM / 2));
  return { lines, picture: pictureOf(view, drawable, report), shown: entries.length };
}

export function reportScreen(report: Report, look: Look, page: Page, canAttach: boolean): Screen {
  const { lines, picture, shown } = bodyOf(report, look, page, canAttach);
  const paged = look.view === 'table' && page.pages > 1;
  return {
    title: say(report.second ? 'compare.name' : report.phrases ? 'phraseName' : 'name'),
    lines: [
      ...headerLines(report),
      ...lines,
      ...(report.second ? [small(say('compare.score'))] : []),
      ...leftOutLines(report, look, page, shown),
    ],
    footer: paged ? say('page', { page: page.page + 1, pages: page.pages }) : undefined,
    picture,
    rows: controls(report, look, page.pages),
  };
}
