import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { LANGUAGES } from '../../src/core/language.js';
import { packagePath } from '../../src/core/paths.js';
import { DEFAULT_SETTINGS } from '../../src/core/settings.js';
import { BUILT_IN, readBuiltIn } from '../../src/games/guess/packs/built-in.js';
import { loadFilter } from '../../src/moderation/filter.js';

const filterWith = (more = {}) => loadFilter({ ...DEFAULT_SETTINGS.filter, ...more });
const each = (texts) => texts.split(/,\s+/);
const missed = (texts, blocks) => each(texts).filter((text) => !blocks(text));
const PACKS = BUILT_IN.map(({ id }) => readBuiltIn(id));

test('abuse is blocked however it is inflected, joined, spaced, stretched or disguised', async () => {
  const rude = `f u c k, F.U.C.K, f u ck, fu cking, sh it, b itch, a d i c k, p-u-t-a, f**u**ck, fuuuck, shiit,
    asssss, puuuta, sh1t, b!tch, a$$hole, n1gg3r, f*ck, f**k, sh!t!, p3nd3jo, shit123, ＦＵＣＫ, fu\u200bck, fück, fuсk,
    dïck, you ass, motherfucker, dumbass, dickhead, dickweasel, assbadgers, asswanker, douchebag, pussies, cocksucker, koksukka, masturbation, wankers,
    Dreckshure, Arschloecher, SCHEISSE, hijodeperra, cabrones, maricon, enculés, Moby Dick is a dick`;
  expect(missed(rude, await filterWith())).toEqual([]);
});

test.each(LANGUAGES)('plain abuse of all five languages is blocked in a channel in %s', async (language) => {
  const rude = `fuck, shit, cunt, nigger, faggot, puta, maricón, gilipollas, pendejo, cabrón, coño, sudaca, jódete,
    caralho, viado, buceta, arrombado, merda, foda-se, Hurensohn, Fotze, Schwuchtel, Neger, Wichser, Arschloch,
    Scheiße, connard, salope, enculé, pédé, nègre, bougnoule, enfoiré, nique ta mère`;
  expect(missed(rude, await filterWith({ language }))).toEqual([]);
});

test.each([
  ['de', 'dick, Ass, Pute, jap'],
  ['fr', 'retard, douche'],
  ['es', 'negro, rape, porra'],
  ['pt-BR', 'negro, mamona'],
])('an everyday word in %s passes there, and not in English', async (language, words) => {
  expect(each(words).filter(await filterWith({ language }))).toEqual([]);
  expect(missed(words, await filterWith())).toEqual([]);
});

test('English is also read by ear, and in compounds, but real words and names are not', async () => {
  const blocks = await filterWith();
  const rude =
    'basstards, dooshbagg, phaggut, wancker, kokksukkah, retardid, horsedick, lazytwat, dikweasel, f0ck';
  expect(missed(rude, blocks)).toEqual([]);
  const harmless =
    'bustard, Balzac, coccyx, bichon, Fukuyama, Nigeria, Pinus nigra, gamecock, okey-dokey, seabass';
  expect(each(harmless).filter(blocks)).toEqual([]);
});

test('a first name passes before any surname, and the rooster among its kind', async () => {
  const blocks = await filterWith();
  const harmless = `Dick Okonkwo, Is it Dick Baker?, Dick O'Neill, Dick J. Szymanski, dick kowalski, the cock crowed at dawn,
    a cock and three hens, Cock: a male chicken`;
  expect(each(harmless).filter(blocks)).toEqual([]);
  const rude = `Dick, Dick Head, Big Dick Energy, Dick Pics, Suck My Dick Baker, Dick Okonkwo is a dick, cock, you cock,
    suck my cock chicken, a hen and a cunt`;
  expect(missed(rude, blocks)).toEqual([]);
});

test('a word that is too common elsewhere is blocked only in its own language', async () => {
  expect(missed('con, bite', await filterWith({ language: 'fr' }))).toEqual([]);
  expect(each('con, bite, sale con ella').filter(await filterWith({ language: 'es' }))).toEqual([]);
});

test.each(LANGUAGES)(
  'names, titles, species and harmless words pass in a channel in %s',
  async (language) => {
    const harmless = `Moby Dick, moby-dick, Dick Van Dyke, Philip K. Dick, Dick Tracy, Dick Morris, spotted dick, blue tit, great tits,
    Maine Coon, pussy willow, Pussy Riot, jackass penguin, cock-of-the-rock, blue-footed booby, Homo sapiens, Fagin,
    magna cum laude, chili con carne, cul-de-sac, pique-nique, Scunthorpe, Penistone, Dickinson, Hitchcock, Matsushita,
    Phuket, Shiite, cockpit, cocktails, Dickson, assortment, shiitake, cumin, cumquat, class, trafficking, niggardly, rapped, cumpleaños,
    cono, Schinken, Kanäle, Abo, aß, Schlitten, schwanken, assez, râpées, râpe, cume, the pen is red, put a hat on,
    who reads, John's hit, la mer de Chine, a n a l o g, c l a s s, A55, 4d6+5, сосна`;
    expect(each(harmless).filter(await filterWith({ language }))).toEqual([]);
  },
);

test.each(LANGUAGES)('no built-in word, clue or pack in %s is blocked', async (language) => {
  const wordings = PACKS.flatMap(({ questions, entries }) => [...questions, ...entries]);
  const texts = [
    ...readFileSync(packagePath(`data/words/${language}.tsv`), 'utf8').split('\n'),
    ...wordings.map(({ text, into }) => into?.[language] ?? text),
  ];
  expect(texts.filter(await filterWith({ language }))).toEqual([]);
});

test('the word is given as it was typed', async () => {
  const blocks = await filterWith({ blocked: ['navet', 'spoil*', 'bad egg'] });
  const texts = [
    'oh SH1T!',
    'so f u ck it',
    'el Cabrón ese',
    'Leck mich!',
    'ﬁn: un NAVÉT!',
    'no Spoilers',
    'a Bad  egg',
  ];
  expect(texts.map(blocks)).toEqual([
    'SH1T',
    'f u ck',
    'Cabrón',
    'Leck mich',
    'NAVÉT',
    'Spoilers',
    'Bad  egg',
  ]);
});

test('a server lets a word or a phrase through, and no more than that', async () => {
  const blocks = await filterWith({ allowed: ['coño', 'dick foo', 'shitty'] });
  expect(each('Coño, Dick Foo, shitty, dick, shit').filter(blocks)).toEqual(['dick', 'shit']);
});

test("a server's own entries are whole words in any script, with a star for longer ones", async () => {
  const blocks = await filterWith({ blocked: ['navet', 'хрен', '馬鹿', 'bad egg', 'spoil*', 'c++'] });
  expect(missed('un NAVÉT!, n a v e t, ну хрен, この馬鹿者, a bad  egg, spoilers, c++', blocks)).toEqual([]);
  expect(['navette', 'хреновина', 'bad eggs', 'unspoilt', 'c'].filter(blocks)).toEqual([]);
});
