import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import nim from '../examples/nim/index.js';
import { packagePath } from '../src/core/paths.js';
import { DAY, MINUTE } from '../src/core/time.js';
import { searchMove } from '../src/core/tree-search.js';
import { loadGames } from '../src/features.js';
import { seededRng } from '../src/host/runtime/random.js';
import { startParlor } from './support/parlor.js';
import { deleteData } from './support/privacy.js';
import { begun, gathered } from './support/tournament.js';

const NIM = packagePath('examples/nim');
const withNim = (folder = NIM) => startParlor({ env: { PARLOR_PLUGINS: folder } });

/** A folder with the example in it, after these replacements. */
function nimWith(...replacements) {
  const folder = mkdtempSync(join(tmpdir(), 'parlor-plugin-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const source = replacements.reduce(
    (text, [from, to]) => {
      expect(text).toContain(from);
      return text.replaceAll(from, to);
    },
    readFileSync(join(NIM, 'index.js'), 'utf8'),
  );
  writeFileSync(join(folder, 'index.mjs'), source);
  return folder;
}

const firstMove = (board) => board.controls.findIndex(({ disabled }) => !disabled);

async function playOut(board, ...players) {
  for (let turn = 0; board.labels.includes('Resign'); turn++)
    await players[turn % players.length].click(board, firstMove(board));
}

describe('the example', () => {
  test('has a computer opponent, records and help, and shows English where it has no other language', async () => {
    const { ann, addPlayer } = await withNim();
    const { board } = await ann.command('nim');
    await ann.click(board, '3 from C');
    expect(board.text).toMatch(/Parlor took \d from [ABC]/);
    await playOut(board, ann);
    expect((await ann.command('stats')).board.text).toContain('Nim');
    expect((await ann.command('help')).told).toContain('</nim:');
    const german = addPlayer('Gerd', { locale: 'de' });
    expect((await german.command('nim', { private: true })).board.text).toMatch(/Whoever takes.*Zeit/s);
  });

  test('is rated between members', async () => {
    const { ann, bob } = await withNim();
    const { board } = await ann.command('nim', { opponent: bob, candles: 3 });
    await bob.click(board, 'Accept');
    await playOut(board, ann, bob);
    expect((await ann.command('leaderboard', { game: 'nim' })).board.text).toMatch(/Bob.*Ann/s);
  });

  test('is played in a tournament, with the option that it offers', async () => {
    const parlor = await withNim();
    const { ann, bob, cy, manager } = parlor;
    expect((await manager.command('tournament', { game: 'ttt', candles: 4 })).told).toContain(
      'only for `game:nim`',
    );
    const { board, matches, playersOf } = await begun(parlor, [ann, bob, cy], { game: 'nim', candles: 9 });
    expect(matches()[0].text).toContain('🕯️'.repeat(9));
    while (matches().length > 0) await playOut(matches()[0], ...playersOf(matches()[0]));
    expect(board.text).toMatch(/Nim tournament.*🥇/s);
  });
});

test('a plug-in that is removed keeps its games and results until it is back', async () => {
  const parlor = await withNim();
  const { ann, bob, cy } = parlor;
  await playOut((await ann.command('nim')).board, ann);
  const { board } = await ann.command('nim');
  const tournament = await begun(parlor, [ann, bob, cy], { game: 'nim' });
  await parlor.restart({ env: { PARLOR_PLUGINS: '' } });
  expect((await ann.click(board, 0)).told).toContain("isn't installed");
  for (const name of ['game list', 'stats', 'leaderboard', 'help']) await ann.command(name);
  for (const wait of [20 * MINUTE, 20 * MINUTE, 3 * DAY]) await parlor.advance(wait);
  await parlor.restart();
  await parlor.advance(MINUTE);
  expect((await ann.command('stats')).board.text).toContain('Nim');
  await ann.click(board, 0);
  expect(board.text).toContain('Parlor took');
  await playOut(tournament.matches()[0], ...tournament.playersOf(tournament.matches()[0]));
  expect(tournament.matches()).toHaveLength(1);
});

test('one for three or more does not start with two', async () => {
  const { ann, bob, cy } = await withNim(
    nimWith(
      ['min: 2, max: 2', 'min: 3, max: 5'],
      ["ranking: 'rating'", "ranking: 'wins'"],
      ['view: (game) => game,', 'view: (game) => game, drop: (game) => game,'],
    ),
  );
  const { board } = await ann.command('nim');
  await bob.click(board, 'Join');
  expect((await ann.click(board, 'Start')).told).toContain('at least 3');
  await cy.click(board, 'Join');
  await ann.click(board, 'Start');
  expect(board.labels).toContain('Resign');
});

test('one that throws costs one apology', async () => {
  const parlor = await withNim(
    nimWith([
      'if (!isLegal(game, taken))',
      "if (taken.count === 2 && _player !== 'computer' && game.turn === 0) throw new Error('Oops');\nif (!isLegal(game, taken))",
    ]),
  );
  const { board } = await parlor.ann.command('nim');
  expect((await parlor.ann.click(board, '2 from A')).told).toContain('Sorry');
  expect(parlor.takeErrors()).toHaveLength(1);
  await parlor.ann.click(board, '1 from A');
  expect(board.text).toContain('Parlor took');
});

test('a tournament of one that throws ends with no result, and says why', async () => {
  const parlor = await withNim(nimWith(['view: (game) => game,', "view() { throw new Error('Oops'); },"]));
  const { board } = await begun(parlor, [parlor.ann, parlor.bob, parlor.cy], { game: 'nim' });
  await parlor.advance(MINUTE);
  expect(board.text).toContain('Its game has a fault');
  expect(parlor.takeErrors()).toHaveLength(1);
});

test.each([
  ['title', "title() { if (globalThis.isBroken) throw new Error('Oops'); },"],
  ['memberTexts', "memberTexts() { if (globalThis.isBroken) throw new Error('Oops'); return []; },"],
  ['ended', "async ended() { if (globalThis.isBroken) throw new Error('Oops'); },"],
])('one that throws in %s spoils no list of games, and keeps nobody from their data', async (_, broken) => {
  const parlor = await withNim(nimWith(['defineGame({', `defineGame({ ${broken}`]));
  const { ann, bob, cy, manager } = parlor;
  await gathered(parlor, [cy], { game: 'nim' });
  const { board } = await ann.command('nim', { opponent: bob });
  await bob.click(board, 'Accept');
  globalThis.isBroken = true;
  onTestFinished(() => Reflect.deleteProperty(globalThis, 'isBroken'));
  expect((await ann.command('game list')).told).toContain('Ann');
  expect((await manager.command('game peek')).told).not.toContain('Sorry');
  expect((await ann.click((await ann.command('privacy')).board, 'Export my data')).board.files).toHaveLength(
    1,
  );
  await deleteData(ann);
  await parlor.advance(1000);
  expect(board.text).toBe('This game is over.');
});

test.each([
  ['is not there', () => './no-such-folder', 'there is no folder'],
  ['is not installed', () => 'no-such-package', 'no-such-package'],
  ['throws as it loads', () => nimWith(['const MOST_TAKEN = 3;', "throw new Error('Oops');"]), 'Oops'],
  ['exports no game', () => nimWith(['export default', 'export const nim =']), 'not a game'],
  ['lacks a function', () => nimWith(['view: (game) => game,', '']), 'rules.view: must be a function'],
  ['has the name of a game', () => nimWith(["'nim'", "'ttt'"]), 'the name ttt is taken'],
  ['has the name of a command', () => nimWith(["'nim'", "'stats'"]), 'the name stats is taken'],
  ['is loaded twice', () => [NIM, nimWith()], 'the name nim is taken'],
  ['takes an option of /tournament', () => nimWith(['candles', 'format']), 'option format is taken'],
  [
    'does not describe an option',
    () => nimWith(["options: { candles: 'How", "options: { other: 'How"]),
    'options.candles',
  ],
  ['has an option that Discord would refuse', () => nimWith(['candles', 'Candles']), 'Candles'],
])('one that %s stops the start with the cause', async (_, names, cause) => {
  const plugins = [names()].flat();
  const failure = await loadGames(plugins).catch((error) => error);
  expect(failure.message).toContain(`The plug-in ${plugins.at(-1)} cannot be loaded`);
  expect(failure.message).toContain(cause);
  expect(failure.exitCode).toBe(78);
});

test('a package with only an `import` export loads by its name and by its folder', async () => {
  const project = nimWith();
  const folder = join(project, 'node_modules/parlor-nim');
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    join(folder, 'package.json'),
    '{ "name": "parlor-nim", "exports": { "import": "./nim.mjs" } }',
  );
  writeFileSync(join(folder, 'nim.mjs'), "export { default } from '../../index.mjs';");
  const cwd = vi.spyOn(process, 'cwd').mockReturnValue(project);
  onTestFinished(() => cwd.mockRestore());
  for (const name of ['parlor-nim', folder]) expect((await loadGames([name])).at(-1).rules.id).toBe('nim');
});

test('the search finds the only winning move of small games of Nim', () => {
  const context = { rng: seededRng(1), now: 0 };
  // Whoever leaves rows whose remainders by four have an exclusive or of zero wins.
  for (const rows of [
    [1, 2, 2],
    [0, 1, 3],
    [1, 2, 4],
    [5, 0, 0],
  ]) {
    const state = { players: ['a', 'b'], rows, turn: 0, last: null };
    let playouts = 0;
    const move = searchMove(nim.rules, state, 'a', context, () => playouts++ > 2000);
    const left = nim.rules.play(state, 'a', move).value.rows;
    expect(left.reduce((sum, row) => sum ^ (row % 4), 0)).toBe(0);
  }
});

test("the guide's game is playable as it is printed", async () => {
  const folder = nimWith();
  const [, source] = /```js\n(.*?)```/s.exec(readFileSync(packagePath('docs/writing-a-game.md'), 'utf8'));
  writeFileSync(join(folder, 'index.mjs'), source);
  const { ann } = await withNim(folder);
  const { board } = await ann.command('race21');
  await playOut(board, ann);
  expect(board.text).toContain('wins!');
});
