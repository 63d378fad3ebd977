import type { Language } from '../../core/language.js';
import type { Result } from '../../core/result.js';
import type { Address, Screen } from '../../core/screen.js';
import type { Posted } from '../../core/session.js';
import type { Text } from '../../core/text.js';
import type { WorkerJob } from '../../core/worker-job.js';
import type { Answers, Visibility } from '../../kit/interaction.js';

export interface Reply extends Answers {
  /** Sends a new message. Undefined means that Discord did not take it. */
  post(screen: Screen, visibility: Visibility): Promise<Posted | undefined>;
  /**
   * Replaces the message that was clicked. While another edit of it is in flight, the click is acknowledged and
   * only the newest screen follows. For a board, `revision` says which is the newest. `onAway` is called if
   * Discord did not answer.
   */
  update(screen: Screen, revision?: number, onAway?: () => Promise<void>): Promise<void>;
  /** Replaces the message that was clicked only if it has missed an edit, and says if it had. It is no answer by itself. */
  repair(screen: Screen, revision: number): Promise<boolean>;
  /** For an interaction delivered again, which has had its answer. */
  ignore(): void;
  /** How the first response will be reachable, for saving before it is sent. */
  postedAs(how: 'update' | Visibility): Posted;
}

export interface ChatMessage {
  readonly authorId: string;
  readonly fromBot: boolean;
  readonly content: string;
}

export interface Channel {
  readonly guildId: string | null;
  readonly channelId: string;
}

/** Why a request came to nothing: its target was deleted, Discord refused it, or Discord did not answer. */
export type Undelivered = 'gone' | 'refused' | 'away';

/**
 * What keeps a post from being made twice. Discord remembers a `key` for a few minutes. A try that comes later looks
 * for the message in the channel first, and without Read Message History finds none.
 */
export interface Once {
  readonly key: string;
  /** No try can have been made before this time. */
  readonly since: number;
  /** A control that the message keeps while the rest changes. Left out, it is known by all that it shows. */
  readonly control?: Address;
  /** A message with the same control, whose place this one takes. */
  readonly replaces?: string | null;
}

export interface ServerRoles {
  readonly ownerId: string;
  readonly botRoles: readonly string[];
  readonly roles: readonly {
    readonly id: string;
    readonly position: number;
    readonly isEveryone: boolean;
    /** It belongs to an integration, and nobody can give it. */
    readonly isManaged: boolean;
    readonly managesRoles: boolean;
    /** It has a moderator's permission, in the server or in any channel. */
    readonly moderates: boolean;
  }[];
}

/** `gone` means the role, or a member who has left. */
export interface Roles {
  read(guildId: string): Promise<ServerRoles | Undelivered>;
  of(guildId: string, memberId: string): Promise<readonly string[] | Undelivered>;
  set(guildId: string, memberId: string, roleId: string, has: boolean): Promise<Undelivered | undefined>;
}

/** The ways to reach a channel without an interaction to answer. Servers take turns at them. */
export interface Channels {
  readonly roles: Roles;
  /** Throws if a screen breaks one of Discord's limits. */
  check(screen: Screen): void;
  /** False while Discord gives no answer, which the gateway notices only at its next missed heartbeat. */
  areReachable(): Promise<boolean>;
  /** As `Reply.update`. Undefined means that the message shows this screen or a newer one. */
  edit(where: Channel, message: Posted, screen: Screen, revision?: number): Promise<Undelivered | undefined>;
  /** Posts a message, or gives the one that an earlier try has posted. */
  post(where: Channel, screen: Screen, once: Once): Promise<Posted | Undelivered>;
  /** Why the bot cannot read a channel, if it cannot. */
  whyUnreadable(where: Channel): Promise<Undelivered | undefined>;
  /** Posts after `board`, through its token while that lives. */
  postAfter(where: Channel, board: Posted, screen: Screen): Promise<Posted | Undelivered>;
  /** Starts a thread on a message, or finds the one that it has. */
  startThread(
    where: Channel,
    messageId: string,
    name: Text,
    language: Language,
  ): Promise<Channel | Undelivered>;
  remove(where: Channel, message: Posted): Promise<void>;
  /** True only when Discord says that the message or its channel was deleted. */
  isGone(where: Channel, message: Posted): Promise<boolean>;
  /**
   * The latest `limit` messages that are `wanted`, among the latest `within`, newest first. Refuses when the Message
   * Content intent is off or access is denied, and rejects when Discord is away.
   */
  history(
    channelId: string,
    limit: number,
    wanted?: (message: ChatMessage) => boolean,
    within?: number,
  ): Promise<Result<readonly ChatMessage[]>>;
}

export interface JobOptions {
  /** Each lane has threads of its own. `short`, the default, is for what a member waits on, small files included. */
  readonly lane?: 'short' | 'largeFiles' | 'pictures' | 'backups';
  /** Buffers of the input that are moved and not copied. They are empty here afterwards. */
  readonly handedOver?: ArrayBuffer[];
}

export interface Workers {
  /** Runs a job off the event loop. Rejects with `Busy` when too many are waiting in its lane. */
  run<Input, Output>(job: WorkerJob<Input, Output>, input: Input, options?: JobOptions): Promise<Output>;
  /**
   * Runs a computer opponent's search, which must return within the `ms` that is added to its input: a second at
   * most, and less when others are waiting. However many are, none is refused.
   */
  think<Input extends { readonly ms: number }, Output>(
    job: WorkerJob<Input, Output>,
    input: Omit<Input, 'ms'>,
  ): Promise<Output>;
}
