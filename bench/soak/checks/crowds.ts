import type { Message } from '../../../src/playground/emulator/index.js';
import { type Act, captures, type Evidence, type Frame, groupBy, type Violation } from '../evidence.js';
import { aimOf, type Control, controlsOf, frameOf, isLive, sessionOf, storyOf } from '../frame.js';
import { refereeOf } from '../referees/index.js';
import { isAccepted } from './moves.js';

/** For a click that Discord dropped. The member saw `seen`, and the message was `current` by then. */
export function checkDropped(control: Control, seen: Message, current: Message | undefined): Violation[] {
  if (!current) return [];
  const controls = controlsOf(current);
  const [before, after] = [frameOf(seen, 0), frameOf(current, 0)];
  const isReplaced =
    !controls.some(({ id }) => id === control.id) && controls.some(({ face }) => face === control.face);
  if (!isReplaced || before.phase !== after.phase || before.title !== after.title) return [];
  // A question has no title to say what it is about.
  if (seen.embeds.length === 0 && before.text !== after.text) return [];
  const move = aimOf(control.id)?.move;
  if (move !== undefined && !refereeOf(before).meansTheSame?.(move, before, after)) return [];
  const detail = `A click on ${control.id} failed, though "${control.face}" still means the same`;
  return [{ check: 'crowds', session: sessionOf(seen), detail }];
}

const namesOn = ({ text }: Frame): string[] => captures(text, /\b(p\d+)\b/g);

/** A member leaves a lobby by its button, by `/game end`, or by ending it to start another game. */
const mayLeave = ({ what }: Act): boolean => /"leave"\]$|^(\/game end|game|prompt)/.test(what);

function lostJoins(story: readonly Frame[], joins: readonly Act[], leaves: readonly Act[]): string[] {
  const [first, last] = [story[0], story.at(-1)];
  if (!first || !last) return [];
  const hasLeft = (name: string, by: number): boolean =>
    leaves.some(({ member, sentAt }) => member === name && sentAt >= first.at && sentAt <= by);
  const vanished = story.flatMap((after, index) => {
    const before = story[index - 1];
    if (before?.phase !== 'gathering' || before.messageId !== after.messageId || !isLive(after)) return [];
    // Only a game's own referee knows that its board names every player.
    if (after.phase === 'playing' && !refereeOf(after).players) return [];
    return namesOn(before).filter((name) => !namesOn(after).includes(name) && !hasLeft(name, after.at));
  });
  const shown = new Set(story.flatMap(namesOn));
  // A lobby whose board was deleted may never have shown its last joins.
  const unseen = joins.filter(
    ({ member }) => last.phase !== 'gathering' && !shown.has(member) && !hasLeft(member, last.at),
  );
  return [
    ...vanished.map((name) => `${name} went from the lobby without leaving it`),
    ...unseen.map(({ member }) => `${member}'s Join was accepted and never shown`),
  ];
}

/** Whoever joins a lobby is in it until they leave. */
export function checkLobbies({
  frames,
  acts,
  ...troubles
}: Pick<Evidence, 'frames' | 'acts' | 'kills' | 'outages'>): Violation[] {
  const joins = groupBy(
    acts.filter((act) => act.what.endsWith(',"join"]') && isAccepted(act, troubles)),
    ({ session }) => session,
  );
  const leaves = acts.filter(mayLeave);
  return [...frames].flatMap(([session, shown]) =>
    lostJoins(storyOf(shown), joins.get(session) ?? [], leaves).map((detail) => ({
      check: 'crowds',
      session,
      detail,
    })),
  );
}
