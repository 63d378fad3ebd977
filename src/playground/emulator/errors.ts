const ERRORS = {
  10003: [404, 'Unknown Channel'],
  10004: [404, 'Unknown Guild'],
  10007: [404, 'Unknown Member'],
  10008: [404, 'Unknown Message'],
  10011: [404, 'Unknown Role'],
  10013: [404, 'Unknown User'],
  10015: [404, 'Unknown Webhook'],
  10062: [404, 'Unknown interaction'],
  10063: [404, 'Unknown application command'],
  20009: [400, 'Explicit content cannot be sent to the desired recipient(s)'],
  30015: [400, 'Maximum number of attachments in a message reached (10)'],
  30032: [400, 'Maximum number of application commands reached'],
  30034: [400, 'Max number of daily application command creates has been reached (200)'],
  30046: [400, 'Maximum number of edits to messages older than 1 hour reached'],
  40005: [413, 'Request entity too large'],
  40058: [400, 'Cannot send a message in a forum channel'],
  40060: [400, 'Interaction has already been acknowledged.'],
  40094: [400, 'This interaction has hit the maximum number of follow up messages'],
  40333: [403, 'internal network error'],
  50001: [403, 'Missing Access'],
  50005: [403, 'Cannot edit a message authored by another user'],
  50006: [400, 'Cannot send an empty message'],
  50007: [403, 'Cannot send messages to this user'],
  50013: [403, 'Missing Permissions'],
  50024: [400, 'Cannot execute action on this channel type'],
  50027: [401, 'Invalid Webhook Token'],
  50035: [400, 'Invalid Form Body'],
  50045: [400, 'File uploaded exceeds the maximum size'],
  50083: [400, 'Thread is archived'],
  50109: [400, 'The request body contains invalid JSON.'],
  50240: [400, "You cannot remove this app's Entry Point command in a bulk update operation"],
  160004: [400, 'A thread has already been created for this message'],
  160005: [403, 'Thread is locked'],
  200000: [400, 'Message was blocked by automatic moderation'],
  240000: [400, 'Message blocked by harmful links filter'],
  400001: [403, 'Access to file uploads has been limited for this guild'],
} as const;

export type ErrorCode = keyof typeof ERRORS;

export interface Problem {
  readonly status: number;
  readonly code: number;
  readonly message: string;
  /** The place in the body that is at fault, and why. */
  readonly field?: { readonly path: readonly PropertyKey[]; readonly reason: string };
}

/** Carries a refusal from any depth of a route to the HTTP server. */
export class ApiError extends Error {
  constructor(readonly problem: Problem) {
    super(describe(problem));
  }
}

/** A click that Discord refuses: the member reads this message, and the bot hears nothing. */
export class InteractionFailed extends Error {
  constructor(readonly customId: string) {
    super('This interaction failed');
  }
}

export function problemOf(code: ErrorCode): Problem {
  const [status, message] = ERRORS[code];
  return { status, code, message };
}

export function refuse(code: ErrorCode): never {
  throw new ApiError(problemOf(code));
}

export function refuseField(path: readonly PropertyKey[], reason: string): never {
  throw new ApiError({ ...problemOf(50035), field: { path, reason } });
}

export function describe({ message, field }: Problem): string {
  return field ? `${message}: ${field.path.join('.') || 'body'}: ${field.reason}` : message;
}

export function errorBody({ code, message, field }: Problem): object {
  if (!field) return { code, message };
  const leaf = { _errors: [{ code: 'INVALID', message: field.reason }] };
  return { code, message, errors: field.path.reduceRight<object>((inner, key) => ({ [key]: inner }), leaf) };
}
