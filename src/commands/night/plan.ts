// Turns what a member typed into a night. Whatever is unclear is asked about privately, and nothing they typed is lost.
import { z } from 'zod';
import { phrases } from '../../core/phrases.js';
import { button, type Choice, type Form, menu } from '../../core/screen.js';
import { commandLink, date, type Text } from '../../core/text.js';
import { HOUR, MINUTE } from '../../core/time.js';
import { type Command, defineCommand, defineHandler, type Handler } from '../../host/api/command.js';
import type { Call } from '../../host/api/host.js';
import { liveEvent, openEvent, refuseSecond } from '../../host/events/open.js';
import { sessionIdFor } from '../../host/events/sessions.js';
import type { Storage, Topic } from '../../kit/call.js';
import { serverOf } from '../../kit/interaction.js';
import { chosenZone } from '../../store/daily/days.js';
import { upcomingEventIds } from '../../store/events/events.js';
import { storageOf } from '../../store/game-values.js';
import { readSchedules } from '../../store/nights.js';
import { findZones, suggestZones } from '../../text/time-zones.js';
import { loadZone } from '../daily/calendar.js';
import { saveServerZone, withClocks } from '../daily/setup.js';
import { type Part, readProgramme, suggestProgrammes } from './programme.js';
import { NIGHT, newNight } from './rules.js';
import type { NightKind } from './running.js';
import { changeSchedule, MOST_SCHEDULES, startSchedule } from './schedules.js';
import { MOST_DAYS_AHEAD, readWhen, type Start, startsOf } from './when.js';

const say = phrases('night');

/** A night with no `when` gives the channel this long to gather. */
const GATHER_MS = 2 * MINUTE;
const MOST_UPCOMING = 5;
const PLAN = 'night-plan';

const requestSchema = z.object({
  games: z.string().optional(),
  when: z.string().optional(),
  repeat: z.enum(['weekly', 'daily']).optional(),
  /** Set if it is to recur in any case: weekly, unless it names no day. */
  mustRepeat: z.boolean().optional(),
  zone: z.string().optional(),
  /** The start that they picked. */
  at: z.number().optional(),
  /** The id of the schedule that this changes. */
  changes: z.string().optional(),
});

type Request = Readonly<z.infer<typeof requestSchema>>;

export const PLAN_OPTIONS = {
  games: { type: 'text', maxLength: 200, suggest: true, phrase: 'night:command.options.games' },
  when: { type: 'text', maxLength: 100, phrase: 'night:command.options.when' },
  repeat: { type: 'choice', choices: ['weekly', 'daily'], phrase: 'night:command.options.repeat' },
  'time-zone': { type: 'text', maxLength: 100, suggest: true, phrase: 'night:command.options.time-zone' },
} as const;

export const suggestPlan = async (
  option: string,
  typed: string,
  { host, member }: Call,
): Promise<Choice[]> =>
  option === 'games' ? suggestProgrammes(typed, host.games) : suggestZones(typed, member.language);

function openQuestions({ host, member, place }: Call): [Storage, Topic] {
  const storage = storageOf(host.db, NIGHT, () => host.clock.now());
  return [storage, { name: 'question', guildId: place.guildId, memberId: member.id }];
}

/** Keeps a request for an hour, and gives the key by which a control finds it. */
async function keep(call: Call, request: Request): Promise<string> {
  const [storage, topic] = openQuestions(call);
  await storage.set(topic, call.id, request, HOUR);
  return call.id;
}

export async function planForm(call: Call, request: Request): Promise<Form> {
  const { when, zone, games } = request;
  const fields = [
    { kind: 'line', name: 'when', label: say('form.when'), maxLength: 100, value: when },
    { kind: 'line', name: 'zone', label: say('form.zone'), maxLength: 100, value: zone },
    { kind: 'line', name: 'games', label: say('form.games'), maxLength: 200, value: games },
  ] as const;
  const action = { to: PLAN, args: ['form', await keep(call, request)] };
  return { title: say('form.title'), fields: fields.map((field) => ({ ...field, required: false })), action };
}

/** Says what is unclear, with what it may have meant and a button to type it again. */
async function ask(
  call: Call,
  request: Request,
  content: Text,
  what?: 'zone' | 'at',
  choices: readonly Choice[] = [],
): Promise<void> {
  const key = await keep(call, request);
  const pick =
    what && choices.length > 0 ? [[menu({ to: PLAN, args: [what, key] }, say(`pick.${what}`), choices)]] : [];
  const retype = button({ to: PLAN, args: ['retype', key] }, { label: say('button.retype') });
  await call.reply.post({ content, rows: [...pick, [retype]] }, 'private');
}

/** The last words of `when` may be a zone: "8pm Berlin time", "20:00 CET". */
const ZONE_AT_END = /^(?:\p{L}[\p{L} ]* time|[A-Z]{3,4}|\w+\/[\w/]+|(?:utc|gmt|UTC|GMT)\S*)$/u;

async function withZoneApart({ host, member }: Call, request: Request): Promise<Request> {
  const words = request.when?.trim().split(/\s+/) ?? [];
  for (let kept = words.length; kept > 0 && kept >= words.length - 3; kept--) {
    const [when, rest] = [words.slice(0, kept).join(' '), words.slice(kept).join(' ')];
    if (rest !== '' && !ZONE_AT_END.test(rest)) continue;
    const { readings } = await readWhen(when, member.language, await loadZone('UTC'), host.clock.now());
    if (readings.length > 0)
      return rest === '' ? request : { ...request, when, zone: rest.replace(/ time$/, '') };
  }
  return request;
}

interface Timing {
  readonly start: Start;
  readonly zone: string | null;
  readonly repeat: Request['repeat'];
}

/** When a request is for. Undefined means that the member has been asked. */
async function timingOf(call: Call, request: Request): Promise<Timing | undefined> {
  const { host, member } = call;
  const { when: typed = '', zone: typedZone } = request;
  const asking = (...question: [Text, ('zone' | 'at')?, Choice[]?]): Promise<undefined> =>
    ask(call, request, ...question).then(() => undefined);
  const found = typedZone === undefined ? undefined : findZones(typedZone, member.language);
  if (found && !found.zone) {
    const key = found.choices.length > 0 ? 'setup.whichZone' : 'setup.badZone';
    return asking(phrases('daily')(key, { typed: typedZone ?? '' }), 'zone', withClocks(found.choices, call));
  }
  if (typed === '' && (request.repeat ?? request.mustRepeat)) return asking(say('ask.needsWhen'));
  const zone = found?.zone ?? (await chosenZone(host.db, serverOf(call)));
  const [calendar, now] = [await loadZone(zone ?? 'UTC'), host.clock.now()];
  const when = await readWhen(typed || 'now', member.language, calendar, now);
  if (when.readings.length === 0)
    return asking(say(when.lacksTime ? 'ask.lacksTime' : 'ask.unreadable', { typed }));
  const repeat =
    request.repeat ??
    (when.repeats || request.mustRepeat ? (when.period === 1 ? 'daily' : 'weekly') : undefined);
  if (repeat && !member.can.manageServer) return asking(say('refuse.repeat'));
  if (zone === null && (repeat || when.readings.some((reading) => 'day' in reading)))
    return asking(say('ask.zone', { typed }));
  const { starts, sure, past } = startsOf(when, calendar, now, repeat !== undefined);
  // A wait has moved on since it was offered, so the nearest start is the one that was picked.
  const picked = starts.find(({ at }) => Math.abs(at - (request.at ?? 0)) < 10 * MINUTE);
  const start = picked ?? (sure && request.at === undefined ? starts[0] : undefined);
  if (start) return { start, zone, repeat };
  const written = new Intl.DateTimeFormat(member.language, {
    timeZone: zone ?? 'UTC',
    dateStyle: 'full',
    timeStyle: 'short',
  });
  const choices = starts.map(({ at }) => ({
    value: String(at),
    label: written.format(at),
    description: zone ?? undefined,
  }));
  const problem = past ? 'past' : starts.length > 0 ? 'which' : 'tooFar';
  return asking(say(`ask.${problem}`, { typed, days: MOST_DAYS_AHEAD }), 'at', choices);
}

/** Why no night can be planned here, if none can. */
async function whyNotHere({ host, place }: Call, repeats: boolean): Promise<Text | undefined> {
  if (!place.shared || !place.botCan.post) return say('refuse.cannotPost');
  if (repeats && (await readSchedules(host.db, place.guildId ?? '')).length >= MOST_SCHEDULES)
    return say('refuse.schedules', { most: MOST_SCHEDULES, command: commandLink('parlor schedule') });
  const isFull = !repeats && (await upcomingEventIds(host.db, NIGHT, place)).length >= MOST_UPCOMING;
  return isFull
    ? say('refuse.upcoming', { most: MOST_UPCOMING, command: commandLink('game end') })
    : undefined;
}

async function open(
  call: Call,
  kind: NightKind,
  parts: Part[],
  { start, zone, repeat }: Timing,
): Promise<void> {
  const { host, place, reply } = call;
  const notHere = await whyNotHere(call, repeat !== undefined);
  if (notHere) return reply.tell(notHere);
  const now = host.clock.now();
  const upcoming = start.at > now;
  const running = upcoming ? undefined : await liveEvent(host, kind, place.channelId);
  if (running) return refuseSecond(call, kind, running);
  const id = sessionIdFor(NIGHT, call.id);
  const startsAt = upcoming ? start.at : now + GATHER_MS;
  const schedule = repeat ? { id, repeat } : null;
  const state = newNight({ parts, startsAt, canStartThreads: place.botCan.startThread, schedule });
  if (repeat) await startSchedule(call, id, { parts, start, zone: zone ?? 'UTC', repeat });
  await openEvent(call, kind, { state, waitMs: startsAt - now }, { id, upcoming });
}

/** Answers with a night's board, a changed schedule, a question or a refusal. */
export async function planNight(call: Call, kind: NightKind, request: Request): Promise<void> {
  const { host, member, reply } = call;
  const guildId = serverOf(call);
  if (request.repeat && !member.can.manageServer) return reply.tell(say('refuse.repeat'));
  const parts = readProgramme(request.games, host.games);
  if (!parts.ok) return ask(call, request, parts.reason);
  const timing = await timingOf(call, await withZoneApart(call, request));
  if (!timing) return;
  const [storage, topic] = openQuestions(call);
  await storage.clear(topic);
  const { start, zone, repeat } = timing;
  if (request.changes !== undefined && repeat) {
    const changed = await changeSchedule(host, kind, guildId, request.changes, {
      parts: parts.value,
      start,
      zone: zone ?? 'UTC',
      repeat,
    });
    return reply.tell(changed ? say('schedule.changed', { when: date(start.at) }) : say('schedule.gone'));
  }
  await open(call, kind, parts.value, timing);
  if (request.zone === undefined || zone === null || !member.can.manageServer) return;
  if ((await chosenZone(host.db, guildId)) !== null) return;
  await saveServerZone(host, guildId, zone);
  await reply.tell(say('zoneSaved', { zone, command: commandLink('parlor daily') }));
}

export const planHandler = (kind: NightKind): Handler =>
  defineHandler({
    name: PLAN,
    args: z.tuple([z.enum(['zone', 'at', 'retype', 'form']), z.string()]),
    needs: 'server',
    async run([action, key], { choice, when, zone, games }, call): Promise<void> {
      const [storage, topic] = openQuestions(call);
      const request = requestSchema.safeParse(await storage.get(topic, key)).data;
      if (!request) return call.reply.tell(say('ask.lapsed', { command: commandLink(NIGHT) }));
      if (action === 'retype') return call.reply.open(await planForm(call, request));
      const answers = {
        zone: { zone: choice },
        at: { at: Number(choice) },
        form: { when, zone, games, at: undefined },
      };
      await planNight(call, kind, { ...request, ...answers[action] });
    },
  });

export const nightCommand = (kind: NightKind): Command =>
  defineCommand({
    name: NIGHT,
    needs: 'server',
    options: PLAN_OPTIONS,
    examples: [
      '',
      'when:in 2 hours games:hangman, connect4',
      'when:friday 8pm repeat:weekly time-zone:Berlin',
    ],
    suggest: suggestPlan,
    run: ({ 'time-zone': zone, ...request }, call) => planNight(call, kind, { ...request, zone }),
  });
