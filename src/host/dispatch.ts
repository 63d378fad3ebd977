import { randomBytes } from 'node:crypto';
import type { ZodType } from 'zod';
import { type OptionSpecs, type OptionValues, optionsSchema, type Upload } from '../core/options.js';
import { phrases } from '../core/phrases.js';
import type { Address, Choice, Inputs } from '../core/screen.js';
import { type Text, time } from '../core/text.js';
import type { Clock } from '../core/time.js';
import { refuseContent } from '../moderation/guards.js';
import { NotInstalled, Unreadable, Unsupported } from '../store/db/unreadable.js';
import { boardHandler } from './actions/board-click.js';
import { promptHandler } from './actions/prompt-click.js';
import { resumeRunning } from './actions/resume.js';
import { replyAfterSync } from './api/after-sync.js';
import { type Command, type Feature, whyNotAllowed } from './api/command.js';
import { BOARD, PROMPT, type PromptArgs } from './api/custom-ids.js';
import type { Call } from './api/host.js';
import {
  type Allowance,
  Busy,
  COMMANDS_PER_MEMBER,
  makeLimiter,
  UPLOADS_PER_MEMBER,
} from './runtime/limits.js';

const say = phrases('bot');

/** What an interaction asks for. */
export type Request =
  | { readonly kind: 'command'; readonly name: string; readonly values: Readonly<Record<string, unknown>> }
  | {
      readonly kind: 'message';
      readonly name: string;
      readonly content: string;
      readonly files: readonly Upload[];
    }
  | { readonly kind: 'action'; readonly address: Address | undefined; readonly inputs: Inputs };

/** The code that will answer a request, and whether that answer will be private. */
export interface Route {
  readonly private: boolean;
  run(call: Call): Promise<void>;
}

export interface Dispatcher {
  route(request: Request): Route;
  /** Whether a handler takes this address. */
  knows(address: Address): boolean;
  /** The session that a known address is about, for a board's control or a question about one. */
  sessionOf(address: Address): string | undefined;
  suggest(command: string, option: string, typed: string, call: Call): Promise<readonly Choice[]>;
}

const refusal = (reason: Text): Route => ({ private: true, run: (call) => call.reply.tell(reason) });

type Guard = (call: Call) => Text | undefined;

function limit(allowance: Allowance, key: 'tooManyCommands' | 'tooManyUploads', clock: Clock): Guard {
  const use = makeLimiter(allowance, clock);
  return ({ member }) => {
    const retryAt = use(member.id);
    if (retryAt === undefined) return undefined;
    return say(key, { limit: allowance.uses, count: allowance.minutes, when: time(retryAt) });
  };
}

function guarded(guards: readonly Guard[], route: Route): Route {
  return {
    private: route.private,
    run(call) {
      for (const guard of guards) {
        const reason = guard(call);
        if (reason !== undefined) return call.reply.tell(reason);
      }
      return route.run({ ...call, reply: replyAfterSync(call.reply, call.host.synced) });
    },
  };
}

const byName = <T extends { readonly name: string }>(items: readonly T[]): Map<string, T> =>
  new Map(items.map((item) => [item.name, item]));

export function makeDispatcher(features: readonly Feature[], clock: Clock): Dispatcher {
  const commands = byName(features.flatMap((feature) => feature.commands));
  const handlers = byName([
    boardHandler,
    promptHandler,
    ...features.flatMap((feature) => feature.handlers ?? []),
  ]);
  const messageCommands = byName(features.flatMap((feature) => feature.messageCommands ?? []));
  const schemas = new Map<Command, ZodType<OptionValues<OptionSpecs>>>();
  const commandLimit = limit(COMMANDS_PER_MEMBER, 'tooManyCommands', clock);
  const uploadLimit = limit(UPLOADS_PER_MEMBER, 'tooManyUploads', clock);

  function routeCommand(name: string, given: Readonly<Record<string, unknown>>): Route {
    const command = commands.get(name);
    if (!command) return refusal(say('unknownCommand'));
    const schema = schemas.get(command) ?? optionsSchema(command.options);
    schemas.set(command, schema);
    const parsed = schema.safeParse(given);
    if (!parsed.success)
      return refusal(say('badOption', { option: String(parsed.error.issues[0]?.path[0]) }));
    const names = Object.keys(given);
    const uploads = names.some((option) => command.options[option]?.type === 'file');
    return guarded(
      [(call) => whyNotAllowed(command.needs, call), commandLimit, ...(uploads ? [uploadLimit] : [])],
      {
        private: command.isPrivate?.(parsed.data) ?? false,
        async run(call) {
          const notAllowed = uploads && (await refuseContent(call));
          if (notAllowed) return call.reply.tell(notAllowed);
          const bareGame = names.length === 0 && call.host.games.some(({ rules }) => rules.id === name);
          if (!bareGame || !(await resumeRunning(call, name))) await command.run(parsed.data, call);
        },
      },
    );
  }

  function routeAction(address: Address | undefined, inputs: Inputs): Route {
    const handler = address && handlers.get(address.to);
    const args = handler?.args.safeParse(address?.args);
    if (!handler || !args?.success) return refusal(say('unknownButton'));
    return guarded([(call) => whyNotAllowed(handler.needs, call)], {
      private: handler.isPrivate?.(args.data) ?? false,
      run: (call) => handler.run(args.data, inputs, call),
    });
  }

  return {
    route(request) {
      if (request.kind === 'command') return routeCommand(request.name, request.values);
      if (request.kind === 'action') return routeAction(request.address, request.inputs);
      const command = messageCommands.get(request.name);
      if (!command) return refusal(say('unknownCommand'));
      return guarded([commandLimit], {
        private: false,
        run: (call) => command.run(request.content, call, request.files),
      });
    },
    knows: ({ to, args }) => handlers.get(to)?.args.safeParse(args).success ?? false,
    sessionOf: ({ to, args }) =>
      to === BOARD ? (args as [string])[0] : to === PROMPT ? (args as PromptArgs)[1] : undefined,
    async suggest(name, option, typed, call) {
      const command = commands.get(name);
      return command?.suggest && !whyNotAllowed(command.needs, call)
        ? command.suggest(option, typed, call)
        : [];
    },
  };
}

/** The one place that catches bugs and faults: a private apology, with a reference that is also in the log. */
export async function runWithApology(call: Call, handle: () => Promise<void>): Promise<void> {
  const { host, reply } = call;
  try {
    await handle();
  } catch (err) {
    if (err instanceof Busy) return reply.tell(say('busy'));
    if (err instanceof NotInstalled) return reply.tell(say('notInstalled'));
    if (err instanceof Unsupported) {
      host.log.warn({ err, interaction: call.id }, 'A saved game is from a later release');
      return reply.tell(say('laterRelease'));
    }
    const reference = randomBytes(4).toString('hex');
    host.log.error({ err, reference, interaction: call.id }, 'An interaction failed');
    await reply.tell(say(err instanceof Unreadable ? 'apologyLost' : 'apology', { reference }));
  }
}
