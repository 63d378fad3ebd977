import type {
  APIApplicationCommandOptionChoice,
  APIEmbed,
  APIMessageTopLevelComponent,
  APIModalInteractionResponseCallbackData,
  ChannelType,
  InteractionType,
} from 'discord-api-types/v10';

export interface Guild {
  readonly id: string;
  name: string;
  locale: string;
  /** False where the bot is no member, and its commands come from a member's own install. */
  installed: boolean;
  unavailable: boolean;
  /** AutoMod refuses the bot's public messages that hold one of these, in any case, with 200000. */
  blockedWords: readonly string[];
  /** The error that every upload gets here: uploads are limited, or taken for explicit content. */
  uploadError: 400001 | 20009 | undefined;
}

export interface Role {
  readonly id: string;
  readonly guild: Guild;
  name: string;
  /** If false, only an author with Mention Everyone can ping it. */
  mentionable: boolean;
  position: number;
  permissions: bigint;
  /** It belongs to an integration. */
  managed: boolean;
  /** What channels' overwrites allow it. */
  readonly allowedIn: Map<Channel, bigint>;
}

export interface Channel {
  readonly id: string;
  readonly guild: Guild | undefined;
  readonly type: ChannelType;
  readonly parent: Channel | undefined;
  name: string;
  botPermissions: bigint;
  archived: boolean;
  locked: boolean;
}

export interface Member {
  readonly id: string;
  readonly bot: boolean;
  name: string;
  locale: string;
  permissions: bigint;
  roles: readonly Role[];
}

export interface MessageFile {
  readonly id: string;
  readonly name: string;
  readonly data: Uint8Array;
  readonly contentType: string;
  readonly description: string | undefined;
}

/** A snapshot: an edit makes a new one. Embeds keep their `attachment://` URLs as sent. */
export interface Message {
  readonly id: string;
  readonly channel: Channel;
  readonly author: Member;
  readonly content: string;
  readonly embeds: readonly APIEmbed[];
  readonly components: readonly APIMessageTopLevelComponent[];
  readonly flags: number;
  readonly files: readonly MessageFile[];
  /** Who was notified when it was sent: member ids, `&` and a role id, or `everyone`. Edits notify nobody. */
  readonly pinged: readonly string[];
  /** Who it mentions now, under the latest request's `allowed_mentions`. */
  readonly mentioned: readonly string[];
  readonly visibleTo?: string | undefined;
  readonly origin?: Origin | undefined;
  readonly replyTo?: string | undefined;
  readonly forwarded?: Message | undefined;
  readonly createdAt: number;
  readonly editedAt?: number;
}

/** The interaction that a message answers. */
export interface Origin {
  readonly id: string;
  readonly type: InteractionType;
  readonly member: Member;
  readonly command: string | undefined;
}

export type RouteName =
  | 'callback'
  | 'followup'
  | 'webhook-get'
  | 'webhook-edit'
  | 'webhook-delete'
  | 'channel-get'
  | 'channel-history'
  | 'channel-send'
  | 'channel-edit'
  | 'channel-delete'
  | 'thread-start'
  | 'role'
  | 'commands-get'
  | 'commands-put'
  | 'command-create'
  | 'command-delete'
  | 'gateway'
  | 'lookup'
  | 'unknown';

export interface Request {
  readonly method: string;
  /** Decoded, without `/api/v10` and the query. */
  readonly path: string;
  readonly route: RouteName;
  readonly at: number;
  body: unknown;
  /** 0 while the request is in flight, and when its connection was dropped. */
  status: number;
}

export interface Refusal {
  readonly request: Request;
  readonly status: number;
  readonly code: number;
  readonly message: string;
  readonly injected: boolean;
}

export interface Interaction extends Origin {
  readonly token: string;
  readonly channel: Channel;
  readonly createdAt: number;
  /** Resolves on the first accepted response, and stays pending without one. */
  readonly answered: Promise<void>;
  /** The messages that it created, reply and follow-ups, as they are now. */
  readonly messages: readonly Message[];
  readonly requests: Request[];
  /** The injected faults that touched it. */
  readonly faults: string[];
  /** When it was first written to a connected bot. */
  deliveredAt?: number;
  answeredAt?: number;
  callback?: { readonly type: number; readonly data: unknown };
  modal?: APIModalInteractionResponseCallbackData;
  choices?: readonly APIApplicationCommandOptionChoice[];
}

/** An interaction, with what only Discord knows about it. */
export interface Exchange extends Interaction {
  readonly payload: object;
  readonly clicked: Message | undefined;
  readonly messageIds: string[];
  readonly settle: () => void;
  originalId: string | undefined;
  followups: number;
  expired: boolean;
}

export interface Upload {
  readonly name: string;
  readonly data: Uint8Array;
  readonly contentType?: string | undefined;
  /** The size that the interaction declares, if not the true one. */
  readonly size?: number;
  /** Its URL answers 404, as an expired one does. */
  readonly missing?: boolean;
  /** Its URL answers with a redirect to the file. */
  readonly redirected?: boolean;
}

export type BodyRoot =
  | 'InteractionCallback'
  | 'EditOriginal'
  | 'Followup'
  | 'CreateMessage'
  | 'EditMessage'
  | 'BulkOverwriteCommands';

export interface EmulatorOptions {
  readonly port?: number;
  readonly now?: () => number;
  readonly token?: string;
  /** The shard count that `GET /gateway/bot` recommends. */
  readonly shards?: number;
  /** The developer portal's Message Content toggle. */
  readonly messageContent?: boolean;
  /** The portal's Interactions Endpoint URL. It is only reported: nothing is sent to it. */
  readonly endpoint?: string;
  /** The scopes of the portal's Default Install Settings for a server. Default: `bot` and `applications.commands`. */
  readonly installScopes?: readonly string[];
  /** The app has Activities, and so an Entry Point command that no overwrite may drop. */
  readonly entryPoint?: boolean;
  /** How many of the day's 1,000 identifies are left at the start. */
  readonly identifiesLeft?: number;
  /** The limit of 50 requests a second on bot routes. On unless `now` is given, since a fake clock may stand still. */
  readonly globalLimit?: boolean;
  /** A further check of each body; what it returns is the reason for a refusal. */
  readonly checkBody?: ((root: BodyRoot, body: unknown) => string | undefined) | undefined;
  /** False leaves `requests` empty and keeps the last 1,000 refusals. */
  readonly keepRequests?: boolean;
  /** How many messages, and how many live tokens, are kept before the stalest go. Default 50,000. */
  readonly capacity?: number;
}

export interface Events {
  message: [message: Message, previous: Message | undefined];
  delete: [message: Message];
  channel: [channel: Channel];
  /** A bot has asked the gateway for a socket. */
  connection: [];
  identify: [shard: number];
  request: [request: Request];
  refusal: [refusal: Refusal];
  ready: [shard: number];
  resume: [shard: number];
  disconnect: [shard: number];
  commands: [guildId: string | undefined];
  fault: [name: string, interaction: Interaction | undefined];
}
