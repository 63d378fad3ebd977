import { messageOf } from '../fatal.js';
import { redact } from '../log.js';

/** Prints a line for each check, and counts those that fail. */
export interface Checklist {
  /** Gives what `run` found, or undefined if it failed. Pass no `run` to skip a check that needs a failed one. */
  check<T>(
    name: string,
    run: (() => Promise<T>) | undefined,
    describe: (found: T) => string,
  ): Promise<T | undefined>;
  /** Keeps the bot's token out of every later line. */
  hide(token: string | undefined): void;
  faults(): number;
}

export function makeChecklist(): Checklist {
  let faults = 0;
  let hidden: string | undefined;
  return {
    async check(name, run, describe) {
      const print = (mark: string, text: string): void =>
        console.log(redact(`${mark} ${name.padEnd(13)} ${text}`, hidden));
      if (!run) return void print('-', 'Not checked until the fault above is mended.');
      try {
        const found = await run();
        print('✓', describe(found));
        return found;
      } catch (error) {
        faults++;
        return void print('✗', messageOf(error));
      }
    },
    hide(token) {
      hidden = token;
    },
    faults: () => faults,
  };
}
