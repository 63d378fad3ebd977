// `/night`: a programme of games that runs by itself, once or by a schedule.
import { z } from 'zod';
import { phrases } from '../../core/phrases.js';
import { ok, type Result, refuse } from '../../core/result.js';
import { date, joined, small } from '../../core/text.js';
import { defineHandler, type Feature, type Handler } from '../../host/api/command.js';
import { clickEvent, isInCharge, notInCharge, tellMissing } from '../../host/events/actions.js';
import { eventFeature } from '../../host/events/feature.js';
import { POSTS_PER_SECOND } from '../../host/timers/recurring.js';
import type { AnyGame } from '../../kit/game.js';
import type { Database } from '../../store/db/schema.js';
import { liveEventId, readEvent } from '../../store/events/events.js';
import { championCommand, championFields, crowningJob, forgetChampion } from './champion.js';
import { nightCommand, planHandler, planNight } from './plan.js';
import { playable, writeProgramme } from './programme.js';
import {
  endPart,
  expire,
  moveTo,
  NIGHT,
  type Night,
  setPaused,
  takeBreak,
  toggleReminder,
  withState,
} from './rules.js';
import { followNight, type NightKind, nightRules } from './running.js';
import { recurringNights, removal, scheduleCommand, scheduleHandler } from './schedule-command.js';
import { type NightAction, nightArgs, nightScreen, nightSummary, nightTitle, ownPoints } from './screen.js';

const say = phrases('night');

const isChannelTaken = async (db: Database, { id, channelId }: Night): Promise<boolean> =>
  ((await liveEventId(db, NIGHT, channelId)) ?? id) !== id;

const partData = z.object({ part: z.int(), parts: z.int() });

function nightKind(games: readonly AnyGame[]): NightKind {
  const kind: NightKind = {
    rules: nightRules(games),
    game: () => NIGHT,
    title: ({ state }) => nightTitle(state.parts, games),
    summary: nightSummary,
    screen: (night) => nightScreen(night, games),
    boardParts(_id, data) {
      const { part, parts } = partData.parse(data);
      return {
        lines: parts > 1 ? [small(joined([say('title'), say('partOf', { part, parts })], ' · '))] : [],
      };
    },
    again: ({ state }, call) =>
      planNight(call, kind, { games: writeProgramme(state.parts.map((part) => part.insteadOf ?? part)) }),
    withoutBrokenGame: (night, now) => endPart(night, { outcome: 'unavailable' }, now),
    hasNoGrace: true,
    deadlinesPerSecond: POSTS_PER_SECOND,
    expire: async (night, { now }, transaction) =>
      expire(night, now, await isChannelTaken(transaction, night)),
    follow: (host, id) => followNight(host, kind, id),
  };
  return kind;
}

/** What a control does for whoever is in charge. `at` is the part that it was shown for. */
async function steer(
  night: Night,
  action: NightAction,
  at: number,
  now: number,
  db: Database,
): Promise<Result<Night>> {
  const { stage } = night.state;
  if (action === 'start') {
    if (stage !== 'planned') return refuse(say('refuse.started'));
    return (await isChannelTaken(db, night)) ? refuse(say('refuse.busy')) : ok(takeBreak(night, now));
  }
  if (stage === 'planned' || stage === 'closing') return refuse(say('refuse.movedOn'));
  if (action === 'pause' || action === 'resume') return ok(setPaused(night, action === 'pause', now));
  if (at !== night.state.at || (action === 'next' && stage !== 'break')) return refuse(say('refuse.movedOn'));
  if (action === 'skip') return ok(endPart(night, { outcome: 'skipped' }, now));
  return ok(moveTo(withState(night, { paused: false }), 'starting', now));
}

const nightHandler = (kind: NightKind): Handler =>
  defineHandler({
    name: NIGHT,
    args: nightArgs,
    async run([action, id, at], _inputs, call): Promise<void> {
      const { host, member, reply } = call;
      if (action === 'points') {
        const night = await readEvent(host.db, kind.rules, id);
        return night ? reply.tell(ownPoints(night, member.id)) : tellMissing(call);
      }
      const changed = await clickEvent(call, kind, id, (night, { now }, transaction) => {
        if (action === 'remind') return toggleReminder(night, member);
        return isInCharge(night, member)
          ? steer(night, action, at, now, transaction)
          : refuse(notInCharge(night));
      });
      if (action !== 'remind' || changed.kind !== 'saved') return;
      const { reminders, startsAt } = changed.event.state;
      await reply.tell(
        reminders.includes(member.id) ? say('remind.on', { when: date(startsAt) }) : say('remind.off'),
      );
    },
  });

export const hasNights = (games: readonly AnyGame[]): boolean => playable(games).length > 0;

export function night(games: readonly AnyGame[]): Feature {
  const kind = nightKind(games);
  const {
    jobs = [],
    forget,
    ...feature
  } = eventFeature(kind, {
    commands: [nightCommand(kind), scheduleCommand(kind), championCommand],
    handlers: [nightHandler(kind), planHandler(kind), scheduleHandler, removal.handler],
  });
  return {
    ...feature,
    jobs: [...jobs, crowningJob(kind.rules)],
    recurring: recurringNights(kind),
    settingsFields: championFields,
    async forget(host, member) {
      await forget?.(host, member);
      await forgetChampion(host, member);
    },
  };
}
