import { valuesIn } from '../../src/core/options.js';
import { builtInGames as games } from '../../src/features.js';

/** Every registered game, bare and with each of the examples that its `/help` gives. */
export const EXAMPLES = games.flatMap((game) => {
  const name = game.rules.id;
  const { examples = [] } = game.command ?? game.commands[0];
  // A race is an event of many sessions, and has tests of its own.
  return ['', ...examples.filter((line) => !line.includes('mode:race'))].map((line) => ({
    game,
    name,
    options: valuesIn(line),
    title: `/${name} ${line}`.trim(),
  }));
});

/** Runs an example, and takes the first choice of a menu or types `word` into a form on the way to its board. */
export async function startExample(player, { name, options }) {
  const answer = await player.command(name, options);
  if (answer.form)
    return (await answer.submit({ [answer.form.components[0].component.custom_id]: 'parlour game' })).board;
  const [choice] = answer.board.controls[0]?.options ?? [];
  if (choice) await player.click(answer.board, 0, [choice.value]);
  return answer.board;
}
