import { describe, expect, test } from 'vitest';
import { LANGUAGES } from '../../src/core/language.js';
import { keysWhere, phrasesOf } from './phrases.js';

/** Discord allows 80 characters on a button, but a phone cuts a label far sooner. */
const PHONE_BUTTON = 25;

const PARTS = [
  ['command descriptions', 100, /:command\./],
  ['form titles', 45, /^(hangman:form\.\w+\.title|wordfreq:form\.(title|ignoreTitle)|guess:reveal\.title)$/],
  [
    'form labels',
    45,
    /^(hangman:form\.\w+\.(tap|orType|type|solo|channel|word|clue)|wordfreq:form\.(text|stopwords)|guess:reveal\.label)$/,
  ],
  ['form hints', 100, /^(hangman:form\.(quit|set\.about\w+)|wordfreq:form\.\w+Hint)$/],
  [
    'menus',
    100,
    /^(guess:(menu|packs)\..+|hangman:category\..+|\w+:(pick|otherGame|all|turnTime\.default))$/,
  ],
  [
    'buttons',
    PHONE_BUTTON,
    /[:.](button(\.\w+)?|previous|next|again|check|defaults|yes|no)$|:(hand|answer|span)\.|^game:end\.keep$/,
  ],
  // The table keeps room for figures, so a longer heading would widen every row.
  ['headings over figures', 6, /^wordfreq:column\.(count|share)$/],
] as const;

describe.each(LANGUAGES)('%s', (language) => {
  const own = phrasesOf(language);

  test.each(PARTS)('%s fit in %i characters', (_, limit, pattern) => {
    const keys = keysWhere(own, (_, key) => pattern.test(key));
    expect(keys).not.toEqual([]);
    expect(keys.filter((key) => own[key].length > limit)).toEqual([]);
  });
});
