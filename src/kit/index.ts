// `parlor-bot/kit`: all that a game needs. Whatever is exported here keeps working in every later release.
// Code for a worker thread has `parlor-bot/kit/drawing` and `parlor-bot/kit/files`.

export { z } from 'zod';
export { makeCsv } from '../core/csv.js';
export { cancelButton, type Event, endEvent, waitFor, withMember } from '../core/events/event.js';
export type { EventContext, EventRules, WantedSession } from '../core/events/rules.js';
export { LANGUAGES, type Language } from '../core/language.js';
export { type Member, MIB, type OptionSpecs, type OptionValues, type Upload } from '../core/options.js';
export { packagePath } from '../core/paths.js';
export { type GameSay, gamePhrases } from '../core/phrases.js';
export { type Drawing, drawn, type Picture } from '../core/picture.js';
export * from '../core/result.js';
export { pick, type Rng, shuffled } from '../core/rng.js';
export { COMPUTER, type Context, type PlayerId, type Rules, type Status } from '../core/rules.js';
export * from '../core/screen.js';
export type { Ending, Session } from '../core/session.js';
export * from '../core/text.js';
export { DAY, HOUR, MINUTE, SECOND } from '../core/time.js';
export { parseWordList, type WordEntry } from '../core/word-list.js';
export * from '../core/worker-job.js';
export { templateOf } from '../text/locales.js';
export * from './call.js';
export * from './event.js';
export * from './game.js';
export { type Caller, type Consequences, type Place, serverOf } from './interaction.js';
export * from './member-files.js';
