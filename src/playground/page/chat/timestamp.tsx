import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { useTab } from '../tab.js';

const STYLES: Readonly<Record<string, Intl.DateTimeFormatOptions>> = {
  t: { timeStyle: 'short' },
  T: { timeStyle: 'medium' },
  d: { dateStyle: 'short' },
  D: { dateStyle: 'long' },
  f: { dateStyle: 'long', timeStyle: 'short' },
  F: { dateStyle: 'full', timeStyle: 'short' },
};

const UNITS = [
  ['year', 31_536_000],
  ['month', 2_592_000],
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;

function relative(seconds: number, locale: string): string {
  const [unit, length] = UNITS.find(([, each]) => Math.abs(seconds) >= each * 0.95) ?? ['second', 1];
  return new Intl.RelativeTimeFormat(locale).format(Math.round(seconds / length), unit);
}

interface Props {
  readonly at: number;
  /** One of Discord's style letters. */
  readonly format: string;
}

export function Timestamp({ at, format }: Props): JSX.Element {
  const { locale } = useTab().member;
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = format === 'R' ? setInterval(() => tick(Date.now()), 1000) : undefined;
    return () => clearInterval(timer);
  }, [format]);
  const date = new Date(at);
  return (
    <time dateTime={date.toJSON()} title={date.toLocaleString(locale, STYLES.F)} aria-live="off">
      {format === 'R'
        ? relative((at - Date.now()) / 1000, locale)
        : date.toLocaleString(locale, STYLES[format])}
    </time>
  );
}
