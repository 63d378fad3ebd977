export { isPostgres, runBatch as together, type Statement } from './batch.js';
