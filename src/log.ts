import { type DestinationStream, type Logger, pino } from 'pino';
import type { Config } from './config.js';
import { codeOf, messageOf } from './fatal.js';

/** Not the whole error: discord.js's holds the request's URL, with a token, and its body, with members' text. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  return {
    type: error.constructor.name,
    message: messageOf(error),
    code: codeOf(error) || undefined,
    stack: error.stack,
    cause: error.cause === undefined ? undefined : describeError(error.cause),
  };
}

/** The last guard, over every line: no bot token, interaction token or database password gets through. */
export function redact(line: string, token: string | undefined): string {
  const shorn = line
    .replace(/(\/(?:interactions|webhooks)\/\d+\/)[^/\s?"\\]+/g, '$1[token]')
    .replace(/(?<![\w-])[\w-]{23,28}\.[\w-]{6,8}\.[\w-]{16,}/g, '[token]')
    .replace(/(postgres(?:ql)?:\/\/[^:/@\s]*:)[^\s"]*@/g, '$1[password]@');
  return token === undefined || token.length < 8 ? shorn : shorn.replaceAll(token, '[token]');
}

interface Options extends Pick<Config, 'token' | 'logLevel'> {
  readonly to: DestinationStream;
  onError?(): void;
}

const ERROR = 50;

export function makeLog({ token, logLevel, to, onError }: Options): Logger {
  return pino(
    {
      level: logLevel,
      serializers: { err: describeError },
      hooks: {
        streamWrite: (line) => redact(line, token),
        logMethod(args, write, level): void {
          if (level >= ERROR) onError?.();
          write.apply(this, args);
        },
      },
    },
    to,
  );
}

/** Readable in a terminal, JSON anywhere else. A log that cannot be written must not stop the games. */
export async function standardOutput(): Promise<DestinationStream> {
  if (process.stdout.isTTY) {
    const { build } = await import('pino-pretty');
    return build({ ignore: 'pid,hostname', translateTime: 'SYS:HH:MM:ss', sync: true });
  }
  process.stdout.on('error', () => {});
  return process.stdout;
}
