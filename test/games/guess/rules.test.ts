import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { pick } from '../../../src/core/rng.js';
import { indexPack } from '../../../src/games/guess/engine/columns.js';
import { readBuiltIn } from '../../../src/games/guess/packs/built-in.js';
import { thinkRules } from '../../../src/games/guess/rules.js';
import { readCsv } from '../../../src/games/guess/upload/read-pack.js';
import { plain } from '../../support/render.js';
import { honest, playOut, seededRng, sloppy, unsure } from './members.js';

const PACKS = Object.fromEntries(
  ['farm', 'animals', 'hunger-games', 'marvel', 'things'].map((id) => [id, indexPack(readBuiltIn(id))]),
);
const FIVE = indexPack(readCsv(readFileSync('test/fixtures/guess/five-characters.csv', 'utf8')).value.pack);

const everyGame = (asset, member, seed = 1) => {
  const rng = seededRng(seed);
  return asset.pack.entries.map((_, entry) => playOut(asset, entry, member, rng));
};
const askedIn = ({ answers, pack }) => answers.map(({ question }) => pack.questions[question].text);

function begin(asset, seed = 1) {
  const context = { asset, rng: seededRng(seed), now: 0, recent: [] };
  const start = thinkRules.setup({ name: 'pack', builtIn: false }, ['ann'], context);
  return { start, context, play: (state, move) => thinkRules.play(state, 'ann', move, context) };
}

describe.each(Object.entries(PACKS))('the %s pack', (_id, asset) => {
  const { length } = asset.pack.entries;

  test.each([
    ['a coin toss', honest],
    ["Don't know", unsure],
  ])('true answers, with %s for a maybe, find every entry at the first guess', (_how, member) => {
    const games = everyGame(asset, member);
    expect(games.map(({ now }) => now)).toEqual(games.map((_, entry) => ({ kind: 'found', entry })));
    expect(games.flatMap(({ rejected }) => rejected)).toEqual([]);
    expect(games.flatMap(({ answers }) => answers).length / length).toBeLessThan(Math.log2(length) + 3);
  });

  test('one wrong answer in ten is forgiven', () => {
    const games = Array.from({ length: Math.ceil((length < 50 ? 600 : 200) / length) }, (_, seed) =>
      everyGame(asset, sloppy, seed),
    ).flat();
    expect(games.filter(({ now }) => now.kind === 'found').length / games.length).toBeGreaterThan(0.95);
  });

  test.each(['unknown', 'yes', 'no', 'probably'])(
    'when every answer is %s and every guess is rejected, nothing repeats and it gives up',
    (answer) => {
      const game = playOut(asset, -1, () => answer, seededRng(3));
      expect(thinkRules.status(game)).toEqual({ kind: 'over', winners: ['ann'] });
      expect(new Set(game.rejected).size).toBe(game.rejected.length);
      expect(new Set(askedIn(game)).size).toBe(game.answers.length);
      expect(game.turn).toBeLessThanOrEqual(33);
    },
  );
});

describe('choosing', () => {
  test('guesses after 20 questions, and asks five more after each wrong guess', () => {
    const { past } = playOut(PACKS.animals, -1, () => 'unknown', seededRng(1));
    expect(past.flatMap(({ kind }, index) => (kind === 'guess' ? index : []))).toEqual([20, 26, 32]);
  });

  test("up to five Don't knows are free", () => {
    const questions = Array.from({ length: 40 }, (_, at) => ({ text: `Q${at}` }));
    const entries = questions.map((_, own) => ({
      text: `E${own}`,
      cells: 'y'.padStart(own + 1, 'n').padEnd(40, 'n'),
    }));
    const asset = indexPack({ questions, entries });
    const firstGuessAfter = (skips) => {
      let asked = 0;
      const { past } = playOut(asset, -1, () => (asked++ < skips ? 'unknown' : 'no'), seededRng(1));
      return past.findIndex(({ kind }) => kind === 'guess');
    };
    expect([0, 3, 8].map(firstGuessAfter)).toEqual([20, 23, 25]);
  });

  test('hesitant answers find the entry too, well before the questions run out', () => {
    const hesitant = (cell) => ({ y: 'probably', n: 'probablyNot' })[cell] ?? 'unknown';
    const games = everyGame(PACKS.farm, hesitant);
    expect(games.filter(({ now, rejected }) => now.kind !== 'found' || rejected.length > 0)).toEqual([]);
    expect(games.flatMap(({ answers }) => answers).length / games.length).toBeLessThan(15);
  });

  test.each([
    ['animals', 'Is it a mammal?', 'yes', /^Is it an? (bird|reptile|fish|insect)\?/],
    ['animals', 'Is it a bird?', 'yes', /mammal|hooves|four legs/],
    ['farm', 'Does it have hooves?', 'yes', /feathers|four legs|palm/],
    ['things', 'Can you eat or drink it?', 'no', /taste|Is it a (drink|fruit|vegetable)\?/],
  ])('in %s, after "%s" %s, it asks nothing like %s', (id, premise, answer, silly) => {
    const later = everyGame(PACKS[id], honest).flatMap((game) => {
      const at = askedIn(game).indexOf(premise);
      return game.answers[at]?.answer === answer
        ? askedIn({ ...game, answers: game.answers.slice(at + 1).filter(({ recheck }) => !recheck) })
        : [];
    });
    expect(later.length).toBeGreaterThan(10);
    expect(later.filter((question) => silly.test(question))).toEqual([]);
  });

  test.each([
    ['coffee', 'Is it a drink?', 'Do you eat it with your fingers?'],
    ['pizza', 'Can you eat or drink it?', 'Does it grow on a farm or in a garden?'],
  ])('for %s, "%s" is asked, and never after "%s"', (name, broad, narrow) => {
    const entry = PACKS.things.pack.entries.findIndex(({ text }) => text.endsWith(name));
    for (const seed of [1, 2, 3, 4]) {
      const asked = askedIn(playOut(PACKS.things, entry, honest, seededRng(seed)));
      expect(asked.filter((question) => [broad, narrow].includes(question))[0]).toBe(broad);
    }
  });

  test.each([1, 3])(
    'for a giraffe on the farm, it gives up early and guesses no small animal (%i)',
    (seed) => {
      const { questions, entries } = PACKS.farm.pack;
      const giraffe = /four legs|hooves|bigger than a cat|heavier|live wild|horns|yellow|long neck|mane/;
      const member = (_cell, _rng, question) => (giraffe.test(questions[question].text) ? 'yes' : 'no');
      const { answers, rejected } = playOut(PACKS.farm, -1, member, seededRng(seed));
      const hooves = questions.findIndex(({ text }) => text.includes('hooves'));
      expect(answers.length).toBeLessThan(23);
      expect(rejected.length).toBeLessThan(2);
      expect(rejected.filter((entry) => entries[entry].cells[hooves] !== 'y')).toEqual([]);
    },
  );

  test('of two entries that fit alike, the commoner is guessed first', () => {
    const entries = [1, 6].map((prior) => ({ text: `prior ${prior}`, prior, cells: 'y' }));
    const game = playOut(indexPack({ questions: [{ text: 'Q' }], entries }), -1, () => 'yes', seededRng(1));
    expect(game.rejected).toEqual([1, 0]);
  });

  test('a No against a yes cell counts for less than a Yes against a no cell', () => {
    const entries = ['nn', 'yy'].map((cells) => ({ text: cells, cells }));
    const asset = indexPack({ questions: [{ text: 'Q' }, { text: 'R' }], entries });
    const game = playOut(asset, -1, (_cell, _rng, question) => ['yes', 'no'][question], seededRng(1));
    expect(game.rejected[0]).toBe(1);
  });

  test('the opening varies', () => {
    const openings = Array.from({ length: 20 }, (_, seed) => begin(PACKS.farm, seed).start.now.question);
    expect(new Set(openings).size).toBeGreaterThan(1);
  });

  test('an entry with many blanks is not passed over for one that it could be told from', () => {
    const csv = 'name,A,B,C,D,E,F\nfull,y,y,y,y,y,y\nvague,,,,,,n\nother,n,n,n,n,n,y';
    const asset = indexPack(readCsv(csv).value.pack);
    const game = playOut(asset, 1, (cell) => (cell === 'n' ? 'no' : 'yes'), seededRng(1));
    expect(game).toMatchObject({ now: { kind: 'found', entry: 1 }, rejected: [] });
  });

  test('a pack of two runs out after two guesses', () => {
    const asset = indexPack(readCsv('name,Hot?\ntea,yes\nice,no').value.pack);
    expect(playOut(asset, -1, () => 'yes', seededRng(1))).toMatchObject({
      now: { kind: 'stumped' },
      rejected: [0, 1],
    });
  });
});

describe('moves', () => {
  test('Undo brings back the same question or guess, while the turn goes on', () => {
    const { start, play } = begin(FIVE);
    const states = [start];
    for (const move of ['yes', 'yes', 'no', 'wrong']) states.push(play(states.at(-1), move).value);
    let state = states.pop();
    for (const earlier of states.reverse()) {
      const turn = state.turn + 1;
      state = play(state, 'undo').value;
      expect(state).toEqual({ ...earlier, turn });
    }
    expect(plain(play(state, 'undo').reason)).toContain('no answer to undo');
  });

  test('a verdict on a question, or an answer to a guess, is refused', () => {
    const { start, play } = begin(FIVE);
    const guessing = ['no', 'no', 'no'].reduce((state, move) => play(state, move).value, start);
    expect([play(start, 'right').ok, play(start, 'wrong').ok, play(guessing, 'yes').ok]).toEqual([
      false,
      false,
      false,
    ]);
    expect(thinkRules.status(play(guessing, 'right').value)).toEqual({ kind: 'over', winners: ['computer'] });
  });

  test('random play ends, and every state survives storage', () => {
    const property = fc.property(fc.nat(), (seed) => {
      const { start, context, play } = begin(PACKS.farm, seed);
      let state = start;
      while (thinkRules.status(state).kind === 'waiting') {
        const moves = thinkRules.moves(thinkRules.view(state, false, context.asset), 'ann');
        state = play(state, pick(context.rng, moves)).value;
        expect(thinkRules.schemas.state.parse(JSON.parse(JSON.stringify(state)))).toEqual(state);
        expect(state.turn).toBeLessThan(200);
      }
    });
    fc.assert(property, { seed: 7, numRuns: 30 });
  });
});
