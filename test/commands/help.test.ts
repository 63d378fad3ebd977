import { expect, test } from 'vitest';
import { features } from '../../src/features.js';
import { startParlor } from '../support/parlor.js';

const commands = features.flatMap((feature) => feature.commands);

/** Discord's limit on a description, with room for a language that is 40% longer. */
const ROOM = 4096 / 1.4;

test('the overview is private and has every command, clickable', async () => {
  const { ann } = await startParlor();
  const { board } = await ann.command('help');
  expect(board.private).toBe(true);
  expect(board.text).toContain('**Apps → Count words**');
  for (const { name } of commands) expect(board.text).toMatch(new RegExp(`</${name}:\\d+>`));
  expect(board.text.length).toBeLessThan(ROOM);
});

test('each command has a page with its options and examples', async () => {
  const { ann } = await startParlor();
  const { board } = await ann.command('help');
  for (const { name, options, examples = [] } of commands) {
    await ann.click(board, 0, [name.split(' ')[0]]);
    for (const option of Object.keys(options)) expect(board.text).toContain(`- \`${option}\``);
    for (const example of examples) expect(board.text).toContain(`/${name} ${example}`.trim());
    expect(board.text.length).toBeLessThan(ROOM);
  }
  await ann.click(board, 0, ['*']);
  expect(board.text).toContain('Everything else');
});

test('a command is found however it is typed, and suggested', async () => {
  const { ann } = await startParlor();
  expect((await ann.command('help', { command: ' /TTT' })).told).toContain('Three in a row wins');
  expect((await ann.command('help', { command: 'parlor words add' })).told).toContain('Manage Server');
  expect((await ann.command('help', { command: '@everyone' })).told).toContain(
    'no command called `@everyone`',
  );
  expect(await ann.suggestions('help', 'command', 'LEAD')).toEqual([
    { name: '/leaderboard', value: 'leaderboard' },
  ]);
});
