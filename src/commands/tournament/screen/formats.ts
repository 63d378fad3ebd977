// What each format shows of itself. The screens are the same for all of them.
import { namesWithin, shortName } from '../../../core/events/event.js';
import { phrases } from '../../../core/phrases.js';
import type { Picture } from '../../../core/picture.js';
import { bold, joined, nameOf, small, type Text, table } from '../../../core/text.js';
import { type MatchData, podiumOf } from '../rules/matches.js';
import { roundRobinTable } from '../rules/round-robin.js';
import { playerAt, roundsBegun, type Terms, type Tournament, type TournamentState } from '../rules/state.js';
import { swissRounds, swissTable } from '../rules/swiss.js';
import { POINTS, type TableRow } from '../rules/table.js';
import { isStillIn } from '../rules/tournament.js';
import { bracketPicture, roundName } from './picture.js';

const say = phrases('tournament');

/** These leave room for the other lines in an embed's 4,096 characters. */
const NAMES_ROOM = { stillIn: 2200, latecomers: 300 } as const;
const NAME_COLUMN = 11;
export const ROWS_A_PAGE = 16;

interface FormatView {
  readonly name: Text;
  rules(terms: Terms): Text[];
  progress(state: TournamentState): Text;
  /** The name of a match's round, if rounds matter. */
  round?(match: Pick<MatchData, 'round' | 'roundOf'>): Text;
  /** Where there is a `table`, this shows one page of it, counted from 0. */
  standings(event: Tournament, page: number): Text[];
  table?(state: TournamentState): TableRow[];
  picture?(state: TournamentState): Picture;
}

const matchesDecided = ({ pairings }: TournamentState): Text =>
  say('progress', { decided: pairings.filter(({ result }) => result).length, total: pairings.length });

interface Column {
  readonly head: Text;
  cell(row: TableRow): Text;
}

const POINTS_COLUMN: Column = { head: say('table.points'), cell: ({ points }) => points };

/** A page of a table, and a line for each tie on it that is to be `explained`. */
function tableLines(
  event: Tournament,
  all: readonly TableRow[],
  page: number,
  columns: readonly Column[],
  explained: (row: TableRow) => boolean,
): Text[] {
  const { state, ending } = event;
  const shown = all.slice(page * ROWS_A_PAGE, (page + 1) * ROWS_A_PAGE);
  const hasPlaces = !ending || podiumOf(state).length > 0;
  const rows = shown.map((row) => [
    (hasPlaces && row.place) || '–',
    shortName(event, playerAt(state, row.seed), NAME_COLUMN),
    ...columns.map(({ cell }) => cell(row)),
  ]);
  const nameIn = (row?: TableRow): Text => nameOf(playerAt(state, row?.seed));
  const ties = shown.flatMap((row) =>
    row.aheadBy && hasPlaces && explained(row)
      ? [say(`tiebreak.${row.aheadBy}`, { one: nameIn(row), other: nameIn(all[all.indexOf(row) + 1]) })]
      : [],
  );
  const unplaced = shown.some(({ place }) => place === null) ? [say('table.unplaced')] : [];
  return [
    table(
      ['right', 'left', ...columns.map(() => 'right' as const)],
      [['', '', ...columns.map(({ head }) => head)], ...rows],
    ),
    ...[...ties, ...unplaced].map(small),
  ];
}

const knockout: FormatView = {
  name: say('format.knockout'),
  rules: ({ game }) => [say('rules.knockout'), ...(game === 'rps' ? [] : [say('rules.draws')])],
  progress: matchesDecided,
  round: ({ roundOf }) => roundName(roundOf ?? 0),
  standings(event) {
    if (event.ending) return [];
    const left = event.state.players.filter((id) => isStillIn(event, id));
    return ['', bold(say('stillIn', { left: left.length })), namesWithin(event, left, NAMES_ROOM.stillIn)];
  },
  picture: bracketPicture,
};

const roundRobin: FormatView = {
  name: say('format.roundRobin'),
  rules: () => [say('rules.roundRobin', POINTS)],
  progress: matchesDecided,
  standings: (event, page) => [
    ...tableLines(
      event,
      roundRobinTable(event.state),
      page,
      [{ head: say('table.record'), cell: (row) => `${row.wins}-${row.draws}-${row.losses}` }, POINTS_COLUMN],
      // Before anyone has scored, all are level and the order means nothing.
      ({ points }) => !!event.ending || points > 0,
    ),
    small(say('rules.roundRobin', POINTS)),
  ],
  table: roundRobinTable,
};

/** Who sits this round out, or why there were fewer rounds than planned. */
function swissNotes(event: Tournament): Text[] {
  const { state, ending } = event;
  const begun = roundsBegun(state);
  if (ending)
    return ending.reason === 'finished' && begun < swissRounds(state) ? [say('swiss.endedEarly')] : [];
  const round = state.pairings.filter((pairing) => pairing.round === begun - 1);
  const bye = round.find(({ sides }) => sides[1] === null);
  const late = state.players.filter(
    (id, seed) => !round.some(({ sides }) => sides.includes(seed)) && isStillIn(event, id),
  );
  return [
    ...(bye ? [say('swiss.bye', { name: nameOf(playerAt(state, bye.sides[0])) })] : []),
    ...(late.length > 0
      ? [say('swiss.late', { names: namesWithin(event, late, NAMES_ROOM.latecomers) })]
      : []),
  ];
}

const swiss: FormatView = {
  name: say('format.swiss'),
  rules: ({ rounds }) => [
    joined([say('format.swiss'), '.'], ''),
    ...(rounds === undefined ? [] : [say('swiss.rounds', { count: rounds })]),
    say('rules.swiss', POINTS),
  ],
  progress: (state) => say('swiss.progress', { round: roundsBegun(state), rounds: swissRounds(state) }),
  round: ({ round }) => say('round.numbered', { round }),
  standings: (event, page) => [
    ...swissNotes(event),
    ...tableLines(
      event,
      swissTable(event.state),
      page,
      [POINTS_COLUMN, { head: 'BH', cell: ({ buchholz }) => buchholz }],
      ({ place }) => !!event.ending && place !== null && place <= 3,
    ),
    small(say('swiss.buchholz')),
  ],
  table: swissTable,
};

export const FORMAT_VIEWS: Readonly<Record<Terms['format'], FormatView>> = {
  knockout,
  'round-robin': roundRobin,
  swiss,
};

export const viewOf = ({ terms }: TournamentState): FormatView => FORMAT_VIEWS[terms.format];
