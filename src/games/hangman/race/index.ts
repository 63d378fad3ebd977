import { moveDown } from '../../../host/actions/resume.js';
import { defineHandler, type Feature } from '../../../host/api/command.js';
import type { Call } from '../../../host/api/context.js';
import { boardOf } from '../../../host/board/board.js';
import { explainEvent, stepEvent } from '../../../host/events/actions.js';
import { eventBoard } from '../../../host/events/board.js';
import { eventFeature } from '../../../host/events/feature.js';
import { amendEvent } from '../../../host/events/save.js';
import { sessionIdFor, startSession } from '../../../host/events/sessions.js';
import { load } from '../../../host/session/load.js';
import { postBoard } from '../../../host/session/show.js';
import { readEvent } from '../../../store/events/events.js';
import { raceKind } from './kind.js';
import { play, raceRules, sessionFor } from './rules.js';
import { ownPoints, RACE, raceArgs } from './screen.js';
import { type Attempt, attemptOf, type Race } from './state.js';

export { startRace } from './kind.js';

/** Posts the member's private board: a new one, or the one that they have, which they may have dismissed. */
async function showOwnBoard(call: Call, race: Race, attempt: Attempt): Promise<void> {
  const { host, member, place } = call;
  const wanted = sessionFor(race, attempt);
  const id = sessionIdFor(race.id, wanted.key);
  const where = { channelId: place.channelId, language: member.language };
  const started = await host.queue(id, async () =>
    (await load(host, id)) ? undefined : startSession(host, race, wanted, where, {}, call.id),
  );
  await (started ? postBoard(call, started.session, boardOf(started)) : moveDown(call, id));
}

/** Where the bot is not a member, only a click's token can edit the public board, and each lasts 15 minutes. */
async function renewToken(call: Call, race: Race): Promise<void> {
  const { host, reply, message } = call;
  if (race.board?.inChannel !== false || message?.id !== race.board.messageId) return;
  await reply.update(await eventBoard(host, raceKind, race), race.version);
  await amendEvent(host, raceKind, race.id, () => ({ board: reply.willBe('update') }));
}

async function showPoints(call: Call, id: string): Promise<void> {
  const found = await readEvent(call.host.db, raceRules, id);
  await (found ? call.reply.tell(ownPoints(found, call.member.id)) : explainEvent(call, { kind: 'missing' }));
}

const raceHandler = defineHandler({
  name: RACE,
  args: raceArgs,
  async run([id, word], _inputs, call): Promise<void> {
    const { member } = call;
    if (word === 'points') return showPoints(call, id);
    const changed = await stepEvent(call, raceKind, id, (race, context) => play(race, member, word, context));
    const attempt = changed.kind === 'saved' ? attemptOf(changed.event.state, member.id) : undefined;
    if (changed.kind !== 'saved' || !attempt) return explainEvent(call, changed);
    await renewToken(call, changed.event);
    await showOwnBoard(call, changed.event, attempt);
  },
});

export const race: Feature = eventFeature(raceKind, { commands: [], handlers: [raceHandler] });
