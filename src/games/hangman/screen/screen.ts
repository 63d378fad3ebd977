// A hangman board, in play and at its end.

import { drawn, type Picture } from '../../../core/picture.js';
import type { PlayerId } from '../../../core/rules.js';
import type { Screen } from '../../../core/screen.js';
import type { Ending } from '../../../core/session.js';
import { bold, codeBlock, joined, list, nameOf, small, type Text } from '../../../core/text.js';
import { workerJob } from '../../../core/worker-job.js';
import type { Action } from '../../../kit/index.js';
import { say } from '../phrases.js';
import { WAIT_SECONDS } from '../play.js';
import type { HangmanMove, HangmanView } from '../rules.js';
import { findersOf, livesLeft } from '../state.js';
import { capital, writtenTiles } from '../words/letters.js';
import { hangmanRows } from './controls.js';
import { lastGuessLines, livesLine, sourceLine, triedLines, wordLines } from './lines.js';
import type { paintEnding, Reveal } from './picture.js';

const DRAWING = [' +---+', ' |/  |', ' |   O', ' |  /|\\', ' |  / \\', '========'];
/** Which of the ten parts each stroke belongs to. The ground is always there. */
const PARTS = [' 01111', ' 02  3', ' 0   4', ' 0  657', ' 0  8 9', ''];
const FRAME_PARTS = 4;
const ALL_PARTS = 10;

/** Every lost life adds to the drawing, and the last completes it. With over six lives the frame is built too. */
export function gallows(lives: number, left: number): string {
  const given = Math.min(FRAME_PARTS, ALL_PARTS - lives);
  const parts = given + Math.floor(((lives - left) * (ALL_PARTS - given)) / lives);
  return DRAWING.map((line, row) =>
    line.replace(/\S/g, (stroke, column) => (Number(PARTS[row]?.[column] ?? -1) < parts ? stroke : ' ')),
  )
    .map((line) => line.trimEnd())
    .join('\n');
}

const PAINTER = workerJob<typeof paintEnding>(new URL('./picture.js', import.meta.url), 'paintEnding');

const MOST_NAMED = 12;

type Answer = NonNullable<HangmanView['answer']>;

function findLine({ guesses }: HangmanView, player: PlayerId): Text {
  const finds = guesses
    .filter(({ by, hit }) => by === player && hit)
    .map(({ kind, text }) => (kind === 'letter' ? capital(text) : say('end.theWord')));
  return say('end.found', { name: bold(nameOf(player)), finds: list(finds) });
}

function findLines(view: HangmanView): Text[] {
  const finders = findersOf(view);
  const count = finders.length - MOST_NAMED;
  const named = finders.slice(0, MOST_NAMED).map((player) => findLine(view, player));
  return count > 0 ? [...named, say('end.more', { count })] : named;
}

/** A phrase that has its own last mark takes no full stop. */
const revealOf = (word: string, shown: Text): Text =>
  say(/[.!?…。！？]["”»)]?$/.test(word) ? 'end.phrase' : 'end.word', { word: shown });

function verdict(view: HangmanView, { word }: Answer, won: boolean): Text {
  const reveal = revealOf(word, bold(word));
  if (won) return joined([say('end.won'), reveal]);
  if (livesLeft(view) > 0) return reveal;
  const key = view.source.kind === 'set' ? 'end.stumped' : 'end.lost';
  return joined([say(key, { name: bold(nameOf(view.starter)) }), reveal]);
}

function pictureOf(tiles: Reveal['tiles'], word: string, won: boolean): Picture {
  const outcome = won ? 'won' : 'lost';
  return drawn(PAINTER, {
    data: { tiles, won },
    captions: { title: say(`picture.${outcome}.title`) },
    alt: joined([say(`picture.${outcome}.alt`), revealOf(word, word)]),
  });
}

/** The board of a game that has ended in any way. The session adds the cause of an early end. */
function endingScreen(view: HangmanView, answer: Answer, { winners }: Ending): Screen<never> {
  const won = winners.length > 0;
  const tiles = writtenTiles(answer.word, won ? [] : view.tiles);
  const { meaning } = answer;
  return {
    ...(livesLeft(view) === 0 && { tone: 'lost' }),
    lines: [
      sourceLine(view),
      ...wordLines(
        view,
        tiles.map(({ text, found }) => (found ? text : null)),
      ),
      ...lastGuessLines(view),
      ...triedLines(view),
      livesLine(view),
      '',
      verdict(view, answer, won),
      ...(meaning === null
        ? []
        : [say(view.source.kind === 'set' ? 'end.clue' : 'end.meaning', { meaning })]),
      ...findLines(view),
    ],
    picture: pictureOf(tiles, answer.word, won),
  };
}

function rulesLines({ guesses, solo, hasHint, extraLives }: HangmanView): Text[] {
  if (guesses.length > 0) return [];
  return [
    say('rules'),
    ...(solo ? [] : [say('channelRule')]),
    ...(hasHint ? [say('hintRule')] : []),
    ...(extraLives ? [small(say('extraLives'))] : []),
    '',
  ];
}

function hintLines({ hint, hintText }: HangmanView): Text[] {
  if (!hint || hintText === null) return [];
  return [say(hint.paid ? 'hint.paid' : 'hint.free', { name: nameOf(hint.by), hint: hintText })];
}

const waitLines = ({ wait }: HangmanView): Text[] =>
  wait ? [small(say('waits', { name: nameOf(wait.player), count: WAIT_SECONDS }))] : [];

export function hangmanScreen(view: HangmanView, ending: Ending | null): Screen<Action<HangmanMove>> {
  if (ending && view.answer) return endingScreen(view, view.answer, ending);
  return {
    lines: [
      ...rulesLines(view),
      sourceLine(view),
      codeBlock(gallows(view.lives, livesLeft(view))),
      ...wordLines(view, view.tiles),
      ...hintLines(view),
      ...lastGuessLines(view),
      ...triedLines(view),
      livesLine(view),
      ...waitLines(view),
    ],
    rows: hangmanRows(view),
  };
}
