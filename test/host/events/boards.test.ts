import { expect, test } from 'vitest';
import { tournamentKind } from '../../../src/commands/tournament/kind.js';
import { join, start } from '../../../src/commands/tournament/rules/tournament.js';
import { LANGUAGES } from '../../../src/core/language.js';
import { renderMessage } from '../../../src/discord/render/message.js';
import { builtInGames as games } from '../../../src/features.js';
import { race as raceKind } from '../../../src/games/hangman/race/index.js';
import { play } from '../../../src/games/hangman/race/rules.js';
import { eventBoard } from '../../../src/host/events/board.js';
import { seededRng } from '../../../src/host/runtime/random.js';

const context = { rng: seededRng(1), now: 0 };

/** The longest names that Discord allows, in signs that all need escaping. */
const members = (size) => Array.from({ length: size }, (_, at) => ({ id: `m${at}`, name: '*_'.repeat(16) }));

const eventOn = (kind, state) => ({
  id: 'e',
  kind,
  organiser: 'm0',
  names: {},
  peeked: [],
  startedAt: null,
  ending: null,
  waitingSince: 0,
  deadline: 0,
  state,
});

function tournamentStages(format, size) {
  const terms = { game: 'ttt', values: {}, format, turnSeconds: 60 };
  const empty = eventOn('tournament', {
    terms,
    scheduled: false,
    players: [],
    withdrawn: [],
    dropped: [],
    pairings: [],
  });
  const full = members(size).reduce((event, member) => join(event, member, context).value, empty);
  const stages = [empty, full, start(full, () => 0, context).value];
  while (!stages.at(-1).ending) {
    const [{ key, players }] = tournamentKind.rules.wanted(stages.at(-1));
    const ending = { reason: 'finished', winners: [players[0]] };
    stages.push(
      tournamentKind.rules.sessionEnded(
        stages.at(-1),
        key,
        { players, ending, movers: players, seating: {} },
        context,
      ),
    );
  }
  return stages
    .filter((_, at) => at < 3 || at % 8 === 0 || at === stages.length - 1)
    .map((event) => [tournamentKind, event]);
}

function raceStages() {
  const source = { kind: 'builtIn', difficulty: 'easy', category: 'animals' };
  const words = [{ word: 'otter' }, { word: 'heron' }];
  const empty = eventOn('race', { source, words, current: 0, revealed: false, racers: [], attempts: [] });
  const playing = (race, word, size) =>
    members(size).reduce((event, member) => play(event, member, word, context).value, race);
  function solved(race, count) {
    const attempts = race.state.attempts.map((it, at) =>
      at < count ? { ...it, result: { misses: 1, ms: at } } : it,
    );
    return { ...race, state: { ...race.state, attempts } };
  }
  const revealed = raceKind.rules.expire(solved(playing(empty, 0, 100), 90), context);
  const second = solved(playing(revealed, 1, 66), 33);
  return [empty, revealed, second, raceKind.rules.expire(second, context)].map((event) => [raceKind, event]);
}

test('a full event with the longest names fits its message at every stage, in every language', async () => {
  const stages = [
    ...tournamentStages('knockout', 64),
    ...tournamentStages('round-robin', 10),
    ...raceStages(),
  ];
  const flaws = [];
  for (const [kind, event] of stages) {
    const screen = await eventBoard({ games }, kind, event);
    for (const language of LANGUAGES)
      renderMessage(screen, undefined, {
        language,
        names: event.names,
        commandIds: new Map(),
        report: (flaw) => flaws.push(flaw),
      });
  }
  expect(stages.length).toBeGreaterThan(20);
  expect(flaws).toEqual([]);
});
