import { periodOf, SPANS, type Span } from '../../core/period.js';
import { phrases } from '../../core/phrases.js';
import { ok, type Result, refuse } from '../../core/result.js';
import type { Screen } from '../../core/screen.js';
import { commandLink } from '../../core/text.js';
import { type Command, defineCommand, defineHandler, type Feature } from '../../host/api/command.js';
import type { Call } from '../../host/api/host.js';
import { type Leaderboard, leaderboardsOf } from '../../host/records/leaderboards.js';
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
async function likeliestGame(call: Call, span: Span | undefined): Promise<string> {
  const { host, place, member } = call;
  const totals = await readTotals(host.db, scopeOf(place.guildId), member.id);
  const played = (id: string): number => {
    const total = totals.find(({ game, versus }) => game === id && versus === 'members');
    return total ? total.won + total.lost + total.drawn : 0;
  };
  const candidates = leaderboardsOf(host.games)
    .filter(({ spans }) => !span || spans.includes(span))
    .sort((one, other) => played(other.id) - played(one.id));
  for (const { id, usualSpan } of candidates) {
    if ((await countMembers(host.db, keyOf(call, id, span ?? usualSpan))) > 0) return id;
  }
  return candidates[0]?.id ?? '';
}

const leaderboardNamed = ({ host }: Call, game: string): Leaderboard | undefined =>
  leaderboardsOf(host.games).find(({ id }) => id === game);

async function screenFor(call: Call, asked: Omit<Wanted, 'span'> & { span?: Span }): Promise<Result<Screen>> {
  const { host, member } = call;
  if (!(await call.settings()).leaderboards)
    return refuse(say('off', { settings: commandLink('parlor settings') }));
  const leaderboard = leaderboardNamed(call, asked.game);
  if (!leaderboard) return refuse(say('unranked'));
  const { span = leaderboard.usualSpan } = asked;
  if (!leaderboard.spans.includes(span)) return refuse(say('overall.bySeason'));
  const key = keyOf(call, asked.game, span);
  await rename(host.db, key.scope, member);
  const pages = Math.ceil(Math.min(await countMembers(host.db, key), MOST_LISTED) / PAGE_SIZE);
  const wanted = { game: asked.game, span, page: Math.max(0, Math.min(asked.page, pages - 1)) };
  const placings = await readPlacings(host.db, key, wanted.page * PAGE_SIZE, PAGE_SIZE);
  const own = await readPlacing(host.db, key, member.id);
  const period = periodOf(span, host.clock.now());
  return ok(
    leaderboardScreen(
      { wanted, pages, leaderboard, period, placings, viewer: member, own },
      leaderboardsOf(host.games),
    ),
  );
}

const leaderboardCommand = (games: readonly AnyGame[]): Command =>
  defineCommand({
    name: LEADERBOARD,
    options: {
      game: { type: 'choice', choices: leaderboardsOf(games).map(({ id }) => id) },
      period: { type: 'choice', choices: SPANS },
    },
    examples: ['period:week', 'game:overall'],
    needs: 'server',
    async run({ game, period: span }, call): Promise<void> {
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
    const game = choice ?? wanted.game;
    const span = leaderboardNamed(call, game)?.spans.includes(wanted.span) ? wanted.span : undefined;
    const screen = await screenFor(call, { ...wanted, game, span });
    if (!screen.ok) return reply.tell(screen.reason);
    await (owner === member.id ? reply.update(screen.value) : reply.post(screen.value, 'private'));
  },
});

export const leaderboard = (games: readonly AnyGame[]): Feature => ({
  commands: [leaderboardCommand(games)],
  handlers: [leaderboardHandler],
});
