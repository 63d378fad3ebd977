import { PermissionFlagsBits as Can } from 'discord-api-types/v10';
import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../../src/core/time.js';
import { startParlor } from '../../support/parlor.js';
import { deleteData } from '../../support/privacy.js';
import { endBreak, playRace, timestampOf, withLabel } from './support.js';

async function until(parlor, iso) {
  await parlor.advance(Date.parse(iso) - parlor.clock.now());
  await parlor.advance(SECOND);
}

const schedule = async ({ manager }) => (await manager.command('parlor schedule')).board;
const announced = (parlor) => withLabel(parlor, 'Remind me').map(({ text }) => /<t:\d+:F>/.exec(text)[0]);

/** Runs the night of one race that is announced for then. */
async function runNight(parlor, iso, players = []) {
  await parlor.advance(Date.parse(iso) - 30 * MINUTE - parlor.clock.now());
  await parlor.advance(SECOND);
  expect(announced(parlor)).toEqual([timestampOf(iso)]);
  await until(parlor, iso);
  await endBreak(parlor);
  await (players.length > 0 ? playRace(parlor, players) : parlor.advance(2 * MINUTE));
  await parlor.advance(SECOND);
  return parlor.chat().at(-1).text;
}

test('a weekly night keeps its hour across daylight saving, pauses after three with no players, and resumes', async () => {
  const parlor = await startParlor();
  const { manager, ann, bob } = parlor;
  await until(parlor, '2026-03-11T12:00Z');
  await manager.command('night', {
    games: 'hangman',
    when: 'friday 8pm',
    repeat: 'weekly',
    'time-zone': 'Berlin',
  });
  await runNight(parlor, '2026-03-13T19:00Z');
  expect(await runNight(parlor, '2026-03-20T19:00Z', [ann, bob])).toContain('**Ann** is the champion');
  await runNight(parlor, '2026-03-27T19:00Z');
  expect(await runNight(parlor, '2026-04-03T18:00Z')).not.toContain('paused');
  expect(await runNight(parlor, '2026-04-10T18:00Z')).toContain('the schedule is paused');
  await until(parlor, '2026-04-17T17:00Z');
  expect(announced(parlor)).toEqual([]);
  const list = await schedule(parlor);
  expect(list.text).toMatch(/Every Friday at 20:00 \(Europe\/Berlin\).*\n⏸️ Paused/);
  await manager.click(list, 'Resume');
  await runNight(parlor, '2026-04-17T18:00Z');
});

test('the schedule lists, changes and removes a tournament and the daily word, and skips what an outage missed', async () => {
  const parlor = await startParlor();
  const { manager, ann, channel } = parlor;
  expect((await schedule(parlor)).text).toContain('Nothing recurs');
  await manager.command('parlor daily', { channel, time: '9:00', 'time-zone': 'UTC' });
  const { board: first } = await manager.command('parlor schedule', {
    games: 'connect4 knockout',
    when: '18:00',
  });
  expect(first.text).toMatch(/Connect Four: knockout[\s\S]*Every day/);
  const pick = async (title) => {
    const list = await schedule(parlor);
    await manager.click(list, 0, [list.controls[0].options.find(({ label }) => label.includes(title)).value]);
    return list;
  };

  const changing = await manager.click(await pick('Connect Four'), 'Change');
  expect((await changing.submit({ when: 'Thursday 19:30', zone: 'UTC', games: 'ttt' })).told).toContain(
    'Saved',
  );
  await parlor.advance(SECOND);
  expect(first.text).toContain('skipped');
  expect((await schedule(parlor)).text).toContain('Every Thursday at 19:30');
  await (await manager.click(await pick('Daily word'), 'Change')).submit({ when: '7am', zone: 'UTC' });
  await until(parlor, '2026-01-15T07:00Z');
  expect(withLabel(parlor, 'Remind me')[0].text).toContain(timestampOf('2026-01-15T19:30Z'));
  expect(parlor.chat()).toHaveLength(3);
  expect((await ann.click(withLabel(parlor, 'Remind me')[0], 'Start now')).told).toContain('Manage Messages');

  const daily = await pick('Daily word');
  await manager.click(daily, 'Remove');
  await manager.click(daily, 'Remove');
  expect(daily.text).not.toContain('Daily word\n');
  await parlor.restart({ downtime: 7 * DAY + 14 * HOUR });
  await parlor.advance(SECOND);
  expect(parlor.chat()).toHaveLength(3);
  await until(parlor, '2026-01-29T10:00Z');
  expect(announced(parlor).at(-1)).toBe(timestampOf('2026-01-29T19:30Z'));

  const last = await schedule(parlor);
  await manager.click(last, 'Remove');
  await manager.click(last, 'Remove');
  await parlor.advance(DAY);
  expect(announced(parlor).at(-1)).not.toBe(timestampOf('2026-01-29T19:30Z'));
  expect(await parlor.db.selectFrom('due_jobs').select('name').execute()).toEqual([]);
});

test('a schedule whose channel is closed says so, and pauses', async () => {
  const parlor = await startParlor();
  const { manager, channel } = parlor;
  await manager.command('night', { when: 'every day at 18:00', 'time-zone': 'UTC' });
  channel.botPermissions &= ~Can.SendMessages;
  expect((await manager.command('parlor daily', { channel })).told).toContain('I cannot post in');
  for (const day of [14, 15, 16, 17])
    for (const time of ['17:00', '18:00', '18:20', '18:40']) await until(parlor, `2026-01-${day}T${time}Z`);
  expect((await schedule(parlor)).text).toContain('Paused');
  expect(parlor.chat()).toHaveLength(1);
});

test("the champion's role is checked when it is set and each time, and is taken only from those who were given it", async () => {
  const parlor = await startParlor();
  const { discord, guild, channel, manager, ann, bob, cy } = parlor;
  const role = discord.addRole({ guild, name: 'Champion', position: 2 });
  const staff = (position) =>
    discord.addRole({ guild, name: 'Staff', position, permissions: Can.ManageRoles });
  const set = async (which = role) => (await manager.command('parlor champion', { role: which })).told;
  const holders = () =>
    [ann, bob, cy].filter(({ member }) => member.roles.includes(role)).map(({ member }) => member.name);
  async function wonBy(winner) {
    await manager.click((await manager.command('night', { games: 'hangman' })).board, 'Start now');
    await endBreak(parlor);
    await playRace(parlor, [winner, manager]);
    await parlor.advance(SECOND);
    return holders();
  }

  expect(await set()).toContain('You could not give');
  manager.member.roles = [staff(2)];
  expect(await set()).toContain('You could not give');
  manager.member.roles = [staff(5)];
  expect(await set()).toContain('give my role Manage Roles');
  discord.bot.roles = [staff(4)];
  expect(await set(discord.addRole({ guild, name: 'Mod', permissions: Can.KickMembers }))).toContain(
    'moderating',
  );
  expect(await set(discord.addRole({ guild, name: 'Booster', managed: true }))).toContain('Nobody can give');
  role.allowedIn.set(channel, Can.ManageMessages);
  expect(await set()).toContain('moderating');
  role.allowedIn.clear();
  expect(await set()).toContain("moves to each night's winner");

  cy.member.roles = [role];
  expect(await wonBy(ann)).toEqual(['Ann', 'Cy']);
  expect(await wonBy(cy)).toEqual(['Cy']);
  expect(await wonBy(bob)).toEqual(['Bob', 'Cy']);
  role.permissions = Can.BanMembers;
  expect(await wonBy(ann)).toEqual(['Cy']);
  expect((await manager.command('parlor settings')).told).toContain('moderating');
  role.permissions = 0n;
  await wonBy(ann);
  await deleteData(ann);
  expect(holders()).toEqual(['Cy']);
  await wonBy(bob);
  await manager.command('parlor champion', { off: true });
  await parlor.advance(SECOND);
  expect(holders()).toEqual(['Cy']);
});
