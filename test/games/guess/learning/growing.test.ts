import { describe, expect, test } from 'vitest';
import { DAY } from '../../../../src/core/time.js';
import { readBuiltIn } from '../../../../src/games/guess/packs/built-in.js';
import { readExported } from '../../../../src/games/guess/upload/exported.js';
import { file, startParlor } from '../../../support/parlor.js';

const PETS =
  'name,Can it fly?,Does it purr?,Does it bark?\nan owl,yes,no,no\na cat,no,yes,no\na dog,no,no,yes\n';

const textOf = ({ board }) => Buffer.from(board.files[0].data).toString();

async function start() {
  const parlor = await startParlor();
  const { manager } = parlor;
  await manager.command('parlor pack add', { name: 'pets', file: file('pets.csv', PETS) });
  /** Says yes to everything, turns every guess down, and gives a function that tells a name. */
  async function stump(player) {
    const { board } = await player.command('guess', { pack: 'pets' });
    for (const label of ['Yes', 'Wrong', 'Take the win'])
      while (board.labels.includes(label)) await player.click(board, label);
    return async (name, teller = player) =>
      (await (await teller.click(board, 'Tell me what it was')).submit({ name })).told;
  }
  const exported = async (name = 'pets') => textOf(await manager.command('parlor pack export', { name }));
  const entries = async () =>
    Object.fromEntries(JSON.parse(await exported()).entries.map((entry) => [entry.text, entry]));
  const fill = async (board, label, inputs) => (await manager.click(board, label)).submit(inputs);
  return { ...parlor, stump, exported, entries, fill };
}

describe('a name that a pack lacked', () => {
  test('waits for a manager, who accepts, renames, merges or drops it', async () => {
    const { ann, bob, manager, stump, entries, fill, clock } = await start();
    const tell = await stump(ann);
    expect(await tell('a griffin')).toContain('managers');
    await (await stump(bob))('it was a Griffin');
    await tell('an onlooker’s idea', bob);
    for (const name of ['drgon', 'kitty', 'junk']) {
      clock.advance(-1);
      await tell(name);
    }
    expect(Object.keys(await entries())).toHaveLength(3);
    expect((await ann.command('parlor pack review')).told).toContain('Manage Server');

    const { board } = await manager.command('parlor pack review', { name: 'pets' });
    expect(board.text).toMatch(/1 of 4.*from 2 members.*Can it fly/s);
    await fill(board, 'Rename', { name: 'a griffin' });
    expect(board.text).toContain('drgon');
    expect((await fill(board, 'Rename', { name: 'Dog' })).told).toContain('already');
    await manager.click(board, 'Accept');
    expect((await fill(board, 'Merge', { name: 'a lion' })).told).toContain("isn't in this pack");
    await fill(board, 'Merge', { name: 'cat' });
    await manager.click(board, 'Drop');
    expect(board.text).toContain('No proposals');
    expect(await entries()).toMatchObject({
      'a griffin': { cells: 'yyy' },
      drgon: { cells: 'yyy' },
      'a cat': { aliases: ['kitty'], cells: '2y2' },
    });

    clock.advance(800 * DAY);
    expect(await entries()).toMatchObject({ 'a griffin': { cells: 'yyy' }, 'a cat': { cells: 'nyn' } });
  });

  test('is filtered and capped, and goes with its member’s data', async () => {
    const { ann, stump, db } = await start();
    const tell = await stump(ann);
    expect(await tell('fuck')).not.toContain('managers');
    for (const name of ['aaa', 'bbb', 'ccc', 'ddd', 'eee']) await tell(name);
    expect(await tell('fff')).toContain("can't pass");
    const rows = await db.selectFrom('game_values').select('member_id').execute();
    expect(rows).toEqual(Array(5).fill({ member_id: ann.id }));
  });
});

test('a manager adds, corrects and takes back, and the export imports to the same pack', async () => {
  const { ann, manager, stump, exported, entries, fill } = await start();
  const { board } = await manager.command('parlor pack edit', { name: 'pets' });
  await fill(board, 'Add an entry', { name: 'a fish', aliases: 'guppy, goldfish' });
  while (board.labels.includes('No')) await manager.click(board, 'No');
  const refused = await fill(board, 'Add a question', { name: 'Does it swim?', yes: 'guppies, a whale' });
  expect(refused.told).toContain('a whale');
  await fill(board, 'Add a question', { name: 'Does it swim?', yes: 'guppies', maybe: 'dog' });
  await fill(board, 'Correct an answer', { name: 'owl', question: 'can it purr' });
  await manager.click(board, 'Probably not');
  await (await stump(ann))('an owl');
  expect(await entries()).toMatchObject({
    'a fish': { cells: 'nnny', aliases: ['guppy', 'goldfish'] },
    'a dog': { cells: 'nny?' },
    'an owl': { cells: 'y222' },
  });

  const whole = await manager.command('parlor pack export', { name: 'pets' });
  await manager.command('parlor pack add', { name: 'copy', file: file('pets.json', textOf(whole)) });
  expect(JSON.parse(await exported('copy'))).toEqual(JSON.parse(textOf(whole)));
  const sheet = textOf(await manager.click(whole.board, 'As a spreadsheet'));
  await manager.command('parlor pack add', { name: 'sheet', file: file('pets.csv', sheet) });
  expect(JSON.parse(await exported('sheet')).entries).toEqual(JSON.parse(textOf(whole)).entries);

  const builtIn = await exported('characters');
  await manager.command('parlor pack add', { name: 'cast', file: file('cast.json', builtIn) });
  expect((await exported('cast')).length).toBe(builtIn.length);

  await manager.click((await fill(board, 'Take a change back', { name: 'guppy' })).board, 'Remove it');
  expect(Object.keys(await entries())).toEqual(['an owl', 'a cat', 'a dog']);
  const { board: question } = await manager.command('parlor pack remove', { name: 'pets' });
  expect(question.text).toContain('2 entries or questions');
  await manager.click(question, 'Remove it');
  await manager.command('parlor pack add', { name: 'pets', file: file('pets.csv', PETS) });
  expect((await entries())['an owl'].cells).toBe('ynn');
});

describe('an exported file', () => {
  test.each(['anything', 'people', 'characters', 'farm'])('of %s is read whole', (id) => {
    const pack = readBuiltIn(id);
    const read = readExported(JSON.stringify(pack));
    expect(read.reason).toBeUndefined();
    expect(read.value.entries.at(-1)).toEqual(pack.entries.at(-1));
  });

  test.each([
    { picture: 'package.json' },
    { picture: 'data/packs/pictures/../../../README.md' },
    { card: { art: '../x', color: '#ffffff' } },
    { cells: 'yy' },
    { prior: 1e9 },
    { text: 'b' },
    { into: { de: 'x'.repeat(61) } },
  ])('is refused with %j', (change) => {
    const read = (first) =>
      readExported(
        JSON.stringify({ questions: [{ text: 'Q?' }], entries: [first, { text: 'b', cells: 'n' }] }),
      ).ok;
    expect([read({ text: 'a', cells: 'y' }), read({ text: 'a', cells: 'y', ...change })]).toEqual([
      true,
      false,
    ]);
  });
});
