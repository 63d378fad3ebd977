import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { DAY } from '../../../src/core/time.js';
import { ttt } from '../../../src/games/ttt/index.js';
import { startParlor } from '../../support/parlor.js';
import { duel, squares } from '../../support/ttt.js';

test.each([
  ['a later format', { format: 99 }],
  ['an unknown game', { data: sql`replace(data, '"game":"ttt"', '"game":"chess"')` }],
  ['a later version of its game', { data: sql`replace(data, '"gameVersion":1', '"gameVersion":9')` }],
])('a session of %s is refused, and plays on when that release is back', async (_, later) => {
  const parlor = await startParlor();
  const board = await duel(parlor);
  const written = await parlor.db.selectFrom('sessions').select(['format', 'data']).executeTakeFirst();
  await parlor.db.updateTable('sessions').set(later).execute();
  expect((await parlor.ann.click(board, 4)).told).toMatch(/a later version of me|isn't installed/);
  await parlor.advance(8 * DAY);

  await parlor.db.updateTable('sessions').set(written).execute();
  await parlor.restart();
  await parlor.ann.click(board, 4);
  expect(squares(board)).toBe('⬜⬜⬜⬜❌⬜⬜⬜⬜');
});

test("a game's upgrade step runs once on a session that was saved before it", async () => {
  const games = [ttt];
  const parlor = await startParlor({ games });
  const board = await duel(parlor);
  const { schemas } = ttt.rules;
  const upgrade = ({ options, state }) => ({
    options: { ...options, steps: (options.steps ?? 0) + 1 },
    state,
  });
  const options = schemas.options.extend({ steps: z.int() });
  games[0] = { ...ttt, rules: { ...ttt.rules, schemas: { ...schemas, options }, upgrades: [upgrade] } };
  await parlor.restart();

  await parlor.ann.click(board, 4);
  await parlor.bob.click(board, 0);
  const { data } = await parlor.db.selectFrom('sessions').select('data').executeTakeFirst();
  expect(JSON.parse(data)).toMatchObject({ gameVersion: 2, options: { steps: 1 }, moves: 2 });
});
