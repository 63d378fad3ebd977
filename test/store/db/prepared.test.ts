import { expect, test } from 'vitest';
import { prepared } from '../../../src/store/db/prepared.js';
import { openDatabase } from '../../support/database.js';

test('a prepared query takes new values, lists of any length, and columns in any order', async () => {
  const { db } = await openDatabase();
  const add = prepared((on, rows) => on.insertInto('members').values(rows));
  const member = (id) => ({ member_id: id, scope: 's', name: `name ${id}`, played_at: Number(id) });
  const reversed = (row) => Object.fromEntries(Object.entries(row).reverse());
  const lists = [[member('1')], [member('2'), member('3')], [reversed(member('4'))]];
  for (const rows of lists) await db.executeQuery(add(db, rows));
  expect(await db.selectFrom('members').selectAll().orderBy('member_id').execute()).toEqual(lists.flat());
});

test('a prepared query that works out a value from its arguments is refused', async () => {
  const { db } = await openDatabase();
  const later = prepared((on, at) =>
    on
      .selectFrom('members')
      .selectAll()
      .where('played_at', '>', at + 1),
  );
  expect(() => later(db, 1)).toThrow('can only pass its values on');
});
