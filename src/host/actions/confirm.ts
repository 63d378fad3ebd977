// The one way to destroy something that a server stored: say what would be lost, and wait for a manager's yes.

import { z } from 'zod';
import { phrases } from '../../core/phrases.js';
import { ok, type Result, refuse } from '../../core/result.js';
import { button, type Screen } from '../../core/screen.js';
import { joined } from '../../core/text.js';
import { makeAsset } from '../../kit/call.js';
import type { ConfirmationOn, Consequences } from '../../kit/interaction.js';
import { serverOf } from '../../kit/interaction.js';
import { Unreadable } from '../../store/db/unreadable.js';
import { deleteIfUnused, readAsset } from '../../store/sessions/assets.js';
import { defineHandler, type Handler } from '../api/command.js';
import type { Call } from '../api/host.js';
import { keepUpload } from './start.js';

const say = phrases('parlor');

export interface Confirmed<Request> {
  readonly handler: Handler;
  /** Answers the call: with the question, or with the change made if it loses nothing. */
  ask(request: Request, call: Call): Promise<void>;
}

const fingerprintOf = ({ losses, state }: Consequences): string =>
  makeAsset(JSON.stringify([losses, state])).hash.slice(0, 16);

/**
 * An open question is an upload that nothing refers to, so it outlives a restart and is pruned after an hour. Its yes
 * holds a fingerprint of what was to be lost: if that has changed, the question is asked again.
 */
export function confirmed<Request>({
  name,
  request,
  plan,
  home,
}: ConfirmationOn<Call, Request>): Confirmed<Request> {
  const stored = z.object({ request });

  async function applyOrAsk(request: Request, call: Call, agreed?: string): Promise<Screen> {
    const planned = await plan(request, call);
    if (!planned.ok) return { content: planned.reason };
    const { question, losses, notes = [], yes, no, apply } = planned.value;
    const fingerprint = fingerprintOf(planned.value);
    if (losses.length === 0 || fingerprint === agreed) return apply();
    // The call's id keeps equal requests apart.
    const kept = makeAsset(JSON.stringify({ call: call.id, request }));
    const noRoom = await keepUpload(call, kept);
    if (noRoom) return { content: noRoom };
    return {
      content: agreed === undefined ? undefined : say('confirm.changed'),
      tone: 'lost',
      lines: [
        question,
        ...losses.map((loss) => joined(['•', loss])),
        ...(notes.length > 0 ? ['', ...notes] : []),
      ],
      rows: [
        [
          button(
            { to: name, args: [kept.hash, fingerprint] },
            { label: yes, style: 'danger', ignoresDoubleTap: true },
          ),
          button({ to: name, args: [kept.hash, null] }, { label: no }),
        ],
      ],
    };
  }

  const oneAtATime = (call: Call, task: () => Promise<Screen>): Promise<Screen> =>
    call.host.queue(`stored by ${serverOf(call)}`, task);

  async function readRequest({ host }: Call, hash: string): Promise<Result<Request>> {
    try {
      return ok(stored.parse(JSON.parse(await readAsset(host.db, hash))).request);
    } catch (error) {
      if (error instanceof Unreadable) return refuse(say('confirm.lapsed'));
      throw error;
    }
  }

  async function answer(hash: string, agreed: string | null, call: Call): Promise<Screen> {
    const open = await readRequest(call, hash);
    if (!open.ok) return { content: open.reason };
    const screen =
      agreed === null
        ? { ...(await home?.(call)), content: say('confirm.kept') }
        : await applyOrAsk(open.value, call, agreed);
    await deleteIfUnused(call.host.db, hash);
    return screen;
  }

  return {
    handler: defineHandler({
      name,
      args: z.tuple([z.string(), z.string().nullable()]),
      needs: 'manageServer',
      async run([hash, agreed], _inputs, call): Promise<void> {
        await call.reply.update(await oneAtATime(call, () => answer(hash, agreed, call)));
      },
    }),
    async ask(request, call): Promise<void> {
      const screen = await oneAtATime(call, () => applyOrAsk(request, call));
      await (home && call.message ? call.reply.update(screen) : call.reply.post(screen, 'private'));
    },
  };
}
