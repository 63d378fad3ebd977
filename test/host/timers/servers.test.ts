import { expect, test } from 'vitest';
import { DAY, MINUTE } from '../../../src/core/time.js';
import { ttt } from '../../../src/games/ttt/index.js';
import { noteServers, prune } from '../../../src/host/timers/prune.js';
import { erase, serverData } from '../../../src/store/privacy/erase.js';
import { makeFakeClock } from '../../support/clock.js';
import { openDatabase } from '../../support/database.js';
import { startParlor } from '../../support/parlor.js';
import { record, rows, tablesWith } from '../../support/records.js';
import { duel, winFor } from '../../support/ttt.js';

/** A server with a game on record. `heard` waits until the bot has had every event sent so far. */
async function playedIn() {
  const parlor = await startParlor();
  await winFor(parlor.ann, parlor.bob, await duel(parlor));
  const elsewhere = parlor.cy.in(parlor.discord.addChannel());
  const kept = async () => (await tablesWith(parlor.db, parlor.guild.id)).includes('totals');
  return { parlor, id: parlor.guild.id, kept, heard: () => elsewhere.command('help') };
}

test("a server's data goes 30 days after the removal, and no other's", async () => {
  const { parlor, id, kept, heard } = await playedIn();
  const other = parlor.discord.addGuild();
  await record({ ...parlor, guild: other }, ttt, [parlor.ann, parlor.bob], [parlor.ann]);
  await parlor.db
    .insertInto('collections')
    .values({ guild_id: id, kind: 'words', name: 'n', asset: 'a', entries: 1 })
    .execute();
  parlor.discord.removeGuild(id);
  await heard();
  await parlor.advance(30 * DAY - MINUTE);
  expect(await kept()).toBe(true);
  await parlor.advance(MINUTE);
  expect(await tablesWith(parlor.db, id)).toEqual([]);
  expect(await tablesWith(parlor.db, other.id)).toEqual([
    'servers',
    'members',
    'results',
    'totals',
    'rivalries',
    'standings',
    'tiers',
    'active_members',
    'game_counts',
  ]);
});

test('an outage is no removal, even across a restart', async () => {
  const { parlor, id, kept, heard } = await playedIn();
  parlor.discord.removeGuild(id, { unavailable: true });
  await heard();
  await parlor.restart({ downtime: MINUTE });
  await parlor.advance(400 * DAY);
  expect(await kept()).toBe(true);
});

test.each(['running', 'away'])('adding the bot again while it is %s keeps everything', async (state) => {
  const { parlor, id, kept, heard } = await playedIn();
  parlor.discord.removeGuild(id);
  await heard();
  await parlor.advance(29 * DAY);
  const stopped = state === 'away' && parlor.restart({ downtime: 5 * DAY });
  parlor.discord.restoreGuild(id);
  await stopped;
  await heard();
  await parlor.advance(60 * DAY);
  expect(await kept()).toBe(true);
});

test('a removal while the bot was away is dated from its return', async () => {
  const { parlor, kept } = await playedIn();
  parlor.guild.installed = false;
  await parlor.restart({ downtime: 40 * DAY });
  await parlor.advance(29 * DAY);
  expect(await kept()).toBe(true);
  await parlor.restart({ downtime: MINUTE });
  await parlor.advance(DAY);
  expect(await kept()).toBe(false);
});

test('a shard judges only its own servers, however many', async () => {
  const host = { db: (await openDatabase()).db, clock: makeFakeClock() };
  const ids = Array.from({ length: 1200 }, (_, index) => String(((2n ** 38n + BigInt(index)) << 22n) + 5n));
  await noteServers(host, ids, { id: 0, count: 1 });
  host.clock.advance(1);
  await noteServers(host, [ids[1]], { id: 1, count: 2 });
  const removed = (await rows(host.db, 'servers')).filter((row) => row.removed_at !== null);
  expect(removed.map(({ id }) => id).sort()).toEqual(ids.filter((_, index) => index % 2 === 1 && index > 1));
});

test('records outside servers, or in one that never added the bot, go after an idle year', async () => {
  const parlor = await startParlor();
  const { ann, bob, cy } = parlor;
  const guild = parlor.discord.addGuild({ installed: false });
  await record({ ...parlor, guild }, ttt, [ann, bob], [ann]);
  await record({ ...parlor, guild: { id: null } }, ttt, [cy, bob], [bob]);
  await parlor.restart({ downtime: MINUTE });
  await parlor.advance(364 * DAY);
  expect(await tablesWith(parlor.db, guild.id)).toContain('totals');
  await record({ ...parlor, guild: { id: null } }, ttt, [cy, ann], [cy]);
  await parlor.advance(DAY);
  expect(await tablesWith(parlor.db, guild.id)).toEqual([]);
  expect(await tablesWith(parlor.db, bob.id)).toEqual([]);
  expect(await rows(parlor.db, 'totals')).toContainEqual(
    expect.objectContaining({ member_id: cy.id, won: 1, lost: 1 }),
  );
});

test('the standings of a week or a month go when the next is over', async () => {
  const { parlor } = await playedIn();
  const periods = async () =>
    [...new Set((await rows(parlor.db, 'standings')).map(({ period }) => period))].sort();
  parlor.clock.advance(12 * DAY);
  await prune(parlor);
  expect(await periods()).toEqual(['all', 'month 2026-01']);
  await parlor.idle();
  await parlor.advance(34 * DAY);
  expect(await periods()).toEqual(['all']);
});

test('a long deletion lets other work run, and can stop and carry on', async () => {
  const { db } = await openDatabase();
  const standing = { scope: '1', game: 'ttt', period: 'all', score: 1, games: 1 };
  await db
    .insertInto('standings')
    .values(Array.from({ length: 900 }, (_, id) => ({ ...standing, member_id: `${id}` })))
    .execute();
  let ran = false;
  setImmediate(() => {
    ran = true;
  });
  expect(await erase(db, serverData('1'), 2)).toBe(0);
  expect([ran, (await rows(db, 'standings')).length]).toEqual([true, 500]);
  expect(await erase(db, serverData('1'), 10)).toBe(7);
});
