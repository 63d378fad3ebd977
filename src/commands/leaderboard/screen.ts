import { z } from 'zod';
import type { Member } from '../../core/options.js';
import { CURRENT_SPANS, type Period, SPANS, type Span } from '../../core/period.js';
import { type PhraseKey, phrases } from '../../core/phrases.js';
import { type Address, button, type Control, menu, type Screen } from '../../core/screen.js';
import { bold, commandLink, joined, small, type Text, time } from '../../core/text.js';
import {
  type Leaderboard,
  leaderboardTitle,
  placingLine,
  scoreText,
} from '../../host/records/leaderboards.js';
import { MOST_POINTS } from '../../host/records/overall.js';
import { RANKED_PER_DAY } from '../../host/runtime/limits.js';
import { OVERALL } from '../../store/records/overall.js';
import type { Placing } from '../../store/records/standings.js';

export const LEADERBOARD = 'leaderboard';

const wanted = z.object({ game: z.string(), span: z.enum(SPANS), page: z.int() });

/** A page of a leaderboard, counted from 0. */
export type Wanted = z.infer<typeof wanted>;

/** The member whose message it is, which control it was, since two may lead to one page, and that page. */
export const leaderboardArgs = z.tuple([z.string(), z.enum(['game', 'span', 'page']), wanted]);

const toLeaderboard = (...args: z.infer<typeof leaderboardArgs>): Address => ({
  to: LEADERBOARD,
  args,
});

const say = phrases('leaderboard');

const PAST_SPANS: readonly Span[] = ['last-week', 'last-month'];
const WITHOUT_OPPONENT = ['hangman', 'daily'];

export interface Page {
  readonly wanted: Wanted;
  readonly pages: number;
  readonly leaderboard: Leaderboard;
  readonly period: Period;
  readonly placings: readonly (Placing & { readonly name: string })[];
  readonly viewer: Member;
  readonly own: Placing | undefined;
}

function spanName({ id }: Leaderboard, span: Span): Text {
  if (id !== OVERALL) return say(`span.${span}`);
  return say(PAST_SPANS.includes(span) ? 'overall.lastSeason' : 'overall.season');
}

function emptyLine({ leaderboard, wanted }: Page): Text {
  if (PAST_SPANS.includes(wanted.span)) return say('emptyPast');
  if (leaderboard.id === OVERALL) return say('overall.empty');
  return say(WITHOUT_OPPONENT.includes(leaderboard.id) ? 'empty' : 'emptyVersus', {
    command: commandLink(leaderboard.id),
  });
}

function ownLine({ leaderboard, wanted, viewer, own }: Page): Text {
  const name = bold(viewer.name);
  const past = PAST_SPANS.includes(wanted.span);
  if (!own) return say(past ? 'unplacedPast' : 'unplaced', { name });
  return say(past ? 'ownPast' : 'own', { name, place: own.place, score: scoreText(leaderboard, own) });
}

function placingLines(page: Page): Text[] {
  const { leaderboard, placings, viewer } = page;
  if (placings.length === 0) return [emptyLine(page)];
  const lines = placings.map((placing) =>
    placingLine(leaderboard, placing, placing.member_id === viewer.id ? bold(placing.name) : placing.name),
  );
  return [...lines, '', ownLine(page)];
}

function controls(
  { wanted, pages, viewer, leaderboard }: Page,
  leaderboards: readonly Leaderboard[],
): Control<Address>[][] {
  const choices = leaderboards.map(({ id, name, emoji }) => ({ value: id, label: name, emoji }));
  const spanButton = (span: Span): Control<Address> =>
    button(toLeaderboard(viewer.id, 'span', { ...wanted, span, page: 0 }), {
      label: spanName(leaderboard, span),
      style: span === wanted.span ? 'primary' : 'secondary',
    });
  const turn = (page: number, label: PhraseKey<'leaderboard'>): Control<Address> =>
    button(toLeaderboard(viewer.id, 'page', { ...wanted, page }), {
      label: say(label),
      disabled: page < 0 || page >= pages,
    });
  return [
    [menu(toLeaderboard(viewer.id, 'game', { ...wanted, page: 0 }), say('otherGame'), choices)],
    ...(leaderboard.id === OVERALL ? [leaderboard.spans] : [CURRENT_SPANS, PAST_SPANS]).map((spans) =>
      spans.map(spanButton),
    ),
    ...(pages > 1 ? [[turn(wanted.page - 1, 'previous'), turn(wanted.page + 1, 'next')]] : []),
  ];
}

export function leaderboardScreen(page: Page, leaderboards: readonly Leaderboard[]): Screen {
  const { wanted, pages, leaderboard, period } = page;
  const notes = [
    ...(leaderboard.id === OVERALL
      ? [say('overall.scoring', MOST_POINTS), say('overall.limit', MOST_POINTS)]
      : []),
    ...(leaderboard.scoredBy === 'rating' ? [say('ratedPerDay', { limit: RANKED_PER_DAY })] : []),
    ...(period.endsAt === null
      ? []
      : [say(PAST_SPANS.includes(wanted.span) ? 'ended' : 'restarts', { when: time(period.endsAt) })]),
  ];
  return {
    title: joined([leaderboardTitle(leaderboard), spanName(leaderboard, wanted.span)], ' · '),
    lines: [...placingLines(page), ...notes.map(small)],
    footer: pages > 1 ? say('page', { page: wanted.page + 1, pages }) : undefined,
    rows: controls(page, leaderboards),
  };
}
