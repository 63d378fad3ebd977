const START = Date.UTC(2026, 0, 14, 12);

/** A clock that moves only when told to. */
export function makeFakeClock(start = START) {
  let now = start;
  let jumpedAt = 0;
  const timers = new Set<{ at: number; task: () => void }>();
  return {
    now: () => now,
    lastJumpAt: () => jumpedAt,
    /** As if the machine had slept: unlike `advance`, the bot has not seen this time pass. */
    jump(ms: number) {
      jumpedAt = now + ms;
      this.advance(ms);
    },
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
