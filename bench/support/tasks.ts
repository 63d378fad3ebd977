export const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

/** Runs `task` on every item, `width` at a time, and keeps their order. */
export async function mapAtMost<Item, Output>(
  width: number,
  items: readonly Item[],
  task: (item: Item) => Promise<Output>,
): Promise<Output[]> {
  const outputs: Output[] = [];
  const queue = items.entries();
  await Promise.all(
    range(width).map(async () => {
      for (const [index, item] of queue) outputs[index] = await task(item);
    }),
  );
  return outputs;
}
