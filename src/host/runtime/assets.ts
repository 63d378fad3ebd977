import { setImmediate } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { AnyRules } from '../../core/rules.js';
import type { Clock } from '../../core/time.js';
import type { Asset } from '../../kit/call.js';
import type { Database } from '../../store/db/schema.js';
import { Unreadable } from '../../store/db/unreadable.js';
import { keepAsset, readAssetRow } from '../../store/sessions/assets.js';

export interface Assets {
  /** Stores the asset unless it is there, and holds off its pruning while something comes to refer to it. */
  keep(asset: Asset): Promise<void>;
  parsed(rules: AnyRules, hash: string | null): Promise<unknown>;
}

/**
 * How much is kept parsed, in characters of content. An asset that every move reads has room for forty of the
 * largest. One that is read only to begin a game takes more memory for its length, and is seldom needed twice.
 */
const CACHED_CHARACTERS = { inPlay: 40_000_000, forSetup: 8_000_000 } as const;
/** A layer copies the parts of its base that it changes, so it counts for more than its own length. */
const LAYER_CHARACTERS = 300_000;

/** Parsing gives way to other work this often. */
const SLICE_MS = 2;

async function parse(rules: AnyRules, hash: string, content: string, base: unknown): Promise<unknown> {
  try {
    const steps = rules.parseAssetInSteps?.(content, base);
    if (!steps) return rules.parseAsset?.(content, base);
    for (;;) {
      await setImmediate();
      const until = performance.now() + SLICE_MS;
      let step = steps.next();
      while (!step.done && performance.now() < until) step = steps.next();
      if (step.done) return step.value;
    }
  } catch {
    // The parser's own message would quote the content, which may be a member's.
    throw new Unreadable(`Asset ${hash} cannot be parsed`);
  }
}

export function makeAssets(db: Database, clock: Clock): Assets {
  const inPlay = new LRUCache<string, { readonly value: unknown }>({ maxSize: CACHED_CHARACTERS.inPlay });
  const forSetup = new LRUCache<string, { readonly value: unknown }>({ maxSize: CACHED_CHARACTERS.forSetup });

  /** A crowd that asks at once waits for the same work. */
  const loading = new Map<string, Promise<unknown>>();

  async function parsed(rules: AnyRules, hash: string | null): Promise<unknown> {
    if (hash === null) return undefined;
    const cache = rules.assetForSetupOnly ? forSetup : inPlay;
    const key = `${rules.id} ${hash}`;
    const cached = cache.get(key);
    if (cached) return cached.value;
    const load = async (): Promise<unknown> => {
      const { content, base } = await readAssetRow(db, hash);
      const value = await parse(rules, hash, content, await parsed(rules, base));
      cache.set(key, { value }, { size: content.length + (base === null ? 1 : LAYER_CHARACTERS) });
      return value;
    };
    const pending = loading.get(key) ?? load().finally(() => loading.delete(key));
    loading.set(key, pending);
    return pending;
  }

  return { keep: (asset) => keepAsset(db, asset, clock.now()), parsed };
}
