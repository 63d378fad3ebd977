import { describe, expect, test } from 'vitest';
import { file, startParlor } from '../support/parlor.js';
import { rows } from '../support/records.js';
import { giveUp } from '../support/ttt.js';

async function setWord(player, word, clue = '') {
  const asked = await player.command('hangman', { mode: 'set-word' });
  return asked.form ? asked.submit({ word, clue }) : asked;
}

describe('the filter', () => {
  test('refuses a secret, a clue and a typed guess privately', async () => {
    const parlor = await startParlor();
    const { ann, bob } = parlor;
    expect((await setWord(ann, 'you shithead')).told).toContain('blocks `shithead`');
    expect((await setWord(ann, 'walrus', 'a fat B1tch')).told).toContain('blocks `B1tch`');
    expect(parlor.chat()).toEqual([]);
    const { board } = await setWord(ann, 'walrus');
    const before = board.message;
    const asked = await bob.click(board, 'Solve');
    const name = asked.form.components[0].component.custom_id;
    expect((await asked.submit({ [name]: 'wanker' })).told).toContain('filter blocks');
    expect(board.message).toBe(before);
  });

  test("takes the server's own words, lets built-in ones through, and can be turned off", async () => {
    const { manager, ann } = await startParlor();
    const passes = async (label) => (await ann.command('roll', { dice: `d6 # ${label}` })).told === '';
    expect(
      (await manager.command('parlor filter', { add: 'Navet, rutabaga', remove: 'prick' })).told,
    ).toContain('navet, rutabaga');
    expect([await passes('navet'), await passes('prick'), await passes('shit')]).toEqual([
      false,
      true,
      false,
    ]);
    expect(await manager.suggestions('parlor filter', 'remove', 'nav')).toEqual([
      { name: 'navet', value: 'navet' },
    ]);
    expect((await manager.command('parlor filter', { remove: 'navet, carrot' })).told).toContain(
      "`carrot` isn't blocked",
    );
    await manager.command('parlor filter', { remove: 'navet' });
    await manager.click((await manager.command('parlor settings')).board, 'Restore defaults');
    expect([await passes('navet'), await passes('rutabaga')]).toEqual([true, false]);
    await manager.command('parlor filter', { on: false });
    expect(await passes('shit')).toBe(true);
  });

  test('gives a long list as a file, and refuses one past its limit', async () => {
    const { manager } = await startParlor();
    const words = (from, count) => Array.from({ length: count }, (_, at) => `w${from + at}`).join(',');
    const { board } = await manager.command('parlor filter', { add: words(0, 500) });
    expect(JSON.parse(board.files[0].data).blocked).toHaveLength(500);
    expect((await manager.command('parlor filter', { add: words(500, 1) })).told).toContain('can list 500');
  });
});

describe('a moderator', () => {
  test("who stops a game clears its board of members' words, and is told them", async () => {
    const { ann, manager } = await startParlor();
    const { board } = await setWord(ann, 'walrus', 'like Bob');
    const { board: question } = await manager.command('game end');
    await manager.click(question, 'End it');
    expect(board.text).toBe('🔤 Hangman\n🛑 **Max** ended this game. It has no result.');
    expect([board.files, board.labels]).toEqual([[], []]);
    expect(question.text).toContain(`<@${ann.id}>: \`walrus\``);
    expect(question.text).toContain('like Bob');
  });

  test('can see a live secret, and then cannot guess', async () => {
    const { ann, bob, manager } = await startParlor();
    const { board } = await setWord(ann, 'walrus');
    expect((await bob.command('game peek')).told).toContain('Manage Messages');
    expect((await manager.command('game peek')).told).toContain('`walrus`');
    expect((await manager.click(board, 'A')).told).toContain("can't play");
    expect((await manager.click(board, 'Solve')).told).toContain("can't play");
    expect((await bob.click(board, 'A')).told).toBe('');
  });

  test('who has played cannot, and nobody can see a built-in word', async () => {
    const { ann, manager, discord, guild } = await startParlor();
    await manager.click((await setWord(ann, 'walrus')).board, 'A');
    expect((await manager.command('game peek')).told).toContain('You have played');
    const elsewhere = discord.addChannel({ guild });
    await ann.in(elsewhere).command('hangman');
    expect((await manager.in(elsewhere).command('game peek')).told).toContain('No game here');
  });
});

test("members' own content can be kept to a role, or turned off", async () => {
  const { ann, manager, discord, guild, addPlayer } = await startParlor();
  const role = discord.addRole({ guild, name: 'Trusted' });
  const trusted = addPlayer('Tess', { roles: [role] });
  const upload = (player) => player.command('wordfreq', { file: file('a.txt', 'one two two') });
  await manager.command('parlor settings', { 'own-content-role': role });
  expect((await upload(ann)).told).toContain(`<@&${role.id}>`);
  expect((await setWord(ann, 'walrus')).told).toContain(`<@&${role.id}>`);
  const { messages } = await ann.command('wordfreq', { text: 'plum plum pear' });
  expect(messages.filter((message) => !message.private)).toEqual([]);
  expect(messages.some(({ text }) => text.includes('plum'))).toBe(true);
  expect((await upload(trusted)).told).toBe('');
  await manager.command('parlor settings', { 'own-content': 'nobody' });
  expect((await upload(trusted)).told).toContain('turned off');
  expect([(await upload(manager)).told, (await ann.command('hangman')).told]).toEqual(['', '']);
});

test('when AutoMod blocks a new board, the member is told and no seat stays taken', async () => {
  const parlor = await startParlor();
  parlor.guild.blockedWords = ['turnip'];
  const asked = await parlor.addPlayer('turnip').command('ttt');
  expect(asked.told).toContain('AutoMod blocked');
  expect([parlor.chat(), await rows(parlor.db, 'seats')]).toEqual([[], []]);
  expect(parlor.takeRefusals()).toMatchObject([{ code: 200000 }]);
});

test('Play again brings an attached list back neither after a stop nor against the settings', async () => {
  const { ann, bob, manager } = await startParlor();
  const words = file('words.txt', 'turnip\nswede');
  const { board } = await ann.command('hangman', { words });
  await giveUp(ann, board, 'Quit');
  await bob.click(board, 'Play again');
  await manager.click((await manager.command('game end')).board, 'End it');
  expect((await ann.click(board, 'Play again')).board.private).toBe(true);

  const { board: game } = await ann.command('hangman', { words });
  await giveUp(ann, game, 'Quit');
  const { board: race } = await ann.command('hangman', { words, mode: 'race' });
  await ann.click((await ann.click(race, 'Cancel')).board, 0);
  await manager.command('parlor settings', { 'own-content': 'nobody' });
  for (const ended of [game, race])
    expect((await ann.click(ended, 'Play again')).told).toContain('turned off');
});

test('a stop that Discord did not answer still clears the board', async () => {
  const { ann, manager, discord, advance } = await startParlor();
  const { board } = await setWord(ann, 'walrus');
  const mend = discord.fail(/^PATCH/, { status: 503 }, 10);
  await manager.click((await manager.command('game end')).board, 'End it');
  mend();
  await advance(10_000);
  expect(board.text).toContain('ended this game');
});

test("a stop reaches the board after a move's update has failed", async () => {
  const { ann, bob, manager, discord } = await startParlor();
  const { board } = await setWord(ann, 'walrus');
  const mend = discord.fail(
    ({ route, body }) => route === 'callback' && body.type === 7,
    { status: 500 },
    10,
  );
  const move = await bob.click(board, 'A');
  mend();
  await manager.click((await manager.command('game end')).board, 'End it');
  expect(board.text).toContain('ended this game');
  expect(move.told).toContain('is saved');
});

test('two members who move a board down at once leave one board', async () => {
  const parlor = await startParlor();
  const { ann, bob, cy, discord } = parlor;
  const { board } = await setWord(ann, 'walrus');
  const down = board.labels.at(-1);
  const hold = discord.hold('callback');
  const first = bob.click(board, down);
  await hold.arrived;
  const lookup = discord.hold('webhook-get');
  const second = cy.click(board, down);
  await lookup.arrived;
  lookup.release({ code: 10015 });
  hold.release();
  await Promise.all([first, second]);
  expect(parlor.chat().filter(({ labels }) => labels.length > 0)).toHaveLength(1);
});

test("a saved pack and a replayed one meet today's filter, unless the board is private", async () => {
  const { ann, bob, manager } = await startParlor();
  const pets = file('pets.csv', 'name,Does it bark?,Is it big?\nRex,yes,no\nMia,no,no\nWalrus,no,yes');
  await manager.command('parlor pack add', { name: 'pets', file: pets });
  const { board } = await ann.command('guess', { file: pets });
  await giveUp(ann, board, 'Quit');
  await manager.command('parlor filter', { add: 'walrus' });
  expect((await ann.click(board, 'Play again')).told).toContain('filter now blocks');
  expect((await ann.command('guess', { pack: 'pets' })).told).toMatch(/filter now blocks.*`Walrus`/);
  const { board: menu } = await bob.command('guess', { private: true });
  await bob.click(menu, 1, ['pets']);
  expect(menu.labels).toContain('Yes');
  await manager.click(
    (await manager.command('parlor pack add', { name: 'pets', file: pets })).board,
    'Replace it',
  );
  expect((await ann.command('guess', { pack: 'pets' })).board.labels).toContain('Yes');
});

test("a file that somebody else plays again is still its attacher's, and meets today's filter", async () => {
  const { ann, bob, manager } = await startParlor();
  const { board: first } = await ann.command('hangman', { words: file('a.txt', 'turnip\nwalrus') });
  await giveUp(ann, first, 'Quit');
  await manager.command('parlor filter', { add: 'walrus' });
  const { board: second } = await bob.click(first, 'Play again');
  expect((await manager.command('game peek')).told).toContain(`<@${ann.id}>: \`turnip\``);
  await giveUp(bob, second, 'Quit');
  await manager.command('parlor filter', { add: 'turnip' });
  expect((await bob.click(second, 'Play again')).told).toContain('filter');
});

test("a moderator can see a race's attached words, cannot then race, and is told them on stopping it", async () => {
  const { ann, manager } = await startParlor();
  const { board } = await ann.command('hangman', { mode: 'race', rounds: 1, words: file('a.txt', 'turnip') });
  const report = `<@${ann.id}>: \`turnip\``;
  expect((await manager.command('game peek')).told).toContain(report);
  expect((await manager.click(board, 0)).told).toContain("can't play");
  const { board: question } = await manager.command('game end');
  await manager.click(question, 0);
  expect(question.text).toContain(report);
});

test("a member's own language does not loosen the filter, but the channel's does", async () => {
  const { manager, addPlayer } = await startParlor();
  const roll = async () =>
    (await addPlayer('Fleur', { locale: 'fr' }).command('roll', { dice: 'd6 # retard' })).told;
  expect(await roll()).toContain('filtre');
  await manager.command('parlor channel', { language: 'fr' });
  expect(await roll()).toBe('');
});
