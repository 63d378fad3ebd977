import { describe, expect, test } from 'vitest';
import { LANGUAGES, splitArticle } from '../../../src/core/language.js';
import { askRules } from '../../../src/games/guess/channel/ask.js';
import { hostedRules } from '../../../src/games/guess/channel/hosted.js';
import { hostedScreen } from '../../../src/games/guess/channel/screens.js';
import { indexPack } from '../../../src/games/guess/engine/columns.js';
import { BUILT_IN, readBuiltIn } from '../../../src/games/guess/packs/built-in.js';
import { findEntry } from '../../../src/games/guess/packs/find-entry.js';
import { meantEntry } from '../../../src/games/guess/screen/reveal.js';
import { plain } from '../../support/render.js';

const packs = Object.fromEntries(BUILT_IN.map(({ id }) => [id, readBuiltIn(id)]));

const ASKED = { en: 'Is it _?', es: '¿Es _?', 'pt-BR': 'É _?', de: 'Ist es _?', fr: 'Est-ce _ ?' };

function read(id, typed, language) {
  const { entries } = packs[id];
  const match = findEntry(entries, typed, language);
  return match && `${match.likeness}: ${match.entries.map((entry) => entries[entry].text).join(', ')}`;
}

describe.each(BUILT_IN)('$id', ({ id }) => {
  const { entries } = packs[id];

  test.each(LANGUAGES)('each name in %s is its entry and no other, bare or asked', (language) => {
    const misread = entries.flatMap(({ text, into }) => {
      const name = into?.[language] ?? text;
      return [name, ASKED[language].replace('_', name)]
        .filter((typed) => read(id, typed, language) !== `exact: ${text}`)
        .map((typed) => `${typed} → ${read(id, typed, language)}`);
    });
    expect(misread).toEqual([]);
  });

  test('without its article, a name is its entry, or asks, unless it is all of another’s name', () => {
    const misread = LANGUAGES.flatMap((language) => {
      const names = entries.map(({ text, into }) => (into?.[language] ?? text).toLowerCase());
      const whole = new Set(names);
      return names
        .map((name) => splitArticle(name).rest)
        .filter(
          (typed, entry) =>
            !whole.has(typed) && !findEntry(entries, typed, language)?.entries.includes(entry),
        );
    });
    expect(misread).toEqual([]);
  });

  test('no near thing names the entry that it is near', () => {
    const taken = entries.flatMap(({ near = [] }, entry) =>
      near.filter((thing) => {
        const match = findEntry(entries, thing);
        return match.likeness !== 'near' && match.entries.includes(entry);
      }),
    );
    expect(taken).toEqual([]);
  });
});

test.each([
  ['anything', 'is it a hot dog?', 'exact: a hot dog'],
  ['anything', "I think it's the moon", 'exact: the Moon'],
  ['anything', 'hmm, could it be a can opener, maybe?', 'exact: a can opener'],
  ['anything', '¿es un perro?', 'exact: a dog'],
  ['anything', 'creo que es un cachorro', 'exact: a puppy'],
  ['anything', 'acho que é um cachorro, né?', 'exact: a dog'],
  ['anything', 'será um gato?', 'exact: a cat'],
  ['anything', 'ist es ein Hund', 'exact: a dog'],
  ['anything', 'Könnte es vielleicht eine Hose sein?', 'exact: trousers'],
  ['anything', "c'est un chat ?", 'exact: a cat'],
  ['anything', 'est-ce que c’est de l’eau ?', 'exact: water'],
  ['anything', "s'agit-il d'un oeuf", 'exact: an egg'],
  ['anything', 'ich glaube es ist ein Baer', 'exact: a bear'],
  ['anything', 'ist es etwa ein Fussball', 'exact: a soccer ball'],
  ['anything', 'is it some kind of dog', 'exact: a dog'],
  ['farm', 'sea horse', 'part: a horse'],
  ['anything', 'pie', 'exact: a pie', 'en'],
  ['anything', 'pie', 'exact: a foot', 'es'],
  ['anything', 'un avocat', 'exact: an avocado, a lawyer'],
  ['anything', 'avocat fruit', 'exact: an avocado'],
  ['anything', 'are they strawberries?', 'plural: a strawberry'],
  ['anything', 'wolves', 'plural: a wolf'],
  ['anything', 'son perritos calientes', 'plural: a hot dog'],
  ['anything', 'leões', 'plural: a lion'],
  ['anything', 'sind es Bücher?', 'plural: a book'],
  ['anything', 'des chevaux', 'plural: a horse'],
  ['anything', 'is it an elephnat', 'slip: an elephant'],
  ['anything', 'elm', 'near: a beech'],
  ['anything', 'is it a perch?', 'near: a trout'],
  ['anything', 'is it not a dog', 'part: a dog'],
  ['animals', 'is it a hot dog?', 'part: a dog'],
  ['animals', 'alligators', 'near: a crocodile'],
  ['animals', 'a crown', 'part: a crow'],
  ['things', 'a grape', 'plural: grapes'],
  ['farm', 'the Pot bellied pig!', 'exact: a pot-bellied pig'],
  ['farm', 'das hangebauchschwein', 'exact: a pot-bellied pig'],
  ['farm', "l'âne", 'exact: a donkey'],
  ['farm', 'chicken', 'exact: a hen'],
  ['farm', 'donky', 'slip: a donkey'],
  ['farm', 'monkey', 'part: a donkey'],
  ['hunger-games', 'is she Katniss Everdeen?', 'exact: Katniss'],
  ...['a spaceship', 'a', '???', 'cot', 'is it'].map((typed) => ['farm', typed, undefined]),
])('in %s, %s is %s', (id, typed, meant, language) => {
  expect(read(id, typed, language)).toBe(meant);
});

test('a pack’s names may differ by a sign or a digit alone', () => {
  const entries = ['C', 'C++', 'C#', '🐱', 'Apollo 11', 'It', 'Maybe Baby', 'Baby'].map((text) => ({ text }));
  for (const [entry, { text }] of entries.entries()) {
    expect(findEntry(entries, `Is it ${text}?`)).toEqual({ entries: [entry], likeness: 'exact' });
  }
  expect(findEntry(entries, 'Apollo 13')).toBeUndefined();
});

test('mode:think reads a sentence too', () => {
  const { entry, likeness } = meantEntry({ pack: packs.farm, answers: [] }, 'I was thinking of goats');
  expect([packs.farm.entries[entry].text, likeness]).toEqual(['a goat', 'exact']);
});

describe('mode:ask', () => {
  const asset = indexPack(packs.farm);
  const outcomes = (text) =>
    packs.farm.entries.map((_, secret) => {
      const game = { mode: 'ask', secret, tries: [], menu: [], winner: null };
      const played = askRules.play(game, 'bob', { kind: 'guess', text }, { asset });
      if (!played.ok) return plain(played.reason);
      return played.value.winner ?? played.value.tries.length;
    });

  test.each(['cow', 'is it a cow?', 'cows', '¿será una vaca?', 'I think its a cow!'])(
    '%s wins for the cow, and costs a question for any other secret',
    (text) => expect(outcomes(text)).toEqual(['bob', ...Array(23).fill(1)]),
  );

  test.each(['a big cow', 'a cow or a pig', 'calf', 'monkey', 'a spaceship'])(
    '%s gets the same free refusal whatever the secret',
    (text) => expect([...new Set(outcomes(text))]).toEqual([expect.stringContaining("didn't cost")]),
  );
});

describe('mode:host', () => {
  const start = hostedRules.setup({ mode: 'host', secret: 'a pizza' }, ['ann']);
  const type = (game, kind, text) => hostedRules.play(game, 'bob', { kind, text }, { now: 0 });
  const yes = (game) =>
    hostedRules.play(game, 'ann', { kind: 'answer', item: 0, answer: 'yes' }, { now: 0 }).value;
  const shown = (game) =>
    hostedScreen(hostedRules.view(game, game.winner !== null))
      .lines.map((line) => plain(line))
      .join('\n');

  test.each([
    ['guess', 'Is it a pizza?'],
    ['question', 'Is it a pizza?'],
    ['question', '¿es una pizza?'],
  ])('the %s %s wins without the host', (kind, text) => {
    expect(type(start, kind, text).value.winner).toBe('bob');
  });

  test.each([
    ['guess', 'a margherita', 'Is it a margherita?'],
    ['guess', 'Is it a margherita?', 'Is it a margherita?'],
    ['guess', 'I think it is a piza', 'I think it is a piza'],
    ['question', 'Are they pizzas?', 'Are they pizzas?'],
  ])('Yes to the %s %s wins', (kind, text, line) => {
    const waiting = type(start, kind, text).value;
    expect(shown(waiting).replaceAll('*', '')).toContain(`👉 ${line}\n`);
    expect(yes(waiting).winner).toBe('bob');
    expect(shown(yes(waiting))).toContain('on try 1!');
  });

  test('Yes to a question wins nothing, and its words may then be guessed, once', () => {
    const asked = yes(type(start, 'question', 'Is it Italian food?').value);
    expect(asked.winner).toBeNull();
    const guessed = type(asked, 'guess', 'Italian food').value;
    expect(plain(type(guessed, 'guess', 'maybe italian food?').reason)).toContain('already');
  });
});
