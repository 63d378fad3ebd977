// What must hold of every state of a game: its screens fit Discord, and its view hides its secrets.
import assert from 'node:assert/strict';
import type { Language } from '../core/language.js';
import type { Member } from '../core/options.js';
import type { PlayerId, StepContext } from '../core/rules.js';
import type { Screen } from '../core/screen.js';
import { renderForm, renderMessage } from '../discord/render/message.js';
import { toBoard } from '../host/api/custom-ids.js';
import { type Loaded, viewOf } from '../host/api/loaded.js';
import { announcementOf, boardOf } from '../host/board/board.js';
import { checkMessage, parseMessageBody } from '../playground/emulator/checks/message.js';
import { parseModal } from '../playground/emulator/checks/modal.js';
import { type Reader, toPlain } from '../text/render.js';

const MOST_ALT_TEXT = 1024;

/** With the longest name there can be, since every character of it needs escaping. */
const memberAt = (index: number): Member => ({ id: `900000000000000000${index}`, name: '_*'.repeat(16) });

export const STARTER = memberAt(0);
export const MEMBERS: readonly Member[] = Array.from({ length: 8 }, (_, index) => memberAt(index));

export const viaJson = (value: unknown): unknown => JSON.parse(JSON.stringify(value));

/** A reader for which a missing phrase or an overlong part is an error. */
const strictReader = (language: Language, names: Screen['names']): Reader => ({
  language,
  names,
  commandIds: new Map(),
  report: (flaw) => assert.fail(flaw),
});

function checkFits(screen: Screen, language: Language): void {
  const reader = strictReader(language, screen.names);
  const body = parseMessageBody(viaJson(renderMessage(screen, undefined, reader).body));
  checkMessage({
    flags: 0,
    files: screen.download ? [screen.download] : [],
    ...body,
  } as unknown as Parameters<typeof checkMessage>[0]);
  const { picture } = screen;
  const texts =
    picture && 'alt' in picture
      ? [picture.alt, ...Object.values('captions' in picture ? picture.captions : {})]
      : [];
  for (const text of texts)
    assert(toPlain(text, reader).length <= MOST_ALT_TEXT, "A picture's text is too long");
}

/** The board, and every form and aside that it leads to. */
export function checkScreens(loaded: Loaded, language: Language): void {
  const { session, game } = loaded;
  const board = boardOf(loaded);
  checkFits(board, language);
  const announcement = announcementOf(loaded);
  if (announcement) checkFits(announcement, language);
  if (session.state === null || !board.rows) return;
  if (session.phase === 'playing')
    assert(JSON.stringify(board.rows).includes('"resign"'), 'The fifth row leaves no room for Resign');
  const view = viewOf(loaded);
  const member = memberAt(1);
  for (const { action } of (game.screen(view, session.ending, session.deadline).rows ?? []).flat()) {
    if ('aside' in action && game.aside) {
      const can = { manageServer: false, manageMessages: false, readHistory: true };
      const aside = game.aside(action.aside, view, {}, { ...member, language, roles: [], can });
      checkFits({ names: session.names, ...aside }, language);
    }
    const form = 'form' in action ? game.form?.(action.form, view, member) : undefined;
    if (!form?.ok) continue;
    const addressed = { ...form.value, action: toBoard(session.id, 9999, form.value.action) };
    parseModal(viaJson(renderForm(addressed, strictReader(language, session.names))));
  }
}

function wordsIn(value: unknown): string[] {
  if (typeof value === 'string') return value.toLowerCase().split(/\P{L}+/u);
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(wordsIn) : [];
}

/** Checks the view of a game that waits on `player`. */
export function checkSecrets(context: StepContext, state: unknown, player: PlayerId): void {
  const { rules, asset } = context;
  const view = rules.view(state, false, asset);
  if (rules.openInformation)
    assert.deepEqual(view, state, 'Its information is not open: the view is not the state');
  const subject = rules.subject?.(state);
  assert(!subject || !wordsIn(view).includes(subject), 'The view holds the secret');
  const status = rules.status(state);
  const timer = rules.timer?.(state).id;
  if (status.kind === 'over' || (status.on === 'anyone' ? timer === undefined : status.on.length < 2)) return;
  // Where players move at the same time, the first move must look the same whatever it was.
  const views = rules.moves(view, player).flatMap((move) => {
    const played = rules.play(state, player, move, context);
    const next = played.ok ? rules.status(played.value) : undefined;
    return played.ok &&
      next?.kind === 'waiting' &&
      next.turn === status.turn &&
      rules.timer?.(played.value).id === timer
      ? JSON.stringify(rules.view(played.value, false, asset))
      : [];
  });
  assert(new Set(views).size <= 1, "The view gives away a move that was made at the same time as another's");
}
