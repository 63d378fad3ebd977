import { isAnonymized } from '../../core/lifecycle/anonymize.js';
import type { Session } from '../../core/session.js';
import { type AnyGame, type MemberText, REMOVED } from '../../kit/game.js';
import type { ParentKind } from './command.js';

/** A session with its game and its parsed asset: all that stepping or showing it takes. */
export interface Loaded {
  readonly session: Session;
  readonly game: AnyGame;
  readonly asset: unknown;
  readonly parent: ParentKind | undefined;
  /** Every registered game. */
  readonly games: readonly AnyGame[];
  /** Today's filter, for a public board that has members' texts. */
  readonly blocks?: (text: string) => boolean;
}

type WithGame = Pick<Loaded, 'session' | 'game' | 'asset'>;

export const memberTextsOf = ({ session, game, asset }: WithGame): readonly MemberText[] =>
  (session.state === null
    ? undefined
    : game.memberTexts?.(session.state, session.attacher ?? session.starter, asset)
  )?.filter(({ text }) => text !== REMOVED) ?? [];

function removeAt(value: unknown, [key, ...rest]: readonly (string | number)[]): unknown {
  if (key === undefined) return REMOVED;
  const changed = removeAt(Reflect.get(Object(value), key), rest);
  return Array.isArray(value) ? value.with(Number(key), changed) : { ...Object(value), [key]: changed };
}

/** The game's state with those texts removed that `unwanted` picks and that have a path. */
export const stateWithout = (loaded: WithGame, unwanted: (text: MemberText) => boolean): unknown =>
  memberTextsOf(loaded).reduce(
    (state, text) => (text.path && unwanted(text) ? removeAt(state, text.path) : state),
    loaded.session.state,
  );

/** What members may see of a session whose game has begun: no text that is blocked, or whose author has gone. */
export function viewOf(loaded: Loaded): unknown {
  const { session, game, asset, blocks } = loaded;
  const state = stateWithout(loaded, ({ author, text }) => isAnonymized(author ?? '') || !!blocks?.(text));
  return game.rules.view(state, session.phase === 'over', asset);
}
