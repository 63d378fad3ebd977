import { describe, expect, test } from 'vitest';
import { pick } from '../../../src/core/rng.js';
import { allowance, payoff, readMind } from '../../../src/games/rps/forecast.js';
import { findHabit } from '../../../src/games/rps/habit.js';
import { HANDS } from '../../../src/games/rps/hands.js';
import { rpsScreen } from '../../../src/games/rps/screen.js';
import { seededRng } from '../../../src/host/runtime/random.js';
import { plain } from '../../support/render.js';
import { roundsOf } from './rounds.js';

const stepped = (hand, steps) => HANDS[(HANDS.indexOf(hand) + steps) % 3];

/** Plays `member` against `computer`, and gives the rounds with what the computer could expect from them. */
function played(member, length, seed = 1, computer = readMind) {
  const rng = seededRng(seed);
  const rounds = [];
  let net = 0;
  while (rounds.length < length) {
    const replies = computer(rounds);
    const hand = member({ rounds, last: rounds.at(-1) ?? ['rock', 'rock'], replies, rng });
    net += replies.reduce((sum, reply) => sum + payoff([hand, reply]), 0) / replies.length;
    rounds.push([hand, pick(rng, replies)]);
  }
  return { rounds, net };
}

const anyHand = ({ rng }) => pick(rng, HANDS);

describe('the mind-reader', () => {
  test('opens at random', () => {
    expect(readMind([])).toEqual(HANDS);
  });

  test.each([
    ['always plays rock', () => 'rock', 0.9],
    ['cycles', ({ last }) => stepped(last[0], 1), 0.8],
    ['repeats a tune', ({ rounds }) => HANDS[[0, 0, 1, 2, 1][rounds.length % 5]], 0.7],
    ['copies it', ({ last }) => last[1], 0.8],
    ['beats its last hand', ({ last }) => stepped(last[1], 1), 0.8],
    ['stays on a win and shifts otherwise', ({ last }) => stepped(last[0], payoff(last) < 0 ? 0 : 2), 0.8],
    ['changes habit halfway', ({ rounds, last }) => stepped(last[0], rounds.length < 50 ? 1 : 0), 0.7],
  ])('beats a player who %s', (_, member, least) => {
    expect(played(member, 100).net / 100).toBeGreaterThan(least);
  });

  /** These know the method, and so the hands that it is choosing among. */
  const exploiting = (otherwise) => (turn) =>
    turn.replies.length < 3 ? stepped(turn.replies[0], 1) : otherwise(turn);

  test.each([
    ['picks at random', anyHand],
    ['feigns a habit', () => 'rock'],
    ['feigns a cycle', ({ last }) => stepped(last[0], 1)],
  ])('falls back to random against a best response that otherwise %s', (_, otherwise) => {
    const { net } = played(exploiting(otherwise), 300);
    expect(net).toBeLessThan(0);
    expect(net).toBeGreaterThan(-allowance(300) - 1);
    expect(net / 300).toBeGreaterThan(-0.055);
  });

  test('does not shut down for good: it still finds a habit after being exploited', () => {
    const member = (turn) => (turn.rounds.length < 30 ? exploiting(anyHand)(turn) : 'rock');
    expect(played(member, 100).net).toBeGreaterThan(20);
  });
});

describe('a habit', () => {
  const against = (member, length, seed) => played(member, length, seed, () => HANDS).rounds;

  function told(rounds) {
    const view = {
      length: { rounds: rounds.length },
      level: 'mind-reader',
      players: ['a', 'computer'],
      rounds,
    };
    return rpsScreen(view, { reason: 'resigned', winners: [] })
      .lines.map((line) => plain(line))
      .join('\n');
  }

  test.each([
    ['RRRRRRRRRR', 'RPSSPRPSRP', 'you played rock 10 times of 10'],
    ['RPSRPSRPSRPS', 'RRRRPPPSSSRP', 'you moved on in the order rock, paper, scissors 11 times of 11'],
    ['RSPRSPRSPRSP', 'RRRRPPPSSSRP', 'you moved on in the order scissors, paper, rock 11 times of 11'],
    ['RRPPSRSSPRP', 'RPPSRSSPRPS', 'you copied my last hand 10 times of 10'],
    ['RPSSRPRRSPS', 'RPPSRSSPRPS', 'you played what beats my last hand 10 times of 10'],
    ['RRR', 'PPP', 'I found no habit'],
  ])('in %s against %s: %s', (first, second, words) => {
    expect(told(roundsOf(first, second))).toContain(words);
    expect(told(roundsOf(first, second))).not.toContain('could still be chance');
  });

  test('of 7 times in 9 is named, as one that could be chance', () => {
    const text = told(
      roundsOf(
        'PSRSPSRPSRPRRRSPPSRPPSPPPPSPRRSRPRPSPSPSSPRPRPSPRS',
        'PRPPPPPPPPSSRRPSPPPPRPSPRSSPSPRPSPRRRSSRPSPRPRPSRP',
      ),
    );
    expect(text).toContain('after losing with rock you played paper 7 times of 9.');
    expect(text).toContain('could still be chance');
  });

  test('is named with its true counts', () => {
    const cued = ([own, other]) => own === 'rock' && other === 'paper';
    const member = (turn) => {
      if (cued(turn.last)) return turn.rng.int(1, 10) > 1 ? 'paper' : 'rock';
      return anyHand(turn);
    };
    const rounds = against(member, 100, 3);
    const next = rounds.slice(1).filter((_, index) => cued(rounds[index]));
    const times = next.filter(([hand]) => hand === 'paper').length;
    expect(told(rounds)).toContain(
      `after losing with rock you played paper ${times} times of ${next.length}`,
    );
  });

  test.each([10, 30, 100])('is seldom sure in %i rounds of a player who has none', (length) => {
    const found = Array.from({ length: 200 }, (_, seed) => findHabit(against(anyHand, length, seed)));
    expect(found.filter((habit) => habit?.sure).length).toBeLessThanOrEqual(10);
  });
});
