import { describe, expect, test } from 'vitest';
import { forget } from '../../src/commands/privacy/forget.js';
import { DAY } from '../../src/core/time.js';
import { RANKED_PER_DAY } from '../../src/host/runtime/limits.js';
import { file, startParlor } from '../support/parlor.js';
import { deleteData } from '../support/privacy.js';
import { rows, tablesWith } from '../support/records.js';
import { duel, winFor } from '../support/ttt.js';

async function exportOf(player) {
  const { board } = await player.command('privacy');
  const { board: answer } = await player.click(board, 'Export my data');
  expect([board.private, answer.private]).toEqual([true, true]);
  return Buffer.from(answer.files[0].data).toString();
}

// A phone shows about 24 lines of an embed above its buttons, each of about 36 characters.
test("/privacy fits a phone's screen in every language", async () => {
  const { addPlayer } = await startParlor();
  for (const locale of ['en-US', 'es-ES', 'pt-BR', 'de', 'fr']) {
    const { told } = await addPlayer('Pat', { locale }).command('privacy');
    const lines = told.split('\n').reduce((sum, line) => sum + Math.ceil(line.length / 36), 0);
    expect(lines, locale).toBeLessThanOrEqual(20);
  }
});

describe('the export', () => {
  test("has the member's own records and games from everywhere, and no token", async () => {
    const parlor = await startParlor();
    const { ann, bob, cy, discord } = parlor;
    await winFor(ann, bob, await duel(parlor));
    await cy.command('ttt');
    const { interaction } = await bob.in(discord.addChannel()).command('guess', { pack: 'animals' });
    await bob.command('wordfreq', { text: 'plum plum pear' });
    const text = await exportOf(bob);
    const data = JSON.parse(text);
    expect(data).toMatchObject({
      members: [{ name: 'Bob' }],
      results: [{ outcome: 'lost', ended_at: expect.stringContaining('2026-01-14') }],
      totals: [{ lost: 1 }],
      rivalries: [{ member_id: bob.id, rival_id: ann.id, won: 0, lost: 1 }],
      standings: Array(3).fill({ score: 895 }),
      tallies: [{ member_id: bob.id }],
    });
    expect(data.sessions.map(({ game }) => game).sort()).toEqual(['guess', 'ttt']);
    for (const absent of [interaction.token, 'token', cy.id, 'armadillo']) expect(text).not.toContain(absent);
  });

  test("gives away neither a hidden word nor an opponent's pick", async () => {
    const { ann, bob, manager } = await startParlor();
    await manager.command('parlor words add', { name: 'zoo', file: file('a.txt', 'zebra\n') });
    await ann.command('hangman', { list: 'zoo' });
    const { board } = await ann.command('rps', { opponent: bob });
    await bob.click(board, 'Accept');
    await bob.click(board, 'Scissors');
    const text = await exportOf(ann);
    expect(JSON.parse(text).sessions).toMatchObject(Array(2).fill({ phase: 'playing' }));
    expect(text).not.toMatch(/zebra|scissors/i);
  });
});

describe('deleting', () => {
  test('leaves no trace in any table, and opponents keep their totals', async () => {
    const parlor = await startParlor();
    const { ann, bob, cy, manager, db, discord, guild } = parlor;
    const zed = parlor.addPlayer('Zebedee');
    await winFor(zed, ann, await duel({ ann: zed, bob: ann }));
    await winFor(bob, zed, await duel({ ann: bob, bob: zed }));
    const live = await duel({ ann: zed, bob: ann });
    await zed.click(live, 4);
    const { board: challenge } = await cy.command('ttt', { opponent: zed });
    await zed.command('ttt', { level: 'easy' });
    await zed.in(discord.addChannel()).command('ttt');
    await zed.command('wordfreq', { text: 'plum plum pear' });
    const { board: race } = await ann.command('dice', { players: 3, goal: 500 });
    for (const player of [zed, bob]) await player.click(race, 'Join');
    await ann.click(race, 'Start');
    await ann.click(race, 0);
    const { board: lobby } = await zed.in(discord.addChannel({ guild })).command('dice', { players: 3 });
    await cy.click(lobby, 'Join');
    await manager.command('parlor words add', { name: 'zoo', file: file('a.txt', 'abc\n') });
    const { board: shared } = await cy.command('hangman', { list: 'zoo' });
    await zed.click(shared, 'A');
    expect(await tablesWith(db, zed.id)).toEqual(
      expect.arrayContaining([
        'sessions',
        'seats',
        'appearances',
        'tallies',
        'members',
        'results',
        'totals',
        'rivalries',
        'standings',
      ]),
    );

    await deleteData(zed);
    expect([await tablesWith(db, zed.id), await tablesWith(db, 'Zebedee')]).toEqual([[], []]);
    expect(live.text).toContain('**Ann** wins');
    expect(challenge.text).toContain('declined');
    expect(lobby.text).toContain('**Cy** is gathering');
    expect(race.text).toContain('A former player');
    expect((await ann.command('stats')).board.text).toContain('Played 2 · won **1** · lost 1');

    await bob.click((await bob.command('game end', { game: 'dice' })).board, 'Resign');
    for (const letter of 'BC') await cy.click(shared, letter);
    const results = (await rows(db, 'results')).filter(({ game }) => game !== 'ttt');
    expect(results.map((row) => row.member_id).sort()).toEqual([ann.id, bob.id, cy.id].sort());
  });

  test("does not reset the day's cap on rated games, and keeps a count only until the day ends", async () => {
    const parlor = await startParlor();
    const { ann, bob, cy, db, advance } = parlor;
    const isRated = async (loser) => {
      const board = await duel({ ann, bob: loser });
      await winFor(ann, loser, board);
      return board.text.includes('📈');
    };
    for (let game = 0; game < RANKED_PER_DAY; game++) {
      expect(await isRated(bob)).toBe(true);
      await deleteData(game === 1 ? ann : bob);
    }
    expect([await tablesWith(db, bob.id), await isRated(bob), await isRated(cy)]).toEqual([[], false, true]);
    await advance(DAY);
    expect([await rows(db, 'deleted_rivalries'), await isRated(bob)]).toEqual([[], true]);
  });

  test('does not let a moderator who peeked play', async () => {
    const { ann, bob, manager, db } = await startParlor();
    const { board } = await (await ann.command('hangman', { mode: 'set-word' })).submit({ word: 'walrus' });
    await manager.command('game peek');
    await deleteData(manager);
    expect(await tablesWith(db, manager.id)).toEqual([]);
    expect((await manager.click(board, 'A')).told).toContain("can't play");
    expect((await bob.click(board, 'A')).told).toBe('');
  });

  test('waits for the confirmation', async () => {
    const { ann, db } = await startParlor();
    await ann.command('ttt');
    const { board } = await ann.command('privacy');
    await ann.click(board, 'Delete my data');
    await ann.click(board, 'Keep my data');
    expect(board.text).toContain('What I keep');
    expect(await tablesWith(db, ann.id)).toContain('seats');
  });

  test('takes a session that can no longer be read', async () => {
    const { ann, db } = await startParlor();
    await ann.command('ttt');
    await db.updateTable('sessions').set({ format: 99 }).execute();
    expect(JSON.parse(await exportOf(ann)).sessions).toMatchObject([{ unreadable: true }]);
    await deleteData(ann);
    expect(await tablesWith(db, ann.id)).toEqual([]);
  });
});

test("deleting your data gives no second Solve in a channel's hangman", async () => {
  const { ann, bob, advance } = await startParlor();
  const { board } = await ann.command('hangman');
  await (await bob.click(board, 'Solve')).submit({ word: 'zzzz' });
  await deleteData(bob);
  await advance(20_000);
  const again = await bob.click(board, 'Solve');
  expect([again.form, again.told]).toEqual([undefined, expect.stringContaining('out of this game')]);
});

test('a board that Discord could not take during a deletion is emptied once it is back', async () => {
  const parlor = await startParlor();
  const board = await duel(parlor);
  const mend = parlor.discord.fail(/^PATCH/, { status: 503 }, 1000);
  await forget(parlor.bot.host, { id: parlor.ann.id, name: 'Ann' });
  expect(board.labels).toContain('Resign');
  mend();
  await parlor.advance(DAY);
  expect([board.text, board.labels]).toEqual(['This game is over.', []]);
});
