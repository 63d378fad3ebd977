import { givesAway } from './forms.js';
import { isProfane } from './profanity.js';
import type { Sense } from './wordnet.js';

const LONGEST = 89;

/** The lexicographer files in which each theme's senses lie, the likeliest first. */
const THEME_FIELDS: Readonly<Record<string, readonly number[]>> = {
  animals: [5],
  birds: [5],
  body: [8],
  buildings: [6],
  clothes: [6],
  food: [13, 20],
  home: [6],
  jobs: [18],
  music: [6, 10, 18],
  nature: [17, 15],
  plants: [20],
  science: [27, 19, 9],
  sports: [4, 6, 18],
  tools: [6],
  transport: [6],
  weather: [19, 26],
};

/** Says why a definition cannot be shown as the word's hint, if it cannot. */
export function findFault(word: string, definition: string): string | undefined {
  if (definition.length > LONGEST) return 'is too long';
  if (definition.length < 3) return 'is too short';
  if (!/^[A-Za-z0-9 ,;'-]+$/.test(definition)) return 'is not plain text';
  if (givesAway(word, definition)) return 'gives the word away';
  if (isProfane(definition)) return 'is on a profanity list';
  return undefined;
}

function shorten(gloss: string): string {
  const [first = ''] = gloss.replace(/\([^)]*\)/g, '').split(/[;:"]| e\.g\./);
  return first
    .replace(/\s+/g, ' ')
    .replace(/ ,/g, ',')
    .replace(/^[ ,]+|[ ,.]+$/g, '');
}

/** The first clause of the word's commonest sense, or of its commonest sense within the theme. */
export function defineFromSenses(senses: readonly Sense[], theme = ''): string {
  const themed = (THEME_FIELDS[theme] ?? []).flatMap((field) =>
    senses.filter((sense) => sense.field === field),
  );
  return shorten((themed[0] ?? senses[0])?.gloss ?? '');
}
