import { messageOf } from '../fatal.js';
import { redact } from '../log.js';

/** Something to mend that does not keep the bot from working today. It is shown, and is no fault. */
export const warning = (text: string): { readonly warning: string } => ({ warning: text });

export type Finding = string | ReturnType<typeof warning>;

/** Prints a line for each check, and counts those that fail. */
export interface Checklist {
  /** Gives what `run` found, or undefined if it failed. Pass no `run` to skip a check that needs a failed one. */
  check<T>(
    name: string,
    run: (() => Promise<T>) | undefined,
    describe: (found: T) => Finding,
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
        const finding = describe(found);
        if (typeof finding === 'string') print('✓', finding);
        else print('!', finding.warning);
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
