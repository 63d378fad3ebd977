import { threadId } from 'node:worker_threads';

export const whereAmI = () => threadId;

export const crash = () => process.exit(1);
