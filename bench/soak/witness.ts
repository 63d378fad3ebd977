import { InteractionResponseType as Callback, MessageFlags } from 'discord-api-types/v10';
import type {
  Emulator,
  Interaction,
  Message,
  Refusal,
  Request,
} from '../../src/playground/emulator/index.js';
import { checkRefusal } from './checks/conduct.js';
import { checkMessage } from './checks/secrets.js';
import type { Act, Aim, Frame, Violation } from './evidence.js';
import { frameOf, sessionOf, textOf } from './frame.js';

/** Writes down what the emulator sees. It knows nothing that members and Discord could not. */
export interface Witness {
  readonly frames: ReadonlyMap<string, readonly Frame[]>;
  readonly violations: Violation[];
  /** How often each fault struck, and each thing worth counting happened. */
  readonly counts: ReadonlyMap<string, number>;
  count(name: string): void;
  note(interaction: Interaction, what: string, aim: Aim | undefined): void;
  sent(): number;
  heardUpTo(): number;
  /** Ends the watch. */
  close(): Act[];
}

interface Pending {
  readonly interaction: Interaction;
  readonly what: string;
  readonly aim: Aim | undefined;
  readonly told: string[];
}

/** By then an interaction has had all its answers, and only a summary is kept. */
const SETTLED_MS = 120_000;

function answerOf({ callback }: Interaction): Act['answer'] {
  if (!callback) return 'none';
  const { type, data } = callback;
  if (type === Callback.DeferredChannelMessageWithSource || type === Callback.DeferredMessageUpdate)
    return 'deferral';
  return type === Callback.UpdateMessage && JSON.stringify(data).includes('"embeds":[{') ? 'board' : 'other';
}

function actOf({ interaction, what, aim, told }: Pending, refusals: WeakMap<Request, Refusal>): Act {
  const { id, member, createdAt, deliveredAt, answeredAt, modal, faults, requests } = interaction;
  return {
    ...aim,
    id,
    what,
    member: member.name,
    sentAt: createdAt,
    deliveredAt,
    answeredAt,
    answer: answerOf(interaction),
    told,
    form: modal && JSON.stringify(modal),
    faults,
    attempts: requests.map((request) => {
      const { code, injected } = refusals.get(request) ?? {};
      return { route: request.route, status: request.status, code, injected };
    }),
  };
}

export function makeWitness(discord: Emulator): Witness {
  const frames = new Map<string, Frame[]>();
  const sessionOn = new Map<string, string>();
  const pending = new Map<string, Pending>();
  const refusals = new WeakMap<Request, Refusal>();
  const counts = new Map<string, number>();
  const acts: Act[] = [];
  const violations: Violation[] = [];
  let heardUpTo = 0;

  const count = (name: string): void => void counts.set(name, (counts.get(name) ?? 0) + 1);

  function settle(sentBefore: number): void {
    for (const [id, entry] of pending) {
      if (entry.interaction.createdAt > sentBefore) return;
      acts.push(actOf(entry, refusals));
      pending.delete(id);
    }
  }

  function see(message: Message, previous: Message | undefined): void {
    if (!message.author.bot || message.flags & MessageFlags.Loading) return;
    const session = sessionOf(message) ?? sessionOn.get(message.id);
    const frame = frameOf(message, Date.now());
    violations.push(...checkMessage(frame, session));
    if (!previous && message.pinged.length > 0 && message.content.includes("it's your move")) count('pings');
    if (session === undefined) {
      const isNew = !previous || previous.flags & MessageFlags.Loading;
      if (isNew && message.visibleTo) pending.get(message.origin?.id ?? '')?.told.push(textOf(message));
      return;
    }
    sessionOn.set(message.id, session);
    if (!frames.has(session)) frames.set(session, []);
    frames.get(session)?.push(frame);
  }

  discord.on('message', see);
  discord.on('fault', (name, interaction) => {
    if (name !== 'archiveThread' || interaction?.channel.parent) count(name);
  });
  discord.on('resume', () => count('resumes'));
  discord.on('refusal', (refusal) => {
    refusals.set(refusal.request, refusal);
    violations.push(...checkRefusal(refusal));
  });

  return {
    frames,
    violations,
    counts,
    count,
    note(interaction, what, aim) {
      settle(Date.now() - SETTLED_MS);
      pending.set(interaction.id, { interaction, what, aim, told: [] });
      void interaction.answered.then(() => {
        heardUpTo = Math.max(heardUpTo, interaction.createdAt);
      });
    },
    sent: () => acts.length + pending.size,
    heardUpTo: () => heardUpTo,
    close() {
      settle(Number.POSITIVE_INFINITY);
      return acts;
    },
  };
}
