// Nim. There are three rows of candles. On your turn, take one to three from one row. Whoever takes the last one wins.
// Try it with: PARLOR_PLUGINS=./examples/nim npm start
import { bold, button, defineGame, gamePhrases, joined, list, nameOf, ok, refuse, z } from 'parlor-bot/kit';

const MOST_TAKEN = 3;
const LETTERS = ['A', 'B', 'C'];

const en = {
  name: 'Nim',
  rules: 'Take 1, 2 or 3 candles from one row. Whoever takes the last candle wins.',
  command: {
    description: 'Take candles in turn, against me or another member',
    options: { candles: 'How many candles the longest row has. Default: 5' },
  },
  take: '{{count}} from {{row}}',
  took: '{{name}} took {{count}} from {{row}}.',
  turn: '{{name}} to move',
  win: '🏆 {{name}} wins!',
  tooMany: "That row doesn't have so many.",
};

const say = gamePhrases('nim');

const options = z.object({ candles: z.int() });
const move = z.object({ row: z.int().min(0).max(2), count: z.int().min(1).max(MOST_TAKEN) });
const state = z.object({
  players: z.array(z.string()),
  rows: z.array(z.int()),
  turn: z.int(),
  last: move.nullable(),
});

const mover = ({ players, turn }) => players[turn % 2];
const lastMover = ({ players, turn }) => players[(turn + 1) % 2];

const takings = (row) => Array.from({ length: MOST_TAKEN }, (_, index) => ({ row, count: index + 1 }));
const isLegal = ({ rows }, { row, count }) => count <= rows[row];

const rules = {
  id: 'nim',
  schemas: { options, state, move },
  // Nothing is hidden, so Parlor can work out the computer's moves from `moves` and `play`.
  openInformation: true,

  setup: ({ candles }, players) => ({
    players: [...players],
    rows: [candles - 2, candles - 1, candles],
    turn: 0,
    last: null,
  }),

  status: (game) =>
    game.rows.some((left) => left > 0)
      ? { kind: 'waiting', on: [mover(game)], turn: game.turn }
      : { kind: 'over', winners: [lastMover(game)] },

  play(game, _player, taken) {
    if (!isLegal(game, taken)) return refuse(say('tooMany'));
    const rows = game.rows.with(taken.row, game.rows[taken.row] - taken.count);
    return ok({ ...game, rows, turn: game.turn + 1, last: taken });
  },

  view: (game) => game,
  moves: (game) => game.rows.flatMap((_, row) => takings(row)).filter((taken) => isLegal(game, taken)),
};

const described = ({ row, count }) => ({ row: LETTERS[row], count });

function screen(game, ending) {
  const { rows, last } = game;
  const lines = [
    say('rules'),
    list(game.players.map(nameOf)),
    '',
    ...rows.map((left, row) => joined([bold(LETTERS[row]), '🕯️'.repeat(left) || '·'])),
    '',
  ];
  if (last) lines.push(say('took', { name: nameOf(lastMover(game)), ...described(last) }));
  if (!ending) lines.push(say('turn', { name: bold(nameOf(mover(game))) }));
  if (ending?.reason === 'finished') lines.push(say('win', { name: bold(nameOf(lastMover(game))) }));
  const take = (taken) =>
    button({ move: taken }, { label: say('take', described(taken)), disabled: !isLegal(game, taken) });
  return { lines, rows: ending ? [] : rows.map((_, row) => takings(row).map(take)) };
}

export default defineGame({
  rules,
  screen,
  phrases: { en },
  emoji: '🕯️',
  players: { min: 2, max: 2 },
  ranking: 'rating',
  command: {
    options: { candles: { type: 'integer', min: 3, max: 9 } },
    examples: ['candles:9', 'open:true'],
    tournament: ['candles'],
    prepare: ({ candles = 5 }) => ok({ options: { candles } }),
  },
});
