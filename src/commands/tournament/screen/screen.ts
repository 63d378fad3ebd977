import { z } from 'zod';
import { cancelButton, namesWithin } from '../../../core/events/event.js';
import { wasUnplayed } from '../../../core/lifecycle/outcome.js';
import { gamePhrase, phrases } from '../../../core/phrases.js';
import { type Address, type Button, button, type Screen } from '../../../core/screen.js';
import type { Session } from '../../../core/session.js';
import { bold, joined, list, nameOf, small, type Text, time } from '../../../core/text.js';
import { matchOptions } from '../../../host/events/sessions.js';
import type { BoardParts } from '../../../kit/event.js';
import type { AnyGame } from '../../../kit/game.js';
import { GameFault } from '../../../store/db/unreadable.js';
import { turnTimeText } from '../../parlor/turn-time.js';
import {
  DRAWS_BEFORE_DECIDER,
  formatOf,
  hasRoundsToPair,
  type MatchData,
  podiumOf,
  stageOf,
} from '../rules/matches.js';
import { FORMATS, isBeingPlayed, playerAt, seedsOf, type Tournament } from '../rules/state.js';
import { FORMAT_VIEWS, ROWS_A_PAGE, viewOf } from './formats.js';

export const TOURNAMENT = 'tournament';

/** After the start, `leave` asks, and `forfeit` or `stay` answers. `table` opens the table, and `page` turns it. */
export const tournamentArgs = z.tuple([
  z.enum(['join', 'leave', 'forfeit', 'stay', 'start', 'mine', 'table', 'page']),
  z.string(),
  z.int().optional(),
]);

export const toTournament = (...args: z.infer<typeof tournamentArgs>): Address => ({ to: TOURNAMENT, args });

const say = phrases('tournament');
const saySession = phrases('session');

const MEDALS = ['🥇', '🥈', '🥉'] as const;
const MATCHES_SHOWN = 8;
/** This leaves room for the other lines in an embed's 4,096 characters. */
const NAMES_ROOM = 3000;

type Games = readonly AnyGame[];

const gameName = (games: Games, id: string, options: unknown): Text =>
  games.find(({ rules }) => rules.id === id)?.title?.(options) ?? gamePhrase(id, 'name');

/** The tournament's game with its options, unless that game is a plug-in that has been removed or changed. */
function gameIn(
  { state: { terms } }: Tournament,
  games: Games,
): { game: AnyGame; options: unknown } | undefined {
  const game = games.find(({ rules }) => rules.id === terms.game);
  const options = game && matchOptions(game, terms.values);
  return game && options?.ok ? { game, options: game.rules.schemas.options.parse(options.value) } : undefined;
}

export function tournamentTitle(event: Tournament, games: Games): Text {
  const { game: id } = event.state.terms;
  try {
    const played = gameIn(event, games);
    return say('title', { game: played ? gameName(games, id, played.options) : id });
  } catch (error) {
    // A tournament whose plug-in throws must still be listed, so that it can be called off.
    if (!(error instanceof GameFault)) throw error;
    return say('title', { game: id });
  }
}

export function tournamentSummary({ startedAt, state }: Tournament): Text {
  const { name, progress } = viewOf(state);
  const players = say('players', { count: state.players.length });
  return joined([name, players, startedAt === null ? say('open') : progress(state)], ' · ');
}

const mineButton = (id: string): Button<Address> =>
  button(toTournament('mine', id), { label: say('button.mine'), style: 'primary' });

const leaveButton = (id: string): Button<Address> =>
  button(toTournament('leave', id), { label: saySession('button.leave') });

const joinButton = (id: string): Button<Address> =>
  button(toTournament('join', id), { label: saySession('button.join'), style: 'success' });

function gatheringScreen(event: Tournament, games: Games): Screen {
  const { id, organiser, deadline, state } = event;
  const { terms, players, scheduled } = state;
  const played = gameIn(event, games);
  const gameRules = played ? (played.game.terms?.(played.options) ?? [gamePhrase(terms.game, 'rules')]) : [];
  const values = {
    name: bold(nameOf(organiser)),
    when: time(deadline),
    fewest: formatOf(state).fewestPlayers,
  };
  return {
    tone: 'waiting',
    lines: [
      event.partOf
        ? say('gather.part', values)
        : say(scheduled ? 'gather.scheduled' : 'gather.manual', values),
      '',
      bold(say('gather.joined', { joined: players.length, most: formatOf(state).mostPlayers })),
      players.length > 0 ? namesWithin(event, players, NAMES_ROOM) : say('gather.nobody'),
      '',
      ...[
        joined(gameRules),
        joined(viewOf(state).rules(terms)),
        say('rules.turn', { time: turnTimeText(terms.turnSeconds) }),
        ...(scheduled ? [] : [saySession('status.lapses', values)]),
      ].map(small),
    ],
    rows: [
      [
        joinButton(id),
        leaveButton(id),
        button(toTournament('start', id), { label: saySession('button.start'), style: 'primary' }),
        cancelButton(event),
      ],
    ],
  };
}

function matchLines({ state }: Tournament): Text[] {
  const playing = state.pairings.filter(isBeingPlayed);
  if (playing.length > MATCHES_SHOWN) return [bold(say('manyPlaying', { matches: playing.length }))];
  const lines = playing.map((pairing) => {
    const [one = '', other = ''] = seedsOf(pairing).map((seed) => nameOf(playerAt(state, seed)));
    const round = viewOf(state).round?.(stageOf(state, pairing));
    return joined([say('versus', { one, other }), ...(round ? [round] : [])], ' · ');
  });
  return [bold(say('playing')), ...lines];
}

function podiumLines({ state }: Tournament): Text[] {
  const lines = podiumOf(state).flatMap((seeds, place) =>
    seeds.length > 0
      ? [joined([MEDALS[place] ?? '', list(seeds.map((seed) => bold(nameOf(playerAt(state, seed)))))])]
      : [],
  );
  return lines.length > 0 ? lines : [say('noChampion')];
}

export function tournamentScreen(event: Tournament, _blocks: unknown, games: Games): Screen {
  const { id, state, startedAt, ending } = event;
  if (startedAt === null) return gatheringScreen(event, games);
  const { standings, table, picture } = viewOf(state);
  const playing = [
    ...(hasRoundsToPair(state) ? [joinButton(id)] : []),
    mineButton(id),
    leaveButton(id),
    cancelButton(event),
  ];
  const row = [
    ...(ending ? [] : playing),
    ...(table && state.players.length > ROWS_A_PAGE
      ? [button(toTournament('table', id), { label: say('button.table') })]
      : []),
  ];
  return {
    lines: [
      tournamentSummary(event),
      '',
      ...(ending ? podiumLines(event) : matchLines(event)),
      ...standings(event, 0),
    ],
    picture: picture?.(state),
    rows: row.length > 0 ? [row] : [],
  };
}

/** A page of a table that is too long for the board. With no page `asked` for, the one that has the member. */
export function tableScreen(event: Tournament, memberId: string, asked?: number): Screen {
  const { id, state, names } = event;
  const { standings, table } = viewOf(state);
  const own = table?.(state).findIndex(({ seed }) => playerAt(state, seed) === memberId) ?? 0;
  const pages = Math.ceil(state.players.length / ROWS_A_PAGE);
  const page = Math.max(0, Math.min(asked ?? Math.floor(own / ROWS_A_PAGE), pages - 1));
  const sayBoard = phrases('leaderboard');
  const turn = (to: number, label: 'previous' | 'next'): Button<Address> =>
    button(toTournament('page', id, to), { label: sayBoard(label), disabled: to < 0 || to >= pages });
  return {
    names,
    lines: [tournamentSummary(event), ...standings(event, page)],
    footer: sayBoard('page', { page: page + 1, pages }),
    rows: [[turn(page - 1, 'previous'), turn(page + 1, 'next')]],
  };
}

const matchData: z.ZodType<MatchData> = z
  .object({
    game: z.string(),
    /** Release 0.2.0 stored neither of these. */
    format: z.enum(FORMATS).optional(),
    round: z.int().default(0),
    roundOf: z.int().nullable(),
    draws: z.int(),
    restarted: z.boolean().default(false),
  })
  .transform((data) => ({ ...data, format: data.format ?? (data.roundOf ? 'knockout' : 'round-robin') }));

/** Why a match has this game, or what comes of a game that was forfeited without play. */
function matchNote({ draws, restarted }: MatchData, session: Session): Text | undefined {
  const { ending, movers } = session;
  if (ending && wasUnplayed(session)) {
    const [winner] = ending.winners;
    if (winner !== undefined && (ending.reason === 'resigned' || draws > 0 || movers.includes(winner)))
      return say('noShow.forfeit', { name: bold(nameOf(winner)) });
    return say(winner === undefined || restarted ? 'noShow.both' : 'noShow.replayed');
  }
  if (draws > 0) return small(say(draws < DRAWS_BEFORE_DECIDER ? 'replay' : 'decider'));
  return restarted ? small(say('noShow.restarted')) : undefined;
}

/** What a match's board says of the tournament. */
export function matchParts(eventId: string, stored: unknown, session: Session, games: Games): BoardParts {
  const data = matchData.parse(stored);
  const { name, round } = FORMAT_VIEWS[data.format];
  const stage = round?.(data) ?? name;
  const note = matchNote(data, session);
  return {
    title: joined(['🏆', joined([stage, gameName(games, data.game, session.options)], ' · ')]),
    lines: note ? [note] : [],
    buttons: [mineButton(eventId)],
  };
}
