import { phrases } from '../../core/phrases.js';
import { refuse } from '../../core/result.js';
import { button } from '../../core/screen.js';
import { isLive } from '../../core/session.js';
import { bold, joined, nameOf, small, type Text } from '../../core/text.js';
import { defineHandler, type Feature } from '../../host/api/command.js';
import type { Call, Host } from '../../host/api/host.js';
import {
  clickEvent,
  explainEvent,
  isInCharge,
  notInCharge,
  stepEvent,
  tellAboutEvent,
  tellMissing,
} from '../../host/events/actions.js';
import { eventLink, restoreBoards } from '../../host/events/board.js';
import { eventFeature } from '../../host/events/feature.js';
import { sessionIdFor } from '../../host/events/sessions.js';
import { boardLink } from '../../host/session/show.js';
import type { AnyGame } from '../../kit/game.js';
import { readEvent } from '../../store/events/events.js';
import { readSession } from '../../store/sessions/sessions.js';
import { tournamentCommand } from './command.js';
import { readStrengths, tournamentKind } from './kind.js';
import { championOf, hasRoundsToPair, keyOf } from './rules/matches.js';
import { isBeingPlayed, opponentIn, playerAt, type Tournament } from './rules/state.js';
import { isStillIn, join, leave, start, tournamentRules, whyNotIn } from './rules/tournament.js';
import { TOURNAMENT, tableScreen, toTournament, tournamentArgs } from './screen/screen.js';

const say = phrases('tournament');

async function whereTheyStand(host: Host, event: Tournament, memberId: string): Promise<Text> {
  const { id, state, ending } = event;
  if (ending?.reason === 'finished') {
    const champion = championOf(state);
    return champion ? say('mine.over', { name: bold(nameOf(champion)) }) : say('noChampion');
  }
  if (ending) return phrases('event')('refuse.over');
  if (!isStillIn(event, memberId)) return whyNotIn(event, memberId);
  const seed = state.players.indexOf(memberId);
  const pairing = state.pairings.find((found) => isBeingPlayed(found) && found.sides.includes(seed));
  if (!pairing) return say(hasRoundsToPair(state) ? 'mine.nextRound' : 'mine.waiting');
  const name = bold(nameOf(playerAt(state, opponentIn(pairing, seed))));
  const session = await readSession(host.db, sessionIdFor(id, keyOf(pairing)));
  return session?.board && isLive(session)
    ? say('mine.playing', { name, link: boardLink(session) })
    : say('mine.posting', { name });
}

/** The answer to **My match**. */
async function myMatch(host: Host, event: Tournament, memberId: string): Promise<Text> {
  const { players } = event.state;
  const seed = players.indexOf(memberId);
  const seeding = seed < 0 ? [] : [say('mine.seed', { seed: seed + 1, players: players.length })];
  return joined(
    [await whereTheyStand(host, event, memberId), small(joined([...seeding, eventLink(event)], ' · '))],
    '\n',
  );
}

const saySession = phrases('session');

/** Leaving is free before the start. After it, it cannot be undone, and so takes a second, private click. */
async function askToLeave(call: Call, id: string): Promise<void> {
  const { host, member, reply } = call;
  const event = await readEvent(host.db, tournamentRules, id);
  if (!event || event.startedAt === null || event.ending || !isStillIn(event, member.id)) {
    await clickEvent(call, tournamentKind, id, (latest, context) =>
      latest.startedAt !== null && isStillIn(latest, member.id)
        ? refuse(say('refuse.started'))
        : leave(latest, member.id, context),
    );
    return;
  }
  const row = [
    button(toTournament('forfeit', id), {
      label: saySession('button.leave'),
      style: 'danger',
      ignoresDoubleTap: true,
    }),
    button(toTournament('stay', id), { label: saySession('button.stay') }),
  ];
  await reply.post({ content: say('leave.ask'), rows: [row] }, 'private');
}

async function forfeit(call: Call, id: string): Promise<void> {
  const changed = await stepEvent(call, tournamentKind, id, (event, context) =>
    leave(event, call.member.id, context),
  );
  await (changed.kind === 'saved'
    ? call.reply.update({ content: say('mine.left') })
    : explainEvent(call, tournamentKind, changed));
}

async function showMyMatch(call: Call, id: string): Promise<void> {
  const event = await readEvent(call.host.db, tournamentRules, id);
  if (!event) return tellMissing(call);
  const latest = await restoreBoards(call.host, tournamentKind, event, call.member.id);
  await tellAboutEvent(call, tournamentKind, latest, await myMatch(call.host, latest, call.member.id));
}

async function showTable(call: Call, id: string, page?: number): Promise<void> {
  const event = await readEvent(call.host.db, tournamentRules, id);
  if (!event) return tellMissing(call);
  const screen = tableScreen(event, call.member.id, page);
  await (page === undefined ? call.reply.post(screen, 'private') : call.reply.update(screen));
}

const tournamentHandler = defineHandler({
  name: TOURNAMENT,
  args: tournamentArgs,
  async run([action, id, page], _inputs, call): Promise<void> {
    const { host, member } = call;
    if (action === 'mine') return showMyMatch(call, id);
    if (action === 'table' || action === 'page') return showTable(call, id, page);
    if (action === 'leave') return askToLeave(call, id);
    if (action === 'forfeit') return forfeit(call, id);
    if (action === 'stay') return call.reply.update({ content: saySession('prompt.stayed') });
    await clickEvent(call, tournamentKind, id, async (event, context, transaction) => {
      if (action === 'join') return join(event, member, context);
      if (!isInCharge(event, member)) return refuse(notInCharge(event));
      return start(event, await readStrengths(transaction, host, event), context);
    });
  },
});

export const tournament = (games: readonly AnyGame[]): Feature =>
  eventFeature(tournamentKind, {
    commands: [tournamentCommand(games)],
    handlers: [tournamentHandler],
  });
