import { isAnonymized } from '../../core/lifecycle/anonymize.js';
import { ALL_TIME } from '../../core/period.js';
import { phrases } from '../../core/phrases.js';
import { bold, joined, mention, nameOf } from '../../core/text.js';
import { SECOND } from '../../core/time.js';
import type { Call } from '../../host/api/host.js';
import { gameOf, type Host } from '../../host/api/host.js';
import type { EventKind } from '../../host/events/kind.js';
import { openEvent } from '../../host/events/open.js';
import type { NewEvent } from '../../kit/event.js';
import type { Database } from '../../store/db/schema.js';
import { addTournamentWin } from '../../store/records/results.js';
import { standingsQuery } from '../../store/records/standings.js';
import { championOf, placesOf } from './rules/matches.js';
import type { Terms, Tournament, TournamentState } from './rules/state.js';
import { GATHERING_MS, newTournament, type Strengths, start, tournamentRules } from './rules/tournament.js';
import { matchParts, tournamentScreen, tournamentSummary, tournamentTitle } from './screen/screen.js';

const say = phrases('tournament');

/** The rating of a member who has played no rated game. */
const FIRST_RATING = 1000;

/** The players' scores on the server's all-time leaderboard for the game. */
export async function readStrengths(
  db: Database,
  host: Host,
  { guildId, state }: Tournament,
): Promise<Strengths> {
  const { game } = state.terms;
  const query = standingsQuery(db, { scope: guildId ?? '', game }, [ALL_TIME.key], state.players);
  const standings = state.players.length === 0 ? [] : (await db.executeQuery(query)).rows;
  const unranked = gameOf(host, game).ranking === 'rating' ? FIRST_RATING : 0;
  return (id) => standings.find(({ member_id: member }) => member === id)?.score ?? unranked;
}

export const USUAL_TURN_SECONDS = 60;

/** A tournament on the usual terms that starts by itself, for where no member is there to set one up. */
export const tournamentFor = (
  game: string,
  format: Terms['format'],
  startsInSeconds: number,
): NewEvent<TournamentState> => ({
  state: newTournament({ game, values: {}, format, turnSeconds: USUAL_TURN_SECONDS }, true),
  waitMs: startsInSeconds * SECOND,
});

/** Opens a tournament for members to join, unless its matches could not be posted here. */
export async function openTournament(call: Call, terms: Terms, startsInSeconds?: number): Promise<void> {
  const { shared, botCan } = call.place;
  if (!shared || !(botCan.post || botCan.startThread)) return call.reply.tell(say('refuse.cannotPost'));
  await openEvent(call, tournamentKind, {
    state: newTournament(terms, startsInSeconds !== undefined),
    waitMs: startsInSeconds === undefined ? GATHERING_MS : startsInSeconds * SECOND,
    threaded: botCan.startThread,
  });
}

export const tournamentKind: EventKind<TournamentState> = {
  rules: tournamentRules,
  game: ({ state }) => state.terms.game,
  title: tournamentTitle,
  summary: tournamentSummary,
  screen: tournamentScreen,
  boardParts: matchParts,
  places: ({ state }) => placesOf(state),
  again: ({ state }, call) => openTournament(call, state.terms),

  async expire(event, context, transaction, host) {
    const isDue = event.state.scheduled && event.startedAt === null;
    const started = isDue ? start(event, await readStrengths(transaction, host, event), context) : undefined;
    return started?.ok ? started.value : tournamentRules.expire(event, context);
  },

  async record(transaction, { guildId, state }) {
    const champion = championOf(state);
    if (guildId !== null && champion && !isAnonymized(champion))
      await addTournamentWin(transaction, guildId, champion, state.terms.game);
  },

  announcement({ state }, link) {
    const champion = championOf(state);
    if (!champion) return { content: joined([say('noChampion'), link]) };
    if (isAnonymized(champion)) return { content: say('champion', { name: bold(nameOf(champion)), link }) };
    return { content: say('champion', { name: mention(champion), link }), ping: [champion] };
  },
};
