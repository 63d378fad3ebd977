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
import {
  type Act,
  type Aim,
  append,
  type Frame,
  type Ping,
  type Podium,
  type Violation,
} from './evidence.js';
import { changedAt, DOUBLE_TAP_MS, eventOf, frameOf, isGuarded, sessionOf, textOf, timeIn } from './frame.js';

/** Writes down what the emulator sees. It knows nothing that members and Discord could not. */
export interface Witness {
  readonly frames: ReadonlyMap<string, readonly Frame[]>;
  readonly events: ReadonlyMap<string, readonly Frame[]>;
  readonly notices: readonly Frame[];
  readonly podiums: ReadonlyMap<string, readonly Podium[]>;
  readonly pings: readonly Ping[];
  readonly deleted: Set<string>;
  readonly violations: Violation[];
  /** How often each fault struck, and each thing worth counting happened. */
  readonly counts: ReadonlyMap<string, number>;
  count(name: string): void;
  /** `clicked` is the message that it came from, as Discord had it. */
  note(interaction: Interaction, what: string, aim?: Aim, clicked?: Message): void;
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
  readonly clicked: string | undefined;
  readonly doubleTap: boolean;
  touchedAt?: number;
}

/** By then an interaction has had all its answers, and only a summary is kept. */
const SETTLED_MS = 120_000;

/** Said privately: how a member's own list was read, and what a moderator's stop took off a board. */
const MAY_HOLD_WORDS = /^(I read \*\*\d+ words|Done\..*\nI have cleared this from its board)/;

function answerOf({ callback }: Interaction): Act['answer'] {
  if (!callback) return 'none';
  const { type, data } = callback;
  if (type === Callback.DeferredChannelMessageWithSource) return 'deferral';
  if (type === Callback.DeferredMessageUpdate) return 'acknowledgement';
  return type === Callback.UpdateMessage && JSON.stringify(data).includes('"embeds":[{') ? 'board' : 'other';
}

function actOf(entry: Pending, refusals: WeakMap<Request, Refusal>): Act {
  const { interaction, what, aim, told, doubleTap, touchedAt } = entry;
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
    doubleTap,
    touchedAt,
    told,
    form: modal && JSON.stringify(modal),
    faults,
    attempts: requests.map((request) => {
      const { code, injected } = refusals.get(request) ?? {};
      return { route: request.route, status: request.status, code, injected };
    }),
  };
}

export function makeWitness(discord: Emulator, botAheadMs: () => number): Witness {
  const frames = new Map<string, Frame[]>();
  const sessionOn = new Map<string, string>();
  const pending = new Map<string, Pending>();
  const refusals = new WeakMap<Request, Refusal>();
  const counts = new Map<string, number>();
  const untouched = new Map<string, Pending[]>();
  const events = new Map<string, Frame[]>();
  const notices: Frame[] = [];
  const pings: Ping[] = [];
  const podiums = new Map<string, Podium[]>();
  const acts: Act[] = [];
  const violations: Violation[] = [];
  let heardUpTo = 0;

  const count = (name: string): void => void counts.set(name, (counts.get(name) ?? 0) + 1);

  function settle(sentBefore: number): void {
    for (const [id, entry] of pending) {
      if (entry.interaction.createdAt > sentBefore) return;
      acts.push(actOf(entry, refusals));
      pending.delete(id);
      if (untouched.get(entry.clicked ?? '')?.at(-1) === entry) untouched.delete(entry.clicked ?? '');
    }
  }

  function touch(messageId = ''): void {
    for (const entry of untouched.get(messageId) ?? []) entry.touchedAt = Date.now();
    untouched.delete(messageId);
  }

  const messageBehind = (request: Request): string | undefined =>
    /messages\/(\d+)/.exec(request.path)?.[1] ??
    [...pending.values()].findLast(({ interaction }) => interaction.requests.includes(request))?.clicked;

  function see(message: Message, previous: Message | undefined): void {
    touch(message.id);
    if (!message.author.bot || message.flags & MessageFlags.Loading) return;
    const session = sessionOf(message) ?? sessionOn.get(message.id);
    const frame = frameOf(message, Date.now(), botAheadMs());
    const event = eventOf(message);
    if (event !== undefined) {
      append(events, event, frame);
      return;
    }
    if (session !== undefined && frame.title.includes('Quiz results')) {
      if (previous) return;
      count('podiums');
      append(podiums, session, { at: frame.at, byToken: message.origin !== undefined, isAnswerLost: false });
      return;
    }
    const isNew = !previous || previous.flags & MessageFlags.Loading;
    if (isNew && !message.visibleTo && /wins the tournament!|Daily word/.test(frame.text))
      notices.push(frame);
    if (!message.visibleTo || !MAY_HOLD_WORDS.test(frame.text))
      violations.push(...checkMessage(frame, session));
    const [, linked] = /it's your move.*\/(\d+)>?\)/.exec(message.content) ?? [];
    if (!previous && linked && message.pinged.length > 0) pings.push({ at: frame.at, messageId: linked });
    if (session === undefined) {
      if (isNew && message.visibleTo) pending.get(message.origin?.id ?? '')?.told.push(textOf(message));
      return;
    }
    sessionOn.set(message.id, session);
    append(frames, session, frame);
  }

  discord.on('message', see);
  discord.on('delete', ({ id }) => touch(id));
  discord.on('fault', (name, interaction) => {
    if (name !== 'archiveThread' || interaction?.channel.parent) count(name);
  });
  discord.on('resume', () => count('resumes'));
  discord.on('request', ({ route, status, body }) => {
    if (route !== 'followup' || status === 200) return;
    const sent = JSON.stringify(body ?? '');
    for (const [session, posted] of sent.includes('Quiz results') ? podiums : [])
      if (sent.includes(session)) for (const podium of posted) podium.isAnswerLost = true;
  });
  discord.on('refusal', (refusal) => {
    const { request } = refusal;
    refusals.set(request, refusal);
    if (!refusal.injected) touch(messageBehind(request));
    violations.push(...checkRefusal(refusal));
  });

  return {
    frames,
    events,
    notices,
    podiums,
    pings,
    deleted: new Set(),
    violations,
    counts,
    count,
    note(interaction, what, aim, clicked) {
      settle(Date.now() - SETTLED_MS);
      const doubleTap =
        clicked !== undefined &&
        isGuarded(what) &&
        timeIn(interaction.id) - changedAt(clicked) < DOUBLE_TAP_MS;
      const entry = { interaction, what, aim, told: [], clicked: clicked?.id, doubleTap };
      pending.set(interaction.id, entry);
      if (clicked) append(untouched, clicked.id, entry);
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
