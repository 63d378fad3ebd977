import { z } from 'zod';
import type { GameCall } from '../../kit/index.js';
import { startRace } from './race/index.js';
import type { HangmanOptions } from './rules.js';
import { isRanked, optionsSchema } from './state.js';
import type { Supply } from './words/sources.js';

export const termsSchema = optionsSchema.pick({ lives: true, mask: true }).extend({
  mode: z.enum(['channel', 'solo', 'private', 'race']),
  rounds: z.int(),
});

/** What a member asked of `/hangman`, apart from where the words come from. */
export type Terms = Readonly<z.infer<typeof termsSchema>>;

/** Starts a game or a race. */
export function startOn(call: GameCall, supply: Supply, { lives, mask, mode, rounds }: Terms): Promise<void> {
  if (mode === 'race') return startRace(call, { supply, lives, mask, rounds });
  const { source, asset, uploaded } = supply;
  const solo = mode !== 'channel' || !call.place.shared;
  const options = { lives, mask, solo, source };
  return call.start<HangmanOptions>({
    options,
    opponents: solo ? 'solo' : 'channel',
    private: mode === 'private',
    counts: isRanked(options),
    asset,
    uploaded,
  });
}
