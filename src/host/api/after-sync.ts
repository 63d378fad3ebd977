// Nothing is shown that a power cut could take back. The wait is here, on the way out, and not in the save: so a
// session's queue does not wait for the disk, and a crowd on one board shares a sync.
import type { Channels, Reply } from './ports.js';

type Synced = () => Promise<void>;

const after =
  <Args extends unknown[], Result>(synced: Synced, send: (...args: Args) => Promise<Result>) =>
  (...args: Args): Promise<Result> =>
    synced().then(() => send(...args));

/** A form and a deferral show nothing that was saved, and do not wait. Nor does an apology, which may be for the disk. */
export const replyAfterSync = (reply: Reply, synced: Synced): Reply => ({
  ...reply,
  post: after(synced, reply.post),
  update: after(synced, reply.update),
  repair: after(synced, reply.repair),
  tell: after(synced, reply.tell),
});

export const channelsAfterSync = (channels: Channels, synced: Synced): Channels => ({
  ...channels,
  edit: after(synced, channels.edit),
  post: after(synced, channels.post),
  postAfter: after(synced, channels.postAfter),
});
