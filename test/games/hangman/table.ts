import { makeRng } from '../../../src/core/rng.js';
import { hangman } from '../../../src/games/hangman/index.js';
import { hangmanRules as rules } from '../../../src/games/hangman/rules.js';
import { readSession } from '../../../src/store/sessions/sessions.js';
import { file, startParlor } from '../../support/parlor.js';
import { markdown } from '../../support/render.js';

export function seeded(seed = 1) {
  let word = seed;
  return makeRng(() => {
    word = (Math.imul(word, 1664525) + 1013904223) >>> 0;
    return word;
  });
}

export const TERMS = { lives: 5, mask: 'underscores', solo: false };

/** The rules alone, on `word`. Sam is the starter, and may guess unless `set`. */
export function tableFor(word, { clue = null, set = false, language, ...terms } = {}) {
  const options = { ...TERMS, ...terms, source: { kind: 'set', word, clue, language } };
  const made = rules.setup(options, ['sam'], { rng: seeded(), now: 0, asset: undefined, recent: [] });
  const table = {
    state: set ? made : { ...made, source: { kind: 'list', name: null, language } },
    now: 0,
    view: (ended = false) => rules.view(table.state, ended, undefined),
    status: () => rules.status(table.state),
    shown: () => Array.from(table.view().tiles, (tile) => tile ?? '_').join(''),
    /** The reason for a refusal, or '' for a move that was played. */
    play(move, player = 'sam') {
      const played = rules.play(table.state, player, move, { now: table.now });
      if (!played.ok) return markdown(played.reason, 'en', { sam: 'Sam' });
      table.state = played.value;
      return '';
    },
    letter: (letter, player) => table.play({ kind: 'letter', letter }, player),
    solve: (typed, player) => table.play({ kind: 'solve', word: typed }, player),
  };
  return table;
}

export const RARE = 'J K Q V X Z…';

export const startHangman = () => startParlor({ games: [hangman] });

export async function boardOn(player, words, options = {}) {
  const { board } = await player.command('hangman', { words: file('words.txt', words), ...options });
  return board.labels.includes('Play') ? (await player.click(board, 'Play')).board : board;
}

export const fill = async (player, board, label, fields) => (await player.click(board, label)).submit(fields);

export async function setWord(player, fields, options = {}) {
  return (await player.command('hangman', { mode: 'set-word', ...options })).submit(fields);
}

export function sessionOf({ db }, board) {
  const [, id] = board.controls[0].custom_id.split('"');
  return readSession(db, id);
}
