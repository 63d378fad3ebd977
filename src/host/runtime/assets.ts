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

function parse(rules: AnyRules, hash: string, content: string, base: unknown): unknown {
  try {
    return rules.parseAsset?.(content, base);
  } catch {
    // The parser's own message would quote the content, which may be a member's.
    throw new Unreadable(`Asset ${hash} cannot be parsed`);
  }
}

export function makeAssets(db: Database, clock: Clock): Assets {
  const inPlay = new LRUCache<string, { readonly value: unknown }>({ maxSize: CACHED_CHARACTERS.inPlay });
  const forSetup = new LRUCache<string, { readonly value: unknown }>({ maxSize: CACHED_CHARACTERS.forSetup });

  async function parsed(rules: AnyRules, hash: string | null): Promise<unknown> {
    if (hash === null) return undefined;
    const cache = rules.assetForSetupOnly ? forSetup : inPlay;
    const key = `${rules.id} ${hash}`;
    const cached = cache.get(key);
    if (cached) return cached.value;
    const { content, base } = await readAssetRow(db, hash);
    const parsedBase = await parsed(rules, base);
    // A crowd may have asked at once, and the first of them has parsed it by now.
    const value = cache.get(key)?.value ?? parse(rules, hash, content, parsedBase);
    cache.set(key, { value }, { size: content.length + (base === null ? 1 : LAYER_CHARACTERS) });
    return value;
  }

  return { keep: (asset) => keepAsset(db, asset, clock.now()), parsed };
}
