export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export interface Clock {
  now(): number;
  /** When the time last leapt, as it does when the machine wakes from sleep. Only a real clock can. */
  lastJumpAt?(): number;
  /** Runs `task` once after `ms`, unless the returned function is called first. */
  after(ms: number, task: () => void): () => void;
}

/** Each unit's seconds, and how it is written or shortened in the languages that Parlor speaks. */
const UNITS: readonly (readonly [number, RegExp])[] = [
  [1, /^(s|se[cgk]s?|seconde?s?|segundos?|sekunden?)$/],
  [60, /^(m|mins?|mn|minut[eo][sn]?)$/],
  [3600, /^(h|hrs?|std|hours?|horas?|heures?|stunden?)$/],
  [86_400, /^(d|days?|d[ií]as?|jours?|tage?)$/],
];

const PART = /(\d+(?:[.,]\d+)?)\s*(\p{L}+)\.?[\s,]*(?:(?:and|y|e|et|und)\s+)?/guy;

/** The seconds in `90s`, `5 minutes`, `1.5h` or `1h30`. A number with no unit could mean anything. */
export function parseDuration(typed: string): number | undefined {
  const text = typed
    .trim()
    .toLowerCase()
    .replace(/(\d\s*h\s*\d\d)$/, '$1m');
  const parts = [...text.matchAll(PART)];
  if (text === '' || parts.map(([whole]) => whole).join('') !== text) return undefined;
  const seconds = parts.reduce((sum, [, amount = '', unit = '']) => {
    const size = UNITS.find(([, spelling]) => spelling.test(unit))?.[0] ?? Number.NaN;
    return sum + Number(amount.replace(',', '.')) * size;
  }, 0);
  return Number.isNaN(seconds) ? undefined : Math.round(seconds);
}
