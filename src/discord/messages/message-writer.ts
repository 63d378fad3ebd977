import type { APIMessage } from 'discord-api-types/v10';
import { LRUCache } from 'lru-cache';
import { type Clock, SECOND } from '../../core/time.js';
import type { Undelivered } from '../../host/api/ports.js';

/** An edit just after another, above all one with a file, can leave clients showing the earlier one. */
const QUIET_MS = SECOND;
/** For this long after an edit, clicks may still arrive with the message as it was before. */
const SETTLING_MS = 3 * SECOND;
const MESSAGES_REMEMBERED = 5000;

type Outcome = Undelivered | undefined;

export interface Edit {
  /** Left out, the edit that was asked for last is the newest. */
  readonly revision?: number;
  /** Called when the edit is not sent at once, to answer the click that it came from. */
  acknowledge?(): Promise<void>;
  /** The message as it came with that click. */
  readonly clicked?: APIMessage;
  /** Whether a later click's message proves that Discord has made this edit, and will not make it again. */
  isShownBy?(clicked: APIMessage): boolean;
  send(): Promise<Outcome>;
}

interface Waiting {
  readonly edit: Edit;
  done(outcome: Outcome | Promise<Outcome>): void;
}

interface MessageState {
  inFlight: Edit | undefined;
  waiting: Waiting | undefined;
  /** The highest revision asked for, and the highest that Discord took. */
  wanted: number;
  shown: number;
  edits: number;
  editedAt: number;
}

/** Each message has one edit in flight at most, and of those that wait for it only the newest is sent. */
export interface MessageWriter {
  write(messageId: string, edit: Edit): Promise<Outcome>;
  /** Whether this revision is on its way to the message or has only just reached it. */
  isCatchingUp(messageId: string, revision: number): boolean;
  /**
   * Call it when a message has just been posted (`isNew`) or edited. The function that it gives runs a task once
   * the message has been quiet for a second, unless another edit comes first.
   */
  follow(messageId: string, isNew: boolean): (task: () => void) => void;
  /** For a shutdown: from now on, no task waits for its message to be quiet. */
  drain(): void;
}

export function makeMessageWriter(clock: Clock): MessageWriter {
  const messages = new LRUCache<string, MessageState>({ max: MESSAGES_REMEMBERED });
  const following = new Set<() => void>();
  let draining = false;

  function stateOf(id: string): MessageState {
    const state = messages.get(id) ?? {
      inFlight: undefined,
      waiting: undefined,
      wanted: 0,
      shown: 0,
      edits: 0,
      editedAt: clock.now(),
    };
    messages.set(id, state);
    return state;
  }

  async function send(state: MessageState, edit: Edit): Promise<Outcome> {
    state.inFlight = edit;
    state.edits++;
    try {
      const outcome = await edit.send();
      if (outcome === undefined && state.inFlight === edit) state.shown = edit.revision ?? state.shown;
      return outcome;
    } finally {
      if (state.inFlight === edit) {
        const next = state.waiting;
        Object.assign(state, { inFlight: undefined, waiting: undefined, editedAt: clock.now() });
        next?.done(send(state, next.edit));
      }
    }
  }

  function waitInLine(state: MessageState, edit: Edit): Promise<Outcome> {
    state.waiting?.done(undefined);
    return new Promise((done) => {
      state.waiting = { edit, done };
    });
  }

  return {
    async write(id, edit) {
      const state = stateOf(id);
      const { revision = state.wanted } = edit;
      // A click's edit comes straight from its save, but any other may have waited in its server's queue.
      const outdated = revision < state.wanted && (state.inFlight !== undefined || !edit.acknowledge);
      if (!outdated) state.wanted = revision;
      // A quick member's click can arrive before the response to the edit that they are looking at.
      if (!outdated && (!state.inFlight || (edit.clicked && state.inFlight.isShownBy?.(edit.clicked)))) {
        state.waiting?.done(undefined);
        state.waiting = undefined;
        return send(state, edit);
      }
      const [outcome] = await Promise.all([
        outdated ? undefined : waitInLine(state, edit),
        edit.acknowledge?.(),
      ]);
      return outcome;
    },
    isCatchingUp(id, revision) {
      const state = messages.get(id);
      if (!state) return false;
      return (
        state.inFlight !== undefined ||
        (state.shown >= revision && clock.now() < state.editedAt + SETTLING_MS)
      );
    },
    follow(id, isNew) {
      const state = stateOf(id);
      const edits = isNew ? 0 : state.edits;
      const quietAt = clock.now() + QUIET_MS;
      return (task) => {
        const run = (): void => {
          cancel();
          following.delete(run);
          if (state.edits === edits) task();
        };
        const cancel = clock.after(Math.max(0, quietAt - clock.now()), run);
        following.add(run);
        if (draining) run();
      };
    },
    drain() {
      draining = true;
      for (const run of following) run();
    },
  };
}
