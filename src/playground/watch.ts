import { type FSWatcher, readdirSync, watch } from 'node:fs';
import { join } from 'node:path';

const QUIET_MS = 150;

function watchTree(folder: string, listener: () => void): FSWatcher[] {
  try {
    const inner = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isDirectory());
    // Hidden names are editors' swap files.
    const watcher = watch(folder, (_, name) => name?.startsWith('.') || listener()).on('error', listener);
    return [watcher, ...inner.flatMap(({ name }) => watchTree(join(folder, name), listener))];
  } catch {
    return [];
  }
}

/**
 * Calls `onChange` once for each burst of changes, and returns a function that stops it. Each folder is
 * watched by itself, which also follows files that an editor saves by renaming.
 */
export function watchFolders(folders: readonly string[], onChange: () => void): () => void {
  let timer: NodeJS.Timeout | undefined;
  let watchers = open();

  function open(): FSWatcher[] {
    return folders.flatMap((folder) => watchTree(folder, touched));
  }
  function close(): void {
    clearTimeout(timer);
    for (const watcher of watchers) watcher.close();
  }
  function touched(): void {
    clearTimeout(timer);
    timer = setTimeout(() => {
      close();
      watchers = open();
      onChange();
    }, QUIET_MS);
  }
  return close;
}
