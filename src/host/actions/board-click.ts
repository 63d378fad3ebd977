import { compile } from 'zod';
import { decline, join, leave, start } from '../../core/lifecycle/gather.js';
import { checkTurn, playMove } from '../../core/lifecycle/play.js';
import { phrases } from '../../core/phrases.js';
import { ok, refuse } from '../../core/result.js';
import { button, type Inputs } from '../../core/screen.js';
import { betweenMembers, isLive, type Session } from '../../core/session.js';
import type { Text } from '../../core/text.js';
import type { AnyGame } from '../../kit/game.js';
import { refuseContent, refuseRude } from '../../moderation/guards.js';
import { defineHandler } from '../api/command.js';
import { BOARD, boardArgs, toBoard, toPrompt } from '../api/custom-ids.js';
import type { Call } from '../api/host.js';
import { gameOf } from '../api/host.js';
import { type Loaded, memberTextsOf, stateWithout, viewOf } from '../api/loaded.js';
import { boardOf, turnOf } from '../board/board.js';
import { isWithheld } from '../board/member-texts.js';
import { resignWord } from '../board/status-lines.js';
import type { Change, Saved, Step } from '../session/commit.js';
import { changeWithOthers, postReceipt } from '../session/crowd.js';
import { load, stepContextFor } from '../session/load.js';
import {
  explain,
  isBeforeBoard,
  noteShown,
  pointerTo,
  removeReminder,
  repaint,
  repaintLater,
  tellAbout,
} from '../session/show.js';
import { rematch } from './rematch.js';
import { moveDown } from './resume.js';
import { giveUp, settleSeat } from './seat-conflict.js';

const say = phrases('session');

/** Refuses privately, first repainting a board that is out of date. */
async function refuseClick(call: Call, loaded: Loaded, reason: Text): Promise<void> {
  const { session } = loaded;
  const moved = isBeforeBoard(call.message?.id, session);
  const isCatchingUp = session.timer !== undefined && session.remindAt !== null;
  if (moved || !isCatchingUp)
    await call.reply.repair(moved ? pointerTo(session) : boardOf(loaded), session.revision);
  await tellAbout(call, session, reason);
}

/** Whether a move is left for a later edit of the board to show. */
const waitsForEdit = ({ receipt }: AnyGame, { timer, remindAt }: Session): boolean =>
  !!receipt && !!timer && remindAt !== null;

/** Steps and saves a session, noting the clicked message as its board unless the board has moved down from it. */
function stepBoard(call: Call, id: string, step: Step): Promise<Change> {
  const { host, message, reply } = call;
  const noting: Step = (session, context) => {
    if (isBeforeBoard(message?.id, session)) return step(session, context);
    const stepped = step({ ...session, board: reply.postedAs('update') }, context);
    // The token of a click that gets only a receipt leads to that, and not to the board.
    const keepsBoard = stepped.ok && waitsForEdit(gameOf(host, session.game), stepped.value);
    return keepsBoard ? ok({ ...stepped.value, board: session.board }) : stepped;
  };
  return changeWithOthers(call, id, noting);
}

async function updateBoard(call: Call, changed: Saved): Promise<void> {
  const { host, reply } = call;
  const { session } = changed;
  if (isBeforeBoard(call.message?.id, session)) {
    await Promise.all([reply.update(pointerTo(session), session.revision), repaint(host, changed)]);
    return;
  }
  await reply.update(changed.board, session.revision, () => repaintLater(host, session));
  await noteShown(host, session);
  await removeReminder(host, changed);
}

/** Answers a click with what came of it: for a move, one update, and under a timer the game's receipt. */
async function showChange(call: Call, changed: Change): Promise<void> {
  if (changed.kind === 'refused') return refuseClick(call, changed.loaded, changed.reason);
  if (changed.kind !== 'saved') return explain(call, changed);
  const { session, before, game } = changed;
  if (!waitsForEdit(game, session)) await updateBoard(call, changed);
  if (game.receipt && session.timer && session.timer.id === before.timer?.id)
    await postReceipt(call, session, game.receipt(session.state, call.member.id));
}

/** Answers a click that changes nothing. `answer` gives the reason if it refuses. */
async function answerReadOnly(
  call: Call,
  id: string,
  answer: (loaded: Loaded) => Promise<Text | undefined>,
): Promise<void> {
  // Not in the session's queue: a wait could bring on a deferral, which no form can follow.
  const loaded = await load(call.host, id);
  if (!loaded) return call.reply.tell(say('refuse.missing'));
  const withheld = isWithheld(loaded);
  // Any step ends such a game.
  if (withheld && isLive(loaded.session)) return showChange(call, await stepBoard(call, id, ok));
  const reason = withheld ? say('refuse.over') : await answer(loaded);
  if (reason !== undefined) await refuseClick(call, loaded, reason);
}

/** Why what this member types may not stand on the clicked board, if it may not. */
const whyNotShown = async (call: Call): Promise<Text | undefined> =>
  call.message?.private || !call.place.shared ? undefined : refuseContent(call);

function openForm(call: Call, id: string, name: string): Promise<void> {
  return answerReadOnly(call, id, async (loaded) => {
    const { session, game } = loaded;
    const turn = turnOf(loaded);
    const form = session.state === null ? undefined : game.form?.(name, viewOf(loaded), call.member);
    const makesMove = !form?.ok || 'move' in form.value.action;
    const allowed = makesMove ? checkTurn(session, call.member, turn, game) : ok(session);
    if (!allowed.ok) return allowed.reason;
    if (!form?.ok) return form?.reason ?? say('refuse.unknownMove');
    const notShown = makesMove && game.mustShowTyped?.(session.state) && (await whyNotShown(call));
    if (notShown) return notShown;
    await call.reply.open({ ...form.value, action: toBoard(id, turn, form.value.action) });
    return undefined;
  });
}

function showAside(call: Call, id: string, name: string, inputs: Inputs): Promise<void> {
  return answerReadOnly(call, id, async (loaded) => {
    const { session, game } = loaded;
    if (session.state === null) return say('refuse.unknownMove');
    const handler = game.asideHandlers?.[name];
    if (handler)
      return handler(session, viewOf(loaded), inputs, call.host.callFor(game, call)).then(() => undefined);
    if (!game.aside) return say('refuse.unknownMove');
    const aside = game.aside(name, viewOf(loaded), inputs, call.member);
    await call.reply.post({ names: session.names, boardLanguage: session.language, ...aside }, 'private');
    return undefined;
  });
}

/** Phones mis-tap, so giving up takes a second, private click. */
function confirmResign(call: Call, id: string): Promise<void> {
  const { host, member, reply } = call;
  return answerReadOnly(call, id, async (loaded) => {
    const { session } = loaded;
    const trial = giveUp(member)(session, await stepContextFor(host, loaded));
    if (!trial.ok) return trial.reason;
    const word = resignWord(session);
    const row = [
      button(toPrompt('resign', session.id), {
        label: say(`button.${word}`),
        style: 'danger',
        ignoresDoubleTap: true,
      }),
      button(toPrompt('stay', session.id), { label: say('button.stay') }),
    ];
    const key = betweenMembers(session.seating) ? 'forfeit' : word;
    await reply.post({ content: say(`confirm.${key}`), rows: [row] }, 'private');
    return undefined;
  });
}

/** Takes a typed move and removes its text, or refuses it for `reason` if the game cannot do without the text. */
const withoutTyped =
  ({ host, member }: Call, move: Step, reason: Text): Step =>
  (before, context) => {
    const game = gameOf(host, before.game);
    const played = move(before, context);
    if (!played.ok) return played;
    const loaded = { session: played.value, game, asset: context.asset };
    const session = { ...played.value, state: stateWithout(loaded, ({ author }) => author === member.id) };
    const remains =
      memberTextsOf({ ...loaded, session }).length > memberTextsOf({ ...loaded, session: before }).length;
    return remains || game.mustShowTyped?.(before.state) ? refuse(reason) : ok(session);
  };

async function makeMove(call: Call, id: string, turn: number, given: unknown, inputs: Inputs): Promise<void> {
  const { choice: _picked, ...typed } = inputs;
  const rude = call.message?.private ? undefined : await refuseRude(call, ...Object.values(typed));
  if (rude) return call.reply.tell(rude);
  const move = typeof given === 'object' && Object.keys(inputs).length > 0 ? { ...inputs, ...given } : given;
  const step: Step = (session, context) =>
    playMove(session, call.member, { turn, move, at: call.at }, context);
  const notShown = Object.keys(typed).length > 0 && (await whyNotShown(call));
  return showChange(call, await stepBoard(call, id, notShown ? withoutTyped(call, step, notShown) : step));
}

const LOBBY_STEPS = { join, decline, leave, start };

async function stepLobby(call: Call, id: string, action: keyof typeof LOBBY_STEPS): Promise<void> {
  const claim = (): Promise<Change> =>
    stepBoard(call, id, (session, context) => LOBBY_STEPS[action](session, call.member, context));
  const changed = await settleSeat(call, await claim(), { retry: claim, pending: ['join', id] });
  if (changed) await showChange(call, changed);
}

/** Every control on every board. */
export const boardHandler = defineHandler({
  name: BOARD,
  args: compile(boardArgs),
  run(args, inputs, call): Promise<void> {
    const [id, turn] = args;
    const action = args.length === 4 ? args[3] : args.length === 3 ? args[2] : args[1];
    if (action === 'again') return rematch(call, id);
    if (action === 'down') return moveDown(call, id);
    if (action === 'resign') return confirmResign(call, id);
    if (typeof action === 'string') return stepLobby(call, id, action);
    if ('form' in action) return openForm(call, id, action.form);
    if ('aside' in action) return showAside(call, id, action.aside, inputs);
    return typeof turn === 'number'
      ? makeMove(call, id, turn, action.move, inputs)
      : call.reply.tell(say('refuse.unknownMove'));
  },
});
