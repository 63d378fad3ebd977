import { defineFromSenses, findFault } from './definition.js';
import { isInflection } from './forms.js';
import { countUses, isPlayable, type Lexicon } from './lexicon.js';
import type { Entry } from './list.js';
import { isProfane } from './profanity.js';
import type { Review } from './review.js';

export type Ungraded = Omit<Entry, 'difficulty'>;

function isCommonHeadword(lexicon: Lexicon, word: string): boolean {
  const size = lexicon.sizes.get(word) ?? Number.POSITIVE_INFINITY;
  const [sense] = lexicon.dictionary.get(word) ?? [];
  if (!sense || (sense.isAdverb && word.endsWith('ly'))) return false;
  if (isInflection(word, (base) => lexicon.sizes.has(base))) return false;
  return size <= 20 || (size <= 35 && countUses(lexicon, word) >= 2);
}

function makeEntry(lexicon: Lexicon, review: Review, word: string): Ungraded {
  const categories = review.themes.get(word) ?? [];
  const senses = lexicon.dictionary.get(word) ?? [];
  const definition = review.definitions.get(word) ?? defineFromSenses(senses, categories[0]);
  return { word, categories, definition };
}

function listCandidates(lexicon: Lexicon, review: Review): Ungraded[] {
  const common = [...lexicon.sizes.keys()].filter((word) => isCommonHeadword(lexicon, word));
  return [...new Set([...common, ...review.themes.keys(), ...review.definitions.keys()])]
    .filter((word) => isPlayable(word) && !review.rejected.has(word) && !isProfane(word))
    .sort()
    .map((word) => makeEntry(lexicon, review, word));
}

/** Drops a word whose WordNet definition is unusable; throws if the review asks for what cannot ship. */
export function selectWords(lexicon: Lexicon, review: Review): Ungraded[] {
  const kept = listCandidates(lexicon, review).filter((entry) => !findFault(entry.word, entry.definition));
  const shipped = new Set(kept.map(({ word }) => word));
  const lost = [...review.themes.keys(), ...review.definitions.keys()].filter((word) => !shipped.has(word));
  if (lost.length > 0) {
    throw new Error(
      `Rejected, profane, of the wrong length or with no usable definition: ${lost.join(', ')}`,
    );
  }
  return kept;
}
