import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { MINUTE } from '../../../src/core/time.js';
import { guess } from '../../../src/games/guess/index.js';
import { readBuiltIn } from '../../../src/games/guess/packs/built-in.js';
import { readCsv } from '../../../src/games/guess/upload/read-pack.js';
import { makeAsset } from '../../../src/kit/call.js';
import { readSession } from '../../../src/store/sessions/sessions.js';
import { file, startParlor } from '../../support/parlor.js';

const FIVE_CSV = readFileSync('test/fixtures/guess/five-characters.csv', 'utf8');
const FIVE = readCsv(FIVE_CSV).value.pack;
const FARM = readBuiltIn('farm');
const PIG = FARM.entries.find(({ text }) => text === 'a pot-bellied pig');
const LABELS = { y: 'Yes', n: 'No', '?': "Don't know" };

const start = () => startParlor({ games: [guess] });
const five = () => ({ file: file('five.csv', FIVE_CSV) });
const askedOn = (board, pack) => pack.questions.findIndex(({ text }) => board.text.includes(`**${text}**`));

/** Answers as `cells` say, until there is a guess. */
async function answer(player, board, pack, cells, most = 30) {
  for (let asked = 0; asked < most && board.labels.includes('Yes'); asked++) {
    await player.click(board, LABELS[cells[askedOn(board, pack)]]);
  }
}

async function save({ bot, db, guild }, name, pack) {
  const asset = makeAsset(JSON.stringify(pack));
  await bot.host.assets.keep(asset);
  const row = { guild_id: guild.id, kind: 'pack', name, asset: asset.hash, entries: pack.entries.length };
  await db.insertInto('collections').values(row).execute();
}

const sessionOf = ({ db }, board) =>
  readSession(db, /"(\w[\w-]*|-[\w-]*)"/.exec(board.controls[0].custom_id)[1]);

describe('/guess', () => {
  test('finds the pot-bellied pig across a restart, with its picture', async () => {
    const parlor = await start();
    const { ann, bob } = parlor;
    const { board } = await ann.command('guess', { pack: 'farm' });
    expect(board.text).toContain('I get three guesses');
    expect(FARM.entries.filter(({ text }) => !board.text.includes(text))).toEqual([]);
    expect((await bob.click(board, 'Yes')).told).toContain("You aren't playing");
    await answer(ann, board, FARM, PIG.cells, 2);
    expect(board.text).toMatch(/Question 3.*🟪/s);
    await parlor.restart();
    await answer(ann, board, FARM, PIG.cells);
    expect(board.text).toContain('You picked a pot-bellied pig');
    expect(board.files).toMatchObject([{ name: 'picture.webp', description: 'a pot-bellied pig' }]);
    expect((await ann.click(board, "That's it")).interaction.requests).toHaveLength(1);
    expect(board.text).toContain('Ann, I read your mind');
    expect(board.files).toHaveLength(1);
    expect(await sessionOf(parlor, board)).toMatchObject({ counts: true, ending: { winners: ['computer'] } });
    expect((await ann.click(board, 'Play again')).board.text).toContain('Question 1');
  });

  test('a double tap gives one answer, and Undo takes it back', async () => {
    const { ann } = await start();
    const { board } = await ann.command('guess', { pack: 'farm' });
    const first = board.frozen();
    await ann.click(board, 'Probably not');
    await ann.tap(board, 'Probably not');
    expect(board.text).toMatch(/Ann: Probably not.*Question 2/s);
    await ann.click(board, 'Undo');
    expect(askedOn(board, FARM)).toBe(askedOn(first, FARM));
    expect(board.text).toContain('Question 1');
  });

  test('leads the menu with anything, whose guess has a card drawn for it', async () => {
    const { ann } = await start();
    const { board } = await ann.command('guess');
    await ann.click(board, 0, [board.controls[0].options[0].value]);
    expect(board.text).toContain('Ann, think of anything');
    const pack = readBuiltIn('anything');
    const { cells } = pack.entries.find(({ text }) => text === 'a giraffe');
    while (board.labels.includes('Yes'))
      await ann.click(board, cells[askedOn(board, pack)] >= 5 ? 'Yes' : 'No');
    expect(board.text).toContain('a giraffe');
    expect(board.files).toMatchObject([{ name: 'picture.png', description: 'a giraffe' }]);
  });

  test('lasts 20 minutes, then shows its timeout', async () => {
    const { ann, advance } = await start();
    const { board } = await ann.command('guess', { pack: 'things' });
    for (const number of [2, 3, 4, 5]) {
      await advance(5 * MINUTE);
      await ann.click(board, "Don't know");
      expect(board.text).toContain(`Question ${number}`);
    }
    await advance(11 * MINUTE);
    expect(board.text).toMatch(/after 4 answers.*ran out of time/s);
    expect(board.labels).toEqual(['Play again']);
  });

  test('gives up after three wrong guesses, and shows where we disagreed', async () => {
    const parlor = await start();
    const { ann } = parlor;
    const { board } = await ann.command('guess', five());
    await answer(ann, board, FIVE, 'yyn');
    for (const number of [1, 2, 3]) {
      expect(board.text).toContain(`Guess ${number} of 3`);
      await ann.click(board, 'Wrong');
    }
    expect(board.text).toContain('That was my last guess');
    await ann.click(board, 'Undo');
    expect(board.text).toContain('Guess 3 of 3');
    await ann.click(board, 'Wrong');
    await ann.click(board, 'Take the win');
    expect(board.text).toContain('I cannot identify your choice.\n🏆 **Ann** wins');
    expect(await sessionOf(parlor, board)).toMatchObject({ counts: false, ending: { winners: [ann.id] } });

    const tell = async (name) =>
      (await (await ann.click(board, 'Tell me what it was')).submit({ name })).told;
    const told = await tell('haymitch');
    expect(told).toContain('2 answers:');
    expect(told).toContain('Is your character female?\n-# Ann: Yes · Me: No');
    expect(told).toContain('Are they a heavy drinker?\n-# Ann: No · Me: Yes');
    expect(await tell('Katniss Everdeen')).toMatch(/nearest name.*Katniss.*one of my guesses/s);
    expect(await tell('@everyone')).toContain("`@everyone` isn't in this pack");
  });

  test('Show the list answers anyone privately, with a file for a long pack', async () => {
    const { ann, bob, addPlayer } = await start();
    const farm = await ann.command('guess', { pack: 'farm' });
    expect((await bob.click(farm.board, 'Show the list')).told).toContain('a pot-bellied pig');
    const animals = await bob.command('guess', { pack: 'animals' });
    const [list] = (await addPlayer('Uwe', { locale: 'de' }).click(animals.board, 'Show the list')).messages;
    expect(list.private).toBe(true);
    expect(list.files).toMatchObject([{ name: 'animals.txt' }]);
    const lines = Buffer.from(list.files[0].data).toString().trim().split('\n');
    expect(lines).toHaveLength(readBuiltIn('animals').entries.length);
    expect(lines).toContain('ein Hund');
  });

  test("a private game is in the member's language", async () => {
    const { addPlayer } = await start();
    const { board } = await addPlayer('Uwe', { locale: 'de' }).command('guess', {
      pack: 'farm',
      private: true,
    });
    expect(board.private).toBe(true);
    expect(board.text).toContain('ein Hängebauchschwein');
    expect(FARM.questions.filter(({ into }) => board.text.includes(into.de))).toHaveLength(1);
  });
});

describe('choosing a pack', () => {
  test("the menu becomes its owner's board; another member gets a new one", async () => {
    const { ann, bob } = await start();
    const { board } = await ann.command('guess');
    expect((await bob.click(board, 'Choose a pack', ['marvel'])).board.text).toMatch(/Marvel.*Bob, think/s);
    expect(board.labels).toEqual(['Choose a pack', "Guess Parlor's secret", 'Set a secret']);
    expect((await ann.click(board, 'Choose a pack', ['farm'])).messages).toEqual([]);
    expect(board.text).toMatch(/Farm.*Ann, think/s);
  });

  test('a private menu makes a private game', async () => {
    const parlor = await start();
    const { board } = await parlor.ann.command('guess', { private: true });
    await parlor.ann.click(board, 0, ['farm']);
    expect(await sessionOf(parlor, board)).toMatchObject({ private: true });
    expect(parlor.chat()).toEqual([]);
  });

  test("a server's packs get a second menu and suggestions, and removing one spares a game in play", async () => {
    const parlor = await start();
    const { ann, bob, cy } = parlor;
    await save(parlor, 'Panem', FIVE);
    expect(await ann.suggestions('guess', 'pack', 'AN')).toMatchObject([
      { name: 'Panem · 5 entries', value: 'Panem' },
      { value: 'anything' },
      { value: 'animals' },
    ]);
    expect((await cy.command('guess', { pack: 'panem' })).board.text).toContain('Katniss');
    const [{ board }, late] = [await ann.command('guess'), await bob.command('guess')];
    await ann.click(board, 1, ['Panem']);
    await parlor.db.deleteFrom('collections').execute();
    expect((await bob.click(late.board, 1, ['Panem'])).told).toContain('has been removed');
    await answer(ann, board, FIVE, 'ynn');
    expect(board.text).toContain('You picked Prim');
    expect(await sessionOf(parlor, board)).toMatchObject({ counts: false });
  });

  test.each(['Hunger Games', 'HUNGER-GAMES', 'hunger-games · Its characters'])('takes %s', async (pack) => {
    const { ann } = await start();
    expect((await ann.command('guess', { pack })).board.text).toContain('President Snow');
  });

  test.each([
    [{ pack: 'cars' }, 'no pack called `cars`. Try `anything`, `people`'],
    [{ pack: 'farm', ...five() }, 'either `pack` or `file`'],
    [{ file: file('big.csv', 'x'.repeat(2 ** 21 + 1)) }, 'over the limit of 2 MiB'],
    [{ file: file('bad.csv', 'name,Q\na,yes\nb,nope') }, '`bad.csv` as a pack. Row 3, column B has `nope`'],
  ])('refuses privately (%#)', async (options, reason) => {
    const { ann, chat } = await start();
    expect((await ann.command('guess', options)).told).toContain(reason);
    expect(chat()).toEqual([]);
  });
});

describe('an uploaded pack', () => {
  test.each([
    ['yyn', /You picked Katniss!\*\*\n# 🏹/],
    ['ynn', /You picked Prim/],
    ['nyn', /You picked Peeta/],
    ['nyy', /You picked Haymitch/],
    ['nnn', /You picked President Snow/],
    ['yyy', /Nothing fits every answer.*(Katniss|Haymitch)/],
    ['yny', /Nothing fits every answer.*Prim/],
    ['nny', /Nothing fits every answer.*(Haymitch|Snow)/],
  ])('the five characters: %s gives %s', async (cells, result) => {
    const { ann } = await start();
    const { board } = await ann.command('guess', five());
    await answer(ann, board, FIVE, cells);
    expect(board.text).toMatch(result);
  });

  test('shows its picture and its text as typed, and warns privately of twins', async () => {
    const { ann } = await start();
    const csv = 'name,emoji,picture,# big?\n_a*b_,🐐,https://example.com/a.png,yes\n@everyone,,,no\nc,,,no';
    const { board, told } = await ann.command('guess', { file: file('odd.csv', csv) });
    expect(told).toContain('No question tells \\@everyone from c');
    expect(board.text).toContain('**\\# big?**');
    await ann.click(board, 'Yes');
    expect(board.text).toContain('You picked \\_a\\*b\\_');
    expect(board.text).not.toContain('🐐');
    expect(board.message.embeds[0].image.url).toBe('https://example.com/a.png');
  });
});

test('every pack is suggested when none has the typed name', async () => {
  const { ann } = await start();
  expect((await ann.suggestions('guess', 'pack', 'gran')).map(({ value }) => value)).toContain('farm');
});

test("with only Don't know to go on, it says that it is guessing", async () => {
  const { ann } = await start();
  const { board } = await ann.command('guess', five());
  await answer(ann, board, FIVE, '???');
  expect(board.text).toContain('I am only guessing');
  await ann.click(board, "That's it");
  expect(board.text).toContain('pure luck');
});
