import type { APIGatewaySessionStartLimit } from 'discord-api-types/v10';
import { GatewayCloseCodes } from 'discord-api-types/v10';
import { DAY, MINUTE } from '../../core/time.js';
import { EXIT_TRY_LATER, Fatal, messageOf } from '../../fatal.js';
import { inviteLink, type Scope } from '../commands/registration.js';
import { failureOf, isRefusal } from '../rest/error-codes.js';

export const WRONG_TOKEN =
  "Discord refused the token: press Reset Token on the developer portal's Bot page and put the new one in DISCORD_TOKEN.";

const TOO_FEW_SHARDS =
  'Discord refused these shards: raise SHARD_COUNT, or leave it and SHARD_IDS out to let Discord choose.';

/** Why the gateway closed with a code after which discord.js does not connect again. */
export function explainClose(code: number): Fatal {
  if (code === GatewayCloseCodes.AuthenticationFailed) return new Fatal(WRONG_TOKEN);
  if (code === GatewayCloseCodes.InvalidShard || code === GatewayCloseCodes.ShardingRequired)
    return new Fatal(TOO_FEW_SHARDS);
  return new Fatal(`Discord closed the connection for good (code ${code}): upgrade Parlor.`);
}

/** One sentence for a failure to log in, or to read or register commands. */
export function explainFailure(error: unknown, scope?: Scope): Fatal {
  if (error instanceof Fatal) return error;
  if (isRefusal(error) && error.status === 401) return new Fatal(WRONG_TOKEN);
  const failure = failureOf(error);
  if (scope?.guildId !== undefined && (failure === 'denied' || failure === 'gone')) {
    return new Fatal(
      `The bot is not in server ${scope.guildId}: check that id, or invite the bot first with ${inviteLink(scope.applicationId)}`,
    );
  }
  const cause = messageOf(error).replace(/\s+/g, ' ');
  if (failure !== 'away')
    return new Fatal(`Discord refused the request (${cause}): check DISCORD_API_URL, or upgrade Parlor.`);
  return new Fatal(
    `Discord could not be reached (${cause}): check the network and DISCORD_API_URL.`,
    EXIT_TRY_LATER,
  );
}

/** The share of the day's logins that is never used. */
const RESERVED = 0.05;
/** The share that is released evenly through the day. The rest can be used at once. */
const PACED = 0.8;

/**
 * Discord resets the token of a bot that uses up its logins for the day, usually 1,000. This throws unless
 * `needed` more can be spared. The count is Discord's own, so it covers restarts and other processes.
 */
export function checkLoginBudget(limit: APIGatewaySessionStartLimit, needed: number): void {
  const { total, remaining, reset_after: resetAfter } = limit;
  const releasedPerMs = (total * PACED) / DAY;
  const shortfall = needed - (remaining - total * RESERVED - resetAfter * releasedPerMs);
  if (shortfall <= 0) return;
  const minutes = Math.ceil(Math.min(resetAfter, shortfall / releasedPerMs) / MINUTE);
  throw new Fatal(
    `This bot has used ${total - remaining} of Discord's ${total} logins for the day, so to keep its token from being reset it will not log in for ${minutes} min.`,
    EXIT_TRY_LATER,
  );
}
