import type { DeleteQueryBuilder, DeleteResult } from 'kysely';
import { HOUR } from '../../core/time.js';
import type { Database, Tables } from '../db/schema.js';
import { Unreadable } from '../db/unreadable.js';

/** An asset that nothing refers to is kept this long after its last use. */
const SPARE_MS = HOUR;

export async function keepAsset(
  db: Database,
  { hash, content, base }: { readonly hash: string; readonly content?: string; readonly base?: string },
  now: number,
): Promise<void> {
  const row = await db.selectFrom('assets').select('used_at').where('hash', '=', hash).executeTakeFirst();
  if (row) {
    if (row.used_at > now - SPARE_MS / 2) return;
    const touched = await db
      .updateTable('assets')
      .set({ used_at: now })
      .where('hash', '=', hash)
      .executeTakeFirst();
    if (touched.numUpdatedRows > 0n) return;
  }
  if (content === undefined) throw new Unreadable(`Asset ${hash} is missing`);
  await db
    .insertInto('assets')
    .values({ hash, used_at: now, content, base: base ?? null })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export async function readAssetRow(
  db: Database,
  hash: string,
): Promise<Pick<Tables['assets'], 'content' | 'base'>> {
  const row = await db
    .selectFrom('assets')
    .select(['content', 'base'])
    .where('hash', '=', hash)
    .executeTakeFirst();
  if (!row) throw new Unreadable(`Asset ${hash} is missing`);
  return row;
}

export const readAsset = async (db: Database, hash: string): Promise<string> =>
  (await readAssetRow(db, hash)).content;

/** Undefined when it is no longer stored. */
export const findAsset = async (db: Database, hash: string): Promise<string | undefined> =>
  (await db.selectFrom('assets').select('content').where('hash', '=', hash).executeTakeFirst())?.content;

const deleteUnused = (db: Database): DeleteQueryBuilder<Tables, 'assets', DeleteResult> =>
  db
    .deleteFrom('assets')
    .where(({ not, exists, selectFrom }) =>
      not(exists(selectFrom('sessions').select('id').whereRef('sessions.asset', '=', 'assets.hash'))),
    )
    .where('hash', 'not in', db.selectFrom('assets').select('base').where('base', 'is not', null))
    .where('hash', 'not in', db.selectFrom('collections').select('asset'));

export async function pruneAssets(db: Database, now: number): Promise<void> {
  await deleteUnused(db)
    .where('used_at', '<', now - SPARE_MS)
    // A race on an attached list can be played again.
    .where('hash', 'not in', db.selectFrom('events').select('asset').where('asset', 'is not', null))
    .execute();
}

/** False if it is in use, or was gone already. */
export async function deleteIfUnused(db: Database, hash: string): Promise<boolean> {
  return (await deleteUnused(db).where('hash', '=', hash).executeTakeFirst()).numDeletedRows > 0n;
}

type Upload = Tables['uploads'];

/** Deletes an upload with the member's finished games on it, unless a game is being played on it. */
async function letGo(db: Database, { member_id: memberId, asset }: Upload): Promise<boolean> {
  const inPlay = await db
    .selectFrom('sessions')
    .innerJoin('seats', 'seats.session_id', 'sessions.id')
    .select('id')
    .where('asset', '=', asset)
    .executeTakeFirst();
  if (inPlay) return false;
  const theirs = db.selectFrom('appearances').select('session_id').where('member_id', '=', memberId);
  await db.deleteFrom('sessions').where('asset', '=', asset).where('id', 'in', theirs).execute();
  await db.deleteFrom('uploads').where('member_id', '=', memberId).where('asset', '=', asset).execute();
  await deleteIfUnused(db, asset);
  return true;
}

/** Lets go of a member's oldest uploads until one more fits in `quota` bytes. False if those in play fill it. */
export async function makeRoomFor(
  db: Database,
  next: Omit<Upload, 'uploaded_at'>,
  quota: number,
): Promise<boolean> {
  const others = await db
    .selectFrom('uploads')
    .selectAll()
    .where('member_id', '=', next.member_id)
    .where('asset', '!=', next.asset)
    .orderBy('uploaded_at')
    .execute();
  let total = others.reduce((sum, { bytes }) => sum + bytes, next.bytes);
  for (const upload of others) {
    if (total > quota && (await letGo(db, upload))) total -= upload.bytes;
  }
  return total <= quota;
}

export async function noteUpload(db: Database, upload: Upload): Promise<void> {
  await db
    .insertInto('uploads')
    .values(upload)
    .onConflict((conflict) =>
      conflict.columns(['member_id', 'asset']).doUpdateSet({ uploaded_at: upload.uploaded_at }),
    )
    .execute();
}
