// `/parlor schedule`: lists, changes and removes all that recurs in a server, whichever feature it belongs to.
import { z } from 'zod';
import { phrases } from '../../core/phrases.js';
import { ok, refuse } from '../../core/result.js';
import { type Address, button, menu, type Screen } from '../../core/screen.js';
import { bold, channelName, commandLink, date, joined, small, type Text } from '../../core/text.js';
import { DAY, MINUTE } from '../../core/time.js';
import { confirmed } from '../../host/actions/confirm.js';
import {
  type Command,
  defineCommand,
  defineHandler,
  type Recurring,
  type RecurringEntry,
} from '../../host/api/command.js';
import type { Call } from '../../host/api/host.js';
import { serverOf } from '../../kit/interaction.js';
import { readEvent } from '../../store/events/events.js';
import { isPaused, readSchedules, type Schedule } from '../../store/nights.js';
import { formatTime } from '../daily/calendar.js';
import { PLAN_OPTIONS, planForm, planNight, suggestPlan } from './plan.js';
import { partTitle, writeProgramme } from './programme.js';
import { MISSED_MS } from './rules.js';
import type { NightKind } from './running.js';
import { changeSchedule, nextStart, nightJob, openDueNights, partsOf, resumeSchedule } from './schedules.js';
import { nightTitle } from './screen.js';

const say = phrases('night');

const COMMAND = 'parlor schedule';
const SCHEDULE = 'schedule';

async function entryOf(call: Call, kind: NightKind, schedule: Schedule): Promise<RecurringEntry> {
  const { host, member } = call;
  const { id, weekday, time_zone: zone } = schedule;
  const parts = partsOf(schedule);
  const time = formatTime(schedule.minute);
  const day =
    weekday === null
      ? ''
      : new Intl.DateTimeFormat(member.language, { weekday: 'long', timeZone: 'UTC' }).format(weekday * DAY);
  const repeat = weekday === null ? 'daily' : 'weekly';
  const rhythm = say(`rhythm.${repeat}`, { day, time, zone });
  const latest = await readEvent(host.db, kind.rules, schedule.night_id).catch(() => undefined);
  const isAnnounced = latest && !latest.ending && latest.state.stage === 'planned';
  const next = isAnnounced ? latest.state.startsAt : await nextStart(schedule, host.clock.now() + MISSED_MS);
  const isRefused =
    latest &&
    (latest.ending?.reason === 'cannotPost' ||
      latest.lock ||
      (isAnnounced && !latest.board && host.clock.now() > latest.waitingSince + MINUTE));
  return {
    id,
    title: nightTitle(parts, host.games),
    rhythm,
    lines: [
      joined([rhythm, channelName(schedule.channel_id)], ' · '),
      isPaused(schedule) ? say('schedule.paused') : say('schedule.next', { when: date(next) }),
      ...(isRefused ? [say('schedule.refused')] : []),
      ...(parts.length > 1
        ? [
            small(
              joined(
                parts.map((part) => partTitle(host.games, part)),
                ' · ',
              ),
            ),
          ]
        : []),
    ],
    async change(asking) {
      const request = {
        changes: id,
        mustRepeat: true,
        zone,
        when: `${day} ${time}`.trim(),
        games: writeProgramme(parts),
      } as const;
      await asking.reply.open(await planForm(asking, request));
    },
    remove: async () => void (await changeSchedule(host, kind, schedule.guild_id, id, null)),
    resume: isPaused(schedule) ? () => resumeSchedule(host, schedule) : undefined,
  };
}

export const recurringNights = (kind: NightKind): Recurring => ({
  ...nightJob,
  run: async (host, guildId) => openDueNights(host, kind, guildId),
  list: async (call) =>
    Promise.all((await readSchedules(call.host.db, serverOf(call))).map((it) => entryOf(call, kind, it))),
});

const entriesOf = async (call: Call): Promise<RecurringEntry[]> =>
  (await Promise.all(call.host.features.map(({ recurring }) => recurring?.list(call) ?? []))).flat();

const scheduleArgs = z.tuple([z.enum(['pick', 'change', 'remove', 'resume']), z.string()]);

const toSchedule = (...args: z.infer<typeof scheduleArgs>): Address => ({ to: SCHEDULE, args });

/** The list, with buttons for the entry that is `picked`, or for the only one. */
async function scheduleScreen(call: Call, picked?: string, content?: Text): Promise<Screen> {
  const entries = await entriesOf(call);
  const hint = say('schedule.hint', { schedule: commandLink(COMMAND), daily: commandLink('parlor daily') });
  if (entries.length === 0) return { content: joined([content ?? say('schedule.none'), hint], '\n') };
  const entry = entries.length === 1 ? entries[0] : entries.find(({ id }) => id === picked);
  const choices = entries.map(({ id, title, rhythm }) => ({ value: id, label: title, description: rhythm }));
  const actions = [...(entry?.resume ? (['resume'] as const) : []), 'change', 'remove'] as const;
  return {
    content: content ?? hint,
    title: say('schedule.title'),
    fields: (entry ? [entry] : entries).map(({ title, lines }) => ({
      name: title,
      value: joined(lines, '\n'),
    })),
    rows: [
      ...(entries.length > 1 ? [[menu(toSchedule('pick', ''), say('schedule.pick'), choices)]] : []),
      ...(entry
        ? [actions.map((action) => button(toSchedule(action, entry.id), { label: say(`button.${action}`) }))]
        : []),
    ],
  };
}

export const removal = confirmed({
  name: 'schedule-remove',
  request: z.string(),
  home: (call) => scheduleScreen(call),
  async plan(id, call) {
    const entry = (await entriesOf(call)).find((it) => it.id === id);
    if (!entry) return refuse(say('schedule.gone'));
    return ok({
      question: say('schedule.askRemove'),
      losses: [joined([bold(entry.title), entry.rhythm], ' · ')],
      yes: say('button.remove'),
      no: say('button.keep'),
      async apply() {
        await entry.remove();
        return scheduleScreen(call, undefined, say('schedule.removed'));
      },
    });
  },
});

export const scheduleHandler = defineHandler({
  name: SCHEDULE,
  args: scheduleArgs,
  needs: 'manageServer',
  async run([action, id], { choice = id }, call): Promise<void> {
    if (action === 'remove') return removal.ask(id, call);
    const entry = (await entriesOf(call)).find((it) => it.id === choice);
    if (entry && action === 'change') return entry.change(call);
    if (action === 'resume') await entry?.resume?.();
    await call.reply.update(await scheduleScreen(call, choice, entry ? undefined : say('schedule.gone')));
  },
});

const isLook = (values: object): boolean => Object.values(values).every((value) => value === undefined);

export const scheduleCommand = (kind: NightKind): Command =>
  defineCommand({
    name: COMMAND,
    phraseFile: 'night',
    needs: 'manageServer',
    options: PLAN_OPTIONS,
    examples: ['', 'games:connect4 when:saturday 15:00 time-zone:Berlin'],
    isPrivate: isLook,
    suggest: suggestPlan,
    async run(values, call): Promise<void> {
      const { 'time-zone': zone, ...request } = values;
      if (isLook(values)) await call.reply.post(await scheduleScreen(call), 'private');
      else await planNight(call, kind, { ...request, zone, mustRepeat: true });
    },
  });
