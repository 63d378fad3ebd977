import {
  type APIApplicationCommandAutocompleteInteraction,
  type APIInteraction,
  InteractionResponseType,
  InteractionType,
} from 'discord-api-types/v10';
import { LRUCache } from 'lru-cache';
import type { Host } from '../../host/api/host.js';
import type { Dispatcher, Route } from '../../host/dispatch.js';
import { runWithApology } from '../../host/dispatch.js';
import { Busy } from '../../host/runtime/limits.js';
import type { Tasks } from '../../host/runtime/queues.js';
import type { Listeners } from '../gateway/gateway.js';
import type { MessageSender } from '../messages/message-sender.js';
import { fitPlain } from '../render/message.js';
import type { Api } from '../rest/api.js';
import { makeCall, type TrackedCall } from './context.js';
import { isDoubleTap } from './interaction.js';
import { type Answerable, requestOf, typingOf } from './request.js';
import { makeResponder, type Responder } from './responder.js';

/** Half of the 3 seconds that Discord allows, leaving the rest for the network. */
const DEFER_AFTER_MS = 1500;
/** A replayed one may have used up that time on its way. It still gets a moment, as a form cannot follow a deferral. */
const DEFER_REPLAYED_AFTER_MS = 200;
/** With more than this in flight, members are told that the bot is busy. At twice as many, it stops answering. */
export const MOST_IN_FLIGHT = 1000;
const IDS_REMEMBERED = 20_000;

interface Parts {
  readonly host: Host;
  readonly api: Api;
  readonly sender: MessageSender;
  readonly dispatcher: Dispatcher;
  readonly tasks: Tasks;
  /** Gives the interaction to answer, or nothing if it is the host's. Left out, every one is answered. */
  claim?(interaction: APIInteraction): Promise<APIInteraction | undefined>;
  botId(): string;
  /** Hears how long an interaction waited for its first response. */
  onAnswer(type: InteractionType, ms: number): void;
}

export interface Router {
  receive: Listeners['interaction'];
  /** From now on members are told to try again, so that the work in flight can end. */
  drain(): void;
}

export function makeRouter({ host, api, sender, dispatcher, tasks, claim, botId, onAnswer }: Parts): Router {
  const received = new LRUCache<string, true>({ max: IDS_REMEMBERED });
  let inFlight = 0;
  let draining = false;

  const overloaded = (): boolean => draining || inFlight > MOST_IN_FLIGHT;

  async function answer(
    interaction: Answerable,
    call: TrackedCall,
    responder: Responder,
    isReplayed: boolean,
  ): Promise<void> {
    let route: Route | undefined;
    const cancel = host.clock.after(isReplayed ? DEFER_REPLAYED_AFTER_MS : DEFER_AFTER_MS, () => {
      const how = call.message ? 'update' : route?.private ? 'private' : 'public';
      tasks.run(() => responder.defer(how).catch((error: unknown) => sender.note(error, 'defer')));
    });
    await runWithApology(call, async () => {
      if (overloaded()) throw new Busy();
      route = dispatcher.route(requestOf(interaction, botId()));
      await route.run(call);
      await call.finish();
    }).finally(cancel);
  }

  async function suggest(
    interaction: APIApplicationCommandAutocompleteInteraction,
    call: TrackedCall,
    responder: Responder,
  ): Promise<void> {
    const { command, option, typed } = typingOf(interaction);
    const found = overloaded()
      ? []
      : await dispatcher.suggest(command, option, typed, call).catch((err: unknown) => {
          host.log.error({ err, command }, 'Could not make suggestions');
          return [];
        });
    const reader = sender.reader(call.member.language);
    const choices = found
      .slice(0, 25)
      .map(({ label, value }) => ({ name: fitPlain(label, 100, 'choice', reader), value }));
    await responder
      .first(InteractionResponseType.ApplicationCommandAutocompleteResult, { choices })
      .catch((error: unknown) => sender.note(error, 'suggest'));
  }

  async function handle(incoming: APIInteraction, isReplayed: boolean): Promise<void> {
    const interaction = claim ? await claim(incoming) : incoming;
    if (!interaction || interaction.type === InteractionType.Ping) return;
    const responder = makeResponder(api, interaction, (ms) => onAnswer(interaction.type, ms));
    const call = makeCall(host, sender, responder, interaction);
    if (!call) return;
    if (interaction.type === InteractionType.ApplicationCommandAutocomplete)
      return suggest(interaction, call, responder);
    if (!isDoubleTap(interaction)) return answer(interaction, call, responder, isReplayed);
    await responder.defer('update').catch((error: unknown) => sender.note(error, 'defer'));
  }

  return {
    receive(interaction, isReplayed) {
      if (received.has(interaction.id) || inFlight >= 2 * MOST_IN_FLIGHT) return;
      received.set(interaction.id, true);
      inFlight++;
      tasks.run(() => handle(interaction, isReplayed).finally(() => inFlight--));
    },
    drain() {
      draining = true;
      sender.drain();
    },
  };
}
