import { InteractionType } from 'discord-api-types/v10';
import type { Logger } from 'pino';
import type { Config } from '../config.js';
import { type Clock, MINUTE } from '../core/time.js';
import { EXIT_TRY_LATER, type Fatal } from '../fatal.js';
import type { Feature } from '../host/api/command.js';
import type { Host } from '../host/api/host.js';
import type { Channels, Workers } from '../host/api/ports.js';
import { makeDispatcher } from '../host/dispatch.js';
import type { Tasks } from '../host/runtime/queues.js';
import type { Connection } from '../host/timers/poller.js';
import type { Storage } from '../store/db/storage.js';
import { defineCommands } from './commands/definitions.js';
import { inviteLink, readRegistration, register } from './commands/registration.js';
import { type Listeners, makeGateway } from './gateway/gateway.js';
import { explainFailure } from './gateway/startup-errors.js';
import { makeRouter, type Router } from './interactions/router.js';
import { makeChannels } from './messages/channels.js';
import { makeMessageSender } from './messages/message-sender.js';
import { makePictures } from './messages/pictures.js';
import { ENDPOINT_SET, hasEndpoint, readApplication } from './rest/application.js';

interface Parts {
  readonly config: Config & { readonly token: string };
  readonly features: readonly Feature[];
  readonly storage: Storage;
  readonly workers: Workers;
  readonly tasks: Tasks;
  readonly clock: Clock;
  readonly log: Logger;
  onAnswer(kind: string, ms: number): void;
}

/** All that the rest of the bot knows of Discord. */
export interface Discord {
  readonly channels: Channels;
  readonly lost: Promise<Fatal>;
  connection(): Connection;
  isUp(): boolean;
  /** Logs in, and registers the commands if Discord's copy differs. Returns the invite link. */
  connect(host: Host, listeners: Omit<Listeners, 'interaction'>): Promise<string>;
  drain(): void;
  close(): Promise<void>;
}

const KINDS: Readonly<Record<InteractionType, string>> = {
  [InteractionType.Ping]: 'ping',
  [InteractionType.ApplicationCommand]: 'command',
  [InteractionType.MessageComponent]: 'click',
  [InteractionType.ApplicationCommandAutocomplete]: 'autocomplete',
  [InteractionType.ModalSubmit]: 'form',
};

export function makeDiscord({
  config,
  features,
  storage,
  workers,
  tasks,
  clock,
  log,
  onAnswer,
}: Parts): Discord {
  const gateway = makeGateway(config, clock, log);
  const { api } = gateway;
  const commandIds = new Map<string, string>();
  const sender = makeMessageSender({ api, pictures: makePictures(workers), commandIds, tasks, log });
  let router: Router | undefined;
  let cancelRetry: (() => void) | undefined;

  async function syncCommands(): Promise<void> {
    const scope = { applicationId: api.applicationId(), guildId: config.guildId };
    const ours = defineCommands(features);
    try {
      const { commands, state } = await storage.exclusively(async () => {
        const found = await readRegistration(api.bot, scope, ours);
        return found.state === 'current' ? found : register(api.bot, scope, ours);
      });
      for (const { name, id } of commands) commandIds.set(name, id);
      if (state === 'serversOnly')
        log.warn('User Install is off in the developer portal, so the commands are for servers only');
    } catch (err) {
      const fatal = explainFailure(err, scope);
      if (fatal.exitCode !== EXIT_TRY_LATER) throw fatal;
      log.warn({ err }, 'Could not check the commands; trying again in a minute');
      cancelRetry = clock.after(MINUTE, () => tasks.run(syncCommands));
    }
  }

  async function warnOfEndpoint(): Promise<void> {
    const application = await readApplication(api.bot).catch((error: unknown) =>
      sender.note(error, "read the application's settings"),
    );
    if (application && hasEndpoint(application)) log.warn(ENDPOINT_SET);
  }

  return {
    channels: makeChannels(api, sender),
    lost: gateway.lost,
    connection: gateway.connection,
    isUp: gateway.isUp,
    async connect(host, listeners) {
      router = makeRouter({
        host,
        api,
        sender,
        tasks,
        dispatcher: makeDispatcher(features, clock),
        botId: gateway.botId,
        onAnswer: (type, ms) => onAnswer(KINDS[type], ms),
      });
      await gateway.connect({ ...listeners, interaction: router.receive });
      await syncCommands();
      tasks.run(warnOfEndpoint);
      return inviteLink(api.applicationId());
    },
    drain: () => router?.drain(),
    close() {
      cancelRetry?.();
      return gateway.close();
    },
  };
}
