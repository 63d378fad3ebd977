/** Stored data that is damaged, and that no release will ever read. */
export class Unreadable extends Error {}

/** Stored data that a later release wrote, as is found after a rollback. It is left as it is. */
export class Unsupported extends Error {}

/** What a plug-in threw is its `cause`. */
export class GameFault extends Error {}

/** Whether the fault lies in what is stored or in its game, and not in the database. */
export const isAboutData = (error: unknown): boolean =>
  error instanceof Unreadable || error instanceof Unsupported || error instanceof GameFault;

/** For a `catch` where one damaged game must not hide the others. Its own next click or deadline deals with it. */
export function skipDamaged(error: unknown): undefined {
  if (!isAboutData(error)) throw error;
}

/** Stored data of a plug-in that is not loaded. It is left as it is, too. */
export class NotInstalled extends Unsupported {}
