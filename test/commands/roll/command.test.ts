import { describe, expect, test } from 'vitest';
import { writeSavedRoll } from '../../../src/store/saved-rolls.js';
import { startParlor } from '../../support/parlor.js';

const start = () => startParlor();

describe('/roll', () => {
  test('rolls 2d6 by default, in public and in one call', async () => {
    const { ann } = await start();
    const { board, interaction } = await ann.command('roll');
    const [, total, first, second] = board.text.match(/# 🎲 (\d+)\n`2d6` ([1-6]), ([1-6]) =/);
    expect(Number(total)).toBe(Number(first) + Number(second));
    expect(board.private).toBe(false);
    expect(interaction.requests).toHaveLength(1);
  });

  test('Roll again gives whoever presses it a new roll, also after a restart', async () => {
    const parlor = await start();
    const { board } = await parlor.ann.command('roll', { dice: '2D6 + 3' });
    const before = board.text;
    await parlor.restart();
    expect((await parlor.bob.click(board, 'Roll again')).board.text).toContain('**Bob** rolled `2d6+3`');
    expect(board.text).toBe(before);
  });

  test('a private roll stays private when it is rolled again', async () => {
    const parlor = await start();
    const { board } = await parlor.ann.command('roll', { dice: 'd20', private: true });
    expect((await parlor.ann.click(board, 'Roll again')).told).toContain('rolled `d20`');
    expect(parlor.chat()).toEqual([]);
  });

  test('the longest notation is rolled, for a name that shows as it is', async () => {
    const parlor = await start();
    const { board } = await parlor.addPlayer('_a*b_').command('roll', { dice: `99d1${'+1'.repeat(98)}` });
    expect(board.text).toContain('**\\_a\\*b\\_** rolled');
    expect(board.text).toContain('# 🎲 197');
  });

  test.each([
    ['3d8zz', '`zz`'],
    ['5000000d6', '1 to 100 dice'],
    ['@everyone `x`', '`` @everyone `x` ``'],
  ])('%s is refused privately', async (dice, reason) => {
    const parlor = await start();
    expect((await parlor.ann.command('roll', { dice })).told).toContain(reason);
    expect(parlor.chat()).toEqual([]);
  });
});

test('a text with several readings is rolled and saved only once one is picked', async () => {
  const parlor = await start();
  const { ann } = parlor;
  const { board } = await ann.command('roll', { dice: '2d6+3 x2', save: 'smite' });
  expect([board.private, board.labels]).toEqual([true, ['1. 2x2d6+3', '2. (2d6+3)*2']]);
  expect([parlor.chat(), await ann.suggestions('roll', 'dice', '')]).toEqual([[], []]);
  await ann.click(board, '2. (2d6+3)*2');
  expect(parlor.chat().map(({ text }) => text)).toEqual([expect.stringContaining('rolled `(2d6+3)*2`')]);
  expect((await ann.command('roll', { dice: 'smite' })).board.text).toContain('`(2d6+3)*2` 🏷️ smite');
  const hidden = await ann.command('roll', { dice: 'd6 x2', private: true });
  await ann.click(hidden.board, '1. 2xd6');
  expect(parlor.chat()).toHaveLength(2);
});

describe('the labels of /roll', () => {
  test("follow the server's rules as they are when the label is shown", async () => {
    const parlor = await start();
    const { ann, bob } = parlor;
    const { board } = await ann.command('roll', { dice: 'd20 [turnip]', save: 'my sentence' });
    await parlor.manager.command('parlor filter', { add: 'turnip' });
    expect((await bob.click(board, 'Roll again')).told).toContain('filter');
    expect((await ann.command('roll', { dice: 'my sentence' })).told).toContain('filter');
    await parlor.manager.command('parlor settings', { 'own-content': 'nobody' });
    for (const dice of ['d20 hello', 'd20 # hello', 'd20 [hello]']) {
      expect((await ann.command('roll', { dice })).told).toContain('Roll `d20`');
      expect((await ann.command('roll', { dice, private: true })).told).toContain('🏷️ hello');
    }
    const again = [await ann.command('roll', { dice: 'my sentence' }), await bob.click(board, 'Roll again')];
    for (const { board: it } of again) expect(it.text).toMatch(/rolled `d20`\n/);
    expect((await ann.command('roll', { dice: 'd20 with advantage' })).board.text).toContain('`2d20kh1`');
  });

  test('stay with Roll again, and give way where the button has no room', async () => {
    const { ann } = await start();
    const again = async (dice) =>
      (await ann.click((await ann.command('roll', { dice })).board, 'Roll again')).board.text;
    expect(await again('d20+4 stealth adv')).toContain('`2d20kh1+4` 🏷️ stealth');
    expect(await again(`d20+4 # ${'"'.repeat(50)}`)).toContain('`d20+4`\n');
  });

  test('pass the word filter when they are public, also as the name of a saved roll', async () => {
    const parlor = await start();
    const { ann } = parlor;
    await ann.command('roll', { dice: 'd20', save: 'fuck', private: true });
    for (const dice of ['d20 fuck', 'd20 # fuck', 'd20 [fuck] + 1', 'fuck']) {
      expect((await ann.command('roll', { dice })).told).not.toContain('🎲');
      expect((await ann.command('roll', { dice, private: true })).told).toContain('🏷️ fuck');
    }
    expect(parlor.chat()).toEqual([]);
  });
});

describe('saved rolls', () => {
  const offered = async (player, typed, option = 'dice') =>
    (await player.suggestions('roll', option, typed)).map(({ name }) => name);

  test('are rolled, offered, replaced and removed, for their member alone', async () => {
    const parlor = await start();
    const { ann, bob } = parlor;
    const saving = await ann.command('roll', { dice: 'd20+5', save: 'Attack' });
    expect([saving.board.text, saving.told]).toEqual([
      expect.stringContaining('`d20+5`'),
      expect.stringContaining('as `attack`'),
    ]);
    await parlor.restart();
    expect(await offered(ann, 'AT')).toEqual(['attack: d20+5']);
    for (const dice of ['ATTACK', 'attack: d20+5'])
      expect((await ann.command('roll', { dice })).board.text).toContain('`d20+5` 🏷️ attack');
    expect(await offered(bob, '')).toEqual([]);
    expect((await bob.command('roll', { dice: 'attack' })).told).toContain('saved no roll');
    expect((await bob.command('roll', { forget: 'attack' })).told).toContain('no saved roll');
    expect((await ann.command('roll', { dice: 'd8', save: 'attack' })).told).toContain('in place of `d20+5`');
    expect(await offered(ann, '', 'forget')).toEqual(['attack: d8']);
    expect((await ann.command('roll', { forget: 'attack' })).told).toContain('which was `d8`');
    expect(await offered(ann, '')).toEqual([]);
  });

  test('take more words, and can be saved under another name', async () => {
    const { ann } = await start();
    const rolled = async (dice, save) =>
      (await ann.command('roll', { dice, ...(save && { save }) })).board.text;
    await rolled('d20+5; 2d6+3', 'attack');
    expect(await rolled('attack adv')).toMatch(/`2d20kh1\+5` 🏷️ attack.*`2d6\+3`/s);
    expect(await rolled('attack crit')).toMatch(/`d20\+5` 🏷️ attack.*`4d6\+3`/s);
    expect(await rolled('attack d8')).toContain('`d8` 🏷️ attack');
    await rolled('attack', 'hit');
    expect(await offered(ann, 'hit')).toEqual(['hit: d20+5; 2d6+3']);
  });

  test('from before plain text was read still roll, or are asked about once', async () => {
    const parlor = await start();
    const { ann } = parlor;
    const old = { axe: 'd20+5 attack 2 adv', ventaja: 'd8', odd: 'd6 reroll later' };
    for (const [name, dice] of Object.entries(old)) await writeSavedRoll(parlor.db, ann.id, { name, dice });
    expect((await ann.command('roll', { dice: 'axe' })).board.text).toContain('`2d20kh1+5` 🏷️ attack 2');
    expect((await ann.command('roll', { dice: 'ventaja' })).board.text).toContain('`d8` 🏷️ ventaja');
    await ann.click((await ann.command('roll', { dice: 'odd' })).board, '1. d6 # reroll later');
    expect((await ann.command('roll', { dice: 'odd' })).board.text).toContain('rolled `d6` 🏷️ reroll later');
  });

  test('stop at 25, also when saved at once, and the longest are still offered', async () => {
    const { ann } = await start();
    const dice = `d20 # ${'🎲'.repeat(95)}`;
    const answers = await Promise.all(
      Array.from({ length: 26 }, (_, it) => ann.command('roll', { dice, save: `roll ${it}` })),
    );
    expect(answers.filter(({ told }) => told.includes('the limit'))).toHaveLength(1);
    expect(await offered(ann, '')).toHaveLength(25);
    expect((await ann.command('roll', { dice: 'd4', save: 'roll 0' })).told).toContain('in place of');
  });

  test.each([
    [{ dice: '3d8zz', save: 'a' }, '`zz`'],
    [{ dice: 'd6', save: 'd20' }, 'Pick a name'],
    [{ save: 'a' }, '`dice` to save'],
    [{ dice: 'd6', forget: 'a' }, 'by itself'],
  ])('%j saves and rolls nothing', async (options, reason) => {
    const parlor = await start();
    expect((await parlor.ann.command('roll', options)).told).toContain(reason);
    expect([parlor.chat(), await offered(parlor.ann, '')]).toEqual([[], []]);
  });

  test('are in the export, and go with the rest of the data', async () => {
    const { ann } = await start();
    await ann.command('roll', { dice: '8d6', save: 'fireball' });
    const { board } = await ann.command('privacy');
    const exported = await ann.click(board, 'Export my data');
    expect(Buffer.from(exported.board.files[0].data).toString()).toContain('fireball');
    await ann.click(board, 'Delete my data');
    await ann.click(board, 'Delete everything');
    expect(await offered(ann, '')).toEqual([]);
  });
});
