import { setTimeout as sleep } from 'node:timers/promises';
import { MIB } from '../../src/core/options.js';
import { MINUTE, SECOND } from '../../src/core/time.js';
import type { Interaction, Message } from '../../src/playground/emulator/index.js';
import { LARGE_FILES, type LargeFile } from '../support/large-files.js';
import { range } from '../support/tasks.js';
import type { Arena, Venue } from './arena.js';
import { floor, parlor } from './contestants.js';
import { buttonsOf } from './games.js';
import { cellsOf, megabytes, ms, type Row, underMegabytes } from './table.js';

const MEMBERS = 100;
const MOST_MB = 450;
const BACKLOG = 30;
const POLL_MS = 5;

type Member = ReturnType<Arena['discord']['addMember']>;

function command({ discord }: Arena, member: Member, name: string, options: object): Interaction {
  return discord.command({
    member,
    channel: discord.addChannel({ guild: discord.addGuild() }),
    name,
    options,
  });
}

const messagesOf = ({ discord }: Arena, { messages }: Interaction): Message[] =>
  messages.flatMap(({ id }) => discord.message(id) ?? []);

const hasResult = (arena: Arena, interaction: Interaction): boolean =>
  messagesOf(arena, interaction).some((message) => buttonsOf(message).length > 0);

const wasPutOff = (arena: Arena, interaction: Interaction): boolean =>
  messagesOf(arena, interaction).some(({ content }) => /again in a few minutes/.test(content));

async function until(holds: () => boolean, everyMs: number, limitMs: number): Promise<void> {
  const limit = performance.now() + limitMs;
  while (!holds()) {
    if (performance.now() > limit) throw new Error('An upload got no result');
    await sleep(everyMs);
  }
}

/** Followed until the last member is answered. The floor downloads nothing, so its figure is that of a bot that only stays connected. */
async function crowd(venue: Venue, { name, make }: LargeFile, floorPeak: number): Promise<Row> {
  const arena = await venue.open(parlor);
  const file = { name, data: make() };
  const sent: Interaction[] = [];
  const startedAt = performance.now();
  for (const _ of range(MEMBERS)) {
    sent.push(command(arena, arena.discord.addMember({ name: 'Cat' }), 'wordfreq', { file }));
    // The emulator runs on this thread, and has to take each first response in time.
    await sleep(0);
  }
  // One who has waited ten minutes is put off, so every queue ends.
  const allAnswered = (): boolean => sent.every((it) => hasResult(arena, it) || wasPutOff(arena, it));
  await until(allAnswered, SECOND, 13 * MINUTE);
  const seconds = Math.round((performance.now() - startedAt) / SECOND);
  const counted = sent.filter((it) => hasResult(arena, it)).length;
  const { peak } = await arena.bot.ask('memory');
  await arena.bot.kill('SIGKILL');
  await venue.clear();
  return {
    figure: `Peak memory while ${MEMBERS} members each attach a large \`${name}\` (${counted} counted in ${seconds} s)`,
    cells: cellsOf({ floor: floorPeak, Parlor: peak }, megabytes),
    target: underMegabytes(MOST_MB, peak),
  };
}

async function timeToResult(arena: Arena, name: string, options: object): Promise<number> {
  const member = arena.discord.addMember({ name: 'Bob' });
  const startedAt = performance.now();
  const interaction = command(arena, member, name, options);
  await until(() => hasResult(arena, interaction), POLL_MS, MINUTE);
  return performance.now() - startedAt;
}

/** Japanese is the slowest text to count. The list's worker starts cold. */
async function behindBacklog(venue: Venue, floorMs: number): Promise<Row> {
  const arena = await venue.open(parlor);
  const file = { name: 'book.txt', data: Buffer.alloc(10 * MIB - 7, '猫が好き。今日は学校に行く。') };
  const ann = arena.discord.addMember({ name: 'Ann' });
  for (const _ of range(BACKLOG)) command(arena, ann, 'wordfreq', { file });
  await sleep(SECOND);
  const words = { name: 'words.txt', data: Buffer.from('anvil\nkayak\nquilt\n') };
  const time = await timeToResult(arena, 'hangman', { words });
  await arena.bot.kill('SIGKILL');
  return {
    figure: `Behind one member's ${BACKLOG} large texts, another's game on a small list starts`,
    cells: cellsOf({ floor: floorMs, Parlor: time }, ms),
    target: { text: 'within 1 s', met: time <= SECOND },
  };
}

async function pastLimit(venue: Venue, floorMs: number): Promise<Row> {
  const arena = await venue.open(parlor);
  const file = { name: 'book.txt', data: Buffer.alloc(10 * MIB + 1, 'word ') };
  const startedAt = performance.now();
  const interaction = command(arena, arena.discord.addMember({ name: 'Bob' }), 'wordfreq', { file });
  const isRefused = (): boolean =>
    messagesOf(arena, interaction).some(({ content }) => /over the limit/.test(content));
  await until(isRefused, POLL_MS, MINUTE);
  const time = performance.now() - startedAt;
  await arena.bot.kill('SIGKILL');
  return {
    figure: 'A file one byte past the limit is refused',
    cells: cellsOf({ floor: floorMs, Parlor: time }, ms),
    target: { text: 'within 1 s', met: time <= SECOND },
  };
}

/** `UPLOAD_FORMATS=pdf,docx` keeps to those. */
export async function uploads(venue: Venue): Promise<Row[]> {
  const bare = await venue.open(floor);
  const floorMs = await timeToResult(bare, 'ttt', {});
  const { peak } = await bare.bot.ask('memory');
  const rows = [await behindBacklog(venue, floorMs), await pastLimit(venue, floorMs)];
  const chosen = process.env.UPLOAD_FORMATS?.split(',');
  for (const file of LARGE_FILES)
    if (chosen?.some((part) => file.name.includes(part)) ?? true) rows.push(await crowd(venue, file, peak));
  return rows;
}
