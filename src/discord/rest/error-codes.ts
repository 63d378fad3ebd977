import type { DiscordAPIError } from 'discord.js';
import { RESTJSONErrorCodes as Code } from 'discord-api-types/v10';

/** What a refusal from Discord means for us. Statuses are not documented, so only the code is trusted. */
export type Failure =
  'answered' | 'tokenDead' | 'gone' | 'denied' | 'file' | 'filtered' | 'paused' | 'ourBug' | 'away';

const MEANINGS: Readonly<Record<number, Failure>> = {
  [Code.InteractionHasAlreadyBeenAcknowledged]: 'answered',
  [Code.UnknownInteraction]: 'tokenDead',
  [Code.UnknownWebhook]: 'tokenDead',
  [Code.InvalidWebhookToken]: 'tokenDead',
  [Code.UnknownMessage]: 'gone',
  [Code.UnknownChannel]: 'gone',
  [Code.UnknownGuild]: 'gone',
  [Code.MissingAccess]: 'denied',
  [Code.MissingPermissions]: 'denied',
  [Code.RequestEntityTooLarge]: 'file',
  [Code.FileUploadedExceedsMaximumSize]: 'file',
  [Code.MaximumNumberOfAttachmentsInAMessageReached]: 'file',
  [Code.AccessToFileUploadsHasBeenLimitedForThisGuild]: 'file',
  [Code.ExplicitContentCannotBeSentToTheDesiredRecipient]: 'file',
  [Code.MessageWasBlockedByAutomaticModeration]: 'filtered',
  [Code.MessageBlockedByHarmfulLinksFilter]: 'filtered',
  [Code.InvalidActionOnArchivedThread]: 'paused',
  [Code.ThreadLocked]: 'paused',
  [Code.ThisInteractionHasHitTheMaximumNumberOfFollowUpMessages]: 'paused',
  [Code.MaximumNumberOfEditsToMessagesOlderThanOneHourReached]: 'paused',
  [Code.CloudflareIsBlockingYourRequest]: 'away',
};

/** Whether a request was answered with a 4xx. The error may come from a host's own copy of discord.js. */
export const isRefusal = (error: unknown): error is DiscordAPIError =>
  error instanceof Error && 'rawError' in error && 'status' in error;

/** `away` is a timeout, a dropped connection, a 5xx that outlasted discord.js's retries, or Cloudflare's block. */
export function failureOf(error: unknown): Failure {
  // Cloudflare's own page has no code, and says nothing of the token or of permissions.
  if (!isRefusal(error) || (error.status === 403 && typeof error.code !== 'number')) return 'away';
  return MEANINGS[Number(error.code)] ?? 'ourBug';
}
