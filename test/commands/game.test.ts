import { describe, expect, test } from 'vitest';
import { dice } from '../../src/games/dice/index.js';
import { ttt } from '../../src/games/ttt/index.js';
import { startParlor } from '../support/parlor.js';
import { rows } from '../support/records.js';
import { begun } from '../support/tournament.js';
import { duel, squares } from '../support/ttt.js';

const start = () => startParlor({ games: [ttt, dice] });
const choices = (menu) => menu.controls[0].options;

describe('/game list', () => {
  test("has this channel's games, your own first, and nobody else's private one", async () => {
    const parlor = await start();
    const { ann, cy, manager, discord, guild } = parlor;
    expect((await ann.command('game list')).told).toContain('No games');
    const board = await duel(parlor);
    await cy.command('ttt', { private: true });
    await manager.in(discord.addChannel({ guild })).command('ttt');
    const { told } = await manager.command('game list');
    expect(told).toMatch(/^1 game in this channel\n.*Ann and Bob/);
    expect(told).toContain(board.id);
    expect((await cy.command('game list')).told).toMatch(/^2 games.*\n.*Cy against Parlor\n.*Only you/);
  });

  test('a crowded channel is paged, and a moderator narrows it down by member', async () => {
    const { manager, addPlayer } = await start();
    const crowd = Array.from({ length: 26 }, (_, index) => addPlayer(`${index}`.padEnd(32, '*')));
    await Promise.all(
      crowd.map((player) => player.command('ttt', { opponent: crowd.find((it) => it !== player) })),
    );
    const { board } = await manager.command('game list');
    await manager.click(board, 'Next');
    expect(board.text).toContain('Page 2 of 6');
    expect((await manager.command('game end')).told).toContain('the first 25');
    expect((await manager.command('game end', { member: crowd[25] })).told).toContain('no result');
  });
});

test('/game show moves your board down, after asking which if you have several', async () => {
  const parlor = await start();
  const { ann, bob, cy } = parlor;
  const old = await duel(parlor);
  await ann.click(old, 4);
  expect((await cy.command('game show')).told).toContain('no such game');
  const { board } = await bob.command('game show');
  expect(squares(board)).toBe('⬜⬜⬜⬜❌⬜⬜⬜⬜');
  expect(old.text).toContain(board.id);

  const { board: race } = await ann.command('dice');
  const { board: menu } = await ann.command('game show');
  const { board: moved } = await ann.click(menu, 0, [
    choices(menu).find(({ emoji }) => emoji.name === '🎲').value,
  ]);
  expect([moved.private, race.text.includes(moved.id)]).toEqual([false, true]);
  expect(squares((await ann.command('game show', { game: 'ttt' })).board)).toContain('❌');
});

describe('/game end', () => {
  test("resigns your own game after a confirmation, even a moderator's", async () => {
    const { ann, manager, db } = await start();
    const board = await duel({ ann: manager, bob: ann });
    await manager.click(board, 4);
    await manager.click((await manager.command('game end')).board, 'Keep it going');
    expect(await rows(db, 'results')).toEqual([]);
    const { board: question } = await manager.command('game end');
    await manager.click(question, 'Resign');
    expect(board.text).toContain('**Max** resigned. **Ann** wins');
    expect(question.controls).toEqual([]);
  });

  test("someone else's takes Manage Messages, also at the click, and has no result", async () => {
    const parlor = await start();
    const { ann, cy, manager } = parlor;
    const board = await duel(parlor);
    await ann.click(board, 4);
    expect((await cy.command('game end')).told).toContain('Manage Messages');
    await manager.command('dice');
    const { board: question } = await manager.command('game end');
    await manager.click(question, 0, [choices(question)[1].value]);
    const asked = question.frozen();
    const { permissions } = manager.member;
    manager.member.permissions = cy.member.permissions;
    await manager.click(asked, 'End it');
    expect(question.text).toContain('Manage Messages');
    manager.member.permissions = permissions;
    await manager.clickInFlight(asked, 'End it');
    expect(board.text).toContain('**Max** ended this game');
    expect(await rows(parlor.db, 'results')).toEqual([]);
  });

  test('declines a challenge, and asks again if one to be taken back was accepted meanwhile', async () => {
    const { ann, bob } = await start();
    const { board: declined } = await ann.command('ttt', { opponent: bob });
    await bob.click((await bob.command('game end')).board, 'Decline');
    expect(declined.text).toContain('declined');
    const { board } = await ann.command('ttt', { opponent: bob });
    const { board: question } = await ann.command('game end');
    await bob.click(board, 'Accept');
    await ann.click(question, 'Take it back');
    expect(question.text).toMatch(/has changed[\s\S]*You lose it/);
    expect(board.text).toContain('to move');
  });
});

test('a tournament is listed, and its organiser or a moderator can end it from here', async () => {
  const { ann, bob, manager } = await startParlor();
  const { board } = await ann.command('tournament', { game: 'rps' });
  expect((await bob.command('game list')).told).toMatch(/^1 game in this channel\n.*ournament/);
  expect((await bob.command('game end')).told).toContain("isn't yours");
  await bob.command('ttt');
  const { board: menu } = await manager.command('game end');
  await manager.click(menu, 0, [menu.controls[0].options[0].value]);
  await manager.click(menu, 0);
  expect(board.labels).not.toContain('Join');
  expect((await bob.command('game list')).told).toMatch(/^1 game in this channel\n.*Tic-tac-toe/);
});

test("in a tournament's channel, /game end offers a player their own match in its thread", async () => {
  const parlor = await startParlor();
  const { ann, bob, cy } = parlor;
  const { matches, playersOf } = await begun(parlor, [ann, bob, cy]);
  const [match] = matches();
  const player = playersOf(match)[0].in(parlor.channel);
  await player.click((await player.command('game end')).board, 'Resign');
  expect(match.text).toContain('resigned');
});

test("a moderator who started the channel's hangman can clear another's typed guess from it", async () => {
  const { manager, bob } = await startParlor();
  const { board } = await manager.command('hangman');
  const solve = await bob.click(board, 'Solve');
  await solve.submit({ [solve.form.components[0].component.custom_id]: 'zzyzx' });
  expect(board.text.toLowerCase()).toContain('zzyzx');
  await manager.click((await manager.command('game end')).board, 'End it');
  expect(board.text.toLowerCase()).not.toContain('zzyzx');
});

test('/game list leaves out a game whose board was deleted', async () => {
  const parlor = await start();
  parlor.discord.deleteMessage((await duel(parlor)).id);
  expect((await parlor.cy.command('game list')).told).toContain('No games');
});
