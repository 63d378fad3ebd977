import type { Text } from './text.js';

export interface Refusal {
  readonly ok: false;
  readonly reason: Text;
}

/** A refusal is a value with a reason that a member can read. Only bugs and faults throw. */
export type Result<T> = { readonly ok: true; readonly value: T } | Refusal;

export const ok = <T>(value: T): Result<T> => ({ ok: true, value });

export const refuse = (reason: Text): Refusal => ({ ok: false, reason });
