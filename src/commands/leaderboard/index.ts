import { periodOf, SPANS, type Span } from '../../core/period.js';
import { phrases } from '../../core/phrases.js';
import { ok, type Result, refuse } from '../../core/result.js';
import type { Screen } from '../../core/screen.js';
import { commandLink } from '../../core/text.js';
import { type Command, defineCommand, defineHandler, type Feature } from '../../host/api/command.js';
import type { Call } from '../../host/api/host.js';
import { leaderboardsOf } from '../../host/records/leaderboards.js';
import type { AnyGame } from '../../kit/game.js';
import { readTotals, rename, scopeOf } from '../../store/records/results.js';
import {
  countMembers,
  type LeaderboardKey,
  readPlacing,
  readPlacings,
} from '../../store/records/standings.js';
import { LEADERBOARD, leaderboardArgs, leaderboardScreen, type Wanted } from './screen.js';

const say = phrases('leaderboard');

const PAGE_SIZE = 10;
/** Members further down still see their own place. */
const MOST_LISTED = 1000;

const keyOf = ({ host, place }: Call, game: string, span: Span): LeaderboardKey => ({
  scope: scopeOf(place.guildId),
  game,
  period: periodOf(span, host.clock.now()).key,
});

/** Of the games that have a leaderboard to show, the one that the member has played most. */
async function likeliestGame(call: Call, span: Span): Promise<string> {
  const { host, place, member } = call;
  const totals = await readTotals(host.db, scopeOf(place.guildId), member.id);
  const played = (id: string): number => {
    const total = totals.find(({ game, versus }) => game === id && versus === 'members');
    return total ? total.won + total.lost + total.drawn : 0;
  };
  const ids = leaderboardsOf(host.games)
    .map(({ id }) => id)
    .sort((one, other) => played(other) - played(one));
  for (const id of ids) {
    if ((await countMembers(host.db, keyOf(call, id, span))) > 0) return id;
  }
  return ids[0] ?? '';
}

async function screenFor(call: Call, asked: Wanted): Promise<Result<Screen>> {
  const { host, member } = call;
  if (!(await call.settings()).leaderboards)
    return refuse(say('off', { settings: commandLink('parlor settings') }));
  const leaderboards = leaderboardsOf(host.games);
  const leaderboard = leaderboards.find(({ id }) => id === asked.game);
  if (!leaderboard) return refuse(say('unranked'));
  const key = keyOf(call, asked.game, asked.span);
  await rename(host.db, key.scope, member);
  const pages = Math.ceil(Math.min(await countMembers(host.db, key), MOST_LISTED) / PAGE_SIZE);
  const wanted = { ...asked, page: Math.max(0, Math.min(asked.page, pages - 1)) };
  const placings = await readPlacings(host.db, key, wanted.page * PAGE_SIZE, PAGE_SIZE);
  const own = await readPlacing(host.db, key, member.id);
  const period = periodOf(asked.span, host.clock.now());
  return ok(
    leaderboardScreen({ wanted, pages, leaderboard, period, placings, viewer: member, own }, leaderboards),
  );
}

const leaderboardCommand = (games: readonly AnyGame[]): Command =>
  defineCommand({
    name: LEADERBOARD,
    options: {
      game: { type: 'choice', choices: leaderboardsOf(games).map(({ id }) => id) },
      period: { type: 'choice', choices: SPANS },
    },
    examples: ['period:week'],
    needs: 'server',
    async run({ game, period: span = 'all' }, call): Promise<void> {
      const screen = await screenFor(call, {
        game: game ?? (await likeliestGame(call, span)),
        span,
        page: 0,
      });
      await (screen.ok ? call.reply.post(screen.value, 'public') : call.reply.tell(screen.reason));
    },
  });

/** A leaderboard turns its pages for the member who asked for it. Anyone else gets a private one of their own. */
const leaderboardHandler = defineHandler({
  name: LEADERBOARD,
  args: leaderboardArgs,
  needs: 'server',
  async run([owner, _control, wanted], { choice }, call): Promise<void> {
    const { member, reply } = call;
    const screen = await screenFor(call, { ...wanted, game: choice ?? wanted.game });
    if (!screen.ok) return reply.tell(screen.reason);
    await (owner === member.id ? reply.update(screen.value) : reply.post(screen.value, 'private'));
  },
});

export const leaderboard = (games: readonly AnyGame[]): Feature => ({
  commands: [leaderboardCommand(games)],
  handlers: [leaderboardHandler],
});
