import { setTimeout as sleep } from 'node:timers/promises';
import { MIB } from '../../src/core/options.js';
import { seededRng } from '../../src/host/runtime/random.js';
import { percentile } from '../support/statistics.js';
import { range } from '../support/tasks.js';
import { type Arena, replyTo, type Venue } from './arena.js';
import { parlor } from './contestants.js';
import { boardOf, buttonsOf, DRAW, type Game, move, playDraws, press, startGames } from './games.js';
import { count, megabytes, ms, parlorRow, type Row } from './table.js';
import { nearWins, WINS, win } from './wins.js';

const GAMES = 200;
const MOVES_A_SECOND = 100;
const PROMPT_MS = 50;
const TEXT_BYTES = 10 * MIB;
const VOCABULARY = 50_000;

/** Made-up words with the frequencies of real ones: the nth commonest comes about 1/n as often as the first. */
function makeText(): Buffer {
  const rng = seededRng(1);
  const letter = (): string => String.fromCharCode(rng.int(97, 122));
  const words = range(VOCABULARY).map(() => range(rng.int(2, 9)).map(letter).join(''));
  const word = (): string => words[Math.floor(VOCABULARY ** (rng.int(0, 999_999) / 1e6)) - 1] ?? '';
  const text = Buffer.alloc(TEXT_BYTES);
  for (let at = 0; at < TEXT_BYTES; ) at += text.write(`${range(12).map(word).join(' ')}.\n`, at);
  return text;
}

/** A new member uploads the text, with a new commonest word so that no cache helps, and asks for its cloud. */
async function countAndDraw({ arena, boardId }: Game, text: Buffer, nth: number): Promise<void> {
  const { discord } = arena;
  const member = discord.addMember({ name: 'Cat' });
  // In place: this process also times the moves, and a copy would stop its watch for 30 ms.
  const data = text.fill(`${nth.toString(26).replace(/\d/g, (d) => 'qrstuvwxyz'.charAt(+d))}ish `, 0, 1e6);
  const { channel } = boardOf({ arena, boardId });
  const options = { file: { name: 'book.txt', data } };
  const reportId = await replyTo(discord.command({ member, channel, name: 'wordfreq', options }));
  const first = boardOf({ arena, boardId: reportId });
  const report =
    buttonsOf(first).length > 0 ? first : await arena.shown(first.id, (it) => buttonsOf(it).length > 0);
  const clouded = arena.shown(report.id, ({ files }) =>
    files.some((it) => /cloud/i.test(it.description ?? '')),
  );
  press(arena, member, report, 'Cloud');
  await clouded;
}

/** Clicks on a fixed schedule, whether or not earlier clicks have been answered. */
async function steadyMoves(games: readonly Game[]): Promise<number[]> {
  const startedAt = performance.now();
  const times = games.map(async (game, index) => {
    const own: number[] = [];
    for (const [turn, square] of DRAW.entries()) {
      const dueAt = startedAt + ((turn * games.length + index) * 1000) / MOVES_A_SECOND;
      await sleep(Math.max(0, dueAt - performance.now()));
      own.push(await move(game, turn, square));
    }
    return own;
  });
  return (await Promise.all(times)).flat();
}

/** Repeats `task` until `signal` fires. Gives the number of times that it ran. */
async function repeat(signal: AbortSignal, task: (nth: number) => Promise<void>): Promise<number> {
  let done = 0;
  while (!signal.aborted) await task(done++);
  return done;
}

async function underLoad(arena: Arena): Promise<{ times: number[]; counts: number; gifs: number }> {
  const text = makeText();
  const games = await startGames(arena, GAMES);
  const endings = await nearWins(arena, WINS);
  const betweenWins = (GAMES * DRAW.length * 1000) / MOVES_A_SECOND / WINS.length;
  const over = new AbortController();
  const [times, counts, gifs] = await Promise.all([
    steadyMoves(games).finally(() => over.abort()),
    repeat(over.signal, (nth) => countAndDraw(games[0] as Game, text, nth)),
    repeat(over.signal, async (nth) => {
      const ending = endings[nth];
      await Promise.all([ending && win(ending), sleep(betweenWins)]);
    }),
  ]);
  return { times, counts, gifs: Math.min(gifs, endings.length) };
}

export async function busy(venue: Venue): Promise<Row[]> {
  const arena = await venue.open(parlor);
  const warmUp = await startGames(arena, 50);
  await playDraws(arena, warmUp);
  // The emulator, which times the moves, takes 40 ms over its first upload. This one needs no worker.
  const { channel } = boardOf(warmUp[0] as Game);
  await replyTo(
    arena.discord.command({ member: arena.discord.addMember({ name: 'Dan' }), channel, name: 'rps' }),
  );
  const { times, counts, gifs } = await underLoad(arena);
  await arena.settle();
  const share = (100 * times.filter((time) => time <= PROMPT_MS).length) / times.length;
  const work = `${counts} counts of 10 MiB, ${counts} clouds and ${gifs} GIFs`;
  return [
    parlorRow(
      `Of ${count(times.length)} moves during ${work}: within ${PROMPT_MS} ms`,
      `${share.toFixed(1)}%`,
      {
        text: 'at least 99%',
        met: share >= 99,
      },
    ),
    parlorRow(
      'Those moves: median, 99th percentile, slowest',
      [50, 99, 100].map((percent) => ms(percentile(times, percent))).join(', '),
    ),
    parlorRow('Peak memory during that work', megabytes((await arena.bot.ask('memory')).peak)),
  ];
}
