import type { JSX } from 'preact';
import type { Line } from './line.js';

interface Props {
  readonly text: string;
  readonly line: Line | undefined;
}

/** Lies under the text area, sets its height, and draws a pill behind each option. */
export function Mirror({ text, line }: Props): JSX.Element {
  const args = line?.args ?? [];
  return (
    <div class="mirror" aria-hidden="true">
      {text.slice(0, args[0]?.start)}
      {args.map(({ start, valueStart, value }) => [
        <mark key={start}>{text.slice(start, valueStart) + value.trimEnd()}</mark>,
        value.slice(value.trimEnd().length),
      ])}
      {'\u200b'}
    </div>
  );
}
