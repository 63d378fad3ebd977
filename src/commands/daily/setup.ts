import { z } from 'zod';
import type { OptionValues } from '../../core/options.js';
import { phrases } from '../../core/phrases.js';
import { type Choice, type Field, menu, type Screen } from '../../core/screen.js';
import { channelName, commandLink, joined, type Text, time } from '../../core/text.js';
import { defineCommand, defineHandler, type RecurringEntry } from '../../host/api/command.js';
import type { Call, Host } from '../../host/api/host.js';
import { serverOf } from '../../kit/interaction.js';
import { type DailyServer, latestWord, readDailyServer } from '../../store/daily/days.js';
import { findZones, suggestZones } from '../../text/time-zones.js';
import { currentDay, daysCutShort, formatTime, loadZone, parseTime } from './calendar.js';
import { nextPostAt, saveAndSchedule } from './morning.js';

const say = phrases('daily');

const COMMAND = 'parlor daily';

/** A streak needs only those since its last day. */
const MOST_EXCUSED_DAYS = 30;

/** A new time zone, with the days that no streak may break on because of it. */
async function zoneChange({ db, clock }: Host, guildId: string, name: string): Promise<Partial<DailyServer>> {
  const before = await readDailyServer(db, guildId);
  if (name === before.time_zone) return { time_zone: name };
  const drawn = await latestWord(db, guildId);
  const today = currentDay(await loadZone(before.time_zone), drawn, clock.now());
  const cutShort = daysCutShort(today, today.day === drawn?.day, await loadZone(name));
  const excused = [...new Set([...before.excused_days, ...cutShort])].slice(-MOST_EXCUSED_DAYS);
  return { time_zone: name, excused_days: excused };
}

export const saveServerZone = async (host: Host, guildId: string, zone: string): Promise<void> =>
  saveAndSchedule(host, guildId, await zoneChange(host, guildId, zone));

/** A look at the channel shows whether it is gone or hidden. Only a post shows that the bot may not write there. */
async function problemWith(call: Call, channelId: string, known: DailyServer['problem']): Promise<Text[]> {
  const seen = await call.host.channels.whyUnreadable({ guildId: serverOf(call), channelId });
  const problem = seen === 'gone' || seen === 'refused' ? seen : known;
  return problem ? [say(`setup.problem.${problem}`, { command: commandLink(COMMAND) })] : [];
}

export async function dailyFields(call: Call): Promise<Field[]> {
  const { db, clock } = call.host;
  const guildId = serverOf(call);
  const server = await readDailyServer(db, guildId);
  const { channel_id: channelId, time_zone: zoneName } = server;
  const zone = await loadZone(zoneName);
  const now = clock.now();
  const drawn = await latestWord(db, guildId);
  const today = currentDay(zone, drawn, now);
  const post =
    channelId === null
      ? [say('setup.off', { command: commandLink(COMMAND) })]
      : [
          say('setup.on', {
            channel: channelName(channelId),
            time: formatTime(server.post_minute),
            when: time(nextPostAt(zone, server, drawn, now)),
          }),
          ...(await problemWith(call, channelId, server.problem)),
        ];
  const lines = [say('setup.zone', { zone: zoneName, when: time(today.ends_at) }), ...post];
  return [{ name: say('setup.name'), value: joined(lines, '\n') }];
}

/** What a manager gave beside a time zone. A `channel` of null turns the post off. */
const postChange = z.object({ channel: z.string().nullable().optional(), minute: z.int().optional() });

async function save(
  call: Call,
  { channel, minute }: z.infer<typeof postChange>,
  zone?: string,
): Promise<Screen> {
  const guildId = serverOf(call);
  await saveAndSchedule(call.host, guildId, {
    ...(zone && (await zoneChange(call.host, guildId, zone))),
    ...(channel !== undefined && { channel_id: channel, problem: null }),
    post_minute: minute,
    language: call.place.language,
  });
  return { content: say('setup.saved'), fields: await dailyFields(call) };
}

export const zoneHandler = defineHandler({
  name: 'daily-zone',
  args: postChange,
  needs: 'manageServer',
  async run(change, { choice = '' }, call): Promise<void> {
    const { zone } = findZones(choice, call.member.language);
    if (!zone) return call.reply.tell(say('setup.badZone', { typed: choice }));
    await call.reply.update(await save(call, change, zone));
  },
});

const OPTIONS = {
  channel: { type: 'channel' },
  time: { type: 'text', maxLength: 20 },
  'time-zone': { type: 'text', maxLength: 100, suggest: true },
  off: { type: 'boolean' },
} as const;

/** The zones that a text may mean, each with the time there now. */
export const withClocks = (choices: readonly Choice[], { host, member }: Call): Choice[] =>
  choices.map((choice) => {
    const clock = new Intl.DateTimeFormat(member.language, {
      timeZone: choice.value,
      weekday: 'long',
      hour: 'numeric',
      minute: '2-digit',
    });
    return { ...choice, description: clock.format(host.clock.now()) };
  });

async function setUp(
  { channel, time: typedTime, 'time-zone': typedZone, off }: Partial<OptionValues<typeof OPTIONS>>,
  call: Call,
): Promise<void> {
  const { member, reply } = call;
  if (off && channel)
    return reply.tell(phrases('session')('refuse.eitherOr', { one: 'channel', other: 'off' }));
  if (channel && !channel.botCanPost)
    return reply.tell(say('setup.cannotPost', { channel: channelName(channel.id) }));
  const minute = typedTime === undefined ? undefined : parseTime(typedTime);
  if (typedTime !== undefined && minute === undefined)
    return reply.tell(say('setup.badTime', { typed: typedTime }));
  const change = { channel: off ? null : channel?.id, minute };
  if (typedZone === undefined) {
    const isLook = change.channel === undefined && minute === undefined;
    await reply.post(isLook ? { fields: await dailyFields(call) } : await save(call, change), 'private');
    return;
  }
  const { zone, choices } = findZones(typedZone, member.language);
  if (choices.length === 0) return reply.tell(say('setup.badZone', { typed: typedZone }));
  const question = {
    content: say('setup.whichZone', { typed: typedZone }),
    rows: [[menu({ to: zoneHandler.name, args: change }, say('setup.pickZone'), withClocks(choices, call))]],
  };
  await reply.post(zone ? await save(call, change, zone) : question, 'private');
}

export const changeHandler = defineHandler({
  name: 'daily-change',
  args: z.null(),
  needs: 'manageServer',
  isPrivate: () => true,
  run: (_args, { when, zone }, call) => setUp({ time: when, 'time-zone': zone }, call),
});

/** The morning post, for `/parlor schedule`. */
export async function dailyEntries(call: Call): Promise<RecurringEntry[]> {
  const guildId = serverOf(call);
  const {
    channel_id: channelId,
    post_minute: minute,
    time_zone: zone,
  } = await readDailyServer(call.host.db, guildId);
  if (channelId === null) return [];
  const sayNight = phrases('night');
  const fields = [
    { kind: 'line', name: 'when', label: sayNight('form.when'), maxLength: 20, value: formatTime(minute) },
    { kind: 'line', name: 'zone', label: sayNight('form.zone'), maxLength: 100, value: zone },
  ] as const;
  const title = say('setup.name');
  return [
    {
      id: 'daily',
      title,
      rhythm: sayNight('rhythm.daily', { time: formatTime(minute), zone }),
      lines: (await dailyFields(call)).map(({ value }) => value),
      change: ({ reply }) => reply.open({ title, fields, action: { to: changeHandler.name, args: null } }),
      remove: () => saveAndSchedule(call.host, guildId, { channel_id: null, problem: null }),
    },
  ];
}

export const setupCommand = defineCommand({
  name: COMMAND,
  phraseFile: 'daily',
  options: OPTIONS,
  examples: ['time:8:30 time-zone:Berlin', 'off:true'],
  needs: 'manageServer',
  isPrivate: () => true,
  suggest: async (_option, typed, { member }) => suggestZones(typed, member.language),

  run: setUp,
});
