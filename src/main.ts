#!/usr/bin/env node
import { runCli } from './cli/index.js';
import { Fatal, messageOf } from './fatal.js';
import { redact } from './log.js';

// Exits by hand: after a failed login or a forced shutdown, sockets and timers may still be open.
try {
  process.exit(await runCli(process.argv.slice(2), import.meta.url));
} catch (error) {
  const known = error instanceof Fatal;
  console.error(redact((!known && error instanceof Error && error.stack) || messageOf(error), undefined));
  process.exit(known ? error.exitCode : 1);
}
