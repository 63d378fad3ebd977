// Gives a game the kit's view of a call, with nothing of the host in it.
import { playMove } from '../../core/lifecycle/play.js';
import type { Confirmation, Events, GameCall } from '../../kit/call.js';
import type { GameEvent } from '../../kit/event.js';
import type { AnyGame } from '../../kit/game.js';
import { filterFor, filterStored, refuseContent, refuseRude } from '../../moderation/guards.js';
import { readEvent } from '../../store/events/events.js';
import { findAsset } from '../../store/sessions/assets.js';
import { recentSubjects } from '../../store/sessions/sessions.js';
import { type Confirmed, confirmed } from '../actions/confirm.js';
import { takeFile } from '../actions/preview.js';
import { channelGameInTheWay, inviteTo } from '../actions/seat-conflict.js';
import { keepUpload, startGame } from '../actions/start.js';
import type { Call } from '../api/host.js';
import { dataOf } from '../api/host.js';
import { viewOf } from '../api/loaded.js';
import { explainEvent, showOwnBoard, stepEvent, tellMissing } from '../events/actions.js';
import type { EventKind } from '../events/kind.js';
import { openEvent } from '../events/open.js';
import { secureRng } from '../runtime/random.js';
import { changeAndRepaint, explain } from '../session/show.js';

export const eventKindOf = <State>(game: AnyGame, kind: GameEvent<State>): EventKind<State> => ({
  ...kind,
  game: () => game.rules.id,
  again: (event, call) => kind.again(event, gameCall(game, call)),
});

export const confirmedOf = <Request>(
  game: AnyGame,
  { home, ...own }: Confirmation<Request>,
): Confirmed<Request> =>
  confirmed({
    ...own,
    plan: (request, call) => own.plan(request, gameCall(game, call)),
    home: home && ((call) => home(gameCall(game, call))),
  });

const eventsOf = <State>(call: Call, kind: EventKind<State>): Events<State> => ({
  open: (event) => openEvent(call, kind, event),
  async read(id) {
    const event = await readEvent(call.host.db, kind.rules, id);
    if (!event) await tellMissing(call);
    return event;
  },
  async step(id, step) {
    const changed = await stepEvent(call, kind, id, (event, context) => step(event, context));
    if (changed.kind === 'saved') return changed.event;
    await explainEvent(call, kind, changed);
    return undefined;
  },
  showBoard: (event, wanted) => showOwnBoard(call, kind, event, wanted),
});

export function gameCall(game: AnyGame, call: Call): GameCall {
  const { host, id, member, place, message, reply, settings } = call;
  const { rules } = game;
  return {
    id,
    member,
    place,
    message,
    settings,
    reply: {
      post: (screen, visibility) => reply.post(screen, visibility).then(Boolean),
      update: (screen) => reply.update(screen),
      tell: (text) => reply.tell(text),
      open: (form) => reply.open(form),
    },
    ...dataOf(host, host.db, game, place.guildId),
    rng: secureRng,

    start: (options) => startGame(call, game, options),
    async inviteToRunning() {
      const running = await channelGameInTheWay(call, rules.id);
      if (running) await inviteTo(call, running);
      return running !== undefined;
    },
    async play(sessionId, turn, move, answer) {
      await changeAndRepaint(
        host,
        sessionId,
        (session, context) => playMove(session, member, { turn, move }, context),
        (changed) =>
          changed.kind === 'saved' ? reply.update(answer(viewOf(changed))) : explain(call, changed),
      );
    },
    events: (kind) => eventsOf(call, eventKindOf(game, kind)),
    recentSubjects: () => recentSubjects(host.db, place.channelId, rules.id),

    refuseContent: () => refuseContent(call),
    refuseRude: (...texts) => refuseRude(call, ...texts),
    filter: (isPrivate) => filterFor(call, isPrivate),

    playFile: (upload, terms, isPrivate) =>
      takeFile(call, { to: 'play', game: rules.id, terms, private: isPrivate }, upload),
    run: (job, input) => host.workers.run(job, input),
    keepAsset: (asset) => host.assets.keep(asset),
    keepUpload: (asset) => keepUpload(call, asset),
    readAsset: (hash) => findAsset(host.db, hash),
    parsedAsset: (hash) => host.assets.parsed(rules, hash),
    filterAsset: (...args) => filterStored(call, ...args),
    confirm: (confirmation, request) => confirmedOf(game, confirmation).ask(request, call),
  };
}
