// Files that members attach to play on, or that managers save. A file with one reasonable reading is acted on. One
// with several is shown privately first, and one with none is refused with the cause.
import type { ZodType } from 'zod';
import type { MemberFile } from '../core/options.js';
import type { Result } from '../core/result.js';
import type { Choice } from '../core/screen.js';
import type { FilterSettings } from '../core/settings.js';
import type { Text } from '../core/text.js';
import type { WorkerJob } from '../core/worker-job.js';
import type { GameCall, SavedFile } from './call.js';

export interface FileToRead extends MemberFile {
  readonly filter: FilterSettings;
  /** The value of the choice that the member picked. Left out, the likeliest is wanted. */
  readonly reading?: string;
}

/** All the lines that were left out for one reason, such as "Repeated". */
export interface LeftOut {
  readonly reason: Text;
  readonly lines: readonly string[];
}

/** A member's file, read in one way. */
export interface ReadFile {
  /** The content of the game's asset. */
  readonly content: string;
  readonly entries: number;
  /** The first few entries as they would be played, a short line each. */
  readonly sample: readonly Text[];
  readonly leftOut: readonly LeftOut[];
  /** Whatever else looks wrong. */
  readonly notes: readonly Text[];
}

export interface Readings {
  /** The reasonable readings, the likeliest first: 25 at most, each with a value of up to 20 plain characters. */
  readonly choices: readonly Choice[];
  /** The file in the reading that was asked for. */
  readonly file: ReadFile;
}

/** How a game takes files. Its phrase `collection.size` names a `count` of entries: "412 questions". */
export interface GameFiles<Terms = unknown> {
  /** The job runs again for each pick and at the button, so it must be pure. */
  readonly reader: { readonly job: WorkerJob<FileToRead, Result<Readings>>; readonly maxBytes: number };
  /** What the member asked for beside the file. It is stored as JSON while a preview is open. */
  readonly terms: ZodType<Terms>;
  /** Leaves out the private note on how the file was read, unless something was left out or looks wrong. */
  readonly quiet?: true;
  /** Starts the game, as from its command. */
  play(file: ReadFile, terms: Terms, call: GameCall): Promise<void>;
}

/** Only infers the type of the terms. */
export const defineFiles = <Terms>(files: GameFiles<Terms>): GameFiles<Terms> => files;

/**
 * A kind of file that a server may save under a name, for a game with `files` to offer. It gets `/parlor <kind> add`,
 * `list` and `remove`. Their text is in the game's phrases, under `command.<kind>` and `collection`.
 */
export interface Collection {
  readonly kind: string;
  /** The server's topics that go when a saved file is replaced or removed, each with how to say what is lost. */
  topics?(name: string): readonly { readonly name: string; loss(count: number): Text }[];
  /** Adds `export`. The file must read back as the same thing. */
  export?(
    saved: SavedFile,
    call: GameCall,
  ): Promise<{ readonly extension: string; readonly data: Uint8Array }>;
  /** Adds `append`, which reads what a manager types as it would a file. This job joins the two contents. */
  readonly append?: WorkerJob<
    { readonly saved: string; readonly added: string },
    Result<Pick<ReadFile, 'content' | 'entries' | 'leftOut'>>
  >;
}
