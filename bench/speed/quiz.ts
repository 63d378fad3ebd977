// A crowd answers one quiz question in its last seconds, which leaves the reveal the least time.
import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '../../src/core/time.js';
import { textOf } from '../soak/frame.js';
import { range } from '../support/tasks.js';
import { replyTo, type Venue } from './arena.js';
import { parlor } from './contestants.js';
import { boardOf, buttonsOf } from './games.js';
import { ms, parlorRow, type Row } from './table.js';

const CALL_MS = 250;
const MEMBERS = 500;
const BURST_MS = 2 * SECOND;
const SECONDS = 5;
/** The last answer is given this long before time is up. */
const MARGIN_MS = 300;

export async function quiz(venue: Venue): Promise<Row[]> {
  const arena = await venue.open(parlor);
  const { discord } = arena;
  const channel = discord.addChannel({ guild: discord.addGuild() });
  const members = range(MEMBERS).map((at) => discord.addMember({ name: `Guest ${at}` }));
  const options = { topic: 'science', questions: 1, seconds: SECONDS };
  const member = discord.addMember({ name: 'Host' });
  const boardId = await replyTo(discord.command({ member, channel, name: 'quiz', options }));
  const timeUpAt = Date.now() + SECONDS * SECOND;
  let edits = 0;
  discord.on('message', ({ id }) => void (id === boardId && edits++));
  discord.chaos({ latency: CALL_MS });
  await sleep(SECONDS * SECOND - BURST_MS - MARGIN_MS);

  const message = boardOf({ arena, boardId });
  const revealed = arena
    .shown(boardId, (board) => textOf(board).includes('✅'))
    .then(() => Date.now() - timeUpAt);
  const cpuBefore = await arena.bot.ask('cpuMs');
  const waits = await Promise.all(
    members.map(async (member, at) => {
      await sleep((at * BURST_MS) / MEMBERS);
      const clickedAt = performance.now();
      const { answered } = discord.click({
        member,
        message,
        customId: buttonsOf(message)[at % 4]?.custom_id ?? '',
        unchecked: true,
      });
      await Promise.race([answered, sleep(3 * SECOND)]);
      return performance.now() - clickedAt;
    }),
  );
  const lateMs = await revealed;
  await sleep(SECOND);
  const counts = [...textOf(boardOf({ arena, boardId })).matchAll(/— █* ?(\d+)$/gm)].map(([, count]) =>
    Number(count),
  );
  const cpuMs = (await arena.bot.ask('cpuMs')) - cpuBefore;
  const slowest = Math.max(...waits);
  return [
    parlorRow(
      `${MEMBERS} members answer a quiz question in its last 2 s, ${CALL_MS} ms a call: slowest acknowledgement`,
      ms(slowest),
      { text: 'within 3 s', met: slowest < 3 * SECOND },
    ),
    parlorRow('Their answers, by choice', counts.join(' + '), {
      text: `${MEMBERS / 4} each`,
      met: counts.length === 4 && counts.every((count) => count === MEMBERS / 4),
    }),
    parlorRow('Edits of the board, with the reveal', String(edits), { text: 'at most 5', met: edits <= 5 }),
    parlorRow('CPU for each answer', ms(cpuMs / MEMBERS)),
    parlorRow('The reveal is late by', ms(lateMs), { text: 'under 1 s', met: lateMs < SECOND }),
  ];
}
