import type { Evidence, Frame, Violation } from '../evidence.js';
import { deadlineOf, storyOf } from '../frame.js';

/** Only a picture that comes late may repeat a revision on a message that the session has since left. */
function stepsBack(frames: readonly Frame[]): string[] {
  const onMessage = new Map<string, Frame>();
  let newest = 0;
  return frames.flatMap((frame) => {
    const { messageId, revision, phase } = frame;
    const previous = onMessage.get(messageId);
    onMessage.set(messageId, frame);
    if (phase === 'pointer') return [];
    newest = Math.max(newest, revision);
    const repeats = previous?.phase !== 'pointer' && previous?.revision === revision;
    return revision === newest || repeats
      ? []
      : [`Message ${messageId} showed revision ${revision} after ${newest}`];
  });
}

export const isTimeout = ({ phase, text }: Frame): boolean => phase === 'over' && text.includes('⌛');

function earlyTimeouts(frames: readonly Frame[]): string[] {
  const story = storyOf(frames);
  const last = story.findLast(({ phase }) => phase === 'playing');
  const timeout = story.find(isTimeout);
  const early = last && timeout ? deadlineOf(last) - timeout.at : 0;
  return early > 1000 ? [`Time ran out ${early} ms before the board said it would`] : [];
}

export function checkBoards({ frames }: Pick<Evidence, 'frames'>): Violation[] {
  return [...frames].flatMap(([session, shown]) => [
    ...stepsBack(shown).map((detail) => ({ check: 'boards', session, detail })),
    ...earlyTimeouts(shown).map((detail) => ({ check: 'deadlines', session, detail })),
  ]);
}
