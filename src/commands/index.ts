import type { Feature } from '../host/command.js';

/** What is not a game. */
export const tools: readonly Feature[] = [];
