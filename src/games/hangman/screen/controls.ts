import type { Member } from '../../../core/options.js';
import { ok, type Result, refuse } from '../../../core/result.js';
import { type Button, button, type Form, type FormField } from '../../../core/screen.js';
import type { Text } from '../../../core/text.js';
import type { Action } from '../../../kit/index.js';
import { MOST_RARE } from '../keyboard.js';
import { say } from '../phrases.js';
import type { HangmanMove, HangmanView } from '../rules.js';
import { guessOf, hasSpentSolve, isSetter } from '../state.js';
import { capital, MOST_CHARACTERS } from '../words/letters.js';

type Press = Action<HangmanMove>;

const ROW_STARTS = [0, 5, 10, 15];
const LABEL_LETTERS = 6;

function letterButton(view: HangmanView, letter: string): Button<Press> {
  const guess = guessOf(view, letter);
  const style = guess && (guess.hit ? 'success' : 'danger');
  return button({ move: { kind: 'letter', letter } }, { label: capital(letter), style });
}

/** Names the first rare letters, where they are a fair share of what the form holds. */
function rareLabel({ keyboard: { rare } }: HangmanView): Text {
  if (rare.length === 0 || rare.length > 2 * LABEL_LETTERS) return say('button.other');
  return `${rare.slice(0, LABEL_LETTERS).map(capital).join(' ')}…`;
}

export function hangmanRows(view: HangmanView): Button<Press>[][] {
  const letters = view.keyboard.buttons.map((letter) => letterButton(view, letter));
  const disabled = !view.hasHint || view.hint !== null;
  return [
    ...ROW_STARTS.map((start) => letters.slice(start, start + 5)).filter((row) => row.length > 0),
    [
      button({ form: 'letter' }, { label: rareLabel(view) }),
      button({ form: 'solve' }, { label: say('button.solve'), style: 'primary' }),
      button({ move: { kind: 'hint' } }, { label: say('button.hint'), disabled }),
    ],
  ];
}

function letterForm(view: HangmanView, description: Text | undefined): Form<Press> {
  const choices = view.keyboard.rare
    .filter((letter) => !guessOf(view, letter))
    .slice(0, MOST_RARE)
    .map((value) => ({ value, label: capital(value) }));
  const tapped: FormField[] =
    choices.length > 0 ? [{ kind: 'choice', name: 'choice', label: say('form.letter.tap'), choices }] : [];
  const label = say(choices.length > 0 ? 'form.letter.orType' : 'form.letter.type');
  return {
    title: say('form.letter.title'),
    fields: [...tapped, { kind: 'line', name: 'letter', label, description, maxLength: MOST_CHARACTERS }],
    action: { move: { kind: 'letter' } },
  };
}

function solveForm({ solo, tiles }: HangmanView, description: Text | undefined): Form<Press> {
  const field: FormField = {
    kind: 'line',
    name: 'word',
    label: say(solo ? 'form.solve.solo' : 'form.solve.channel'),
    description,
    // The form covers the board, so it repeats as much of the word as a placeholder can hold.
    placeholder: [...tiles.map((tile) => tile ?? '_').join(' ')].slice(0, 50).join(''),
    required: true,
    maxLength: MOST_CHARACTERS,
  };
  return { title: say('form.solve.title'), fields: [field], action: { move: { kind: 'solve' } } };
}

export function hangmanForm(name: string, view: HangmanView, { id }: Member): Result<Form<Press>> {
  if (isSetter(view, id)) return refuse(say('refuse.setter'));
  const description = id === view.starter ? say('form.quit', { word: 'quit' }) : undefined;
  if (name === 'letter') return ok(letterForm(view, description));
  return hasSpentSolve(view, id) ? refuse(say('refuse.solveSpent')) : ok(solveForm(view, description));
}
