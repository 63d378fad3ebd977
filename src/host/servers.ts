import type { Host } from './host.js';

export async function noteServers(
  _host: Host,
  _guildIds: readonly string[],
  _shard: { readonly id: number; readonly count: number },
): Promise<void> {}

export async function noteJoined(_host: Host, _guildId: string): Promise<void> {}

export async function noteRemoved(_host: Host, _guildId: string): Promise<void> {}
