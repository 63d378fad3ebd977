import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { LANGUAGES } from '../../src/core/language.js';
import { DEFAULT_SETTINGS } from '../../src/core/settings.js';
import { loadFilter } from '../../src/moderation/filter.js';
import { packagePath } from '../../src/paths.js';

const filterWith = (more = {}) => loadFilter({ ...DEFAULT_SETTINGS.filter, ...more });

test('rude English is blocked, however it is dressed up', async () => {
  const rude = [
    'f u c k',
    'F.U.C.K',
    'fuuuck',
    'sh1t',
    'b!tch',
    'a$$hole',
    'ＦＵＣＫ',
    'fu\u200bck',
    'fück',
    'you ass',
    'motherfucker',
    'dumbass',
    'dickhead',
    'cocksucker',
    'faggot',
    'masturbation',
    'wankers',
  ];
  const blocks = await filterWith();
  expect(rude.filter((text) => !blocks(text))).toEqual([]);
});

test('a harmless word that contains a rude one passes', async () => {
  const harmless =
    'Scunthorpe Penistone Dickinson cockpit assortment analgesic shiitake rapeseed cumin class trafficking niggardly cumpleaños Schinken assez rappel';
  expect(harmless.split(' ').filter(await filterWith())).toEqual([]);
});

test.each(LANGUAGES)('no built-in word or clue in %s is blocked', async (language) => {
  const words = new Set(readFileSync(packagePath(`data/words/${language}.tsv`), 'utf8').split(/\P{L}+/u));
  expect((await filterWith({ language }))([...words].join('\n'))).toBeUndefined();
});

test("a server's own entries are whole words in any script, with a star for longer ones", async () => {
  const blocks = await filterWith({ blocked: ['navet', 'хрен', '馬鹿', 'bad egg', 'spoil*', 'c++'] });
  expect(
    ['un NAVÉT!', 'ну хрен', 'この馬鹿者', 'a bad  egg', 'spoilers', 'c++'].filter((text) => !blocks(text)),
  ).toEqual([]);
  expect(['navette', 'хреновина', 'bad eggs', 'unspoilt', 'c'].filter(blocks)).toEqual([]);
});
