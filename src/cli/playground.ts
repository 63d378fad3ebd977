import { packagePath } from '../core/paths.js';
import { codeOf, Fatal } from '../fatal.js';
import { startPlayground } from '../playground/index.js';
import { openStorage } from '../store/db/open.js';
import { stopSignal } from './shutdown.js';

/** Its own file, so that made-up members never get into a real bot's records. */
const DATABASE = 'parlor-playground.db';

interface Options {
  readonly port: number | undefined;
  readonly watch: boolean;
  /** The file that this program was started from. */
  readonly main: string;
}

async function checkDatabase(): Promise<void> {
  const storage = await openStorage(DATABASE, () => {}).catch((error: unknown) => {
    const cause = error instanceof Fatal ? /\((.*)\)/.exec(error.message)?.[1] : undefined;
    if (cause === undefined) throw error;
    throw new Fatal(
      `The playground cannot keep its games in ${DATABASE} (${cause}): run it from a folder that you may write to.`,
    );
  });
  await storage.close();
}

/** Serves the playground until it is told to stop. */
export async function playground({ port, watch, main }: Options): Promise<void> {
  await checkDatabase();
  const stopping = stopSignal();
  const served = await startPlayground({
    port,
    database: DATABASE,
    command: [process.execPath, ...process.execArgv, main, 'run'],
    watch: watch ? ['src', 'locales', 'data'].map(packagePath) : undefined,
  }).catch((error: unknown) => {
    if (codeOf(error) === 'EADDRINUSE')
      throw new Fatal(`Port ${port} is in use: choose another with --port.`);
    if (codeOf(error) === 'EACCES')
      throw new Fatal(`Port ${port} is not allowed to you: choose one above 1023 with --port.`);
    if (error instanceof Error && 'exitCode' in error)
      throw new Fatal(error.message, Number(error.exitCode) || 1);
    throw error;
  });
  console.log(`The playground is at ${served.url} (Ctrl+C stops it)`);
  await stopping;
  await served.close();
}
