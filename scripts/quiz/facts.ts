// Questions made of openly licensed data. data/quiz/NOTICE.md has the credits.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { countries } from 'countries-list';
import { LANGUAGES, type Language } from '../../src/core/language.js';
import { folded, type Topic } from '../../src/games/quiz/bank.js';
import { type Draft, hashOf, inEach, longestShare, type Words, words } from './question.js';

const require = createRequire(import.meta.url);

const set = (codes: string): Set<string> => new Set(codes.split(' '));
const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

const NAMES = new Map(
  readFileSync(new URL('names.txt', import.meta.url), 'utf8')
    .split('\n')
    .filter((line) => line.includes('|') && !line.startsWith('#'))
    .map((line) => line.split('|'))
    .map(([source = '', en, ...others]) => [source, words(en || source, ...others)]),
);

const nameOf = (source: string): Words => NAMES.get(source) ?? words(source);

const displayName = (type: 'region' | 'language', code: string): Words =>
  inEach((language) => capitalised(new Intl.DisplayNames(language, { type }).of(code) ?? code));

interface Fact {
  readonly id: string;
  readonly topic: Topic;
  readonly grade: number;
  /** `$` stands for the subject, and `%` for the foreign language. */
  readonly asks: Words;
  readonly subject?: Words;
  readonly foreign?: Words;
  readonly right: Words;
  /** Wrong choices, in groups from the most plausible to the least. */
  readonly wrong: readonly (readonly Words[])[];
  readonly picture?: string;
}

function threeWrong({ id, right, wrong }: Fact, attempt: number): Words[] {
  const order = (choice: Words): string => hashOf(`${id} ${attempt} ${choice.en}`);
  const taken = [right];
  for (const choice of wrong.flatMap((group) => group.toSorted((a, b) => (order(a) < order(b) ? -1 : 1)))) {
    if (taken.every((other) => LANGUAGES.every((language) => other[language] !== choice[language])))
      taken.push(choice);
    if (taken.length === 4) break;
  }
  return taken;
}

/** The same fact always gets the same choices. Where the right one stands out as the longest, some are drawn again. */
function ask(fact: Fact): Draft[] {
  const { id, topic, grade, asks, subject, foreign, picture } = fact;
  const first = threeWrong(fact, 0);
  const standsOut = LANGUAGES.every(
    (language) => longestShare(first.map((choice) => choice[language])) === 1,
  );
  const choices = standsOut ? threeWrong(fact, 1) : first;
  const text = inEach((language) =>
    asks[language]
      .replace('$', () => subject?.[language] ?? '')
      .replace('%', () => foreign?.[language] ?? ''),
  );
  return choices.length === 4 ? [{ id, topic, grade, text, choices, picture }] : [];
}

/** Whether two names begin alike or one holds the other, in any language, so that the question would answer itself. */
const isAlike = (one: Words, other: Words): boolean =>
  LANGUAGES.some((language) => {
    const [a, b] = [folded(one[language]), folded(other[language])];
    return a.includes(b.slice(0, 5)) || b.includes(a.slice(0, 5));
  });

/** Territories, and states that are not members of the United Nations. */
const NOT_ASKED = set(
  'AC AI AQ AS AW AX BL BM BQ BV CC CK CW CX EH FK FO GF GG GI GL GP GS GU HK HM IM IO JE KY MF MO MP MQ MS NC NF NU PF PM PN PR PS RE SH SJ SX TA TC TF TK TW UM VA VG VI WF XK YT',
);
/** Countries whose capital is disputed, shared between cities, unofficial or being moved. */
const NO_ONE_CAPITAL = set('BI BJ BO CH EG GQ ID IL KI LK MY NR SD SS SZ YE ZA');
/** Flags that are disputed, newly changed, or spell out their country. */
const NO_FLAG = set('AF SY SV NI PY DO');
/** Countries in two continents, or on a line that schools draw differently. */
const NO_ONE_CONTINENT = set('AM AZ CY EG GE ID KZ PG RU TL TR');
const TWIN_FLAGS = ['ID MC', 'RO TD', 'NL LU', 'AU NZ'].map(set);
const WELL_KNOWN = set(
  'AR AT AU BE BR CA CH CL CN CO CU DE DK EG ES FI FR GB GR IE IN IT JP KR MX NL NO PE PL PT RU SE TR UA US',
);
const LITTLE_KNOWN = set(
  'AG BB BF BI BJ BN BT BZ CF CG DJ DM ER FM GA GD GM GN GQ GW GY KG KI KM KN LC LR LS MH MR MU MW NE NR PW SB SC SL SR SS ST SZ TD TG TJ TL TM TO TV VC VU WS',
);

const COUNTRIES = Object.entries(countries)
  .filter(([code]) => !NOT_ASKED.has(code))
  .map(([code, { capital, continent }]) => ({
    code,
    continent,
    name: displayName('region', code),
    capital: nameOf(capital),
    grade: WELL_KNOWN.has(code) ? 0 : LITTLE_KNOWN.has(code) ? 2 : 1,
  }));

type Country = (typeof COUNTRIES)[number];

const neighboursOf = (country: Country, among: readonly Country[] = COUNTRIES): Country[] =>
  among.filter((other) => other !== country && other.continent === country.continent);

const namesOf = (some: readonly { readonly name: Words }[]): Words[] => some.map(({ name }) => name);

function capitals(): Draft[] {
  const known = COUNTRIES.filter(
    ({ code, name, capital }) => !NO_ONE_CAPITAL.has(code) && !isAlike(name, capital),
  );
  return known.flatMap((country) => {
    const { code, grade, name, capital } = country;
    const near = neighboursOf(country, known);
    return [
      ...ask({
        id: `capital-${code}`,
        topic: 'capitals',
        grade,
        asks: words(
          '$: what is its capital?',
          '$: ¿cuál es su capital?',
          '$: qual é a sua capital?',
          '$: Wie heißt die Hauptstadt?',
          '$ : quelle est sa capitale ?',
        ),
        subject: name,
        right: capital,
        wrong: [near.map((other) => other.capital)],
      }),
      ...ask({
        id: `capital-of-${code}`,
        topic: 'capitals',
        grade,
        asks: words(
          '$ is the capital of which country?',
          '¿De qué país es capital $?',
          '$ é a capital de qual país?',
          '$ ist die Hauptstadt welchen Landes?',
          'Quel pays a pour capitale $ ?',
        ),
        subject: capital,
        right: name,
        wrong: [namesOf(near)],
      }),
    ];
  });
}

const flags = (): Draft[] =>
  COUNTRIES.filter(({ code }) => !NO_FLAG.has(code)).flatMap((country) => {
    const { code, grade, name } = country;
    const isTwin = (other: Country): boolean =>
      TWIN_FLAGS.some((pair) => pair.has(code) && pair.has(other.code));
    return ask({
      id: `flag-${code}`,
      topic: 'flags',
      grade,
      asks: words(
        'Which country has this flag?',
        '¿De qué país es esta bandera?',
        'De qual país é esta bandeira?',
        'Welches Land hat diese Flagge?',
        'Quel pays a ce drapeau ?',
      ),
      right: name,
      wrong: [namesOf(neighboursOf(country).filter((other) => !isTwin(other)))],
      picture: join(require.resolve('flag-icons/package.json'), `../flags/4x3/${code.toLowerCase()}.svg`),
    });
  });

/** The Americas are one continent, as they are in the schools of three of the five languages. */
const CONTINENTS = { AF: '002', AS: '142', EU: '150', OC: '009', NA: '019', SA: '019', AN: 'AQ' } as const;

function continents(): Draft[] {
  const all = ['002', '142', '150', '009', '019'].map((code) => displayName('region', code));
  return COUNTRIES.flatMap(({ code, grade, name, continent }) => {
    const right = displayName('region', CONTINENTS[continent]);
    if (NO_ONE_CONTINENT.has(code) || isAlike(name, right)) return [];
    const asks = words(
      '$: in which part of the world is it?',
      '$: ¿en qué continente está?',
      '$: em que continente fica?',
      '$: Zu welchem Erdteil gehört das Land?',
      '$ : sur quel continent se trouve ce pays ?',
    );
    return ask({
      id: `continent-${code}`,
      topic: 'countries',
      grade,
      asks,
      subject: name,
      right,
      wrong: [all],
    });
  });
}

const domains = (): Draft[] =>
  COUNTRIES.flatMap((country) => {
    const domain = country.code === 'GB' ? 'uk' : country.code.toLowerCase();
    const [first = '', second = ''] = domain;
    const sameStart = COUNTRIES.filter(({ name }) => folded(name.en).startsWith(first));
    return ask({
      id: `domain-${country.code}`,
      topic: 'countries',
      grade: Math.min(2, country.grade + 1),
      asks: words(
        'Which country has the internet domain $?',
        '¿Qué país tiene el dominio de internet $?',
        'Qual país tem o domínio de internet $?',
        'Welches Land hat die Internet-Endung $?',
        'Quel pays a le domaine internet $ ?',
      ),
      subject: words(`.${domain}`),
      right: country.name,
      wrong: [
        sameStart.filter(({ name }) => folded(name.en).includes(second, 1)),
        sameStart,
        neighboursOf(country),
      ].map(namesOf),
    });
  });

const EVERYDAY_ELEMENTS = set('H He C N O Na Mg Al Cl Ca Fe Cu Zn Ag Au U');

function elements(): Draft[] {
  const table: { atomicNumber: number; symbol: string; name: string }[] = require('periodic-table/data.json');
  const known = table
    .filter(({ name }) => NAMES.has(name))
    .map((row) => ({ ...row, name: nameOf(row.name) }));
  return known.flatMap(({ atomicNumber, symbol, name }) => {
    const fact = {
      topic: 'elements',
      grade: EVERYDAY_ELEMENTS.has(symbol) ? 0 : atomicNumber <= 36 ? 1 : 2,
    } as const;
    const initials = [symbol, name.en].map((word) => word.charAt(0));
    const near = known.filter((other) => Math.abs(other.atomicNumber - atomicNumber) <= 4);
    const symbolsOf = (some: typeof known): Words[] => some.map((other) => words(other.symbol));
    const byNumber = ask({
      ...fact,
      id: `number-${symbol}`,
      grade: atomicNumber <= 8 ? 1 : 2,
      asks: words(
        'Which element has the atomic number $?',
        '¿Qué elemento tiene el número atómico $?',
        'Qual elemento tem o número atômico $?',
        'Welches Element hat die Ordnungszahl $?',
        'Quel élément a le numéro atomique $ ?',
      ),
      subject: words(String(atomicNumber)),
      right: name,
      wrong: [namesOf(near)],
    });
    return [
      ...ask({
        ...fact,
        id: `element-${symbol}`,
        asks: words(
          'Which element has the symbol $?',
          '¿Qué elemento tiene el símbolo $?',
          'Qual elemento tem o símbolo $?',
          'Welches Element hat das Symbol $?',
          'Quel élément a pour symbole $ ?',
        ),
        subject: words(symbol),
        right: name,
        wrong: [known.filter((other) => other.name.en.startsWith(symbol.charAt(0))), near].map(namesOf),
      }),
      ...ask({
        ...fact,
        id: `symbol-${symbol}`,
        asks: words(
          '$: what is its chemical symbol?',
          '$: ¿cuál es su símbolo químico?',
          '$: qual é o seu símbolo químico?',
          '$: Wie lautet das chemische Symbol?',
          '$ : quel est son symbole chimique ?',
        ),
        subject: name,
        right: words(symbol),
        wrong: [known.filter((other) => initials.includes(other.symbol.charAt(0))), near].map(symbolsOf),
      }),
      ...(atomicNumber <= 20 ? byNumber : []),
    ];
  });
}

interface EmojiRow {
  readonly label: string;
  readonly hexcode: string;
  readonly emoji: string;
  readonly tags?: readonly string[];
  readonly group?: number;
  readonly subgroup?: number;
  readonly version: number;
}

const emojiIn = (locale: string): Map<string, EmojiRow> =>
  new Map((require(`emojibase-data/${locale}/data.json`) as EmojiRow[]).map((row) => [row.hexcode, row]));

const EMOJI_KINDS =
  /^(animal-|plant-|food-|drink|dishware|body-parts|place-(geographic|religious|other)|transport-(ground|water|air)|event|sport|game|arts-crafts|clothing|musical-instrument|computer|light-video|office|tool|science|medical|household|zodiac|religion)/;
/** Every phone draws these. */
const LATEST_EMOJI = 13;
/** A keyword that no more emoji than this share marks them as near enough to be confused. */
const RARE_KEYWORD = 8;
/** Names that are true of other emoji too, as a swan is a bird. */
const GENERAL =
  /^(bird|bug|fish|herb|blossom|seedling|sauropod|dinosaur|lizard|train|railway car|ship|bus|automobile|cooking|candy|pot of food|cut of meat|leafy green|mountain|airplane|coat|ticket|game die|place of worship|deciduous tree|monkey|cow|dna|dvd)$/;

const EMOJI = (() => {
  const labels = Object.fromEntries(LANGUAGES.map((language) => [language, emojiIn(language.slice(0, 2))]));
  const kinds: { key: string; order: number }[] = require('emojibase-data/en/messages.json').subgroups;
  return [...emojiIn('en').values()]
    .map((row) => ({
      ...row,
      kind: kinds.findLast(({ order }) => order === row.subgroup)?.key ?? '',
      name: inEach((language) => capitalised(labels[language]?.get(row.hexcode)?.label ?? '')),
    }))
    .filter(({ kind, version }) => EMOJI_KINDS.test(kind) && version <= LATEST_EMOJI)
    .filter(({ label }) => !/^(dna|dvd|oden|dango)$/.test(label))
    .filter(({ name }) => LANGUAGES.every((language) => name[language].length <= 36));
})();

type Emoji = (typeof EMOJI)[number];

/** Names of the same kind that share no word and no rare keyword with this one, so that none is also right. */
function unlike(emoji: Emoji): Words[][] {
  const keywordsOf = ({ tags = [], label }: Emoji): string[] => [...tags, ...label.toLowerCase().split(' ')];
  const rare = keywordsOf(emoji).filter(
    (word) => EMOJI.filter((other) => keywordsOf(other).includes(word)).length <= RARE_KEYWORD,
  );
  const holdsWord = (one: Emoji, other: Emoji, language: Language): boolean =>
    folded(one.name[language])
      .split(/\P{L}+/u)
      .some((word) => word.length > 3 && folded(other.name[language]).includes(word));
  const apart = EMOJI.filter(
    (other) =>
      other.group === emoji.group &&
      !GENERAL.test(other.label) &&
      !keywordsOf(other).some((word) => rare.includes(word)) &&
      !LANGUAGES.some((language) => holdsWord(emoji, other, language) || holdsWord(other, emoji, language)),
  );
  return [apart.filter(({ kind }) => kind === emoji.kind), apart].map(namesOf);
}

const emojiNames = (): Draft[] =>
  EMOJI.flatMap((emoji) =>
    ask({
      id: `emoji-${emoji.hexcode}`,
      topic: 'emoji',
      grade: Number(/zodiac|religio/.test(emoji.kind)),
      asks: words(
        'What is this emoji called?\n$',
        '¿Cómo se llama este emoji?\n$',
        'Como se chama este emoji?\n$',
        'Wie heißt dieses Emoji?\n$',
        'Comment s’appelle cet emoji ?\n$',
      ),
      subject: words(emoji.emoji),
      right: emoji.name,
      wrong: unlike(emoji),
    }),
  );

const WHAT_WORD_MEANS = words(
  '%: what does “$” mean?',
  '%: ¿qué significa «$»?',
  '%: o que significa “$”?',
  '%: Was bedeutet „$“?',
  '% : que signifie « $ » ?',
);

/** One-word names of everyday things, in languages that are none of the five but near enough to guess at. */
const foreignWords = (): Draft[] =>
  ['it', 'nl', 'sv'].flatMap((locale) => {
    const labels = emojiIn(locale);
    const plain = EMOJI.filter(
      ({ kind, label }) =>
        /^(animal|food|plant|body|cloth|tool|house)/.test(kind) &&
        /^[a-z]+$/.test(label) &&
        !GENERAL.test(label),
    );
    return plain.flatMap((emoji) => {
      const word = labels.get(emoji.hexcode)?.label ?? '';
      const isSame = LANGUAGES.some((language) => folded(emoji.name[language]) === folded(word));
      if (!/^\p{Ll}+$/u.test(word) || isSame) return [];
      const names = new Set(namesOf(plain));
      return ask({
        id: `word-${locale}-${emoji.hexcode}`,
        topic: 'languages',
        grade: isAlike(words(word), emoji.name) ? 1 : 2,
        asks: WHAT_WORD_MEANS,
        subject: words(word),
        foreign: displayName('language', locale),
        right: emoji.name,
        wrong: unlike(emoji).map((group) => group.filter((name) => names.has(name))),
      });
    });
  });

const LANGUAGE_GROUPS = [
  'fi et hu lv lt is eu cy ga sq mt nl sv cs pl hr sk sl tr',
  'ru uk bg el ka hy he ar fa ur',
  'hi bn ta te ml gu pa si th km lo my ko ja zh am',
].map((codes) => codes.split(' '));

const ownNames = (): Draft[] =>
  LANGUAGE_GROUPS.flatMap((group) =>
    group.flatMap((code) => {
      const subject = words(new Intl.DisplayNames(code, { type: 'language' }).of(code) ?? '');
      const right = displayName('language', code);
      if (isAlike(subject, right)) return [];
      return ask({
        id: `language-${code}`,
        topic: 'languages',
        grade: 2,
        asks: words(
          'Which language calls itself “$”?',
          '¿Qué idioma se llama a sí mismo «$»?',
          'Qual idioma chama a si mesmo de “$”?',
          'Welche Sprache nennt sich selbst „$“?',
          'Quelle langue se nomme elle-même « $ » ?',
        ),
        subject,
        right,
        wrong: [group.map((other) => displayName('language', other))],
      });
    }),
  );

export const factQuestions = (): Draft[] =>
  [capitals, flags, continents, domains, elements, emojiNames, foreignWords, ownNames].flatMap((make) =>
    make(),
  );
