/** By nearest rank, so the result is always one of the samples. */
export function percentile(samples: readonly number[], percent: number): number {
  const sorted = samples.toSorted((a, b) => a - b);
  const sample = sorted[Math.max(0, Math.ceil((sorted.length * percent) / 100) - 1)];
  if (sample === undefined) throw new RangeError('There are no samples');
  return sample;
}

export const median = (samples: readonly number[]): number => percentile(samples, 50);
