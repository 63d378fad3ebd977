// `parlor-bot/kit/files`: for a job that reads a member's file on a worker.
export type { MemberFile } from '../core/options.js';
export { HTML, textOfMarkup } from '../files/markup.js';
export * from '../files/table.js';
export { type Filter, loadFilter } from '../moderation/filter.js';
export { namingBlocked } from './call.js';
