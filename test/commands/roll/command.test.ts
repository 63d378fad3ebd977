import { describe, expect, test } from 'vitest';
import { roll } from '../../../src/commands/roll/index.js';
import { startParlor } from '../../support/parlor.js';

const start = () => startParlor({ tools: [roll] });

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
    ['3d8zz', '`2d6+3`'],
    ['5000000d6', '1 to 100 dice'],
    ['@everyone `x`', '`` @everyone `x` ``'],
  ])('%s is refused privately', async (dice, reason) => {
    const parlor = await start();
    expect((await parlor.ann.command('roll', { dice })).told).toContain(reason);
    expect(parlor.chat()).toEqual([]);
  });
});
