import { expect, test } from 'vitest';
import { builtInGames, featuresOf, builtInGames as games } from '../../src/features.js';
import { startParlor } from '../support/parlor.js';

const commands = featuresOf(builtInGames).flatMap((feature) => feature.commands);

test('the overview needs no embed, puts the games first and offers only what the member may use', async () => {
  const { ann, manager } = await startParlor();
  const { board } = await ann.command('help');
  expect([board.private, board.message.embeds]).toEqual([true, []]);
  const links = [...board.text.matchAll(/<\/(\w+)[ \w]*:\d+>/g)].map(([, name]) => name);
  const leading = ['daily', 'tournament', 'night', ...games.map(({ rules }) => rules.id)];
  expect(links.slice(0, leading.length).sort()).toEqual(leading.sort());
  const topics = new Set(commands.map(({ name }) => name.split(' ')[0]));
  expect([...links, 'help', 'parlor'].sort()).toEqual([...topics].sort());
  expect(board.text.split('\n').length).toBeLessThanOrEqual(leading.length + 4);
  expect((await manager.command('help')).told).toMatch(/<\/privacy:\d+> <\/parlor settings:/);
  expect((await ann.command('help', { command: 'game' })).told).not.toContain('peek');
});

test.each(['en-US', 'es-ES', 'pt-BR', 'de', 'fr'])(
  'each command has a page with its options and examples in %s',
  async (locale) => {
    const { manager } = await startParlor();
    manager.member.locale = locale;
    const { board } = await manager.command('help');
    for (const { name, options, examples = [] } of commands) {
      const [topic] = name.split(' ');
      await manager.click(board, board.controls.length - 1, [topic]);
      if (topic !== name) await manager.click(board, 0, [name]);
      for (const option of Object.keys(options)) expect(board.text).toContain(`- \`${option}\``);
      for (const example of examples) expect(board.text).toContain(`/${name} ${example}`.trim());
    }
    await manager.click(board, board.controls.length - 1, ['*']);
    expect(board.text).toContain('👋');
  },
);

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

test.each(['en-US', 'es-ES', 'pt-BR', 'de', 'fr'])('one tap starts a private game in %s', async (locale) => {
  const { ann, bob, manager } = await startParlor();
  for (const [at, player] of [ann, bob, manager].entries()) {
    player.member.locale = locale;
    const { board: help } = await player.command('help');
    const { board } = await player.click(help, at);
    expect([board.private, board.message.id === help.message.id]).toEqual([true, false]);
    expect(
      board.controls.some((control) => control.custom_id.includes('"move"') || 'options' in control),
    ).toBe(true);
    expect(board.message.embeds).toHaveLength(1);
  }
});
