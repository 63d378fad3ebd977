/** Runs a task when there is room for it. */
export type FairLimiter = <T>(key: string, task: () => Promise<T>) => Promise<T>;

export interface Shares {
  readonly atOnce: number;
  readonly atOncePerKey: number;
  /** A key with nothing waiting goes first, so that a backlog over many keys delays only itself. */
  readonly newcomersFirst?: boolean;
}

interface Line {
  readonly key: string;
  readonly waiting: (() => void)[];
  running: number;
}

/** Shares something scarce between keys, such as servers, which are served in rotation however much each asks for. */
export function makeFairLimiter({ atOnce, atOncePerKey, newcomersFirst = false }: Shares): FairLimiter {
  const lines = new Map<string, Line>();
  /** The lines with a task waiting, in the order in which they are served. */
  const rotation: Line[] = [];
  let running = 0;

  function startWhatFits(): void {
    while (running < atOnce) {
      const index = rotation.findIndex((line) => line.running < atOncePerKey);
      const [line] = index < 0 ? [] : rotation.splice(index, 1);
      if (!line) return;
      running++;
      line.running++;
      line.waiting.shift()?.();
      if (line.waiting.length > 0) rotation.push(line);
    }
  }

  return async (key, task) => {
    const line = lines.get(key) ?? { key, waiting: [], running: 0 };
    lines.set(key, line);
    if (line.waiting.length === 0) rotation[newcomersFirst ? 'unshift' : 'push'](line);
    await new Promise<void>((start) => {
      line.waiting.push(start);
      startWhatFits();
    });
    try {
      return await task();
    } finally {
      running--;
      if (--line.running + line.waiting.length === 0) lines.delete(line.key);
      startWhatFits();
    }
  };
}
