import type { Database, TableInfos } from './db/schema.js';

export interface CommandTables {
  /** The commands that were registered as Parlor's. `mark` is a hash of how one was described at the time. */
  own_commands: { id: string; name: string; mark: string };
}

export const COMMAND_TABLES: TableInfos<CommandTables> = { own_commands: { key: ['id'] } };

export type OwnCommand = CommandTables['own_commands'];

export const readOwnCommands = (db: Database): Promise<OwnCommand[]> =>
  db.selectFrom('own_commands').selectAll().execute();

export async function saveOwnCommands(db: Database, commands: readonly OwnCommand[]): Promise<void> {
  if (commands.length === 0) return;
  await db
    .insertInto('own_commands')
    .values(commands)
    .onConflict((conflict) =>
      conflict
        .column('id')
        .doUpdateSet(({ ref }) => ({ name: ref('excluded.name'), mark: ref('excluded.mark') })),
    )
    .execute();
}
