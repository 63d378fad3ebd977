export const START = Date.UTC(2026, 0, 14, 12);

/** A clock that moves only when told to. */
export function makeFakeClock(start = START) {
  let now = start;
  const timers = new Set<{ at: number; task: () => void }>();
  return {
    now: () => now,
    after(ms: number, task: () => void) {
      const timer = { at: now + ms, task };
      timers.add(timer);
      return () => void timers.delete(timer);
    },
    /** Jumps ahead, then runs the timers that are due. */
    advance(ms: number) {
      now += ms;
      for (const timer of [...timers].filter(({ at }) => at <= now)) {
        if (timers.delete(timer)) timer.task();
      }
    },
    pending: () => timers.size,
  };
}
