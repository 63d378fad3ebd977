import type { Logger } from 'pino';
import { getGlobalDispatcher, interceptors, request } from 'undici';
import type { MemberFile, Upload } from '../core/options.js';
import { MIB } from '../core/options.js';
import { phrases } from '../core/phrases.js';
import { ok, type Result, refuse } from '../core/result.js';
import { type Clock, SECOND } from '../core/time.js';

const say = phrases('upload');

const DOWNLOAD_MS = 20 * SECOND;

/** Cloudflare turns away a request with no User-Agent. */
const HEADERS = { 'user-agent': 'DiscordBot (parlor-bot, 1)', 'accept-encoding': 'identity' };

export const refuseTooBig = (name: string, maxBytes: number): Result<never> =>
  refuse(say('tooBig', { name, limit: maxBytes / MIB }));

async function fetchCapped(
  { name, url, size: declared }: Upload,
  maxBytes: number,
  signal: AbortSignal,
): Promise<Result<MemberFile>> {
  // discord.js has loaded undici already. `fetch` would load a second copy, and takes half as much CPU again.
  // The dispatcher may be Node's own, of another version, which takes redirects only as an interceptor.
  const dispatcher = getGlobalDispatcher().compose(interceptors.redirect({ maxRedirections: 3 }));
  const { statusCode, headers, body } = await request(url, { signal, headers: HEADERS, dispatcher });
  if (statusCode !== 200 || headers['content-encoding']) {
    await body.dump();
    throw new Error(`The answer was ${statusCode}, encoded as ${headers['content-encoding'] ?? 'identity'}`);
  }
  let bytes = new Uint8Array(declared);
  let size = 0;
  for await (const chunk of body) {
    if (size + chunk.length > maxBytes) return refuseTooBig(name, maxBytes);
    if (size + chunk.length > bytes.length) {
      const roomier = new Uint8Array(maxBytes);
      roomier.set(bytes);
      bytes = roomier;
    }
    bytes.set(chunk, size);
    size += chunk.length;
  }
  return ok({ name, bytes: bytes.subarray(0, size) });
}

/** Fetches a file within a time and a size. Features use `takeUpload`, which waits for a turn first. */
export async function download(
  upload: Upload,
  maxBytes: number,
  clock: Clock,
  log: Pick<Logger, 'warn'>,
): Promise<Result<MemberFile>> {
  const { name, size } = upload;
  if (size > maxBytes) return refuseTooBig(name, maxBytes);
  const abort = new AbortController();
  const cancel = clock.after(DOWNLOAD_MS, () => abort.abort());
  try {
    return await fetchCapped(upload, maxBytes, abort.signal);
  } catch (err) {
    log.warn({ err, size }, 'Could not download an attachment');
    return refuse(say(abort.signal.aborted ? 'slow' : 'missing', { name }));
  } finally {
    cancel();
    abort.abort();
  }
}
