// Carries a night on with nobody there: starts each part, scores it when it ends, and closes the night.
import { endEvent, withNewBoard } from '../../core/events/event.js';
import type { EventRules } from '../../core/events/rules.js';
import { ok } from '../../core/result.js';
import { dataOf, type Host } from '../../host/api/host.js';
import type { EventKind } from '../../host/events/kind.js';
import { openUnattended } from '../../host/events/open.js';
import {
  changeEvent,
  changeLiveEvent,
  type EventStep,
  saveEventBookkeeping,
} from '../../host/events/save.js';
import { sessionIdFor } from '../../host/events/sessions.js';
import { eventKindOf } from '../../host/games/call.js';
import { addOverallPlaces } from '../../host/records/overall.js';
import { Busy } from '../../host/runtime/limits.js';
import { secureRng } from '../../host/runtime/random.js';
import { oneAtATime } from '../../host/timers/recurring.js';
import type { NewEvent, PartContext } from '../../kit/event.js';
import type { AnyGame } from '../../kit/game.js';
import type { Database } from '../../store/db/schema.js';
import { Unreadable } from '../../store/db/unreadable.js';
import { readEvent } from '../../store/events/events.js';
import { countEmptyNight, saveSchedule } from '../../store/nights.js';
import { readSettings } from '../../store/servers/servers.js';
import { recentSubjects } from '../../store/sessions/sessions.js';
import { tournamentFor, tournamentKind } from '../tournament/kind.js';
import { scheduleCrowning } from './champion.js';
import { declarationOf, gameOfPart, type Part, substituteFor } from './programme.js';
import {
  endPart,
  expire,
  keyOf,
  moveTo,
  NIGHT,
  type Night,
  type NightState,
  nightSchema,
  type PlayedPart,
  scorePart,
  standingsOf,
  swapPart,
  withoutReminder,
  withState,
} from './rules.js';
import { PINGS_A_MESSAGE, reminderOf } from './screen.js';

export type NightKind = EventKind<NightState>;

/** How long a tournament takes players before it starts. */
const JOIN_SECONDS = 60;

export const nightRules = (games: readonly AnyGame[]): EventRules<NightState> => ({
  kind: NIGHT,
  schema: nightSchema,
  wanted({ state: { parts, at, stage, session }, asset }) {
    const part = parts[at];
    if (!part || !session || stage !== 'playing') return [];
    const time = { turnSeconds: 60 };
    const data = { part: at + 1, parts: parts.length };
    return [
      {
        key: keyOf(at, part),
        game: part.game,
        setup: { options: session.options },
        asset: asset ?? undefined,
        players: [],
        time,
        data,
      },
    ];
  },
  sessionEnded(night, key, session, { now }) {
    const { parts, at, stage } = night.state;
    const part = parts[at];
    if (!part || stage !== 'playing' || key !== keyOf(at, part)) return night;
    const declared = declarationOf(games, part);
    if (!session || !declared || !('places' in declared) || session.ending?.reason === 'stopped')
      return endPart(night, { outcome: 'skipped' }, now);
    return scorePart(night, declared.places(session.state), session.names, now);
  },
  closing: () => ({ reason: 'stopped' }),
  expire: (night, { now }) => expire(night, now, false),
  remove: withoutReminder,
});

/** The kind of event that a part is, if it is one. */
function kindOfPart(games: readonly AnyGame[], part: Part): EventKind<unknown> | undefined {
  const [game, declared] = [gameOfPart(games, part), declarationOf(games, part)];
  if (game && part.format) return tournamentKind;
  return game && declared && 'event' in declared ? eventKindOf(game, declared.event) : undefined;
}

/** Steps a night unless something else has moved it on since it was read. */
const stepIfUnmoved = (
  host: Host,
  kind: NightKind,
  { id, state }: Night,
  step: EventStep<NightState>,
): Promise<unknown> =>
  changeEvent(host, kind, id, (latest, context, transaction) =>
    !latest.ending && latest.state.stage === state.stage && latest.state.at === state.at
      ? step(latest, context, transaction)
      : ok(latest),
  );

/** Swaps a part that has too few for one that suits those who are there, once. With nobody there, it is skipped. */
function withTooFew(
  games: readonly AnyGame[],
  night: Night,
  part: PlayedPart,
  present: number,
  now: number,
): Night {
  const substitute = part.insteadOf ? undefined : substituteFor(games, night.state.parts, present);
  return substitute ? swapPart(night, substitute, now) : endPart(night, { outcome: 'tooFew' }, now);
}

function contextFor(host: Host, game: AnyGame, { guildId, channelId, language }: Night): PartContext {
  return {
    ...dataOf(host, host.db, game, guildId),
    guildId: guildId ?? '',
    language,
    rng: secureRng,
    settings: () => readSettings(host.db, guildId, channelId),
    recentSubjects: () => recentSubjects(host.db, channelId, game.rules.id),
    keepAsset: (asset) => host.assets.keep(asset),
    parsedAsset: (hash) => host.assets.parsed(game.rules, hash),
  };
}

const unavailable: EventStep<NightState> = (night, { now }) =>
  ok(endPart(night, { outcome: 'unavailable' }, now));

/** Asks a part's game for what it needs, and gives the step that starts it. */
async function preparePart(
  host: Host,
  { state, ...where }: Night,
  part: PlayedPart,
): Promise<EventStep<NightState>> {
  const { games } = host;
  const [game, declared, kind] = [
    gameOfPart(games, part),
    declarationOf(games, part),
    kindOfPart(games, part),
  ];
  const opening =
    (partKind: EventKind<unknown>, event: NewEvent<unknown>): EventStep<NightState> =>
    async (night, context, transaction) => {
      const { id, guildId, channelId, language, organiser, names } = night;
      const origin = {
        id: sessionIdFor(id, keyOf(state.at, part)),
        guildId,
        channelId,
        language,
        partOf: { kind: NIGHT, id },
        organiser: organiser in names ? { id: organiser, name: names[organiser] ?? '' } : undefined,
      };
      const opened = await openUnattended(transaction, partKind, event, origin, context.now);
      return opened ? ok(moveTo(night, 'playing', context.now)) : unavailable(night, context, transaction);
    };
  if (kind && part.format)
    return opening(kind, {
      ...tournamentFor(part.game, part.format, JOIN_SECONDS),
      threaded: state.canStartThreads,
    });
  if (!game || !declared) return unavailable;
  if (state.present > 0 && state.present < declared.fewest)
    return (night, { now }) => ok(withTooFew(games, night, part, state.present, now));
  const context = contextFor(host, game, { ...where, state });
  if ('event' in declared) return opening(eventKindOf(game, declared.event), await declared.open(context));
  const { options, asset } = await declared.prepare(context);
  if (asset) await host.assets.keep(asset);
  const session = { options: game.rules.schemas.options.parse(options) };
  return (night, { now }) =>
    ok(moveTo({ ...withState(night, { session }), asset: asset?.hash ?? null }, 'playing', now));
}

/** Scores the part in play, if it is an event that has ended or been lost. */
async function hearPart(host: Host, kind: NightKind, night: Night, part: PlayedPart): Promise<void> {
  const partKind = kindOfPart(host.games, part);
  const id = sessionIdFor(night.id, keyOf(night.state.at, part));
  const event = await (partKind &&
    readEvent(host.db, partKind.rules, id).catch((error: unknown) => {
      if (!(error instanceof Unreadable)) throw error;
    }));
  if (event && !event.ending) return;
  await stepIfUnmoved(host, kind, night, (latest, { now }) => {
    const reason = event?.ending?.reason;
    if (reason === 'cannotPost') return ok(endEvent(latest, reason));
    if (event && reason === 'finished')
      return ok(scorePart(latest, partKind?.places?.(event) ?? [], event.names, now));
    // One who came to a tournament alone has company enough for some other games.
    const present = Number(!!part.format && latest.state.present > 0);
    if (reason === 'lapsed') return ok(withTooFew(host.games, latest, part, present, now));
    return ok(endPart(latest, { outcome: event && reason !== 'broken' ? 'skipped' : 'unavailable' }, now));
  });
}

/** Ends the events of parts that were skipped, or whose night is over. */
async function endLeftovers(host: Host, { id, state, ending, names }: Night): Promise<void> {
  const isOver = ending !== null || state.stage === 'closing';
  for (const [at, part] of state.parts.entries()) {
    const kind =
      part.outcome === 'skipped' || (isOver && at === state.at) ? kindOfPart(host.games, part) : undefined;
    const partId = sessionIdFor(id, keyOf(at, part));
    if (!kind || (await readEvent(host.db, kind.rules, partId))?.ending !== null) continue;
    const by = ending?.by ? { id: ending.by, name: names[ending.by] ?? '' } : undefined;
    await changeLiveEvent(host, kind, partId, (event) => endEvent(event, by ? 'cancelled' : 'skipped', by));
  }
}

/** Ends a night on its points, with all that follows from them. Only one that was offered in full counts as empty. */
async function close(night: Night, now: number, transaction: Database): Promise<Night> {
  const { id, guildId, state, names } = night;
  const standings = standingsOf(state);
  const places = [...new Set(standings.map(({ place }) => place))].map((place) =>
    standings.filter((it) => it.place === place).map((it) => it.id),
  );
  if (guildId !== null && places.length > 0) {
    await addOverallPlaces(transaction, guildId, places, names, now);
    await scheduleCrowning(transaction, guildId, id, now);
  }
  const isEmpty = !state.cutShort && state.parts.some(({ outcome }) => outcome === 'tooFew');
  let pausedSchedule = false;
  if (state.schedule && state.scores.length > 0)
    await saveSchedule(transaction, state.schedule.id, { empty_nights: 0 });
  else if (state.schedule && isEmpty) pausedSchedule = await countEmptyNight(transaction, state.schedule.id);
  const ended = endEvent(withState(night, { pausedSchedule }), 'finished');
  // Nobody is told at dawn of a night that did not happen.
  return state.cutShort === 'missed' ? ended : withNewBoard(ended, 0, now);
}

/** Pings those whom the first break's board had no room for, and takes each off the list once they have been. */
async function remindTheRest(host: Host, kind: NightKind, night: Night): Promise<void> {
  const { id, state, language } = night;
  let { reminders } = state;
  while (reminders.length > PINGS_A_MESSAGE) {
    const screen = {
      ...reminderOf(reminders.slice(-Math.min(PINGS_A_MESSAGE, reminders.length - PINGS_A_MESSAGE))),
      language,
    };
    const once = { key: `${id} reminders ${reminders.length}`, since: night.waitingSince };
    if ((await host.channels.post(night, screen, once)) === 'away') throw new Busy();
    reminders = reminders.slice(0, -(screen.ping?.length ?? 0));
    await saveEventBookkeeping(host, kind, id, (latest) => withState(latest, { reminders }));
  }
}

/** The `follow` job: does whatever the night's stage calls for. */
export async function followNight(host: Host, kind: NightKind, id: string): Promise<void> {
  const night = await oneAtATime(host, NIGHT, () => readEvent(host.db, kind.rules, id));
  if (!night) return;
  await endLeftovers(host, night);
  if (night.ending) return;
  const { stage, parts, at, session } = night.state;
  const part = parts[at];
  if (stage === 'break' && at === 0) await remindTheRest(host, kind, night);
  if (stage === 'closing')
    await stepIfUnmoved(host, kind, night, async (latest, { now }, transaction) =>
      ok(await close(latest, now, transaction)),
    );
  if (part && stage === 'playing' && !session) await hearPart(host, kind, night, part);
  if (!part || stage !== 'starting') return;
  const start = await preparePart(host, night, part).catch((err: unknown) => {
    // The database's own faults fail the step as well, and so are tried again.
    host.log.error({ err, game: part.game }, 'A game could not prepare its part of a night');
    return unavailable;
  });
  await stepIfUnmoved(host, kind, night, start);
}
