import { type CompiledQuery, type RawBuilder, sql } from 'kysely';
import { type Session, seatsOf } from '../../core/session.js';
import { runBatch } from '../db/batch.js';
import type { Database } from '../db/schema.js';
import { inSharedCommit } from '../db/shared-commit.js';
import { retryWhileLocked, serverLock } from '../records/server-lock.js';
import { changingColumns, makeRow } from './sessions.js';

export type Saving =
  | { readonly kind: 'saved'; readonly session: Session }
  /** Someone else wrote first: load it again. */
  | { readonly kind: 'outdated' }
  /** A seat that it needs belongs to the session `by`. */
  | { readonly kind: 'seatTaken'; readonly by: string };

/**
 * More to write in the same transaction, which may be rolled back and run again. It returns the session as
 * stored, so one that adds to the session also runs `sessionRewrite`.
 */
export type AlsoWrite = (transaction: Database, session: Session) => Promise<Session>;

class RolledBack extends Error {
  readonly saving: Saving;

  constructor(saving: Saving) {
    super(saving.kind);
    this.saving = saving;
  }
}

const OUTDATED: Saving = { kind: 'outdated' };

const without = (items: readonly string[], others: readonly string[]): string[] =>
  items.filter((item) => !others.includes(item));

/** Changes no row if someone else has written since `before` was read. Every move runs it, so it skips the builder. */
function replaceRow(before: Session, after: Session): RawBuilder<unknown> {
  const { subject, version, due_at, format, data } = changingColumns(after);
  return sql`update sessions
    set subject = ${subject}, version = ${version}, due_at = ${due_at}, format = ${format}, data = ${data}
    where id = ${before.id} and version = ${before.version}`;
}

/** Stores what an `AlsoWrite` has added to the session that it was given. */
export const sessionRewrite = (transaction: Database, session: Session): CompiledQuery =>
  transaction
    .updateTable('sessions')
    .set({ data: changingColumns(session).data })
    .where('id', '=', session.id)
    .compile();

const setChannel = (db: Database, { id, channelId }: Session): CompiledQuery =>
  db.updateTable('sessions').set({ channel_id: channelId }).where('id', '=', id).compile();

const freeSeats = (db: Database, id: string, holders: readonly string[]): CompiledQuery =>
  db.deleteFrom('seats').where('session_id', '=', id).where('holder', 'in', holders).compile();

/** Adds nothing to a session that has been deleted meanwhile. */
const addAppearance = (db: Database, id: string, member: string): CompiledQuery =>
  db
    .insertInto('appearances')
    .columns(['session_id', 'member_id'])
    .expression(
      db
        .selectFrom('sessions')
        .select(({ val }) => ['id', val(member).as('member_id')])
        .where('id', '=', id),
    )
    .onConflict((conflict) => conflict.doNothing())
    .compile();

async function takeSeat(db: Database, { id, channelId, game }: Session, holder: string): Promise<void> {
  // An update that changes nothing makes the insert return the row that is in its way.
  const seat = await db
    .insertInto('seats')
    .values({ channel_id: channelId, game, holder, session_id: id })
    .onConflict((conflict) => conflict.columns(['channel_id', 'game', 'holder']).doUpdateSet({ holder }))
    .returning('session_id')
    .executeTakeFirstOrThrow();
  if (seat.session_id !== id) throw new RolledBack({ kind: 'seatTaken', by: seat.session_id });
}

/**
 * Writes a new session, or replaces `before` if nobody else has. Its seats, the members it names and
 * whatever `also` writes change with it or not at all. An ordinary move is a single statement.
 * The end of a game locks its server's row before `also` runs, so that one game is recorded at a time.
 */
export async function saveSession(
  db: Database,
  before: Session | undefined,
  next: Session,
  also?: AlsoWrite,
): Promise<Saving> {
  const after = { ...next, version: (before?.version ?? 0) + 1 };
  const held = before ? seatsOf(before) : [];
  // A seat is in one channel, so a session that goes to another keeps none.
  const changesChannel = !!before && before.channelId !== after.channelId;
  const taken = without(seatsOf(after), changesChannel ? [] : held);
  const freed = without(held, changesChannel ? [] : seatsOf(after));
  const named = without(Object.keys(after.names), Object.keys(before?.names ?? {}));
  if (before && !also && taken.length + freed.length + named.length === 0) {
    const replace = async (on: Database): Promise<Saving> =>
      (await replaceRow(before, after).execute(on)).numAffectedRows === 1n
        ? { kind: 'saved', session: after }
        : OUTDATED;
    return inSharedCommit(db, { within: replace, alone: () => replace(db) });
  }
  const ends = also && after.phase === 'over' && before?.phase !== 'over';

  async function write(transaction: Database): Promise<Saving> {
    if (!before) await transaction.insertInto('sessions').values(makeRow(after)).execute();
    const [replaced] = await runBatch(transaction, [
      before && sql`${replaceRow(before, after)} returning id`.compile(transaction),
      ends && after.guildId !== null ? serverLock(transaction, after.guildId, after.waitingSince) : undefined,
      freed.length > 0 ? freeSeats(transaction, after.id, freed) : undefined,
      ...named.map((member) => addAppearance(transaction, after.id, member)),
    ]);
    if (before && replaced.length === 0) throw new RolledBack(OUTDATED);
    // Not in the batch: on PostgreSQL that is one statement, which updates a row only once.
    if (changesChannel) await transaction.executeQuery(setChannel(transaction, after));
    for (const holder of taken) await takeSeat(transaction, after, holder);
    return { kind: 'saved', session: also ? await also(transaction, after) : after };
  }

  try {
    const alone = (): Promise<Saving> => retryWhileLocked(() => db.transaction().execute(write));
    return await inSharedCommit(db, { within: write, alone });
  } catch (error) {
    if (error instanceof RolledBack) return error.saving;
    throw error;
  }
}
