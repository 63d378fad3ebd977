/** Thrown for stored data that no retry will make sense of, unlike a database that is busy or away. */
export class Unreadable extends Error {
  /** The session that is lost with it, when that is known. */
  readonly session: string | undefined;

  constructor(message: string, session?: string) {
    super(message);
    this.session = session;
  }
}
