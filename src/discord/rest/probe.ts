import { Routes } from 'discord-api-types/v10';
import { SECOND } from '../../core/time.js';
import type { MessageSender } from '../messages/message-sender.js';
import type { Api } from './api.js';
import { failureOf } from './error-codes.js';

const TIMEOUT_MS = 5 * SECOND;
/** How long a result is reused, so that a busy bot does not ask at every poll. */
const FRESH_MS = 5 * SECOND;

/** Makes a check that Discord answers at all. An error code from Discord counts as an answer. */
export function makeReachabilityCheck(
  { interactionRest, clock }: Api,
  { note }: MessageSender,
): () => Promise<boolean> {
  let last = { answered: true, at: Number.NEGATIVE_INFINITY };

  async function ask(): Promise<boolean> {
    try {
      await interactionRest.get(Routes.gateway(), { auth: false, signal: AbortSignal.timeout(TIMEOUT_MS) });
    } catch (error) {
      if (failureOf(error) !== 'away') return true;
      note(error, 'reach Discord, so deadlines wait');
      return false;
    }
    return true;
  }

  return async () => {
    if (clock.now() - last.at >= FRESH_MS) last = { answered: await ask(), at: clock.now() };
    return last.answered;
  };
}
