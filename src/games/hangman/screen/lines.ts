import { derivedPhrase } from '../../../core/phrases.js';
import { bold, code, heading, joined, nameOf, small, type Text } from '../../../core/text.js';
import { say } from '../phrases.js';
import type { HangmanView } from '../rules.js';
import { livesLeft } from '../state.js';
import { capital, wrap } from '../words/letters.js';

const BLANKS = { underscores: '_', hyphens: '-' } as const;
const GAP = '/';
const OWN_HYPHEN = '~';
/** How many spaced tiles a phone shows on a line, as plain text and as a heading. */
const LINE_TILES = 14;
const HEADING_TILES = 9;
const RIGHT_TO_LEFT = /[\p{Script=Hebrew}\p{Script=Arabic}]/u;

/** The word, spaced in code spans. */
export function wordLines({ mask, keyboard }: HangmanView, tiles: HangmanView['tiles']): Text[] {
  const looksBlank = (tile: string | null): boolean => mask === 'hyphens' && /\p{Pd}/u.test(tile ?? '');
  const faces = tiles.map((tile) => {
    if (looksBlank(tile)) return OWN_HYPHEN;
    return tile === ' ' ? GAP : (tile ?? BLANKS[mask]);
  });
  // Blanks have no direction of their own, so without these marks they would run from the left.
  const edge = RIGHT_TO_LEFT.test(keyboard.buttons.join('')) ? '\u200f' : '';
  const rows = wrap(faces, LINE_TILES, (face) => face === GAP).map((row) =>
    code(edge + row.join(' ') + edge),
  );
  return [
    ...(tiles.length <= HEADING_TILES ? rows.map(heading) : rows),
    ...(tiles.some(looksBlank) ? [small(say('ownHyphen', { sign: OWN_HYPHEN }))] : []),
  ];
}

/** Where the word came from. */
export function sourceLine({ source, starter }: Pick<HangmanView, 'source' | 'starter'>): Text {
  if (source.kind === 'set') return say('source.set', { name: nameOf(starter) });
  if (source.kind === 'list') {
    return source.name === null ? say('source.file') : say('source.saved', { name: source.name });
  }
  const category =
    source.category === null ? [] : [bold(derivedPhrase(`hangman:category.${source.category}`))];
  return joined(
    [...category, say(`source.builtIn.${source.language ?? 'en'}`), say(`difficulty.${source.difficulty}`)],
    ' · ',
  );
}

export function lastGuessLines({ guesses }: HangmanView): Text[] {
  return guesses.slice(-1).map(({ by, kind, text, hit }) =>
    say(`guess.${kind}.${hit ? 'hit' : 'miss'}`, {
      name: nameOf(by),
      guess: kind === 'letter' ? capital(text) : text,
    }),
  );
}

/** The buttons' colours say this too, but not for the rare letters, nor to someone who cannot see them. */
export function triedLines({ guesses }: HangmanView): Text[] {
  const groups = [true, false].flatMap((wanted) => {
    const letters = guesses.filter(({ kind, hit }) => kind === 'letter' && hit === wanted);
    const shown = letters.map(({ text }) => capital(text)).join(' ');
    return shown ? [say(wanted ? 'hits' : 'misses', { letters: shown })] : [];
  });
  return groups.length > 0 ? [joined(groups, ' · ')] : [];
}

export function livesLine(view: HangmanView): Text {
  const count = livesLeft(view);
  return joined(['❤️'.repeat(count) + '🤍'.repeat(view.lives - count), say('lives', { count })]);
}
