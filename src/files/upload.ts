import type { MemberFile, Upload } from '../core/options.js';
import { phrases } from '../core/phrases.js';
import { ok, type Result, refuse } from '../core/result.js';
import type { WorkerJob } from '../core/worker-job.js';
import type { Call } from '../host/api/host.js';
import { OverLimit, SMALL_FILE_BYTES } from '../workers/limits.js';
import { download, refuseTooBig } from './download.js';

const say = phrases('upload');

/** A file to download, or one that is at hand. */
export type Incoming = Upload | MemberFile;

const sizeOf = (file: Incoming): number => ('bytes' in file ? file.bytes.length : file.size);

const totalSize = (files: readonly Incoming[]): number => files.reduce((sum, file) => sum + sizeOf(file), 0);

/**
 * The one way that members' files come in: their sizes are checked, the member waits in line, and only then
 * are they downloaded and handed over to a worker.
 */
export async function takeUploads<Input, Output>(
  { host, member, reply }: Call,
  incoming: readonly Incoming[],
  { job, maxBytes }: { readonly job: WorkerJob<Input, Result<Output>>; readonly maxBytes: number },
  inputOf: (...files: MemberFile[]) => Input,
): Promise<Result<Output>> {
  const tooBig = incoming.find((file) => sizeOf(file) > maxBytes);
  if (tooBig) return refuseTooBig(tooBig.name, maxBytes);
  const bytes = totalSize(incoming);
  return host.uploads({ memberId: member.id, bytes, tell: (notice) => reply.tell(notice) }, async () => {
    const files: MemberFile[] = [];
    for (const file of incoming) {
      const fetched = 'bytes' in file ? ok(file) : await download(file, maxBytes, host.clock, host.log);
      if (!fetched.ok) return fetched;
      files.push(fetched.value);
    }
    try {
      return await host.workers.run(job, inputOf(...files), {
        lane: totalSize(files) <= SMALL_FILE_BYTES ? 'short' : 'largeFiles',
        handedOver: files.map((file) => file.bytes.buffer),
      });
    } catch (error) {
      if (!(error instanceof OverLimit)) throw error;
      return refuse(
        say('tooHeavy', {
          name: files
            .map(({ name }) => name)
            .filter(Boolean)
            .join(', '),
        }),
      );
    }
  });
}
