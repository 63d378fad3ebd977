import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { APIApplicationCommand } from 'discord-api-types/v10';
import { type Actions, makeActions } from './client/actions.js';
import { dispatchInteraction, type FaultControls, makeFaults } from './faults.js';
import { type Drop, type Obstacle, openGateway } from './gateway.js';
import { deleteMessage, timeline } from './messages.js';
import type {
  Channel,
  EmulatorOptions,
  Events,
  Exchange,
  Interaction,
  Member,
  Message,
  MessageFile,
} from './model.js';
import { makePlaces, type Places, relayMessages } from './places.js';
import { addEntryPoint } from './rest/application.js';
import { type Journal, serveRest } from './rest/server.js';
import { makeWorld } from './world.js';

export type { OptionValue } from './client/commands.js';
export { flatten } from './components.js';
export { InteractionFailed } from './errors.js';
export type { Chaos } from './faults.js';
export type {
  Channel,
  EmulatorOptions,
  Guild,
  Interaction,
  Member,
  Message,
  MessageFile,
  Refusal,
  Request,
  Role,
  Upload,
} from './model.js';
export { BOT_PERMISSIONS, MEMBER_PERMISSIONS } from './permissions.js';

export interface Emulator extends Places, Actions, FaultControls, Journal {
  /** For discord.js's `rest.api`. */
  readonly apiUrl: string;
  readonly token: string;
  /** Its id is also the application's. */
  readonly bot: Member;
  /** Oldest first. An ephemeral message is listed only for its member. */
  messages(channel: Channel, viewer?: Member): Message[];
  message(id: string): Message | undefined;
  /** A thread that was started from a message has that message's id. */
  channel(id: string): Channel | undefined;
  file(id: string): MessageFile | undefined;
  commands(guildId?: string): readonly APIApplicationCommand[];
  connectedShards(): number[];
  deleteMessage(id: string): void;
  redeliver(interaction: Interaction): void;
  expireToken(interaction: Interaction): void;
  dropGateway(drop?: Drop): void;
  /** Puts an obstacle in the way of new connections, or none. Those that met the last one are cut. */
  obstructGateway(obstacle: Obstacle | undefined): void;
  /** While on, the gateway answers every identify with op 9. */
  refuseIdentifies(refused: boolean): void;
  /** Returns a function that removes the listener. */
  on<Name extends keyof Events>(name: Name, listener: (...values: Events[Name]) => void): () => void;
  close(): Promise<void>;
}

/** Serves Discord's gateway and REST API on loopback. */
export async function startEmulator(options: EmulatorOptions = {}): Promise<Emulator> {
  // Idle connections stay open, so that the only ones dropped are dropped on purpose.
  const server = createServer({ keepAliveTimeout: 0 });
  await once(server.listen({ port: options.port ?? 0, host: '127.0.0.1', backlog: 4096 }), 'listening');
  const world = makeWorld(options, `http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  const gateway = openGateway(world, server);
  const places = makePlaces(world, gateway);
  const faults = makeFaults(world, gateway, places);
  const journal: Journal = { requests: [], refusals: [] };
  const events: NodeJS.EventEmitter = world.events;
  server.on('request', serveRest(world, faults, journal));
  relayMessages(world, gateway);
  if (options.entryPoint) addEntryPoint(world);

  function exchangeOf({ id, token }: Interaction): Exchange {
    const exchange = world.exchanges.get(token);
    if (!exchange) throw new Error(`Interaction ${id} is too old to be remembered.`);
    return exchange;
  }

  return {
    ...places,
    ...makeActions(world, faults.deliver),
    ...faults.controls,
    ...journal,
    apiUrl: `${world.origin}/api`,
    token: world.token,
    bot: world.bot,
    messages: (channel, viewer) =>
      timeline(world, channel).filter(({ visibleTo }) => visibleTo === undefined || visibleTo === viewer?.id),
    message: (id) => world.messages.get(id),
    channel: (id) => world.channels.get(id),
    file: (id) => world.files.get(id),
    commands: (guildId = '') => world.commands.get(guildId) ?? [],
    connectedShards: gateway.connectedShards,
    deleteMessage: (id) => deleteMessage(world, id),
    redeliver: (interaction) => dispatchInteraction(world, gateway, exchangeOf(interaction)),
    expireToken(interaction) {
      exchangeOf(interaction).expired = true;
    },
    dropGateway: gateway.drop,
    obstructGateway: gateway.obstruct,
    refuseIdentifies(refused) {
      world.identifies.refused = refused;
    },
    on(name, listener) {
      const relay = listener as (...values: unknown[]) => void;
      events.on(name, relay);
      return () => void events.off(name, relay);
    },
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      gateway.close();
      server.closeAllConnections();
      await closed;
    },
  };
}
