import { PermissionFlagsBits } from 'discord-api-types/v10';
import { expect, test } from 'vitest';
import { MINUTE, SECOND } from '../../../src/core/time.js';
import { readPersonal } from '../../../src/store/privacy/personal.js';
import { startParlor } from '../../support/parlor.js';
import { begun, crowd, gathered, watchTournament } from '../../support/tournament.js';
import { duel, giveUp, winFor } from '../../support/ttt.js';

const trio = ({ ann, bob, cy }) => [ann, bob, cy];

test('five members play a knockout in a thread, to a podium, a win in /stats and another tournament', async () => {
  const parlor = await startParlor();
  const players = crowd(parlor, 5);
  const { board, venue, posts, matches, playersOf, win } = await begun(parlor, players);
  expect(venue().id).toBe(board.id);
  expect(board.labels).toEqual(['My match', 'Leave', 'Cancel']);
  expect(matches()).toHaveLength(2);
  const [first, second] = playersOf(matches()[0]);
  expect(matches()[0].message.content).toBe(`<@${first.id}> and <@${second.id}>, your match is ready!`);
  expect((await first.in(parlor.channel).click(board, 'My match')).told).toContain(
    `/${board.id}/${matches()[0].id})`,
  );
  let champion = players[0];
  while (matches().length > 0) champion = await win(matches()[0]);

  expect(board.text).toContain(`🥇 **${champion.member.name}**`);
  expect(board.text).toContain('4 of 4 matches decided');
  expect(posts()).toHaveLength(5);
  expect(posts().at(-1).message.pinged).toEqual([champion.id]);
  expect(posts()[0].labels).not.toContain('Rematch');
  expect((await champion.command('stats')).board.text).toMatch(/1 tournament|Tournaments won.*1/s);
  expect((await parlor.ann.click(board, 'Play again')).board.text).toContain('In so far (0 of 64)');
});

test('joining, leaving and starting are refused with the reason', async () => {
  const parlor = await startParlor();
  const { ann, bob, cy, manager } = parlor;
  const { board } = await ann.command('tournament', { game: 'rps' });
  await bob.click(board, 'Join');
  expect((await bob.click(board, 'Join')).told).toBe('You have already joined.');
  expect((await cy.click(board, 'Leave')).told).toContain('not playing');
  expect((await bob.click(board, 'Start')).told).toContain('Only Ann');
  expect((await bob.click(board, 'Cancel')).told).toContain('Only Ann');
  expect((await ann.click(board, 'Start')).told).toContain('at least 3');
  expect((await manager.command('tournament', { game: 'ttt' })).told).toContain('one at a time');
  await bob.click(board, 'Leave');
  expect(board.text).not.toContain('Bob');
  expect(await parlor.db.selectFrom('event_members').select('name').execute()).toEqual([{ name: 'Ann' }]);
  expect((await ann.command('tournament', { game: 'ttt', 'starts-in': '10' })).told).toContain(
    'with its unit',
  );
  expect((await ann.command('tournament', { game: 'ttt', rules: 'pig' })).told).toContain(
    'only for `game:dice`',
  );
});

test('a round robin takes ten, and shows a table', async () => {
  const parlor = await startParlor();
  const players = crowd(parlor, 10);
  const board = await gathered(parlor, players, { format: 'round-robin' });
  expect((await parlor.ann.click(board, 'Join')).told).toContain('it takes 10');
  await parlor.manager.click(board, 'Start');
  const { matches, win } = watchTournament(parlor, players, board);
  expect(matches()).toHaveLength(5);
  const winner = await win(matches()[0]);
  expect(board.text).toMatch(new RegExp(` 1  ${winner.member.name} +1-0-0 +3`));
  expect(board.text).toContain('Ties go by');
});

test('`starts-in` starts it, seeded by rating, and closes it if too few have joined', async () => {
  const parlor = await startParlor();
  const { ann, bob, cy } = parlor;
  await winFor(cy, ann, await duel({ ann: cy, bob: ann }));
  const board = await gathered(parlor, trio(parlor), { 'starts-in': '10m' });
  await parlor.advance(10 * MINUTE);
  const { matches, playersOf } = watchTournament(parlor, trio(parlor), board);
  expect(
    playersOf(matches()[0])
      .map(({ id }) => id)
      .sort(),
  ).toEqual([ann.id, bob.id].sort());
  expect((await cy.click(board, 'My match')).told).toMatch(/still playing.*seed 1 of 3/s);

  const elsewhere = ann.in(parlor.discord.addChannel({ guild: parlor.guild }));
  const empty = (await elsewhere.command('tournament', { game: 'rps', 'starts-in': '5m' })).board;
  await parlor.advance(5 * MINUTE);
  expect(empty.text).toContain('did not get going');
});

const trophies = ({ db }) => db.selectFrom('tournament_wins').selectAll().execute();

const results = ({ db }) => db.selectFrom('results').selectAll().execute();

test.each(['rps', 'ttt'])('with nobody there at all, a bracket of %s ends with no champion', async (game) => {
  const parlor = await startParlor();
  const { board, matches, posts } = await begun(parlor, crowd(parlor, 4), { game });
  await parlor.advance(59 * SECOND);
  expect(board.text).toContain('0 of 3 matches');
  await parlor.advance(SECOND);
  await parlor.advance(MINUTE);
  expect([matches(), board.labels]).toEqual([[], ['Play again']]);
  expect(board.text).not.toMatch(/🥇|🥈|🥉/);
  expect(posts().at(-2).text).toContain('both lose the match');
  for (const { text } of [board, posts().at(-1)]) expect(text).toContain('no champion');
  expect([await trophies(parlor), await results(parlor)]).toEqual([[], []]);
});

test('when the first mover never comes, the other takes the match with one move, unrated', async () => {
  const parlor = await startParlor();
  const { board, matches, playersOf } = await begun(parlor, trio(parlor));
  const [missed] = matches();
  const [absent, present] = playersOf(missed);
  await parlor.advance(MINUTE);
  const [again] = matches();
  expect(missed.text).toContain('begins again');
  expect(playersOf(again)[0].id).toBe(present.id);
  await present.click(again, 0);
  await parlor.advance(MINUTE);
  expect(again.text).toContain(`**${present.member.name}** takes the match by forfeit`);
  expect((await absent.in(parlor.channel).click(board, 'Leave')).told).toContain('You went out against');
  expect(await results(parlor)).toEqual([]);
});

test.each(['knockout', 'round-robin'])(
  'friends who join a %s, move once and leave give no trophy',
  async (format) => {
    const parlor = await startParlor();
    const { board, matches, playersOf } = await begun(parlor, trio(parlor), { format });
    const [stayer, leaver] = playersOf(matches()[0]);
    await stayer.click(matches()[0], 0);
    await leaver.click(matches()[0], 1);
    const third = trio(parlor).find(({ id }) => id !== stayer.id && id !== leaver.id);
    for (const friend of [leaver, third]) await giveUp(friend.in(parlor.channel), board, 'Leave');
    expect(board.text).toContain('no champion');
    expect(await trophies(parlor)).toEqual([]);
  },
);

test('a round robin says what parted equal rows, and Leave tells one who has finished so', async () => {
  const parlor = await startParlor();
  const players = trio(parlor);
  const { board, matches, playersOf } = await begun(parlor, players, { format: 'round-robin' });
  const beats = (one, other) =>
    players[(players.findIndex(({ id }) => id === one.id) + 1) % 3].id === other.id;
  for (const number of [1, 2, 3]) {
    const [match] = matches();
    const [first, second] = playersOf(match);
    const done = players.find(({ id }) => id !== first.id && id !== second.id);
    if (number === 3)
      expect((await done.click(board, 'Leave')).told).toBe('You have played all your matches.');
    await first.click(match, 0);
    await second.click(match, 1);
    await giveUp(beats(first, second) ? second : first, match, 'Resign');
  }
  expect(board.text.match(/is above \w+ as the higher seed/g)).toHaveLength(2);
  expect(await trophies(parlor)).toHaveLength(1);
});

test('Pig is played with its own buttons', async () => {
  const parlor = await startParlor();
  const { board, matches } = await begun(parlor, trio(parlor), { game: 'dice', rules: 'pig' });
  expect(board.text).toContain('Pig tournament');
  expect(matches()[0].text).toMatch(/Semi-final · .*Pig/);
  expect(matches()[0].labels.join()).toMatch(/Bank/);
});

test('without threads the matches are in the channel, beside the players’ own games', async () => {
  const parlor = await startParlor();
  parlor.channel.botPermissions &= ~PermissionFlagsBits.CreatePublicThreads;
  const own = [];
  for (const player of trio(parlor)) own.push((await player.command('ttt')).board);
  const { venue, matches, playersOf, win } = await begun(parlor, trio(parlor));
  expect(venue()).toBe(parlor.channel);
  const match = matches().at(-1);
  const [first] = playersOf(match);
  await win(match);
  expect(own.map(({ labels }) => labels.includes('Resign'))).toEqual([true, true, true]);
  expect((await first.command('rps')).board.private).toBe(false);
});

test('where the bot cannot post, it says so at the start', async () => {
  const parlor = await startParlor();
  parlor.channel.botPermissions &= ~(
    PermissionFlagsBits.SendMessages | PermissionFlagsBits.CreatePublicThreads
  );
  expect((await parlor.ann.command('tournament', { game: 'rps' })).told).toContain('cannot post the matches');
});

test('a player who leaves resigns their match, and one who deletes their data is no longer named', async () => {
  const parlor = await startParlor();
  const { board, matches, playersOf } = await begun(parlor, crowd(parlor, 4));
  const [one, other] = matches();
  const [leaver] = playersOf(one);
  const [forgotten] = playersOf(other);
  await giveUp(leaver.in(parlor.channel), board, 'Leave');
  expect(one.text).toContain(`**${leaver.member.name}** resigned`);

  const { board: privacy } = await forgotten.command('privacy');
  await forgotten.click(privacy, 'Delete my data');
  await forgotten.click(
    privacy,
    privacy.controls.findIndex(({ style }) => style === 4),
  );
  expect(other.text).toContain('resigned');
  expect(board.text).toContain('2 of 3 matches');
  expect(matches()).toHaveLength(1);
  const stored = JSON.stringify(
    await Promise.all(
      ['events', 'event_members', 'sessions'].map((table) =>
        parlor.db.selectFrom(table).selectAll().execute(),
      ),
    ),
  );
  expect(stored).not.toContain(forgotten.id);
  expect(stored).not.toContain(forgotten.member.name);
});

test('cancelling ends the matches with no result, and frees the channel', async () => {
  const parlor = await startParlor();
  const { manager } = parlor;
  const { board, matches } = await begun(parlor, trio(parlor));
  const [match] = matches();
  await manager.click((await manager.click(board, 'Cancel')).board, 'Call it off');
  expect(board.text).toContain('**Max** called it off');
  expect(match.text).toContain('It has no result');
  expect((await manager.click(board, 'Play again')).board.labels).toContain('Join');
});

test('a member’s export names the tournament that they are in', async () => {
  const parlor = await startParlor();
  await gathered(parlor, [parlor.bob]);
  expect((await readPersonal(parlor.db, parlor.bob.id)).event_members).toMatchObject([
    { kind: 'tournament', name: 'Bob' },
  ]);
});

test('/game list shows it, and /game end cancels it', async () => {
  const parlor = await startParlor();
  const { manager } = parlor;
  const { board } = await begun(parlor, trio(parlor));
  expect((await parlor.ann.command('game list')).told).toMatch(/Tic-tac-toe tournament.*0 of 2 matches/s);
  await manager.click((await manager.command('game end')).board, 'Call it off');
  expect(board.text).toContain('called it off');
});

test.each([
  [{}, 'Rock paper scissors tournament'],
  [{ rules: 'pig' }, 'Pig tournament'],
])('with no game named, %j opens a %s', async (options, title) => {
  const { ann } = await startParlor();
  expect((await ann.command('tournament', options)).board.text).toContain(title);
});
