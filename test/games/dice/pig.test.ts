import { describe, expect, test } from 'vitest';
import { banks, startChance, TABLE_GOAL, turnChances } from '../../../src/games/dice/pig/strategy.js';
import { scoreOf } from '../../../src/games/dice/pig/turns.js';
import { diceRules } from '../../../src/games/dice/rules.js';
import { diceScreen } from '../../../src/games/dice/screen/screen.js';
import { loaded } from '../../commands/roll/loaded.js';
import { render } from '../../support/render.js';

const NAMES = { a: 'Ann', b: 'Bob' };

/** Plays on: a digit is a roll with that face, and `b` banks. */
const after = (state, moves) =>
  [...moves.replaceAll(' ', '')].reduce((before, move) => {
    const [player] = diceRules.status(before).on;
    return diceRules.play(before, player, move === 'b' ? 'bank' : 'roll', { rng: loaded(Number(move)) })
      .value;
  }, state);

const pig = (goal, moves = '', players = ['a', 'b']) =>
  after(diceRules.setup({ rules: 'pig', goal }, players), moves);

const textOf = (state, ending = null, names = NAMES) =>
  render({ ...diceScreen(state, ending), rows: [], names }, 'en').embeds[0].description;

const endingOf = (state) => textOf(state, { reason: 'finished', by: [], winners: [] });

describe('Pig', () => {
  test.each([
    ['45', [0, 0], { on: ['a'], turn: 2 }],
    ['45b', [9, 0], { on: ['b'], turn: 3 }],
    ['451', [0, 0], { on: ['b'], turn: 3 }],
    ['45b 6b 61', [9, 6], { on: ['b'], turn: 7 }],
    ['6652 1', [0, 0], { on: ['b'], turn: 5 }],
    ['45b 1 65', [20, 0], { kind: 'over', winners: ['a'] }],
  ])('to 20 after %s stands at %j', (moves, scores, status) => {
    const state = pig(20, moves);
    expect([0, 1].map((seat) => scoreOf(state.pig, seat))).toEqual(scores);
    expect(diceRules.status(state)).toMatchObject(status);
  });

  test('goes on without a dropped player, whose points at stake go to nobody', () => {
    const state = pig(50, '1 66', [...'abc']);
    expect(diceRules.status(diceRules.drop(state, 'c'))).toEqual(diceRules.status(state));
    const without = diceRules.drop(state, 'b');
    expect(diceRules.moves(without, 'c')).toEqual(['roll']);
    expect(scoreOf(after(without, '2b').pig, 2)).toBe(2);
    expect(diceRules.status(after(without, '2b 1')).on).toEqual(['c']);
  });

  test('guards Roll against a double tap only when much is at stake', () => {
    const guarded = (moves) => diceScreen(pig(100, moves), null).rows[0][0].ignoresDoubleTap;
    expect(['', '45', '46'].map(guarded)).toEqual([undefined, undefined, true]);
  });

  test('fits eight long names, each with the longest turn there is', () => {
    const players = [...'abcdefgh'];
    const state = pig(500, `${'2'.repeat(249)}b`.repeat(8), players);
    const names = Object.fromEntries(players.map((id) => [id, '*'.repeat(32)]));
    expect(textOf(state, null, names).match(/banked 498/g)).toHaveLength(8);
  });
});

describe('the ending of Pig', () => {
  test.each([
    [
      100,
      '2b 6665b',
      /at 0 to 0, Ann banked 2\. That left a 48\.4% chance of winning, where rolling on gave 53\.6%/,
    ],
    [100, '6663b 66666666 1', /at 0 to 21, Bob rolled on with 48 at stake/],
    [20, '6662', /Well played/],
    [210, '2b 66b 66b 6b', /at 12 to 14, Bob banked 6.*within 200 of the goal/s],
  ])('to %i after %s names the costliest decision', (goal, moves, line) => {
    expect(endingOf(pig(goal, moves))).toMatch(line);
  });

  test('praises nobody in a game that was given up', () => {
    expect(endingOf(pig(100, '66'))).not.toContain('🔍');
  });

  test('judges neither the computer nor a game of three', () => {
    expect(endingOf(pig(100, '1 2b', ['a', 'computer']))).not.toContain('🔍');
    expect(endingOf(pig(100, '2b', [...'abc']))).not.toContain('🔍');
  });
});

/** The exact chance that `first` beats `second` to 100 when starting. Each gives its choices for a whole turn. */
function chanceBetween(first, second) {
  const tables = [first, second].map(() => new Float64Array(101 * 101));
  /** The chance of winning a turn's way without a 1, and the chance of a 1. */
  function turn(player, needed, otherNeeds) {
    const banksAt = [first, second][player](needed, otherNeeds);
    const reach = new Float64Array(needed + 6).fill(1, 0, 1);
    let [wins, ones] = [0, 0];
    for (let stake = 0; stake < reach.length; stake++) {
      if (stake >= needed) wins += reach[stake];
      else if (banksAt(stake))
        wins += reach[stake] * (1 - tables[1 - player][101 * otherNeeds + needed - stake]);
      else {
        ones += reach[stake] / 6;
        for (let face = 2; face <= 6; face++) reach[stake + face] += reach[stake] / 6;
      }
    }
    return [wins, ones];
  }
  for (let a = 1; a <= 100; a++) {
    for (let b = 1; b <= 100; b++) {
      const [[winsA, onesA], [winsB, onesB]] = [turn(0, a, b), turn(1, b, a)];
      tables[0][101 * a + b] = (winsA + onesA * (1 - winsB - onesB)) / (1 - onesA * onesB);
      tables[1][101 * b + a] = winsB + onesB * (1 - tables[0][101 * a + b]);
    }
  }
  return (100 * tables[0][101 * 100 + 100]).toFixed(2);
}

const simple = (level) => (needed, otherNeeds) => (stake) => banks(level, stake, needed, otherNeeds);

const PLAYERS = {
  easy: simple('easy'),
  normal: simple('normal'),
  perfect(needed, otherNeeds) {
    const chances = turnChances(needed, otherNeeds);
    return (stake) => stake > 0 && chances[stake].bank > chances[stake].roll;
  },
};

describe('the computer', () => {
  test('to 100 has the starter win 53.06%, as in Neller and Presser', () => {
    expect((100 * startChance(100, 100)).toFixed(2)).toBe('53.06');
  });

  test.each([
    ['easy', 10],
    ['normal', 20],
    ['perfect', 21],
  ])('at %s banks %i at 0 to 0', (level, stake) => {
    expect(Array.from({ length: 30 }, (_, it) => banks(level, it, 100, 100)).indexOf(true)).toBe(stake);
  });

  test('at perfect plays to the score: it rolls on when far behind', () => {
    const state = (moves) =>
      after(diceRules.setup({ rules: 'pig', goal: 100, level: 'perfect' }, ['a', 'b']), moves);
    expect(diceRules.computer(state('1 6666'))).toBe('bank');
    expect(diceRules.computer(state(`${'6'.repeat(15)}b 6666`))).toBe('roll');
  });

  test.each([
    ['perfect', 'perfect', '53.06'],
    ['perfect', 'normal', '57.15'],
    ['normal', 'perfect', '49.17'],
    ['perfect', 'easy', '73.04'],
    ['easy', 'perfect', '32.81'],
  ])('at %s, starting, beats %s in %s of 100 games', (first, second, share) => {
    expect(chanceBetween(PLAYERS[first], PLAYERS[second])).toBe(share);
  });

  test('has a table in which every chance follows from the others by best play', () => {
    let worst = 0;
    for (let needed = 1; needed <= TABLE_GOAL; needed++) {
      for (let other = 1; other <= TABLE_GOAL; other++) {
        worst = Math.max(worst, Math.abs(turnChances(needed, other)[0].roll - startChance(needed, other)));
      }
    }
    expect(worst).toBeLessThan(1e-7);
  });
});
