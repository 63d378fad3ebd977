/** `EX_CONFIG`: a supervisor that sees it should not restart the bot, since Discord resets a token that loops. */
export const EXIT_NEEDS_OWNER = 78;
/** `EX_TEMPFAIL`: worth another try later. */
export const EXIT_TRY_LATER = 75;

/** A fault that stops the program. Its message is one plain sentence that says how to mend it. */
export class Fatal extends Error {
  readonly exitCode: number;

  constructor(message: string, exitCode = EXIT_NEEDS_OWNER) {
    super(message);
    this.exitCode = exitCode;
  }
}

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message || codeOf(error) || error.name : String(error);

export const codeOf = (error: unknown): string =>
  error instanceof Error && 'code' in error ? String(error.code) : '';
