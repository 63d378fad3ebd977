import { join } from '../../core/lifecycle/gather.js';
import { phrases } from '../../core/phrases.js';
import { refuse } from '../../core/result.js';
import { isLive, type Session } from '../../core/session.js';
import type { Text } from '../../core/text.js';
import { readSession } from '../../store/sessions/sessions.js';
import { defineHandler } from '../api/command.js';
import { type PendingAction, PROMPT, promptArgs } from '../api/custom-ids.js';
import type { Call } from '../api/host.js';
import { clearedFrom, withReport } from '../board/member-texts.js';
import { type Change, change, type Step } from '../session/commit.js';
import { load, stepContextFor } from '../session/load.js';
import { boardLink, endedAs, endSession, explain, repaint } from '../session/show.js';
import { moveDown } from './resume.js';
import { choiceScreen, giveUp, settleSeat, wouldForfeit } from './seat-conflict.js';
import { launchSaved } from './start.js';

const say = phrases('session');

/** Accepts or joins from a message other than the session's board. */
export async function joinAndRepaint(call: Call, id: string): Promise<void> {
  const claim = (): Promise<Change> =>
    change(call.host, id, (session, context) => join(session, call.member, context));
  const changed = await settleSeat(call, await claim(), { retry: claim, pending: ['join', id] });
  if (changed?.kind !== 'saved') return changed && explain(call, changed);
  const joined = say('prompt.joined', { link: boardLink(changed.session) });
  await Promise.all([call.reply.tell(joined), repaint(call.host, changed)]);
}

/** Leaves a line in place of the question, so that it cannot be answered twice. */
const settle = ({ reply }: Call, content: Text): Promise<void> => reply.update({ content });

async function resign(call: Call, id: string): Promise<void> {
  await endSession(call.host, id, giveUp(call.member), (changed) => {
    if (changed.kind === 'saved')
      return settle(call, withReport(endedAs(changed, say('prompt.left')), clearedFrom(changed)));
    if (changed.kind !== 'refused') return settle(call, say('refuse.missing'));
    return call.reply.update({ content: changed.reason, names: changed.loaded.session.names });
  });
}

async function isStillAvailable({ host, member }: Call, [verb, id]: PendingAction): Promise<boolean> {
  const wanted = await load(host, id);
  if (!wanted || verb === 'open') return wanted?.session.phase === 'draft';
  return join(wanted.session, member, await stepContextFor(host, wanted)).ok;
}

async function replace(call: Call, id: string, pending: PendingAction, warned: boolean): Promise<void> {
  const [verb, wanted] = pending;
  if (!(await isStillAvailable(call, pending))) return settle(call, say('prompt.tooLate'));
  const isNews = (running: Session): boolean => wouldForfeit(running) && !warned;
  const step: Step = (session, context) =>
    isNews(session) ? refuse(say('conflict.forfeits')) : giveUp(call.member)(session, context);
  const done = say('prompt.replaced');
  const changed = await endSession(call.host, id, step, (ended) => {
    if (ended.kind === 'refused' && isNews(ended.loaded.session))
      return call.reply.update(choiceScreen(ended.loaded.session, pending));
    return settle(call, ended.kind === 'saved' ? withReport(done, clearedFrom(ended)) : done);
  });
  if (changed.kind === 'refused' && isNews(changed.loaded.session)) return;
  return verb === 'open' ? launchSaved(call, wanted) : joinAndRepaint(call, wanted);
}

async function resume(call: Call, id: string): Promise<void> {
  const session = await readSession(call.host.db, id);
  if (!session || !isLive(session)) return settle(call, say('refuse.over'));
  await settle(call, say('prompt.resumed'));
  return moveDown(call, id);
}

/** The answers to the private questions: whether to resign, and which of two games to play. */
export const promptHandler = defineHandler({
  name: PROMPT,
  args: promptArgs,
  run(args, _inputs, call): Promise<void> {
    switch (args[0]) {
      case 'stay':
        return settle(call, say('prompt.stayed'));
      case 'resign':
        return resign(call, args[1]);
      case 'resume':
        return resume(call, args[1]);
      case 'open':
        return launchSaved(call, args[1]);
      case 'replace':
      case 'forfeit':
        return replace(call, args[1], args[2], args[0] === 'forfeit');
    }
  },
});
