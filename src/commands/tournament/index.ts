import { phrases } from '../../core/phrases.js';
import { refuse } from '../../core/result.js';
import { button } from '../../core/screen.js';
import { defineHandler, type Feature } from '../../host/api/command.js';
import type { Call } from '../../host/api/host.js';
import {
  clickEvent,
  explainEvent,
  isInCharge,
  notInCharge,
  stepEvent,
  tellAboutEvent,
} from '../../host/events/actions.js';
import { restoreBoards } from '../../host/events/board.js';
import { eventFeature } from '../../host/events/feature.js';
import type { AnyGame } from '../../kit/game.js';
import { readEvent } from '../../store/events/events.js';
import { TOURNAMENT, toTournament, tournamentArgs } from './address.js';
import { tournamentCommand } from './command.js';
import { readStrengths, tournamentKind } from './kind.js';
import { myMatch } from './my-match.js';
import { isStillIn, join, leave, start, tournamentRules } from './rules/tournament.js';

const say = phrases('tournament');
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
    : explainEvent(call, changed));
}

async function showMyMatch(call: Call, id: string): Promise<void> {
  const event = await readEvent(call.host.db, tournamentRules, id);
  if (!event) return explainEvent(call, { kind: 'missing' });
  const latest = await restoreBoards(call.host, tournamentKind, event, call.member.id);
  await tellAboutEvent(call, latest, await myMatch(call.host, latest, call.member.id));
}

const tournamentHandler = defineHandler({
  name: TOURNAMENT,
  args: tournamentArgs,
  async run([action, id], _inputs, call): Promise<void> {
    const { host, member } = call;
    if (action === 'mine') return showMyMatch(call, id);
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
