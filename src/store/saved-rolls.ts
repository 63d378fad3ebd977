import type { Database, TableInfos } from './db/schema.js';

export interface SavedRollTables {
  /** Dice that a member keeps under a name for `/roll`, as they typed them. */
  saved_rolls: { member_id: string; name: string; dice: string };
}

export const SAVED_ROLL_TABLES: TableInfos<SavedRollTables> = {
  saved_rolls: { key: ['member_id', 'name'], member: 'member_id' },
};

export interface SavedRoll {
  readonly name: string;
  readonly dice: string;
}

export const savedRollsOf = (db: Database, memberId: string): Promise<SavedRoll[]> =>
  db.selectFrom('saved_rolls').select(['name', 'dice']).where('member_id', '=', memberId).execute();

export async function writeSavedRoll(
  db: Database,
  memberId: string,
  { name, dice }: SavedRoll,
): Promise<void> {
  await db
    .insertInto('saved_rolls')
    .values({ member_id: memberId, name, dice })
    .onConflict((conflict) => conflict.columns(['member_id', 'name']).doUpdateSet({ dice }))
    .execute();
}

/** Gives the dice that were saved under the name, if any were. */
export async function deleteSavedRoll(
  db: Database,
  memberId: string,
  name: string,
): Promise<string | undefined> {
  const row = await db
    .deleteFrom('saved_rolls')
    .where('member_id', '=', memberId)
    .where('name', '=', name)
    .returning('dice')
    .executeTakeFirst();
  return row?.dice;
}
