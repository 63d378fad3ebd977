// In a host's bot, Parlor shares the list of commands and the stream of interactions. This tells whose is whose.
import { createHash } from 'node:crypto';
import type { RestEvents } from 'discord.js';
import { type APIApplicationCommand, type APIInteraction, InteractionType } from 'discord-api-types/v10';
import type { Logger } from 'pino';
import type { Dispatcher } from '../../host/dispatch.js';
import { type OwnCommand, readOwnCommands, saveOwnCommands } from '../../store/commands.js';
import type { Database } from '../../store/db/schema.js';
import { readSession } from '../../store/sessions/sessions.js';
import { parseCustomId } from '../render/custom-id.js';
import type { Api } from '../rest/api.js';
import type { Definition } from './definitions.js';
import {
  descriptionOf,
  isInvalid,
  isSame,
  readCommands,
  routeOf,
  type Scope,
  withoutUserInstall,
} from './registration.js';

type Command = APIApplicationCommand;

/** Overwriting a command keeps its id, so an id that we stored is ours only while this is unchanged. */
const markOf = (command: Command | Definition): string =>
  createHash('sha256').update(descriptionOf(command)).digest('base64url');

/** Stores the ids of commands that are known to be Parlor's, so that a later release still knows them. */
export async function remember(db: Database, commands: readonly Command[]): Promise<void> {
  const stored = await readOwnCommands(db);
  const rows = commands.map((command) => ({ id: command.id, name: command.name, mark: markOf(command) }));
  await saveOwnCommands(
    db,
    rows.filter((row) => !stored.some(({ id, mark }) => id === row.id && mark === row.mark)),
  );
}

const isNamesake = (one: Command | Definition, other: Command | Definition): boolean =>
  one.name === other.name && one.type === other.type;

/** One scope's commands. */
interface Listing {
  readonly own: readonly Command[];
  readonly hosts: readonly Command[];
}

interface Parts {
  readonly api: Api;
  readonly db: Database;
  readonly log: Logger;
  readonly dispatcher: Dispatcher;
  /** Under their names on Discord. */
  readonly definitions: readonly Definition[];
  /** The name in Parlor's code of each of those. */
  readonly originals: ReadonlyMap<string, string>;
  readonly guildId: string | undefined;
  /** False if the host registers Parlor's commands with its own. */
  readonly registers: boolean;
}

export interface Guest {
  /** Creates, updates and deletes Parlor's commands one by one, and gives them. */
  sync(): Promise<readonly Command[]>;
  /** Whether the host has a command where Parlor's of this name would be. */
  isTaken(name: string): boolean;
  /** For a request that the client made: whether it was the host's, and changed the commands. */
  noteRequest(...request: RestEvents['response']): boolean;
  /** The interaction, with a command's original name, if it is Parlor's to answer. */
  claim(interaction: APIInteraction): Promise<APIInteraction | undefined>;
}

export function makeGuest(parts: Parts): Guest {
  const { api, db, log, dispatcher, definitions, originals, guildId, registers } = parts;
  /** By server, with the global ones under undefined. */
  const listings = new Map<string | undefined, Listing>();
  const ownBodies = new WeakSet<object>();
  let stored: readonly OwnCommand[] = [];
  let taken: readonly string[] = [];

  const scopeOf = (server: string | undefined): Scope => ({
    applicationId: api.applicationId(),
    guildId: server,
  });

  /** One that was never stored is ours if it is described in our words: the host or another shard registered it. */
  function isOwn(command: Command, scope: Scope): boolean {
    const mark = markOf(command);
    if (stored.some((row) => row.id === command.id && row.mark === mark)) return true;
    const definition = definitions.find((it) => markOf(it) === mark);
    if (!definition) return false;
    // A message's command has no description to go by.
    const isIdentical = [definition, withoutUserInstall(definition)].some((it) =>
      isSame([command], [it], scope),
    );
    return command.description !== '' || !registers || isIdentical;
  }

  async function list(server: string | undefined): Promise<Listing> {
    const scope = scopeOf(server);
    stored = await readOwnCommands(db);
    const commands = await readCommands(api.bot, scope);
    const own = commands.filter((command) => isOwn(command, scope));
    await remember(db, own);
    const listing = { own, hosts: commands.filter((command) => !own.includes(command)) };
    listings.set(server, listing);
    return listing;
  }

  async function write(definition: Definition, known: Listing): Promise<void> {
    const scope = scopeOf(guildId);
    const isNeeded = ({ own, hosts }: Listing): boolean =>
      !hosts.some((it) => isNamesake(it, definition)) && !own.some((it) => isSame([it], [definition], scope));
    // Creating a command overwrites one of its name, which the host may have made a moment ago.
    if (!isNeeded(known) || !isNeeded(await list(guildId))) return;
    ownBodies.add(definition);
    await remember(db, [(await api.bot.post(routeOf(scope), { body: definition })) as Command]);
  }

  async function register(known: Listing): Promise<Listing> {
    for (const { id } of known.own.filter((it) => !definitions.some((wanted) => isNamesake(it, wanted))))
      await api.bot.delete(`${routeOf(scopeOf(guildId))}/${id}`).catch((error: unknown) => {
        if (Object(error).status !== 404) throw error;
      });
    try {
      for (const definition of definitions) await write(definition, known);
    } catch (error) {
      if (!isInvalid(error)) throw error;
      for (const definition of definitions) await write(withoutUserInstall(definition), known);
    }
    return list(guildId);
  }

  async function sync(): Promise<readonly Command[]> {
    const found = await list(guildId);
    const { own, hosts } = registers ? await register(found) : found;
    const before = taken;
    taken = definitions.filter((ours) => hosts.some((it) => isNamesake(it, ours))).map(({ name }) => name);
    for (const name of taken.filter((it) => !before.includes(it)))
      log.warn(
        `The bot has its own /${name}, which is left alone. To offer Parlor's too, give it another name in "rename"`,
      );
    return own;
  }

  async function isOwnCommand(id: string, server: string | undefined): Promise<boolean> {
    const has = (commands: readonly { id: string }[]): boolean => commands.some((it) => it.id === id);
    const known = listings.get(server);
    if (known && (has(known.own) || has(known.hosts))) return has(known.own);
    return has(
      await list(server).then(
        ({ own }) => own,
        () => stored,
      ),
    );
  }

  /** A control must be one that Parlor could have made, on a message that is not the host's. */
  async function isOwnControl(customId: string, { message }: APIInteraction): Promise<boolean> {
    const address = parseCustomId(customId);
    if (!address || !dispatcher.knows(address)) return false;
    const command = message?.interaction?.name.split(' ', 1).join();
    const isOurs = (name: string): boolean => name.split(' ', 1).join() === command;
    const names = [...originals.keys(), ...stored.map(({ name }) => name)];
    if (names.some(isOurs) && !taken.some(isOurs)) return true;
    const session = dispatcher.sessionOf(address);
    if (session !== undefined && (await readSession(db, session).catch(() => true))) return true;
    // What remains answers no command. It may answer a click, or be an event's board or a morning's post.
    return command === undefined && (session === undefined || !message || !!message.interaction_metadata);
  }

  return {
    sync,
    isTaken: (name) => taken.includes(name),
    noteRequest({ method, path, data }, { status }) {
      const route = /^\/applications\/\d+(?:\/guilds\/(\d+))?\/commands(?:\/\d+)?$/.exec(path);
      if (!route || /get/i.test(method) || status >= 300 || ownBodies.has(Object(data.body))) return false;
      listings.delete(route[1]);
      return route[1] === guildId;
    },
    async claim(interaction) {
      if (interaction.type === InteractionType.Ping) return undefined;
      if (
        interaction.type === InteractionType.MessageComponent ||
        interaction.type === InteractionType.ModalSubmit
      )
        return (await isOwnControl(interaction.data.custom_id, interaction)) ? interaction : undefined;
      const { data } = interaction;
      const name = originals.get(data.name);
      if (name === undefined || !(await isOwnCommand(data.id, data.guild_id))) return undefined;
      return { ...interaction, data: { ...data, name } } as APIInteraction;
    },
  };
}
