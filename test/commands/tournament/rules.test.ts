import { describe, expect, test } from 'vitest';
import { drawOrder, knockout } from '../../../src/commands/tournament/rules/knockout.js';
import { placesOf, podiumOf } from '../../../src/commands/tournament/rules/matches.js';
import {
  roundRobin,
  roundRobinTable as tableOf,
} from '../../../src/commands/tournament/rules/round-robin.js';
import { roundsBegun, seedsOf } from '../../../src/commands/tournament/rules/state.js';
import { swissTable } from '../../../src/commands/tournament/rules/swiss.js';
import {
  isStillIn,
  join,
  tournamentRules as rules,
  start,
} from '../../../src/commands/tournament/rules/tournament.js';
import { anonymizeEvent } from '../../../src/core/events/event.js';
import { pick } from '../../../src/core/rng.js';
import { seededRng } from '../../../src/host/runtime/random.js';

const sizes = (from, to) => Array.from({ length: to - from + 1 }, (_, at) => from + at);

/** Player `p0` is the strongest. */
function started(size, format, game, context, rounds) {
  const players = Array.from({ length: size }, (_, at) => `p${at}`).reverse();
  const terms = { game, diceRules: null, format, rounds, turnSeconds: 60 };
  const event = {
    startedAt: null,
    ending: null,
    names: {},
    state: { terms, scheduled: false, players, withdrawn: [], dropped: [], pairings: [] },
  };
  return start(event, (id) => -Number(id.slice(1)), context).value;
}

/** Tells the rules how a game ended. Unless it says otherwise, both had moved. */
function end(event, { key, players }, { movers = players, ...ending }, context) {
  const { reason = 'finished', winners = [] } = ending;
  const by = reason === 'finished' ? [] : players.filter((id) => !winners.includes(id));
  const session = {
    players,
    movers,
    parent: {},
    seating: { kind: 'challenge' },
    ending: { reason, by, winners, draw: false, ...ending },
  };
  return rules.sessionEnded(event, key, session, context);
}

/** The first mover's time runs out. */
const nobodyMoves = ({ players }) => ({ reason: 'timeout', winners: [players[1]], movers: [] });

const secondNeverComes = ({ players: [first] }) => ({ reason: 'timeout', winners: [first], movers: [first] });

const withoutPlay = (match) => [
  nobodyMoves(match),
  secondNeverComes(match),
  { reason: 'resigned', winners: [match.players[1]], movers: [] },
  { reason: 'timeout', movers: [] },
  { reason: 'deleted', movers: [] },
  { reason: 'stopped', movers: [] },
];

const anyEnding = (match) => [
  ...match.players.flatMap((id) =>
    ['finished', 'finished', 'resigned', 'timeout'].map((reason) => ({ reason, winners: [id] })),
  ),
  ...Array(3).fill({ draw: true }),
  ...withoutPlay(match),
];

/** Plays to the end with every kind of ending, and players leaving. Gives what went wrong on the way. */
function playOut(size, format, seed, endings = anyEnding) {
  const rng = seededRng(seed);
  const context = { rng, now: 0 };
  let event = started(size, format, 'ttt', context);
  const heard = new Set();
  const moved = new Set();
  const faults = [];
  const hear = (match, ending) => {
    heard.add(match.key);
    for (const id of ending.movers ?? match.players) moved.add(event.state.players.indexOf(id));
    event = end(event, match, ending, context);
  };
  while (!event.ending) {
    const matches = rules.wanted(event);
    const playing = matches.flatMap(({ players }) => players);
    if (new Set(playing).size < playing.length) faults.push('somebody is in two matches');
    if (playing.some((id) => !isStillIn(event, id))) faults.push('somebody plays who is out');
    if (matches.some(({ key }) => heard.has(key))) faults.push('a game is wanted again');
    const isFree = (side) => side !== null && !playing.includes(event.state.players[side]);
    if (event.state.pairings.some(({ sides, result }) => !result && sides.every(isFree)))
      faults.push('two free players wait');
    if (faults.length > 0 || heard.size > 11 * event.state.pairings.length) break;
    if (rng.int(1, 12) === 1) {
      const leaver = pick(rng, event.state.players);
      const match = matches.find(({ players }) => players.includes(leaver));
      event = rules.remove(event, leaver, context);
      if (match)
        hear(match, { ...rules.closing(event, match.key, match), movers: pick(rng, [[], match.players]) });
      continue;
    }
    const match = pick(rng, matches);
    hear(match, pick(rng, endings(match)));
  }
  const medallists = podiumOf(event.state).flat();
  if (medallists.some((side) => event.state.withdrawn.includes(side))) faults.push('a medal for leaving');
  if (medallists.some((side) => !moved.has(side))) faults.push('a medal without a move');
  if (new Set(medallists).size < medallists.length) faults.push('two medals for one player');
  return { event, faults };
}

describe('with leavers, no-shows, draws and games that have no result', () => {
  test('a knockout of every size from 3 to 64 ends after n − 1 pairings, and only the unbeaten is champion', () => {
    let champions = 0;
    for (const size of sizes(3, 64)) {
      for (const seed of [size, 100 + size]) {
        const { event, faults } = playOut(size, 'knockout', seed);
        const { pairings } = rules.schema.parse(event.state);
        const losers = pairings.flatMap(({ sides, result }) =>
          sides.filter((side) => side !== result.winner),
        );
        const unbeaten = sizes(0, size - 1).filter((side) => !losers.includes(side));
        expect({ seed, faults, reason: event.ending?.reason, pairings: pairings.length }).toEqual({
          seed,
          faults: [],
          reason: 'finished',
          pairings: size - 1,
        });
        const [champion] = podiumOf(event.state);
        if (champion) expect(champion).toEqual(unbeaten);
        champions += Number(!!champion);
      }
    }
    expect(champions).toBeGreaterThan(100);
  });

  const roundRobins = sizes(3, 10).flatMap((size) =>
    sizes(1, 25).map((seed) => ({ size, ...playOut(size, 'round-robin', 100 * size + seed) })),
  );

  test('a round robin of every size from 3 to 10 ends after all have met once', () => {
    for (const { size, event, faults } of roundRobins) {
      const met = event.state.pairings.map(({ sides }) => `${sides.toSorted()}`);
      expect({ faults, reason: event.ending?.reason }).toEqual({ faults: [], reason: 'finished' });
      expect([met.length, new Set(met).size]).toEqual(Array(2).fill((size * (size - 1)) / 2));
    }
  });

  test('the table says what parted each two equal rows, and no match with a leaver has a part in it', () => {
    const reasons = new Set();
    for (const { event } of roundRobins) {
      const { pairings, withdrawn } = event.state;
      const placed = tableOf(event.state).filter(({ place }) => place !== null);
      const against = (seed, others) =>
        pairings.filter(
          ({ sides }) => sides.includes(seed) && sides.some((side) => side !== seed && others.includes(side)),
        );
      const wins = (seed, others) =>
        against(seed, others).filter(({ result }) => result.winner === seed).length;
      const draws = (seed, others) =>
        against(seed, others).filter(({ result }) => result.how === 'drawn').length;
      const stayed = sizes(0, 9).filter((seed) => !withdrawn.includes(seed));
      for (const [at, { seed, points, aheadBy }] of placed.slice(0, -1).entries()) {
        const next = placed[at + 1];
        const level = placed.filter((row) => row.points === points).map((row) => row.seed);
        const [reason, lead] = [
          [undefined, () => 0, points - next.points],
          ['match', (side) => 3 * wins(side, level) + draws(side, level)],
          ['wins', (side) => wins(side, stayed)],
          ['seed', (side) => -side],
        ]
          .map(([name, measure, gap]) => [name, gap ?? measure(seed) - measure(next.seed)])
          .find(([, gap]) => gap !== 0);
        expect([aheadBy, lead > 0]).toEqual([reason, true]);
        reasons.add(reason);
      }
    }
    expect(reasons).toEqual(new Set([undefined, 'match', 'wins', 'seed']));
  });

  test.each(['knockout', 'round-robin', 'swiss'])(
    'a %s in which no match was played has no podium',
    (format) => {
      for (const seed of sizes(1, 80)) {
        const { event, faults } = playOut(4 + (seed % 7), format, seed, withoutPlay);
        expect([faults, event.ending?.reason, podiumOf(event.state)]).toEqual([[], 'finished', []]);
      }
    },
  );
});

describe('a Swiss', () => {
  const roundIn = ({ pairings }, round) => pairings.filter((pairing) => pairing.round === round);
  const played = (match, rng) =>
    pick(rng, [...match.players.map((id) => ({ winners: [id] })), { draw: true }]);

  /** Plays to the end. With `churn`, members also leave, come late, come back and fail to show up. */
  function playSwiss(size, seed, { churn = false, rounds } = {}) {
    const rng = seededRng(seed);
    const context = { rng, now: 0 };
    let event = started(size, 'swiss', 'ttt', context, rounds);
    const faults = [];
    let begun = 0;
    while (!event.ending) {
      const { state } = event;
      if (roundsBegun(state) > begun) {
        begun = roundsBegun(state);
        const paired = roundIn(state, begun - 1).flatMap(seedsOf);
        const stayed = sizes(0, state.players.length - 1).filter((side) => !state.withdrawn.includes(side));
        if (`${paired.sort((a, b) => a - b)}` !== `${stayed}`)
          faults.push('a round is not of all who are in');
      }
      const matches = rules.wanted(event);
      if (churn && rng.int(1, 2) === 1) {
        const id = pick(rng, [`late${state.players.length}`, state.players[state.dropped[0]] ?? 'p0']);
        event = join(event, { id, name: id }, context).value ?? event;
      }
      for (const match of matches) {
        if (churn && rng.int(1, 25) === 1) {
          event = rules.remove(event, pick(rng, match.players), context);
          event = end(event, match, rules.closing(event, match.key, match), context);
        } else {
          const upset = churn && rng.int(1, 10) === 1;
          event = end(event, match, upset ? pick(rng, withoutPlay(match)) : played(match, rng), context);
        }
      }
    }
    const { pairings, withdrawn, players } = event.state;
    const met = pairings.map((pairing) => `${seedsOf(pairing).sort()}`);
    if (new Set(met).size < met.length) faults.push('two met twice, or one had a second bye');
    const placed = placesOf(event.state).flat();
    if (withdrawn.some((side) => placed.includes(players[side]))) faults.push('a place for leaving');
    return { state: rules.schema.parse(event.state), faults };
  }

  test('of every size from 4 to 128 pairs all who are in, and no two twice, with draws, leavers and latecomers', () => {
    const seen = { late: 0, left: 0, dropped: 0 };
    for (const size of sizes(4, 128)) {
      // Three rounds of the larger fields keep this quick. Whole ones are played below.
      const { state, faults } = playSwiss(size, size, { churn: true, rounds: size > 40 ? 3 : undefined });
      expect({ size, faults }).toEqual({ size, faults: [] });
      if (size > 8) expect(roundsBegun(state)).toBe(size > 40 ? 3 : Math.ceil(Math.log2(size)));
      expect(state.players.length).toBeLessThanOrEqual(128);
      seen.late += state.players.length - size;
      seen.left += state.withdrawn.length - state.dropped.length;
      seen.dropped += state.dropped.length;
    }
    expect(Math.min(...Object.values(seen))).toBeGreaterThan(50);
  });

  test('has log₂ rounds, and evens out first moves', () => {
    for (const size of [...sizes(4, 33), 64, 127, 128]) {
      const { state, faults } = playSwiss(size, 1000 + size);
      const matches = state.pairings.filter(({ sides }) => sides[1] !== null);
      const count = (side, at) => matches.filter(({ sides }) => sides[at] === side).length;
      const lead = Math.max(...state.players.map((_, side) => Math.abs(count(side, 0) - count(side, 1))));
      expect([size, faults, roundsBegun(state), lead <= 2]).toEqual([
        size,
        [],
        Math.ceil(Math.log2(size)),
        true,
      ]);
    }
  });

  test('of 16 with no draws pairs only equal scores, and leaves one unbeaten', () => {
    const context = { rng: seededRng(1), now: 0 };
    let event = started(16, 'swiss', 'ttt', context);
    while (!event.ending) {
      const points = new Map(swissTable(event.state).map((row) => [`p${row.seed}`, row.points]));
      for (const match of rules.wanted(event)) {
        expect(points.get(match.players[0])).toBe(points.get(match.players[1]));
        event = end(event, match, { winners: [pick(context.rng, match.players)] }, context);
      }
    }
    expect(swissTable(event.state).filter(({ wins }) => wins === 4)).toHaveLength(1);
  });

  test.each([4, 5, 6])('of %i with more rounds than it can use goes on until all have met', (size) => {
    for (const seed of sizes(1, 20)) {
      const { state, faults } = playSwiss(size, seed, { rounds: 12 });
      expect([faults, roundsBegun(state)]).toEqual([[], size === 4 ? 3 : 5]);
    }
  });

  test("Buchholz parts equal points, and a leaver's own score has no part in it", () => {
    const match = (winner, loser) => ({
      sides: [winner, loser],
      draws: 0,
      movers: [],
      result: { winner, how: 'played' },
    });
    const tableWith = (withdrawn, ...more) =>
      swissTable({ players: sizes(0, 5), withdrawn, pairings: [match(0, 2), match(1, 3), ...more] })
        .filter(({ seed }) => seed < 2)
        .map(({ seed, buchholz }) => [seed, buchholz]);
    expect(tableWith([], match(3, 4))).toEqual([
      [1, 3],
      [0, 0],
    ]);
    expect(tableWith([3], match(3, 4), match(3, 5))).toEqual(tableWith([3], match(4, 3), match(5, 3)));
  });

  test('drops a no-show, who may come back, and not one who resigns; one who left stays out', () => {
    const context = { rng: seededRng(1), now: 0 };
    let event = started(8, 'swiss', 'ttt', context);
    const [one, two, three] = rules.wanted(event);
    event = end(event, one, secondNeverComes(one), context);
    event = end(event, two, { reason: 'resigned', winners: [two.players[0]], movers: [] }, context);
    event = rules.remove(event, three.players[1], context);
    const ids = [one, two, three].map(({ players }) => players[1]);
    expect(ids.map((id) => isStillIn(event, id))).toEqual([false, true, false]);
    expect(isStillIn(join(event, { id: ids[0] }, context).value, ids[0])).toBe(true);
    expect(join(event, { id: ids[2] }, context).ok).toBe(false);
    const deleted = anonymizeEvent({ ...event, id: 'e', standIns: [] }, ids[2]);
    expect(join(deleted, { id: ids[2] }, context).ok).toBe(false);
  });
});

test.each(sizes(1, 6))('a no-show comes to the same whatever the lot (%i)', (seed) => {
  const context = { rng: seededRng(seed), now: 0 };
  const resultWhen = (present) => {
    let event = started(3, 'knockout', 'ttt', context);
    while (!event.state.pairings[0].result) {
      const [match] = rules.wanted(event);
      event = end(
        event,
        match,
        (match.players[0] === present ? secondNeverComes : nobodyMoves)(match),
        context,
      );
    }
    return event.state.pairings[0].result;
  };
  expect(['p1', 'p2', 'neither'].map(resultWhen)).toEqual([
    { winner: 1, how: 'forfeit' },
    { winner: 2, how: 'forfeit' },
    { winner: null, how: 'absent' },
  ]);
});

test('A beats B and leaves, B beats C, and D beats both: B is above C', () => {
  const winners = { '0,1': 0, '0,2': 2, '0,3': 3, '1,2': 1, '1,3': 3, '2,3': 3 };
  const pairings = roundRobin.draw(4).map((pairing) => ({
    ...pairing,
    result: { winner: winners[`${pairing.sides.toSorted()}`], how: 'played' },
  }));
  expect(tableOf({ players: [...'ABCD'], pairings, withdrawn: [0] })).toMatchObject([
    { seed: 3, place: 1 },
    { seed: 1, place: 2, aheadBy: 'match' },
    { seed: 2, place: 3, aheadBy: undefined },
    { seed: 0, place: null },
  ]);
});

test('the draw keeps the top seeds apart, and gives them the byes', () => {
  expect(drawOrder(3).map((seed) => seed + 1)).toEqual([1, 8, 4, 5, 2, 7, 3, 6]);
  expect(knockout.draw(5).map(({ round, sides }) => [round, ...sides])).toEqual([
    [0, 3, 4],
    [1, 0, null],
    [1, 1, 2],
    [2, null, null],
  ]);
});

test('who moves first is drawn', () => {
  const firsts = sizes(1, 20).map(
    (seed) => rules.wanted(started(3, 'knockout', 'ttt', { rng: seededRng(seed), now: 0 }))[0].players[0],
  );
  expect(new Set(firsts)).toEqual(new Set(['p1', 'p2']));
});

test('a drawn match is played again with sides swapped, and then rock paper scissors decides it', () => {
  const context = { rng: seededRng(1), now: 0 };
  let event = started(3, 'knockout', 'ttt', context);
  const games = sizes(1, 3).map(() => {
    const [match] = rules.wanted(event);
    event = end(event, match, { draw: true }, context);
    return match;
  });
  expect(games.map(({ game }) => game)).toEqual(['ttt', 'ttt', 'rps']);
  expect(games[1].players).toEqual(games[0].players.toReversed());
});

test.each([
  ['their own match', 4, { '0,1': 1, '0,2': 0, '0,3': 0, '1,2': 1, '1,3': 3, '2,3': 2 }, [1, 0, 2, 3]],
  ['seed, when each beat another', 3, { '0,1': 1, '1,2': 2, '0,2': 0 }, [0, 1, 2]],
  [
    'wins, when their own match was drawn',
    5,
    {
      '0,1': null,
      '0,2': null,
      '0,3': null,
      '0,4': null,
      '1,2': 2,
      '1,3': 3,
      '1,4': 1,
      '2,3': 2,
      '2,4': 2,
      '3,4': 3,
    },
    [2, 3, 1, 0, 4],
  ],
])('a round robin separates players who are level by %s', (_, size, winners, order) => {
  const pairings = roundRobin.draw(size).map((pairing) => {
    const winner = winners[`${pairing.sides.toSorted()}`];
    return { ...pairing, result: { winner, how: winner === null ? 'drawn' : 'played' } };
  });
  expect(tableOf({ players: sizes(1, size), pairings, withdrawn: [] }).map(({ seed }) => seed)).toEqual(
    order,
  );
});
