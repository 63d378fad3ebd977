import { describe, expect, test } from 'vitest';
import { todaysWord } from '../../../src/commands/daily/word.js';
import { LANGUAGES } from '../../../src/core/language.js';
import { DAY, HOUR } from '../../../src/core/time.js';
import { builtInGames } from '../../../src/features.js';
import { builtIn } from '../../../src/games/hangman/words/built-in.js';
import { wordsAt } from '../../../src/games/hangman/words/list.js';
import { prune } from '../../../src/host/timers/prune.js';
import { makeFakeClock } from '../../support/clock.js';
import { openDatabase } from '../../support/database.js';
import { startParlor } from '../../support/parlor.js';
import { advanceTo, miss, play, solve, stamp, wordIn } from './support.js';

const rowsOf = ({ db }, table) => db.selectFrom(table).selectAll().execute();

const leaderboard = async (player) => (await player.command('leaderboard', { game: 'daily' })).board.text;

describe('a try', () => {
  test('goes with its board to another channel, where /game finds it', async () => {
    const parlor = await startParlor();
    const { ann, discord, guild } = parlor;
    const other = discord.addChannel({ guild });
    const { board: old } = await ann.command('daily');
    const { board } = await ann.in(other).command('daily');
    expect(old.text).toContain('moved down');
    expect((await ann.command('game end')).told).toContain('There is no such game');
    expect(await rowsOf(parlor, 'sessions')).toMatchObject([{ channel_id: other.id }]);
    await ann.in(other).click((await ann.in(other).command('game end')).board, 0);
    expect(board.text).toContain('quit');
    expect(await rowsOf(parlor, 'seats')).toEqual([]);
  });

  test('is private, on the word that everyone has, and ends with the streak and a comparison', async () => {
    const parlor = await startParlor();
    const { ann, bob, cy } = parlor;
    const first = await play(parlor, ann, 2);
    expect(first.private).toBe(true);
    expect(first.text).toContain('🟥🟥🟩 **4** points\n🔥 Streak: **1 day** · Best: 1\n👥 Nobody else');
    expect(first.labels).toEqual(['Share']);
    expect((await play(parlor, bob)).text).toContain('Solved by 2 of 2 so far. Your place: **1**.');
    expect((await play(parlor, cy, 6)).text).toContain('🟥🟥🟥🟥🟥🟥 No points\n🔥 Streak: **1 day**');
    expect((await ann.command('daily')).told).toContain('Solved by 2 of 3 so far. Your place: **2**.');
    expect(parlor.chat()).toEqual([]);
    expect(await leaderboard(ann)).toMatch(/Bob · ..6.. points\n.*Ann.* · ..4.. points/);
    expect(await rowsOf(parlor, 'game_counts')).toMatchObject([{ kind: 'daily', started: 3, finished: 3 }]);
  });

  test('comes back after a restart, in another channel, and lasts until the day ends', async () => {
    const parlor = await startParlor();
    const { ann, discord, guild } = parlor;
    const { board } = await ann.command('daily');
    await miss(ann, board, await wordIn(parlor), 1);
    discord.deleteMessage(board.id);
    await parlor.advance(11 * HOUR);
    await parlor.restart();
    const again = await ann.in(discord.addChannel({ guild })).command('daily');
    expect(again.told).toContain('5 wrong guesses left');
    expect(again.told).toContain(stamp('2026-01-15T00:00Z'));
    await parlor.restart({ downtime: HOUR });
    await parlor.advance(1000);
    expect(await rowsOf(parlor, 'daily_tries')).toMatchObject([{ points: 0, squares: '🟥', streak: 0 }]);
    expect((await ann.command('daily')).told).toContain('6 wrong guesses left');
  });

  test('scores nothing once the day has ended, even before its timeout has run', async () => {
    const parlor = await startParlor();
    const { board } = await parlor.ann.command('daily');
    await parlor.db
      .updateTable('sessions')
      .set({ due_at: parlor.clock.now() + 2 * DAY })
      .execute();
    await advanceTo(parlor, '2026-01-15T00:00Z');
    await solve(parlor.ann, board, await wordIn(parlor));
    expect(await rowsOf(parlor, 'daily_tries')).toMatchObject([{ points: 0, squares: '🟩', streak: 0 }]);
  });

  test('is the only one after Quit, and after its session has gone', async () => {
    const parlor = await startParlor();
    const { ann } = parlor;
    const { board } = await ann.command('daily');
    await miss(ann, board, await wordIn(parlor), 1);
    await ann.click((await ann.click(board, 'Quit')).board, 'Quit');
    expect((await ann.command('daily')).told).toContain('Streak: **0 days**');
    await parlor.db.deleteFrom('sessions').execute();
    expect((await ann.command('daily')).told).toContain(
      "You have had your try at today's word.\n🟥 No points",
    );
  });

  test('is started once by two commands at once, and stands when Discord loses its board', async () => {
    const parlor = await startParlor();
    const { ann, bob, cy, discord } = parlor;
    await Promise.all([ann.command('daily'), ann.command('daily'), bob.command('daily')]);
    expect(await rowsOf(parlor, 'sessions')).toHaveLength(2);
    expect(await rowsOf(parlor, 'daily_words')).toHaveLength(1);
    discord.fail('callback', { code: 10062 });
    void cy.command('daily');
    await parlor.until(() => discord.refusals.length > 0);
    expect((await cy.command('daily')).board.labels).toContain('Hint');
    expect(await rowsOf(parlor, 'sessions')).toHaveLength(3);
  });

  test("is in the channel's language unless another is asked for, and the day's best one scores", async () => {
    const parlor = await startParlor();
    const { ann, manager } = parlor;
    await manager.command('parlor channel', { language: 'es' });
    expect((await ann.command('daily')).told).toContain('Spanish word');
    await play(parlor, ann, 3, 'fr');
    await play(parlor, ann, 1, 'de');
    expect((await play(parlor, ann, 2)).text).toContain('Streak: **1 day**');
    expect(await leaderboard(ann)).toMatch(/Ann.* · ..5.. p/);
  });
});

describe('a streak', () => {
  test('grows each day, ends on a missed one, and leaves the best', async () => {
    const parlor = await startParlor();
    await play(parlor, parlor.ann);
    await parlor.advance(DAY);
    expect((await play(parlor, parlor.ann)).text).toContain('**2 days** · Best: 2');
    await parlor.advance(2 * DAY);
    expect((await play(parlor, parlor.ann)).text).toContain('**1 day** · Best: 2');
  });

  test.each([
    ['UTC', 'Asia/Tokyo'],
    ['UTC', 'America/Los_Angeles'],
    ['Pacific/Pago_Pago', 'Pacific/Kiritimati'],
    ['Pacific/Kiritimati', 'Pacific/Pago_Pago'],
  ])('survives a move from %s to %s, which gives no second try', async (from, to) => {
    const parlor = await startParlor();
    const { ann, manager } = parlor;
    await manager.command('parlor daily', { 'time-zone': from });
    await advanceTo(parlor, '2026-01-14T22:00Z');
    await play(parlor, ann);
    await manager.command('parlor daily', { 'time-zone': to });
    expect((await ann.command('daily')).board.labels).toEqual(['Share']);
    // Ann comes at the same time each day, and so can miss a day that was cut short.
    let played = 1;
    for (let days = 0; days < 3; days++) {
      await parlor.advance(DAY);
      const { board } = await ann.command('daily');
      if (board.labels.includes('Share')) continue;
      await solve(ann, board, await wordIn(parlor));
      expect(board.text).toContain(`**${++played} days**`);
    }
    expect(played).toBeGreaterThanOrEqual(3);
  });
});

describe('Share', () => {
  test('posts once, with no letters, and Play starts the same word for another', async () => {
    const parlor = await startParlor();
    const { ann, bob } = parlor;
    const board = await play(parlor, ann, 1, 'es');
    const clicks = await Promise.all([ann.click(board, 'Share'), ann.click(board, 'Share')]);
    expect(clicks.map(({ told }) => told).sort()).toEqual(['', 'You have already shared this result.']);
    const [post, ...others] = parlor.chat();
    expect(others).toEqual([]);
    expect(post.text).toBe(
      '📅 Daily word · 2026-01-14\n**Ann** · Spanish word\n🟥🟩 **5** points\n🔥 Streak: 1 day',
    );
    const started = (await bob.click(post, 'Play')).board;
    expect(started.private).toBe(true);
    await solve(bob, started, await wordIn(parlor, 'es'));
    expect(started.text).toContain('**6** points');
  });

  test('can be tried again when the post was blocked', async () => {
    const parlor = await startParlor();
    const board = await play(parlor, parlor.ann);
    const allow = parlor.discord.fail(
      ({ body }) => JSON.stringify(body ?? '').includes('Streak'),
      { code: 50013 },
      9,
    );
    await parlor.ann.click(board, 'Share');
    allow();
    await parlor.ann.click(board, 'Share');
    expect(parlor.chat()).toHaveLength(1);
  });
});

describe('the word', () => {
  test('is drawn apart for each server, and for outside servers', async () => {
    const parlor = await startParlor();
    const { ann, discord } = parlor;
    const ownInstall = discord.addGuild({ installed: false });
    await play(parlor, ann);
    for (const channel of [discord.addChannel(), discord.addChannel({ guild: ownInstall })])
      expect((await play(parlor, ann.in(channel))).text).toContain('Nobody else has finished');
    const scopes = (await rowsOf(parlor, 'daily_words')).map(({ scope }) => scope);
    expect(scopes.sort()).toEqual([parlor.guild.id, ownInstall.id, 'dm'].sort());
  });

  test('does not return within a year, and each language has words enough', async () => {
    const host = { db: (await openDatabase()).db, clock: makeFakeClock(), games: builtInGames };
    const words = [];
    for (let day = 0; day <= 366; day++) {
      if (day % 61 === 0) await prune(host);
      words.push((await todaysWord(host, '1', 'fr')).word);
      host.clock.advance(DAY);
    }
    expect(new Set(words).size).toBe(367);
    expect((await todaysWord(host, '2', 'fr')).secret).not.toBe((await todaysWord(host, '1', 'fr')).secret);
    for (const language of LANGUAGES)
      expect(wordsAt(builtIn(language).list, 'normal', null).length).toBeGreaterThan(700);
  });
});

describe('privacy', () => {
  test('the export has the try and not its word, and deleting gives no second try that day', async () => {
    const parlor = await startParlor();
    const { ann } = parlor;
    await play(parlor, ann, 0, 'fr');
    await parlor.db.updateTable('daily_words').set({ language: 'en', word: 'zeppelin' }).execute();
    await ann.command('daily');
    const { board } = await ann.command('privacy');
    const exported = Buffer.from((await ann.click(board, 'Export my data')).board.files[0].data).toString();
    expect(JSON.parse(exported)).toMatchObject({ daily_tries: [{}, {}], daily_streaks: [{ streak: 1 }] });
    expect(exported).not.toContain('zeppelin');

    const asked = await ann.click(board, 'Delete my data');
    await ann.click(asked.messages[0] ?? board, 'Delete everything');
    for (const table of ['daily_tries', 'daily_streaks', 'daily_deleted_tries', 'standings'])
      expect(JSON.stringify(await rowsOf(parlor, table))).not.toContain(ann.id);
    expect((await ann.command('daily')).told).toContain('You have had your try');
    expect((await parlor.bob.command('daily')).board.labels).toContain('Hint');
    await parlor.advance(DAY);
    expect(await rowsOf(parlor, 'daily_deleted_tries')).toEqual([]);
    expect((await play(parlor, ann)).text).toContain('**1 day** · Best: 1');
  });
});
