import { derivedPhrase } from '../../core/phrases.js';
import type { Picture } from '../../core/picture.js';
import { COMPUTER } from '../../core/rules.js';
import { type Button, button, type Screen } from '../../core/screen.js';
import type { Ending } from '../../core/session.js';
import { bold, joined, list, nameOf, type Text } from '../../core/text.js';
import type { Action } from '../../kit/index.js';
import { say } from './phrases.js';
import { coloursOf, runPath } from './picture.js';
import { type Line, type Mark, other, winningLine } from './position.js';
import { type TttMove, type TttOptions, type TttView, wasErased, winnerOf } from './rules.js';

const FACES: Readonly<Record<string, string>> = { X: '❌', O: '⭕', '.': '⬜' };

const squareName = (square: number): Text => derivedPhrase(`ttt:square.${square}`);

export const tttTerms = ({ erase }: TttOptions): Text[] =>
  erase ? [say('rules'), say('eraseRule')] : [say('rules')];

function playerLine({ players, level, erase, position }: TttView, mark: Mark): Text {
  const player = players[mark];
  const name = player === COMPUTER ? say(`level.${level}`, { name: nameOf(player) }) : nameOf(player);
  const eraser = say(position.erasers.includes(mark) ? 'holdsErase' : 'usedErase');
  return joined([FACES[mark] ?? '', erase ? joined([name, eraser], ' · ') : name]);
}

function lastMoveLines(view: TttView): Text[] {
  const { last, players, position } = view;
  if (last === null) return [];
  const values = { name: nameOf(players[other(position.next)]), square: squareName(last) };
  return [say(wasErased(view) ? 'erased' : 'placed', values)];
}

function stateLines(view: TttView, ending: Ending | null): Text[] {
  const { players, position } = view;
  if (!ending) {
    const name = bold(nameOf(players[position.next]));
    return [...lastMoveLines(view), say('turn', { name, mark: FACES[position.next] ?? '' })];
  }
  if (ending.reason !== 'finished') return [];
  const winner = winnerOf(view);
  return [winner === undefined ? say('draw') : say('win', { name: bold(nameOf(winner)) })];
}

function grid({ position }: TttView, line: Line | undefined, over: boolean): Button<Action<TttMove>>[][] {
  const square = (index: number): Button<Action<TttMove>> =>
    button(
      { move: index },
      {
        emoji: FACES[position.cells.charAt(index)],
        style: line?.includes(index) ? 'success' : 'secondary',
        disabled: over,
      },
    );
  return [0, 3, 6].map((first) => [first, first + 1, first + 2].map(square));
}

function winPicture({ position }: TttView, line: Line): Picture {
  const squares = list(line.map(squareName));
  const alt = say('picture', { mark: other(position.next), squares });
  return { kind: 'file', path: runPath(line), colours: coloursOf(position.cells, line), alt };
}

export function tttScreen(view: TttView, ending: Ending | null): Screen<Action<TttMove>> {
  const line = winningLine(view.position);
  const rules = view.turn < 2 && !ending ? [...tttTerms(view), ''] : [];
  return {
    lines: [...rules, playerLine(view, 'X'), playerLine(view, 'O'), '', ...stateLines(view, ending)],
    picture: line && winPicture(view, line),
    rows: grid(view, line, ending !== null),
  };
}
