import { z } from 'zod';
import { LANGUAGES, type Language } from '../../core/language.js';
import { phrases } from '../../core/phrases.js';
import { type Address, type Button, button } from '../../core/screen.js';

const say = phrases('daily');

export const DAILY = 'daily';

/** Both **Play** buttons start today's word, whenever they were posted. */
export const dailyArgs = z.union([
  z.tuple([z.literal('play'), z.enum(LANGUAGES)]),
  z.tuple([z.literal('morning'), z.int()]),
  z.tuple([z.literal('share'), z.enum(LANGUAGES), z.int()]),
]);

export const toDaily = (...args: z.infer<typeof dailyArgs>): Address => ({ to: DAILY, args });

export const playButton = (address: Address): Button<Address> =>
  button(address, { label: say('button.play'), emoji: '📅', style: 'primary' });

export const shareButton = (language: Language, day: number): Button<Address> =>
  button(toDaily('share', language, day), { label: say('button.share'), emoji: '📣', style: 'primary' });
