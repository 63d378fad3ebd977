import { championOf } from '../../../src/commands/tournament/rules/matches.js';
import type { Tournament } from '../../../src/commands/tournament/rules/state.js';
import { resultOf } from '../../../src/core/lifecycle/outcome.js';
import type { Session } from '../../../src/core/session.js';
import { countBy, type Evidence, type Frame, groupBy, type Violation } from '../evidence.js';
import type { Stored } from './records.js';

const isFinished = ({ ending }: Tournament): boolean => ending?.reason === 'finished';

const pairOf = (players: readonly (string | undefined)[]): string => players.toSorted().join(' and ');

function postingFlaws({ ending }: Session, frames: readonly Frame[]): string[] {
  // Any other message of a match has an owner, who moved it down.
  const posts = new Set(frames.filter(({ owner }) => owner === '').map(({ messageId }) => messageId));
  if (posts.size > 1) return [`A match was posted ${posts.size} times`];
  return posts.size === 0 && ending?.reason === 'timeout'
    ? ['Time ran out on a match that was never posted']
    : [];
}

/** Each pair's games have one winner at most, and it is the one that the tournament counted. */
function pairingFlaws({ state }: Tournament, matches: readonly Session[]): string[] {
  const won = groupBy(
    // A game that its first mover never came to is begun again.
    matches.filter((match) => match.ending?.winners.length && resultOf(match)),
    ({ players }) => pairOf(players),
  );
  const played = state.pairings.flatMap(({ sides, result }) =>
    result?.how === 'played'
      ? {
          pair: pairOf(sides.map((seed) => state.players[seed ?? -1])),
          winner: state.players[result.winner ?? -1],
        }
      : [],
  );
  return [
    ...[...won].filter(([, games]) => games.length > 1).map(([pair]) => `The match of ${pair} was won twice`),
    ...played
      .filter(({ pair, winner }) => won.get(pair)?.[0]?.ending?.winners[0] !== winner)
      .map(({ pair }) => `The match of ${pair} counts for someone who did not win it`),
  ];
}

/** No two meet twice, and nobody has two byes, or two matches in a round. */
function swissFlaws({ state }: Tournament): string[] {
  if (state.terms.format !== 'swiss') return [];
  const meetings = countBy(state.pairings, ({ sides }) =>
    pairOf(sides.map((seed) => state.players[seed ?? -1] ?? 'a bye')),
  );
  const perRound = countBy(
    state.pairings.flatMap(({ round, sides }) =>
      sides.filter((seed) => seed !== null).map((seed) => `Seed ${seed} in round ${round}`),
    ),
    (entry) => entry,
  );
  return [...meetings, ...perRound].filter(([, times]) => times > 1).map(([what]) => `${what}: paired twice`);
}

function endingFlaws(tournament: Tournament, boards: readonly Frame[], notices: readonly Frame[]): string[] {
  const { state, names } = tournament;
  const shown = /🥇 \*\*(\w+)/.exec(boards.at(-1)?.text ?? '')?.[1];
  const champion = isFinished(tournament) ? names[championOf(state) ?? ''] : undefined;
  const size = state.players.length;
  // How many a Swiss needs depends on who came and went. `swissFlaws` checks its rounds.
  const dueIn = { knockout: size - 1, 'round-robin': (size * (size - 1)) / 2, swiss: state.pairings.length };
  const due = dueIn[state.terms.format];
  const decided = state.pairings.filter(({ result }) => result).length;
  const links = [...new Set(boards.map(({ messageId }) => `/${messageId}`))];
  const announced = notices.filter(({ text }) => links.some((link) => text.includes(link))).length;
  return [
    ...(shown && shown !== champion ? [`The podium has ${shown} first, and ${champion} is stored`] : []),
    ...(isFinished(tournament) && decided !== due
      ? [`${size} players needed ${due} matches, and had ${decided}`]
      : []),
    ...(announced > Number(isFinished(tournament)) ? [`A champion was announced ${announced} times`] : []),
  ];
}

/** By the sessions' own records, the champion made a move, and some match was a result. */
function championFlaws(tournament: Tournament, matches: readonly Session[]): string[] {
  const champion = isFinished(tournament) ? championOf(tournament.state) : undefined;
  if (champion === undefined) return [];
  const earned = matches.some(({ movers }) => movers.includes(champion)) && matches.some(resultOf);
  return earned ? [] : [`${champion} is champion without play`];
}

function winFlaws({ tournaments, tournamentWins }: Stored): string[] {
  const won = tournaments.filter((tournament) => isFinished(tournament) && championOf(tournament.state));
  const due = countBy(won, ({ guildId, state }) => [championOf(state), guildId, state.terms.game].join(' '));
  const kept = new Map(
    tournamentWins.map((row) => [[row.member_id, row.scope, row.game].join(' '), row.wins]),
  );
  return [...new Set([...due.keys(), ...kept.keys()])]
    .filter((key) => due.get(key) !== kept.get(key))
    .map((key) => `${key} won ${due.get(key) ?? 0} tournaments, and has ${kept.get(key) ?? 0} on record`);
}

export function checkTournaments(
  { frames, events, notices }: Pick<Evidence, 'frames' | 'events' | 'notices'>,
  stored: Stored,
): Violation[] {
  const matchesOf = groupBy(stored.sessions, ({ parent }) => parent?.id);
  const found = stored.tournaments.flatMap((tournament) => {
    const { id } = tournament;
    const matches = matchesOf.get(id) ?? [];
    const own = [
      ...pairingFlaws(tournament, matches),
      ...swissFlaws(tournament),
      ...championFlaws(tournament, matches),
      ...endingFlaws(tournament, events.get(id) ?? [], notices),
    ];
    return [
      ...own.map((detail) => ({ session: id, detail })),
      ...matches.flatMap((match) =>
        postingFlaws(match, frames.get(match.id) ?? []).map((detail) => ({ session: match.id, detail })),
      ),
    ];
  });
  return [...found, ...winFlaws(stored).map((detail) => ({ detail }))].map((flaw) => ({
    check: 'events',
    ...flaw,
  }));
}
