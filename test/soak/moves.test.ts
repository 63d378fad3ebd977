import { describe, expect, test } from 'vitest';
import { auditCount, auditSession, movesOf } from '../../bench/soak/checks/moves.js';
import { madeUpWord } from '../../bench/soak/checks/secrets.js';
import { startParlor } from '../support/parlor.js';
import { anAct, forge, record, twoPlayers } from './recording.js';

const flaws = (frames, moves) => auditSession(frames, moves).flaws.join('\n');

async function duel([one, two], game, options = {}) {
  const { board } = await one.command(game, { opponent: two, ...options });
  await two.click(board, 'Accept');
  return record(board);
}

async function setWord([setter]) {
  const asked = await setter.command('hangman', { mode: 'set-word', lives: 6 });
  return record((await asked.submit({ word: madeUpWord(1), clue: 'Made up' })).board);
}

const MENU = Symbol('the first choice');
const TO_ROLL = (text) => Number(text.includes('**p2** to roll'));

const GAMES = {
  ttt: {
    start: (players) => duel(players, 'ttt'),
    clicks: [
      [0, 0],
      [1, 3],
      [0, 1],
      [1, 4],
      [0, 2],
    ],
    forgeries: [
      [2, 'controls', '❌', '⬜'],
      [1, 'controls', '⬜', '❌'],
    ],
  },
  dice: {
    start: (players) => duel(players, 'dice', { goal: 100, seed: 1 }),
    clicks: [
      [TO_ROLL, 'Roll'],
      [TO_ROLL, 'Roll'],
      [TO_ROLL, 'Roll'],
    ],
    forgeries: [
      [3, 'text', 'p1: **', 'p1: **1'],
      [3, 'text', /p2: \*\*\d+/, 'p2: **0'],
    ],
  },
  rps: {
    start: (players) => duel(players, 'rps', { rounds: 2, reveal: 'button' }),
    clicks: [
      [0, 'Rock'],
      [1, 'Paper'],
      [0, 'Check winner'],
      [1, 'Rock'],
      [0, 'Rock'],
      [1, 'Check winner'],
    ],
    forgeries: [
      [2, 'text', '✅ p1 has picked', '💭 p1 is choosing'],
      [3, 'text', '0 – 1', '0 – 2'],
      [6, 'text', '`2` ✊ Rock vs ✊ Rock', '`2` ✋ Paper vs ✋ Paper'],
      [4, 'text', '`1` ✊ Rock', '`1` ✋ Paper'],
    ],
  },
  hangman: {
    start: setWord,
    clicks: [
      [1, 'A'],
      [1, 'B'],
      [1, 'Hint'],
      [1, 'E'],
    ],
    forgeries: [
      [4, 'text', 'Hits: A E', 'Hits: E'],
      [4, 'text', 'Misses: B', 'Misses: B B'],
      [4, 'text', /🤍 4 wrong/, '🤍🤍 3 wrong'],
      [4, 'text', /💡.*/, ''],
      [4, 'text', 'Hits: A E · Misses: B', 'Hits: A B · Misses: E'],
    ],
  },
  guess: {
    start: async ([one]) => record((await one.command('guess', { pack: 'animals' })).board),
    clicks: [
      [0, 'Yes'],
      [0, "Don't know"],
      [0, 'Undo'],
      [0, 'Probably not'],
    ],
    forgeries: [
      [1, 'text', 'Question 2', 'Question 3'],
      [4, 'text', 'p1: Probably not', 'p1: Yes'],
    ],
  },
  'guess mode:ask': {
    start: async ([one]) => record((await one.command('guess', { mode: 'ask', pack: 'animals' })).board),
    clicks: [
      [0, MENU],
      [1, MENU],
    ],
    forgeries: [
      [2, 'text', /\? \*\*\w+/, '? **Sort of'],
      [1, 'text', /^(✅|❌|🤷) \w+/m, '$1 Never'],
    ],
  },
  'guess mode:host': {
    async start([host]) {
      const asked = await host.command('guess', { mode: 'host' });
      return record((await asked.submit({ secret: madeUpWord(1) })).board);
    },
    clicks: [
      [1, 'Ask', { text: 'xxone' }],
      [1, 'Guess', { text: 'xxtwo' }],
      [0, 'Yes'],
      [1, 'Guess', { text: madeUpWord(1) }],
    ],
    hidesLast: true,
    forgeries: [
      [3, 'text', '**Yes**', '**No**'],
      [2, 'text', 'xxtwo', 'xxthree'],
      [4, 'text', '**p2** got it', '**p1** got it'],
    ],
  },
};

describe.each(Object.entries(GAMES))('the referee of %s', (_, { start, clicks, forgeries, hidesLast }) => {
  test('passes a real game, and no tampered one', async () => {
    const players = twoPlayers(await startParlor());
    const game = await start(players);
    for (const [seat, which, fields] of clicks) {
      const player = players[seat === TO_ROLL ? seat(game.frames.at(-1).text) : seat];
      if (which === MENU) await game.pick(player);
      else await (fields ? game.type(player, which, fields) : game.click(player, which));
    }
    const { frames, moves } = game;

    expect(auditSession(frames, moves)).toEqual({ changes: clicks.length, flaws: [] });
    for (const [index, move] of moves.entries()) {
      expect(flaws(frames, moves.toSpliced(index, 1))).toContain('No move explains');
      expect(flaws(frames, [...moves, { ...move }])).toContain('2 moves were accepted');
    }
    expect(flaws(frames.slice(0, hidesLast ? -2 : -1), moves)).toContain('accepted and never shown');
    for (const forgery of forgeries)
      expect(flaws(forge(frames, ...forgery), moves), String(forgery)).toContain('No move explains');
  });
});

test('a quiz may count no answer that was not given, and take no second one', async () => {
  const parlor = await startParlor();
  const players = twoPlayers(parlor);
  const game = record((await players[0].command('quiz', { questions: 1 })).board);
  for (const player of players) await game.click(player, 0);
  for (const ms of [20_000, 5000]) await parlor.advance(ms).then(game.look);
  const { frames, moves } = game;

  expect(auditSession(frames, moves)).toEqual({ changes: 2, flaws: [] });
  expect(flaws(frames, moves.slice(1))).toContain('2 answers from 1 members');
  expect(flaws(frames, [...moves, { ...moves[0] }])).toContain('2 moves were accepted');
});

test('one edit may show several letters, but may not leave one out', async () => {
  const players = twoPlayers(await startParlor());
  const game = await setWord(players);
  for (const letter of ['A', 'E']) await game.click(players[1], letter);
  await game.type(players[1], 'Solve', { word: madeUpWord(1) });
  const frames = [game.frames[0], game.frames.at(-1)];
  const moves = game.moves.map((move) => ({ ...move, folded: true }));

  expect(flaws(frames, moves)).toBe('');
  expect(flaws(frames, [...moves, { ...moves[0], move: 'letter:t' }])).toContain('accepted and never shown');
});

test.each([
  [2, ''],
  [3, ''],
  [1, '2 moves were accepted or shown, and 1 are stored'],
  [4, '3 moves were made, and 4 are stored'],
])('of two accepted moves and a doubtful one, %i stored', (saved, flaw) => {
  const moves = [true, true, false].map((accepted) => ({ accepted }));
  expect(auditCount(saved, 1, moves).join()).toBe(flaw);
});

test("a square is explained by neither a stale click nor the other player's", async () => {
  const players = twoPlayers(await startParlor());
  const game = await duel(players, 'ttt');
  await game.click(players[0], 4);
  for (const change of [{ turn: 7 }, { member: 'p2' }, { move: '5' }, { sentAt: 99 }])
    expect(flaws(game.frames, [{ ...game.moves[0], ...change }])).toContain('No move explains');
});

test('the computer may answer once', async () => {
  const [one] = twoPlayers(await startParlor());
  const game = record((await one.command('ttt')).board);
  await game.click(one, 4);
  expect(flaws(game.frames, game.moves)).toBe('');
  expect(flaws(forge(game.frames, 1, 'controls', '⬜', '⭕'), game.moves)).toContain('No move explains');
});

test.each([
  ['a board and nothing else', {}, [], [true]],
  ['an acknowledgement', { answer: 'acknowledgement' }, [], [true]],
  ['a deferral', { answer: 'acknowledgement', answeredAt: 11_500 }, [], [false]],
  ['a double tap', { answer: 'acknowledgement', doubleTap: true }, [], []],
  ['a refusal', { told: ['It is not your turn.'] }, [], []],
  ['a fault that could have lost the refusal', { faults: ['expireToken'] }, [], [false]],
  ['a kill that could have', {}, [{ from: 10_100, to: 11_000, heardUpTo: 10_060 }], [false]],
  ['a kill long after', {}, [{ from: 12_000, to: 13_000, heardUpTo: 11_900 }], [true]],
])('whether a move counts as accepted after %s', (_, more, kills, expected) => {
  const moves = movesOf([anAct({ move: '4', ...more })], { kills, outages: [] });
  expect(moves.map(({ accepted }) => accepted)).toEqual(expected);
});

test('an acknowledgement after 0.2 seconds accepts a move, unless the gateway replayed the click', () => {
  const acts = [anAct({ move: '4', answer: 'acknowledgement', answeredAt: 10_250 })];
  const isAcceptedWith = (from, to) => movesOf(acts, { kills: [], outages: [{ from, to }] })[0].accepted;
  expect([isAcceptedWith(8000, 9900), isAcceptedWith(8000, 10_020)]).toEqual([true, false]);
});

test('a game with no referee of its own is judged by its turns', () => {
  const frame = (turn, at) => ({
    at,
    turn,
    progress: turn + 1,
    messageId: '1',
    phase: 'playing',
    title: 'Nim',
    controls: '',
    text: '',
  });
  const frames = [frame(0, 10), frame(2, 20), frame(4, 30)];
  const moves = [0, 2].map((turn) => ({
    member: 'p1',
    turn,
    move: '1',
    sentAt: 11 + 5 * turn,
    accepted: true,
  }));
  expect(flaws(frames, moves)).toBe('');
  expect(flaws(frames, moves.slice(0, 1))).toContain('No move explains');
  expect(flaws(frames, [...moves, { ...moves[1] }])).toContain('2 moves were accepted');
  expect(flaws(frames.slice(0, 2), moves)).toContain('accepted and never shown');
});
