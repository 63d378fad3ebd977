import { fileURLToPath } from 'node:url';

export const DEMO_BOT = [
  process.execPath,
  '--import',
  'tsx',
  fileURLToPath(new URL('demo-bot.ts', import.meta.url)),
];
