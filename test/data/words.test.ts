import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { findFault } from '../../scripts/words/definition.js';
import { givesAway, isInflection } from '../../scripts/words/forms.js';
import { readLexicon } from '../../scripts/words/lexicon.js';
import { DIFFICULTIES, formatList, LIST_FILE, LIVES, parseList } from '../../scripts/words/list.js';
import { makeVocabulary, simulateMisses } from '../../scripts/words/player.js';
import { isProfane } from '../../scripts/words/profanity.js';
import { readReview } from '../../scripts/words/review.js';
import { selectWords } from '../../scripts/words/select.js';

const THEMES =
  'animals birds body buildings clothes food home jobs music nature plants science sports tools transport weather';
/** Nouns in their own right that only look like inflections. */
const LOOKALIKES =
  `aerobics bellows bowling boxing cycling earring fencing gymnastics inning jeans moped overalls
  pajamas physics pudding rowing scissors shears shed skiing swimming tongs trousers wrestling`.split(/\s+/);

const text = readFileSync(LIST_FILE, 'utf8');
const entries = parseList(text);
const words = entries.map(({ word }) => word);
const lexicon = readLexicon();

describe('the shipped word list', () => {
  it('holds at least 5,000 distinct lower-case dictionary words, sorted, under its header', () => {
    expect(words.length).toBeGreaterThanOrEqual(5000);
    expect(words).toEqual([...new Set(words)].sort());
    expect(words.filter((word) => !/^[a-z]{4,12}$/.test(word) || !lexicon.sizes.has(word))).toEqual([]);
    expect(text.split('\n', 1)).toEqual(['word\tdifficulty\tcategories\tdefinition']);
    expect(formatList(entries)).toBe(text);
  });

  it('holds the words, themes and definitions that the build selects', () => {
    expect(entries.map(({ difficulty: _, ...rest }) => rest)).toEqual(selectWords(lexicon, readReview()));
  });

  it('has exactly the sixteen themes', () => {
    expect([...new Set(entries.flatMap(({ categories }) => categories))].sort().join(' ')).toBe(THEMES);
  });

  it.each(THEMES.split(' '))('has 20 or more %s words at each level', (theme) => {
    const themed = entries.filter(({ categories }) => categories.includes(theme));
    const counts = DIFFICULTIES.map(
      (level) => themed.filter(({ difficulty }) => difficulty === level).length,
    );
    expect(Math.min(...counts)).toBeGreaterThanOrEqual(20);
  });

  it('gives each word a short, clean definition of its own that keeps it secret', () => {
    expect(entries.filter(({ word, definition }) => findFault(word, definition))).toEqual([]);
    const owners = new Map(entries.map(({ word, definition }) => [definition, word]));
    expect(entries.filter(({ word, definition }) => owners.get(definition) !== word)).toEqual([]);
  });

  it('has no word from a profanity list', () => {
    expect(words.filter(isProfane)).toEqual([]);
  });

  it('has no inflections', () => {
    expect(words.filter((word) => isInflection(word, (base) => lexicon.sizes.has(base)))).toEqual(LOOKALIKES);
    expect(
      ['taken', 'broke', 'teeth', 'oxen', 'faster', 'worst'].filter((word) => words.includes(word)),
    ).toEqual([]);
  });

  const vocabulary = makeVocabulary(lexicon);

  it.each([
    ['easy', 0.85],
    ['normal', 0.6],
    ['hard', 0.35],
  ] as const)('lets the simulated player win %s games at a rate near %d', (level, target) => {
    const games = entries
      .filter(({ difficulty }) => difficulty === level)
      .flatMap(({ word }) => simulateMisses(vocabulary, word, 1, 'test'));
    const rate = games.filter((misses) => misses < LIVES[level]).length / games.length;
    expect(Math.abs(rate - target)).toBeLessThan(0.06);
  });

  it('replays the same games from the same seed only', () => {
    const play = (seed: string) => simulateMisses(vocabulary, 'garden', 20, seed);
    expect(play('a')).toEqual(play('a'));
    expect(play('a')).not.toEqual(play('b'));
  });
});

describe('the checks', () => {
  it.each([
    ['baker', 'someone who bakes', true],
    ['happiness', 'being happy', true],
    ['unkind', 'lacking kindness', true],
    ['teapot', 'a Teapot', true],
    ['snowstorm', 'a storm in winter', true],
    ['baker', 'someone who makes bread', false],
  ])('%s is given away by "%s": %s', (word, definition, expected) => {
    expect(givesAway(word, definition)).toBe(expected);
  });

  it.each([
    ['cats', true],
    ['cities', true],
    ['baked', true],
    ['running', true],
    ['string', false],
    ['glass', false],
  ])('%s is an inflection: %s', (word, expected) => {
    expect(isInflection(word, (base) => ['cat', 'city', 'bake', 'run'].includes(base))).toBe(expected);
  });

  it.each([
    ['a damn nuisance', 'is on a profanity list'],
    ['a *loud* noise', 'is not plain text'],
    ['very '.repeat(20), 'is too long'],
    ['', 'is too short'],
  ])('refuses the definition "%s"', (definition, fault) => {
    expect(findFault('racket', definition)).toBe(fault);
  });

  it('stops the build when the review defines a word that cannot ship', () => {
    const definitions = new Map([['baker', 'someone who bakes']]);
    const review = { themes: new Map(), rejected: new Set<string>(), definitions };
    expect(() => selectWords({ sizes: new Map(), dictionary: new Map() }, review)).toThrow(/baker/);
  });
});
