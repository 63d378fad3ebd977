import { z } from 'zod';
import { cancelButton, namesWithin, shortName } from '../../../core/events/event.js';
import { wasUnplayed } from '../../../core/lifecycle/outcome.js';
import { gamePhrase, phrases } from '../../../core/phrases.js';
import { type Address, type Button, button, type Screen } from '../../../core/screen.js';
import type { Session } from '../../../core/session.js';
import { bold, joined, list, nameOf, small, type Text, table, time } from '../../../core/text.js';
import { matchOptions } from '../../../host/events/sessions.js';
import type { BoardParts } from '../../../kit/event.js';
import type { AnyGame } from '../../../kit/game.js';
import { turnTimeText } from '../../parlor/turn-time.js';
import { DRAWS_BEFORE_DECIDER, formatOf, type MatchData, podiumOf, roundOf } from '../rules/matches.js';
import { POINTS, tableOf } from '../rules/round-robin.js';
import { FEWEST_PLAYERS, isBeingPlayed, playerAt, seedsOf, type Tournament } from '../rules/state.js';
import { isStillIn } from '../rules/tournament.js';
import { bracketPicture, roundName } from './picture.js';

export const TOURNAMENT = 'tournament';

/** After the start, `leave` asks, and `forfeit` or `stay` answers. */
export const tournamentArgs = z.tuple([
  z.enum(['join', 'leave', 'forfeit', 'stay', 'start', 'mine']),
  z.string(),
]);

export const toTournament = (...args: z.infer<typeof tournamentArgs>): Address => ({ to: TOURNAMENT, args });

const say = phrases('tournament');
const saySession = phrases('session');

const MEDALS = ['🥇', '🥈', '🥉'] as const;
const MATCHES_SHOWN = 8;
/** These leave room for the other lines in an embed's 4,096 characters. */
const NAMES_ROOM = { gathering: 3000, playing: 2200 } as const;
const NAME_COLUMN = 11;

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
  const played = gameIn(event, games);
  return say('title', { game: played ? gameName(games, id, played.options) : id });
}

export function tournamentSummary({ startedAt, state }: Tournament): Text {
  const { terms, players, pairings } = state;
  const decided = pairings.filter(({ result }) => result).length;
  const progress = startedAt === null ? say('open') : say('progress', { decided, total: pairings.length });
  const format = say(terms.format === 'knockout' ? 'format.knockout' : 'format.roundRobin');
  return joined([format, say('players', { count: players.length }), progress], ' · ');
}

const mineButton = (id: string): Button<Address> =>
  button(toTournament('mine', id), { label: say('button.mine'), style: 'primary' });

const leaveButton = (id: string): Button<Address> =>
  button(toTournament('leave', id), { label: saySession('button.leave') });

function formatRules({ state: { terms } }: Tournament): Text[] {
  if (terms.format === 'round-robin') return [say('rules.roundRobin', POINTS)];
  return [say('rules.knockout'), ...(terms.game === 'rps' ? [] : [say('rules.draws')])];
}

function gatheringScreen(event: Tournament, games: Games): Screen {
  const { id, organiser, deadline, state } = event;
  const { terms, players, scheduled } = state;
  const played = gameIn(event, games);
  const gameRules = played ? (played.game.terms?.(played.options) ?? [gamePhrase(terms.game, 'rules')]) : [];
  const values = { name: bold(nameOf(organiser)), when: time(deadline), fewest: FEWEST_PLAYERS };
  return {
    tone: 'waiting',
    lines: [
      say(scheduled ? 'gather.scheduled' : 'gather.manual', values),
      '',
      bold(say('gather.joined', { joined: players.length, most: formatOf(state).mostPlayers })),
      players.length > 0 ? namesWithin(event, players, NAMES_ROOM.gathering) : say('gather.nobody'),
      '',
      ...[
        joined(gameRules),
        joined(formatRules(event)),
        say('rules.turn', { time: turnTimeText(terms.turnSeconds) }),
        ...(scheduled ? [] : [saySession('status.lapses', values)]),
      ].map(small),
    ],
    rows: [
      [
        button(toTournament('join', id), { label: saySession('button.join'), style: 'success' }),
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
    const round = roundOf(state, pairing);
    return joined([say('versus', { one, other }), ...(round === null ? [] : [roundName(round)])], ' · ');
  });
  return [bold(say('playing')), ...lines];
}

function standingsLines(event: Tournament): Text[] {
  const { state, ending } = event;
  if (state.terms.format === 'knockout') {
    const stillIn = state.players.filter((id) => isStillIn(event, id));
    if (ending) return [];
    return [
      '',
      bold(say('stillIn', { left: stillIn.length })),
      namesWithin(event, stillIn, NAMES_ROOM.playing),
    ];
  }
  const standings = tableOf(state);
  const hasPlaces = !ending || podiumOf(state).length > 0;
  const rows = standings.map(({ seed, place, wins, draws, losses, points }) => [
    (hasPlaces && place) || '–',
    shortName(event, playerAt(state, seed), NAME_COLUMN),
    `${wins}-${draws}-${losses}`,
    points,
  ]);
  const head = ['', '', say('table.record'), say('table.points')];
  const nameAt = (at: number): Text => nameOf(playerAt(state, standings[at]?.seed));
  // Before anyone has scored, all are level and the order means nothing.
  const ties = standings.flatMap(({ aheadBy, points }, at) =>
    aheadBy && hasPlaces && (ending || points > 0)
      ? [say(`tiebreak.${aheadBy}`, { one: nameAt(at), other: nameAt(at + 1) })]
      : [],
  );
  const unplaced = standings.some(({ place }) => place === null) ? [say('table.unplaced')] : [];
  return [
    table(['right', 'left', 'left', 'right'], [head, ...rows]),
    ...[...ties, ...unplaced, ...formatRules(event)].map(small),
  ];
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
  return {
    lines: [
      tournamentSummary(event),
      '',
      ...(ending ? podiumLines(event) : matchLines(event)),
      ...standingsLines(event),
    ],
    picture: state.terms.format === 'knockout' ? bracketPicture(state) : undefined,
    rows: ending ? [] : [[mineButton(id), leaveButton(id), cancelButton(event)]],
  };
}

const matchData: z.ZodType<MatchData> = z.object({
  game: z.string(),
  roundOf: z.int().nullable(),
  draws: z.int(),
  restarted: z.boolean().default(false),
});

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
  const stage = data.roundOf === null ? say('format.roundRobin') : roundName(data.roundOf);
  const note = matchNote(data, session);
  return {
    title: joined(['🏆', joined([stage, gameName(games, data.game, session.options)], ' · ')]),
    lines: note ? [note] : [],
    buttons: [mineButton(eventId)],
  };
}
