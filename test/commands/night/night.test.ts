import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PermissionFlagsBits as Can } from 'discord-api-types/v10';
import { expect, test } from 'vitest';
import { readProgramme, writeProgramme } from '../../../src/commands/night/programme.js';
import { HOUR, MINUTE, SECOND } from '../../../src/core/time.js';
import { builtInGames } from '../../../src/features.js';
import { tempFolder } from '../../support/database.js';
import { startParlor } from '../../support/parlor.js';
import { deleteData } from '../../support/privacy.js';
import { crowd } from '../../support/tournament.js';
import { endBreak, nightBoard, pass, playRace, playTournament, timestampOf, withLabel } from './support.js';

/** A night that is in its first break. */
async function begun(parlor, games = 'hangman, ttt') {
  const { board } = await parlor.ann.command('night', { games });
  await parlor.ann.click(board, 'Start now');
}

test.each([
  ['hangman, ttt', 'hangman, ttt swiss'],
  ['Connect Four and then a hangman race', 'connect4 swiss, hangman'],
  ['tic tac toe knockout tournament + Galgenmännchen', 'ttt knockout, hangman'],
  ['torneo de tres en raya y ahorcado', 'ttt swiss, hangman'],
  ['hangman swiss', 'hangman, rps swiss'],
  ['round robin rps; dice', 'rps round-robin, dice swiss'],
  ['chess', undefined],
  ['guess', undefined],
  ['ttt ttt ttt ttt ttt ttt ttt', undefined],
])('games:%s is %s', (typed, expected) => {
  const read = readProgramme(typed, builtInGames);
  expect(read.ok ? writeProgramme(read.value) : undefined).toBe(expected);
  if (expected) expect(readProgramme(expected, builtInGames)).toEqual(read);
});

test('a night announces itself, pings those who asked, and runs through a kill at every stage to one podium', async () => {
  const parlor = await startParlor();
  const { ann, bob, cy, manager } = parlor;
  const { board } = await ann.command('night', { games: 'hangman, ttt', when: 'in 2 hours' });
  expect(board.text).toContain(timestampOf('2026-01-14T14:00Z'));
  expect((await bob.click(board, 'Remind me')).told).toContain('I will ping you');
  await cy.click(board, 'Remind me');
  expect((await cy.click(board, 'Remind me')).told).toContain('not ping');
  await parlor.restart({ downtime: 2 * HOUR - MINUTE });
  await parlor.advance(MINUTE);
  expect(nightBoard(parlor).message.pinged).toEqual([bob.id]);
  await parlor.restart();
  await endBreak(parlor);
  await parlor.restart();
  await playRace(parlor, [ann, bob, cy]);
  expect(nightBoard(parlor).text).toMatch(/1 +Ann +10\n2 +Bob +8\n3 +Cy +6/);
  expect(parlor.chat().at(-1).id).toBe(nightBoard(parlor).id);
  expect(nightBoard(parlor).message.pinged).toEqual([]);
  await parlor.restart();
  await endBreak(parlor);
  await playTournament(parlor, [bob, manager, cy, ann]);
  await parlor.restart();
  const { text, labels } = nightBoard(parlor);
  expect(text).toContain('🏆 **Bob** is the champion!\n🥇 Bob · 18 points');
  expect(labels).toEqual(['Play again']);
  expect(parlor.chat()).toHaveLength(3);
  expect((await ann.command('leaderboard', { game: 'overall' })).board.text).toContain('Bob');
});

test('a bare night has a quiz, a race and a Swiss, and with nobody there it ends by itself', async () => {
  const parlor = await startParlor();
  const { board } = await parlor.ann.command('night');
  expect(board.text).toMatch(/About 40 minutes[\s\S]*Quiz\n.*Hangman race\n.*Swiss/);
  expect((await parlor.bob.command('night')).told).toContain('already has');
  await pass(parlor, 11 * MINUTE);
  expect(nightBoard(parlor).text).toContain('Nobody scored');
  expect(nightBoard(parlor).text.match(/too few players/g)).toHaveLength(3);
});

test('an unclear or past time, or an unknown zone, is asked about privately', async () => {
  const parlor = await startParlor();
  const { ann, manager } = parlor;
  const noZone = await manager.command('night', { when: 'friday at 8', games: 'ttt' });
  expect(noZone.told).toContain('which time zone');
  const which = await (await manager.click(noZone.board, 'Edit')).submit({
    when: 'friday at 8',
    zone: 'Berlin',
    games: 'ttt',
  });
  const { options } = which.board.controls[0];
  expect(options.map(({ label }) => label.replace(/.* at /, '').replace(/\s/, ' '))).toEqual([
    '8:00 PM',
    '8:00 AM',
  ]);
  expect(parlor.chat()).toEqual([]);
  const picked = await manager.click(which.board, 0, [options[0].value]);
  expect(picked.board.text).toContain(timestampOf('2026-01-16T19:00Z'));
  expect(picked.told).toContain("Europe/Berlin is now this server's time zone");
  expect((await manager.click(which.board, 0, [options[1].value])).told).toContain('no longer open');

  const read = async (options) => (await ann.command('night', options)).board.text;
  expect(await read({ when: '20:30' })).toContain(timestampOf('2026-01-14T19:30Z'));
  expect(await read({ when: '9pm', 'time-zone': 'New York' })).toContain(timestampOf('2026-01-15T02:00Z'));
  expect(await read({ when: 'saturday 8pm Tokyo time' })).toContain(timestampOf('2026-01-17T11:00Z'));
  expect(await read({ when: '20:00 CET' })).toContain('Which time zone');
  expect(await read({ when: '11:00 am' })).toContain('already passed');
  expect(await read({ when: 'friday' })).toContain('At what time?');
  expect(await read({ when: '8pm', 'time-zone': 'Australia' })).toContain('Which time zone');
  expect(await read({ games: 'chess' })).toContain("can't put");
  expect(await read({ when: 'every friday 8pm' })).toContain('Manage Server');
  expect(await read({ when: '8pm', repeat: 'daily' })).toContain('Manage Server');
  expect(await read({ when: '22:00' })).toContain(timestampOf('2026-01-14T21:00Z'));
  expect(await read({ when: '23:00' })).toContain('already has 5 nights');
  expect((await ann.command('game list')).board.text.match(/Starts/g)).toHaveLength(5);
});

test('only whoever set it up or a moderator can pause, skip and cancel, and a part goes with its night', async () => {
  const parlor = await startParlor();
  const { ann, bob, manager } = parlor;
  await begun(parlor, 'hangman, ttt, hangman');
  for (const label of ['Play now', 'Pause', 'Skip part', 'Cancel'])
    expect((await bob.click(nightBoard(parlor), label)).told).toContain('Only Ann');
  await manager.click(nightBoard(parlor), 'Pause');
  await pass(parlor, 20 * MINUTE, 5 * MINUTE);
  expect(parlor.chat()).toHaveLength(1);
  await ann.click(nightBoard(parlor), 'Resume');
  await endBreak(parlor);
  const [race] = withLabel(parlor, 'Play');
  await ann.click(nightBoard(parlor), 'Skip part');
  expect(race.text).toContain('was skipped');
  await ann.click(nightBoard(parlor), 'Play now');
  const [tournament] = withLabel(parlor, 'Join');
  await manager.click((await manager.click(nightBoard(parlor), 'Cancel')).board, 0);
  expect(tournament.labels).toEqual([]);
  await pass(parlor, 5 * MINUTE, MINUTE);
  expect(nightBoard(parlor).text).toContain('stopped it');
  expect(parlor.chat()).toHaveLength(3);
});

test('a skipped part calls off the games in it, and nobody is told that they ran out of time', async () => {
  const parlor = await startParlor();
  const { ann, bob } = parlor;
  await begun(parlor, 'hangman, ttt');
  await endBreak(parlor);
  const { board: own } = await bob.click(withLabel(parlor, 'Play')[0], 'Play');
  await (await bob.click(own, 'Solve')).submit({ word: 'zzyzx' });
  await ann.click(nightBoard(parlor), 'Skip part');
  await parlor.advance(SECOND);
  expect(own.text).toContain('called off');
  expect(own.text).not.toContain('⌛');
});

test('a tournament with too few is swapped for a game that suits them, and a member may delete their data', async () => {
  const parlor = await startParlor();
  const { ann, bob } = parlor;
  await begun(parlor);
  await endBreak(parlor);
  await playRace(parlor, [ann, bob]);
  await deleteData(ann);
  await endBreak(parlor);
  await bob.click(withLabel(parlor, 'Join')[0], 'Join');
  await parlor.advance(MINUTE);
  expect(nightBoard(parlor).text).toMatch(/Too few for .*Swiss/);
  await pass(parlor, 5 * MINUTE);
  expect(nightBoard(parlor).text).toContain('**Bob** is the champion');
  expect(JSON.stringify(await parlor.db.selectFrom('events').selectAll().execute())).not.toContain(ann.id);
});

test('a night that is missed by over 30 minutes is skipped, and one that an outage cut off does not go on at dawn', async () => {
  const parlor = await startParlor();
  const { ann, bob } = parlor;
  const { board } = await ann.command('night', { when: 'in 1 hour' });
  await bob.click(board, 'Remind me');
  await parlor.restart({ downtime: 91 * MINUTE });
  await parlor.advance(SECOND);
  expect(parlor.chat().map(({ text }) => text)).toEqual([
    expect.stringContaining('offline when this was due'),
  ]);
  parlor.discord.deleteMessage(board.id);

  await ann.command('night', { when: 'in 1 hour', games: 'hangman, hangman, ttt' });
  await parlor.restart({ downtime: 89 * MINUTE });
  await parlor.advance(SECOND);
  await endBreak(parlor);
  await playRace(parlor, [bob, ann]);
  await endBreak(parlor);
  await parlor.restart({ downtime: 8 * HOUR });
  await pass(parlor, 10 * MINUTE, MINUTE);
  expect(nightBoard(parlor).text).toMatch(/offline for too long.*\n🏆 \*\*Bob/);
  expect(withLabel(parlor, 'Play')).toEqual([]);
  expect(withLabel(parlor, 'Join')).toEqual([]);
});

test('permissions are checked when it is set and when it starts, and no clock runs before its board is up', async () => {
  const parlor = await startParlor();
  const { ann, channel } = parlor;
  const open = channel.botPermissions;
  const locked = open & ~Can.SendMessages;
  channel.botPermissions = locked;
  expect((await ann.command('night')).told).toContain('Send Messages');
  channel.botPermissions = open;
  const { board } = await ann.command('night', { games: 'hangman, ttt' });
  channel.botPermissions = locked;
  await pass(parlor, 6 * MINUTE, MINUTE);
  expect(board.text).toContain('I cannot post here');
  channel.botPermissions = open;
  await parlor.advance(MINUTE);
  expect(nightBoard(parlor).text).toMatch(/^[^⏸]*Next:/);

  channel.botPermissions = locked;
  await pass(parlor, 10 * MINUTE, MINUTE);
  channel.botPermissions = open;
  await parlor.advance(MINUTE);
  const [race] = withLabel(parlor, 'Play');
  await parlor.advance(85 * SECOND);
  expect(race.labels).toContain('Play');

  channel.botPermissions = locked;
  await pass(parlor, 35 * MINUTE, 2 * MINUTE);
  expect(nightBoard(parlor).text).toContain('I can no longer post');
  channel.botPermissions = open;
  await pass(parlor, 10 * MINUTE, 2 * MINUTE);
  expect(parlor.chat()).toHaveLength(2);
});

test('a board whose answer was lost is not posted twice, however late the retry', async () => {
  const parlor = await startParlor();
  await parlor.ann.command('night', { games: 'hangman, ttt' });
  for (const [wait, label] of [
    [2 * MINUTE, 'Play now'],
    [MINUTE, 'Play'],
  ]) {
    const mend = parlor.discord.fail('channel-send', { status: 502, applied: true }, 10);
    await parlor.advance(wait);
    mend();
    await parlor.restart({ downtime: 10 * MINUTE });
    await parlor.advance(SECOND);
    expect(withLabel(parlor, label)).toHaveLength(1);
    expect(nightBoard(parlor).labels).toContain('Pause');
  }
});

test('more reminders than a message holds are all pinged, once', async () => {
  const parlor = await startParlor();
  const members = crowd(parlor, 77);
  const { board } = await parlor.ann.command('night', { games: 'ttt' });
  await Promise.all(members.map((member) => member.click(board, 'Remind me')));
  await parlor.advance(2 * MINUTE);
  await parlor.ann.click(withLabel(parlor, 'Pause')[0], 'Pause');
  expect(
    parlor
      .chat()
      .flatMap(({ message }) => message.pinged)
      .sort(),
  ).toEqual(members.map(({ id }) => id).sort());
});

test('a quiz that a schedule opened keeps its clock until it is posted, survives a kill, and scores those who answered', async () => {
  const parlor = await startParlor();
  const { ann, bob, manager, channel } = parlor;
  await manager.command('parlor schedule', { games: 'quiz', when: '13:00', 'time-zone': 'UTC' });
  await manager.click((await manager.click(withLabel(parlor, 'Cancel')[0], 'Cancel')).board, 0);
  await parlor.advance(25 * HOUR - MINUTE);
  await parlor.advance(SECOND);
  await parlor.advance(MINUTE);
  const open = channel.botPermissions;
  channel.botPermissions &= ~Can.SendMessages;
  await pass(parlor, 3 * MINUTE, MINUTE);
  channel.botPermissions = open;
  await parlor.advance(MINUTE);
  const quiz = parlor.chat().at(-1);
  await parlor.advance(15 * SECOND);
  expect(quiz.text).toContain('Question 1 of 10');
  await Promise.all([ann.click(quiz, 0), bob.click(quiz, 1)]);
  await parlor.restart();
  await pass(parlor, 10 * MINUTE, 30 * SECOND);
  expect(withLabel(parlor, 'Play again').at(-1).text).toMatch(/1 · 🧠 Quiz\n-# 🥇 (Ann|Bob)/);
});

test("a plug-in's own part is swapped when it needs more than are there, and skipped when it has a fault", async () => {
  const folder = tempFolder();
  const part = "night: { minutes: 1, fewest: 3, prepare() { throw new Error('Oops'); }, places: () => [] },";
  const source = readFileSync('examples/nim/index.js', 'utf8').replace(
    "ranking: 'rating',",
    (line) => line + part,
  );
  writeFileSync(join(folder, 'index.mjs'), source);
  const parlor = await startParlor({ env: { PARLOR_PLUGINS: folder } });
  await begun(parlor, 'nim, hangman, nim, nim swiss');
  await endBreak(parlor);
  expect(parlor.takeErrors()).toHaveLength(1);
  await endBreak(parlor);
  await playRace(parlor, [parlor.ann, parlor.bob]);
  await endBreak(parlor);
  expect(nightBoard(parlor).text).toMatch(
    /could not be started[\s\S]*Quiz\*\*\n-# Too few for 🕯️ Nim\n4 · 🕯️ Nim: Swiss/,
  );
});
