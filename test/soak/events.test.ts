import { expect, test } from 'vitest';
import { madeUpWord } from '../../bench/soak/checks/secrets.js';
import { checkDaily, checkRaces } from '../../bench/soak/checks/shared-words.js';
import { checkTournaments } from '../../bench/soak/checks/tournaments.js';
import { storedIn } from '../../bench/soak/database.js';
import { makeWitness } from '../../bench/soak/witness.js';
import { file, startParlor } from '../support/parlor.js';
import { begun } from '../support/tournament.js';
import { forge, twoPlayers } from './recording.js';

const detailsOf = (violations) => violations.map(({ detail }) => detail).join('\n');

const changing = (map, key, change) => new Map(map).set(key, change(map.get(key)));

const solve = async (player, board, word) => (await player.click(board, 'Solve')).submit({ word });

test('a match is posted once, and its result and the champion count once', async () => {
  const parlor = await startParlor();
  const seen = makeWitness(parlor.discord, () => 0);
  const { matches, win } = await begun(parlor, [...twoPlayers(parlor), parlor.addPlayer('p3')]);
  while (matches().length > 0) await win(matches()[0]);
  const stored = await storedIn(parlor.db);
  const { sessions, tournaments, tournamentWins } = stored;
  const [match, tournament] = [sessions[0], tournaments[0]];
  const flaws = (shown, kept) => detailsOf(checkTournaments({ ...seen, ...shown }, { ...stored, ...kept }));
  const endedAs = (ending) => ({ sessions: sessions.with(0, { ...match, ending }) });
  const postedAgain = changing(seen.frames, match.id, (all) => [...all, { ...all[0], messageId: '1' }]);
  const otherPodium = changing(seen.events, tournament.id, (all) =>
    forge(all, -1, 'text', '🥇 **p', '🥇 **q'),
  );
  const longer = { ...tournament.state, players: [...tournament.state.players, 'another'] };

  const { terms, pairings } = tournament.state;
  const swiss = {
    ...tournament.state,
    terms: { ...terms, format: 'swiss' },
    pairings: [...pairings, { ...pairings[0], round: 2 }],
  };

  expect(flaws()).toBe('');
  expect(flaws({}, { tournaments: [{ ...tournament, state: swiss }] })).toContain('paired twice');
  expect(flaws({ frames: postedAgain })).toContain('posted 2 times');
  expect(flaws({ frames: new Map() }, endedAs({ ...match.ending, reason: 'timeout' }))).toContain(
    'never posted',
  );
  expect(flaws({}, { sessions: [...sessions, match] })).toContain('won twice');
  expect(flaws({}, endedAs({ ...match.ending, winners: [match.players[1]] }))).toContain('did not win it');
  expect(flaws({}, { sessions: sessions.map((one) => ({ ...one, movers: [] })) })).toContain('without play');
  expect(flaws({ events: otherPodium })).toContain('The podium has');
  expect(flaws({}, { tournaments: [{ ...tournament, state: longer }] })).toContain('needed 3 matches');
  expect(flaws({ notices: [...seen.notices, ...seen.notices] })).toContain('announced 2 times');
  expect(flaws({}, { tournamentWins: [{ ...tournamentWins[0], wins: 2 }] })).toContain('has 2 on record');
});

test("a race's words stay hidden, and each scores once", async () => {
  const parlor = await startParlor();
  const seen = makeWitness(parlor.discord, () => 0);
  const players = twoPlayers(parlor);
  const words = file('words.txt', `${madeUpWord(1)}\n${madeUpWord(2)}`);
  const { board } = await players[0].command('hangman', { mode: 'race', rounds: 2, words });
  const [{ id, state }] = (await storedIn(parlor.db)).races;
  const [first, second] = state.words.map(({ word }) => word);
  const own = [];
  for (const player of players) own.push((await player.click(board, 'Play')).board);
  for (const [seat, player] of players.entries()) await solve(player, own[seat], first);
  const stored = await storedIn(parlor.db);
  const { sessions, races } = stored;
  const flaws = (shown, kept) => detailsOf(checkRaces({ ...seen, ...shown }, { ...stored, ...kept }));
  const inPublic = (index, from, to) => ({
    events: changing(seen.events, id, (all) => forge(all, index, 'text', from, to)),
  });
  const inPrivate = changing(seen.frames, sessions[0].id, (all) => forge(all, -1, 'text', /$/, second));
  const racers = races[0].state.racers.map((racer) => ({ ...racer, points: 2 * racer.points }));

  expect(flaws()).toBe('');
  expect(flaws(inPublic(1, /$/, first))).toContain(`The word ${first}`);
  expect(flaws(inPublic(0, /$/, `The word: ${first}`))).toContain(`The word ${first}`);
  expect(flaws(inPublic(-1, /$/, second))).toContain(`The word ${second}`);
  expect(flaws({ frames: inPrivate })).toContain(`The word ${second}`);
  expect(flaws({}, { races: [{ ...races[0], state: { ...races[0].state, racers } }] })).toContain(
    'shown to gain',
  );
  expect(flaws({}, { sessions: sessions.slice(1) })).toContain('and solved 0');
  expect(flaws({}, { sessions: [...sessions, sessions[0]] })).toContain('two tries');
});

test('a member has one try at the daily word, and shares its score alone, once', async () => {
  const parlor = await startParlor();
  const { notices } = makeWitness(parlor.discord, () => 0);
  const [one] = twoPlayers(parlor);
  const { board } = await one.command('daily');
  const stored = await storedIn(parlor.db);
  await solve(one, board, stored.sessions[0].state.word);
  await one.click(board, 'Share');
  const flaws = (shown, sessions = stored.sessions) =>
    detailsOf(checkDaily({ notices: shown }, { sessions }));

  expect(flaws(notices)).toBe('');
  expect(flaws(forge(notices, 0, 'text', '🟩', '🟩E'))).toContain('more than the score');
  expect(flaws([...notices, ...notices])).toContain('twice');
  expect(flaws(notices, [...stored.sessions, ...stored.sessions])).toContain('two tries');
});
