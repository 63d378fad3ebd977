import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { DAY } from '../../../../src/core/time.js';
import { indexPack } from '../../../../src/games/guess/engine/columns.js';
import { changesFrom } from '../../../../src/games/guess/learning/lessons.js';
import { load } from '../../../../src/host/session/load.js';
import { pruneAssets } from '../../../../src/store/sessions/assets.js';
import { file, startParlor } from '../../../support/parlor.js';

const FIVE = readFileSync('test/fixtures/guess/five-characters.csv', 'utf8');

const loadedFor = ({ bot }, board) => load(bot.host, /"([\w-]+)"/.exec(board.controls[0].custom_id)[1]);
const cellsOf = async (parlor, board, name) =>
  (await loadedFor(parlor, board)).asset.pack.entries.find(({ text }) => text === name).cells;
const lessonsIn = ({ db }) =>
  db.selectFrom('game_values').select(['topic as pack', 'member_id', 'key as entry']).execute();

async function start() {
  const parlor = await startParlor();
  const save = (csv = FIVE) =>
    parlor.manager.command('parlor pack add', { name: 'panem', file: file('five.csv', csv) });
  await save();
  const open = async (player) => (await player.command('guess', { pack: 'panem' })).board;
  /** Says yes to everything, turns every guess down, and gives a function that tells the name. */
  async function stump(player, board) {
    for (const label of ['Yes', 'Wrong', 'Take the win']) {
      while (board.labels.includes(label)) await player.click(board, label);
    }
    return async (name, teller = player) =>
      (await (await teller.click(board, 'Tell me what it was')).submit({ name })).told;
  }
  const teach = async (player) => (await stump(player, await open(player)))('President Snow');
  return { parlor, save, open, stump, teach, ...parlor };
}

describe('a server’s copy of a pack', () => {
  test('moves a little for each member, however often they play, and not for games in play', async () => {
    const { parlor, ann, bob, cy, manager, open, teach } = await start();
    const before = await open(cy);
    expect(await teach(ann)).toContain("I'll keep your answers in mind");
    await teach(ann);
    const afterAnn = await open(manager);
    await teach(bob);
    await parlor.restart();
    const afterBob = await open(ann);
    const cells = await Promise.all(
      [before, afterAnn, afterBob].map((board) => cellsOf(parlor, board, 'President Snow')),
    );
    expect(cells).toEqual(['nnn', '222', '444']);

    const elsewhere = parlor.discord.addChannel({ guild: parlor.discord.addGuild() });
    await manager.in(elsewhere).command('parlor pack add', { name: 'panem', file: file('five.csv', FIVE) });
    expect(await cellsOf(parlor, await open(manager.in(elsewhere)), 'President Snow')).toBe('nnn');
  });

  test('learns from a right guess, stores only what differs, and Play again has it', async () => {
    const parlor = await startParlor();
    const { ann, db, clock } = parlor;
    const { board } = await ann.command('guess', { pack: 'farm' });
    while (board.labels.includes('Yes')) await ann.click(board, 'Probably not');
    await ann.click(board, "That's it");
    const [lesson] = await lessonsIn(parlor);
    expect(lesson).toMatchObject({ pack: 'built-in:farm', member_id: ann.id });
    await db.updateTable('game_values').set({ value: '[["Does it moo?",1]]', key: 'a duck' }).execute();
    const next = (await ann.click(board, 'Play again')).board;
    expect(await cellsOf(parlor, next, 'a duck')).toContain('2');

    await db
      .deleteFrom('sessions')
      .where('id', '=', (await loadedFor(parlor, board)).session.id)
      .execute();
    await pruneAssets(db, clock.now() + DAY);
    const assets = await db.selectFrom('assets').select(['content', 'base']).execute();
    expect(assets.map(({ content, base }) => [base !== null, content.length < 200]).sort()).toEqual([
      [false, false],
      [true, true],
    ]);
  });

  test('learns nothing from an onlooker, a name that is only near, or an attached file', async () => {
    const { parlor, ann, bob, open, stump } = await start();
    const tell = await stump(ann, await open(ann));
    await tell('President Snow', bob);
    await tell('Snow');
    const { board } = await ann.command('guess', { file: file('panem.csv', FIVE) });
    expect(await (await stump(ann, board))('President Snow')).not.toContain('in mind');
    expect(await lessonsIn(parlor)).toMatchObject([{ pack: 'proposals:saved:panem' }]);
  });

  test('is reset by a manager alone', async () => {
    const { parlor, ann, manager, open, teach } = await start();
    await teach(ann);
    expect((await ann.command('parlor pack reset', { name: 'panem' })).told).toContain('Manage Server');
    expect((await manager.command('parlor pack reset', { name: 'farm' })).told).toContain("hasn't learned");
    const { board } = await manager.command('parlor pack reset', { name: 'panem' });
    expect(board.text).toContain('1 lesson');
    expect(await lessonsIn(parlor)).toHaveLength(1);
    await manager.click(board, 'Forget it');
    expect(board.text).toContain('has forgotten');
    expect(await cellsOf(parlor, await open(ann), 'President Snow')).toBe('nnn');
  });

  test('is forgotten when the pack is replaced or removed, and Play again follows', async () => {
    const { parlor, ann, bob, manager, save, open, stump, teach } = await start();
    const board = await open(ann);
    const tell = await stump(ann, board);
    await tell('Prim');
    await save();
    const { board: question } = await save(FIVE.replace('Prim', 'Rue'));
    expect(question.text).toContain('1 lesson');
    await manager.click(question, 'Replace it');
    await tell('Peeta');
    expect(await lessonsIn(parlor)).toEqual([]);
    expect((await ann.click(board, 'Play again')).board.text).toContain('Rue');

    const late = await open(bob);
    await (await stump(bob, late))('Rue');
    await teach(manager);
    await manager.click((await manager.command('parlor pack remove', { name: 'panem' })).board, 'Remove it');
    expect(await lessonsIn(parlor)).toEqual([]);
    expect((await bob.click(late, 'Play again')).told).toContain('has been removed');
  });
});

test('lessons go by wording, and those about what a pack no longer has are passed over', () => {
  const pack = { questions: [{ text: 'R' }, { text: 'Q' }], entries: [{ text: 'a', cells: 'ny' }] };
  const lessons = [
    {
      entry: 'a',
      votes: [
        ['Q', 0],
        ['R', 0],
        ['Gone', 1],
      ],
    },
    { entry: 'gone', votes: [['Q', 0]] },
  ];
  expect(changesFrom(indexPack(pack), lessons).cells).toEqual([[0, 1, '7']]);
});

test('a question that people answer against the pack is trusted less, within a bound', () => {
  const entries = Array.from({ length: 200 }, (_, index) => ({ text: String(index), cells: 'yn' }));
  const lessons = entries.map(({ text }) => ({ entry: text, votes: [['Q', 0]] }));
  const { slips } = changesFrom(indexPack({ questions: [{ text: 'Q' }, { text: 'R' }], entries }), lessons);
  expect(slips).toEqual([[0, { denied: 0.33, affirmed: 0.05 }]]);
});
