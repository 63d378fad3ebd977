import { phrases } from '../../core/phrases.js';
import { ok, type Result, refuse } from '../../core/result.js';
import type { Choice } from '../../core/screen.js';
import { joined, type Text } from '../../core/text.js';
import { parseDuration } from '../../core/time.js';

const say = phrases('parlor');

const SHORTEST = 30;
const LONGEST = 24 * 3600;
const DEFAULT = 'default';
const SUGGESTED = ['30s', '1m', '2m', '5m', '15m', '1h', '8h', '24h', DEFAULT];

/** Seconds, or null for the default. */
export function parseTurnTime(typed: string): Result<number | null> {
  if (typed.trim().toLowerCase() === DEFAULT) return ok(null);
  const seconds = parseDuration(typed);
  if (seconds === undefined) return refuse(say('turnTime.unreadable', { typed }));
  return seconds < SHORTEST || seconds > LONGEST
    ? refuse(say('turnTime.outOfRange', { typed }))
    : ok(seconds);
}

export function turnTimeText(total: number | null): Text {
  if (total === null) return say('turnTime.default');
  const counts = [
    ['hours', Math.floor(total / 3600)],
    ['minutes', Math.floor(total / 60) % 60],
    ['seconds', total % 60],
  ] as const;
  const parts = counts.filter(([, count]) => count > 0);
  return joined(parts.map(([unit, count]) => say(`turnTime.${unit}`, { count })));
}

/** What was typed, spelled out, or with each unit if it has none. Failing that, some usual times. */
export function suggestTimes(
  typed: string,
  parse: (typed: string) => Result<number | null>,
  units: string,
  usual: readonly string[],
): Choice[] {
  const choicesOf = (values: readonly string[]): Choice[] =>
    values.flatMap((value) => {
      const time = parse(value);
      return time.ok ? [{ value, label: turnTimeText(time.value) }] : [];
    });
  const meant = choicesOf(/^[\d.,]+$/.test(typed) ? [...units].map((unit) => typed + unit) : [typed]);
  return meant.length > 0 ? meant : choicesOf(usual);
}

export const suggestTurnTimes = (typed: string): Choice[] =>
  suggestTimes(typed, parseTurnTime, 'smh', SUGGESTED);
