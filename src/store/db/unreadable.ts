/** Stored data that is damaged, and that no release will ever read. */
export class Unreadable extends Error {}

/** Stored data that a later release wrote, as is found after a rollback. It is left as it is. */
export class Unsupported extends Error {}

/** Whether the fault lies in what is stored, and not in the database. */
export const isAboutData = (error: unknown): boolean =>
  error instanceof Unreadable || error instanceof Unsupported;

/** Stored data of a plug-in that is not loaded. It is left as it is, too. */
export class NotInstalled extends Unsupported {}
