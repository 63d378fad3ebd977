import type { Client, RestEvents } from 'discord.js';
import { type APIApplicationCommand, InteractionType } from 'discord-api-types/v10';
import type { Logger } from 'pino';
import { type Clock, MINUTE } from '../core/time.js';
import { EXIT_TRY_LATER } from '../fatal.js';
import type { Feature } from '../host/api/command.js';
import type { Host } from '../host/api/host.js';
import type { Channels, Workers } from '../host/api/ports.js';
import { makeDispatcher } from '../host/dispatch.js';
import { makeQueue, type Tasks } from '../host/runtime/queues.js';
import type { Storage } from '../store/db/storage.js';
import { defineCommands } from './commands/definitions.js';
import { makeGuest, remember } from './commands/guest.js';
import { readRegistration, register } from './commands/registration.js';
import { type Gateway, type Listeners, watchGateway } from './gateway/gateway.js';
import { explainFailure } from './gateway/startup-errors.js';
import { makeRouter, type Router } from './interactions/router.js';
import { makeChannels } from './messages/channels.js';
import { makeMessageSender } from './messages/message-sender.js';
import { makePictures } from './messages/pictures.js';
import { makeApi } from './rest/api.js';
import { ENDPOINT_SET, hasEndpoint, readApplication } from './rest/application.js';

export interface DiscordParts {
  readonly client: Client;
  /** Where the commands are registered, if not everywhere. */
  readonly guildId: string | undefined;
  /** Left out, the bot is Parlor's alone: so are all its commands and interactions. */
  readonly guest?: {
    readonly registers: boolean;
    /** The commands that have another name on Discord. */
    readonly names: ReadonlyMap<string, string>;
  };
  readonly features: readonly Feature[];
  readonly workers: Workers;
  readonly clock: Clock;
  readonly log: Logger;
  onAnswer?(kind: string, ms: number): void;
}

/** All that the rest of the bot knows of Discord. */
export interface Discord extends Pick<Host, 'commandName'> {
  readonly channels: Channels;
  readonly gateway: Gateway;
  /**
   * Starts to answer. Resolves once the client has logged in and the commands have been checked. Unless Parlor
   * is a guest, it rejects with a `Fatal` if Discord refuses them.
   */
  listen(host: Host, listeners: Omit<Listeners, 'interaction'>): Promise<void>;
  drain(): void;
  close(): void;
}

const KINDS: Readonly<Record<InteractionType, string>> = {
  [InteractionType.Ping]: 'ping',
  [InteractionType.ApplicationCommand]: 'command',
  [InteractionType.MessageComponent]: 'click',
  [InteractionType.ApplicationCommandAutocomplete]: 'autocomplete',
  [InteractionType.ModalSubmit]: 'form',
};

export function makeDiscord(parts: DiscordParts, storage: Storage, tasks: Tasks): Discord {
  const { client, guildId, features, workers, clock, log, onAnswer } = parts;
  const { db } = storage;
  const gateway = watchGateway(client, clock, log);
  const api = makeApi(client, clock, () => gateway.ids().application);
  const commandNames = parts.guest?.names ?? new Map<string, string>();
  const commandIds = new Map<string, string>();
  const pictures = makePictures(workers);
  const sender = makeMessageSender({ api, pictures, commandIds, commandNames, tasks, log });
  const dispatcher = makeDispatcher(features, clock);
  const definitions = defineCommands(features, commandNames);
  const originals = new Map(definitions.map(({ name }) => [name, name]));
  for (const [original, name] of commandNames) originals.set(name, original);
  const guest =
    parts.guest && makeGuest({ api, db, log, dispatcher, definitions, originals, guildId, ...parts.guest });
  const inQueue = makeQueue();
  let router: Router | undefined;
  let cancelRetry: (() => void) | undefined;

  async function overwrite(): Promise<readonly APIApplicationCommand[]> {
    const scope = { applicationId: api.applicationId(), guildId };
    const found = await readRegistration(api.bot, scope, definitions);
    const { commands, state } =
      found.state === 'current' ? found : await register(api.bot, scope, definitions);
    if (state === 'serversOnly')
      log.warn('User Install is off in the developer portal, so the commands are for servers only');
    await remember(
      db,
      commands.filter(({ name }) => originals.has(name)),
    );
    return commands;
  }

  async function syncCommands(): Promise<void> {
    cancelRetry?.();
    try {
      // A guest's writes can be repeated without harm, so its shards need no lock.
      const commands = await (guest ? inQueue('', guest.sync) : storage.exclusively(overwrite));
      commandIds.clear();
      for (const { name, id } of commands) commandIds.set(name, id);
    } catch (err) {
      const fatal = explainFailure(err, { applicationId: api.applicationId(), guildId });
      if (fatal.exitCode === EXIT_TRY_LATER) {
        log.warn({ err }, 'Could not check the commands; trying again in a minute');
        cancelRetry = clock.after(MINUTE, () => tasks.run(syncCommands));
      } else if (guest) log.error({ err }, 'Discord refused the commands');
      else throw fatal;
    }
  }

  function onResponse(...request: RestEvents['response']): void {
    if (guest?.noteRequest(...request) && api.applicationId()) tasks.run(syncCommands);
  }

  async function warnOfEndpoint(): Promise<void> {
    const application = await readApplication(api.bot).catch((error: unknown) =>
      sender.note(error, "read the application's settings"),
    );
    if (application && hasEndpoint(application)) log.warn(ENDPOINT_SET);
  }

  return {
    channels: makeChannels(api, sender),
    gateway,
    commandName(original) {
      const name = commandNames.get(original) ?? original;
      return guest?.isTaken(name) ? undefined : name;
    },
    listen(host, listeners) {
      router = makeRouter({
        host,
        api,
        sender,
        tasks,
        dispatcher,
        claim: guest?.claim,
        botId: () => gateway.ids().bot,
        onAnswer: (type, ms) => onAnswer?.(KINDS[type], ms),
      });
      const { receive } = router;
      if (guest) client.rest.on('response', onResponse);
      return new Promise((resolve, reject) => {
        let isStarted = false;
        function start(): void {
          if (isStarted || !api.applicationId()) return;
          isStarted = true;
          tasks.run(() => syncCommands().then(resolve, reject));
          tasks.run(warnOfEndpoint);
        }
        const servers: Listeners['servers'] = (guildIds, shard) => {
          listeners.servers(guildIds, shard);
          start();
        };
        gateway.listen({ ...listeners, servers, interaction: receive });
        start();
      });
    },
    drain: () => router?.drain(),
    close() {
      cancelRetry?.();
      gateway.stop();
      client.rest.off('response', onResponse);
      api.interactionRest.clearHashSweeper();
      api.interactionRest.clearHandlerSweeper();
    },
  };
}
