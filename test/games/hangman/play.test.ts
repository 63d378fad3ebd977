import { ButtonStyle, ChannelType } from 'discord-api-types/v10';
import { describe, expect, test } from 'vitest';
import { MINUTE, SECOND } from '../../../src/core/time.js';
import { hangman } from '../../../src/games/hangman/index.js';
import { makeAsset } from '../../../src/kit/call.js';
import { saveCollection } from '../../../src/store/servers/collections.js';
import { saveSettings } from '../../../src/store/servers/servers.js';
import { file } from '../../support/parlor.js';
import { boardOn, fill, RARE, sessionOf, setWord, startHangman } from './table.js';

const styleOf = (board, label) => board.controls[board.labels.indexOf(label)].style;

describe('/hangman', () => {
  test('a channel solves a word across a restart', async () => {
    const parlor = await startHangman();
    const { ann, bob, cy } = parlor;
    const board = await boardOn(ann, 'Spoken');
    expect(board.labels).toEqual([...'ABCDEFGHILMNOPRSTUWY', RARE, 'Solve', 'Hint', 'Quit', 'Move down']);
    expect(board.text).toContain('Each wrong guess costs a life');
    expect((await ann.click(board, 'S')).interaction.requests).toHaveLength(1);
    await bob.click(board, 'O');
    await cy.click(board, 'T');
    expect(board.text).toContain('Cy guessed **T**: a miss');
    await parlor.restart();
    const stale = board.frozen();
    await Promise.all([ann.click(stale, 'E'), bob.click(stale, 'N')]);
    expect(board.text).toContain('`s _ o _ e n`');
    expect(board.text).toContain('4 wrong guesses left');
    expect(['S', 'T'].map((label) => styleOf(board, label))).toEqual([
      ButtonStyle.Success,
      ButtonStyle.Danger,
    ]);
    expect((await bob.click(board, 'T')).told).toContain('already tried');
    await fill(cy, board, RARE, { choice: 'k' });
    await fill(bob, board, 'Solve', { word: 'SPOKEN' });

    expect(board.text).toContain('Solved! The word was **Spoken**');
    expect(board.text).toContain('**Ann** found S and E.\n🔎 **Bob** found O, N and the word.');
    expect(board.files).toMatchObject([{ name: 'picture.png' }]);
    expect(board.labels).toEqual(['Play again']);
    expect(await sessionOf(parlor, board)).toMatchObject({
      counts: false,
      ending: { winners: [ann.id, bob.id, cy.id] },
    });
  });

  test('the form offers the untried rare letters, and bad typing costs nothing', async () => {
    const { ann } = await startHangman();
    const board = await boardOn(ann, 'jacket');
    await fill(ann, board, RARE, { letter: 'J', choice: 'z' });
    const { form } = await ann.click(board, RARE);
    expect(form.components[0].component.options.map(({ label }) => label)).toEqual([...'KQVXZ']);
    expect((await fill(ann, board, RARE, { letter: 'wd' })).told).toContain('not a single letter');
    expect((await fill(ann, board, RARE, { letter: '3' })).told).toContain('not a letter');
    expect((await fill(ann, board, RARE, {})).told).toContain('Tap or type');
    for (const choice of 'kqvxz') await fill(ann, board, RARE, { choice });
    expect((await ann.click(board, RARE)).form.components).toHaveLength(1);
    expect(board.text).toContain('Hits: J K · Misses: Q V X Z');
    expect(board.text).toContain('1 wrong guess left');
  });

  test('a miss makes its guesser wait, and a wrong Solve is their last', async () => {
    const { ann, bob, advance } = await startHangman();
    const board = await boardOn(ann, 'garden');
    await ann.click(board, 'G');
    await fill(bob, board, 'Solve', { word: '`@everyone' });
    expect(board.text).toContain('Bob guessed `` `@everyone ``: not the word');
    expect((await bob.click(board, 'A')).told).toContain('just missed');
    await advance(10 * SECOND);
    expect((await bob.click(board, 'A')).told).toBe('');
    expect((await bob.click(board, 'Solve')).told).toContain('one wrong **Solve**');
  });

  test.each([
    ['Out of lives', ({ bob }, board) => bob.click(board, 'B')],
    ['**Ann** quit', ({ ann }, board) => fill(ann, board, 'Solve', { word: 'quit' })],
    ['**Ann** quit', async ({ ann }, board) => ann.click((await ann.click(board, 'Quit')).board, 'Quit')],
    ['Time ran out', ({ advance }) => advance(11 * MINUTE)],
  ])('the ending "%s" shows the word', async (cause, end) => {
    const parlor = await startHangman();
    const board = await boardOn(parlor.ann, 'garden', { lives: 1 });
    await end(parlor, board);
    expect(board.text).toContain(cause);
    expect(board.text).toContain('The word was **garden**');
    expect(board.files).toHaveLength(1);
  });

  test('a built-in word has a category, a hint and a definition, and counts', async () => {
    const parlor = await startHangman();
    const { ann } = parlor;
    expect(await ann.suggestions('hangman', 'category', 'BIR')).toEqual([{ name: 'Birds', value: 'birds' }]);
    expect(await ann.suggestions('hangman', 'category', 'comi')).toContainEqual({
      name: 'Food',
      value: 'food',
    });
    expect((await ann.suggestions('hangman', 'category')).length).toBeGreaterThanOrEqual(12);
    const { board } = await ann.command('hangman', { category: 'Birds', difficulty: 'easy' });
    const { state, counts } = await sessionOf(parlor, board);
    expect(counts).toBe(true);
    expect(board.text).toContain('**Birds** · English word · easy');
    expect(board.text).not.toContain(state.meaning);
    await ann.click(board, 'Hint');
    expect(board.text).toContain('Ann spent a life on the hint');
    expect(board.text).toContain('6 wrong guesses left');
    await fill(ann, board, 'Solve', { word: state.word });
    expect(board.text).toContain(`📖 ${state.meaning}`);
  });

  test.each([
    [undefined, {}, 5],
    ['hard', {}, 4],
    ['hard', { difficulty: 'easy' }, 7],
    ['hard', { lives: 10 }, 10],
  ])("with the server's default %s, %j gives %i lives", async (difficulty, options, lives) => {
    const { ann, db, guild } = await startHangman();
    if (difficulty) await saveSettings(db, guild.id, { games: { difficulty } });
    expect((await ann.command('hangman', options)).board.text).toContain(`${lives} wrong guesses left`);
  });

  test('solo and private games are their starter’s alone', async () => {
    const { ann, bob } = await startHangman();
    const board = await boardOn(ann, 'garden', { mode: 'solo' });
    expect((await bob.click(board, 'G')).told).toContain("You aren't playing");
    await fill(ann, board, 'Solve', { word: 'warden' });
    await fill(ann, board, 'Solve', { word: 'garden' });
    expect(board.text).toContain('Solved!');
    expect((await boardOn(bob, 'garden', { private: true })).private).toBe(true);
  });

  test('options that cannot work are refused with the reason', async () => {
    const { ann, chat } = await startHangman();
    for (const [options, reason] of [
      [{ category: 'cars' }, 'no category `cars`. Pick Animals'],
      [{ list: 'cars' }, 'none is saved here'],
      [{ category: 'food', words: file('a.txt', 'cat') }, '`words` and `category`'],
      [{ mode: 'set-word', list: 'a' }, '`mode:set-word` and `list`'],
      [{ mode: 'set-word', private: true }, 'Leave out `private`'],
      [{ mode: 'channel', private: true }, 'Leave out `private`'],
      [{ words: file('big.txt', 'a'.repeat(2 ** 20 + 1)) }, 'over the limit of 1 MiB'],
      [{ words: file('none.txt', '1 2') }, 'no word that I can use'],
    ]) {
      expect((await ann.command('hangman', options)).told).toContain(reason);
    }
    expect(chat()).toEqual([]);
  });
});

describe('lists', () => {
  test('Play again draws from the same file, and no word returns before the others', async () => {
    const parlor = await startHangman();
    const { ann } = parlor;
    const started = await ann.command('hangman', { words: file('pets.csv', 'cat;dog;7;fish'), lives: 1 });
    expect(started.told).toContain('No letters: `7`');
    let { board } = started;
    const seen = [];
    for (let game = 0; game < 4; game++) {
      await ann.click(board, 'Y');
      seen.push(/was \*\*(\w+)/.exec(board.text)[1]);
      board = (await ann.click(board, 'Play again')).board;
    }
    expect(seen.slice(0, 3).sort()).toEqual(['cat', 'dog', 'fish']);
    expect(seen[3]).toBe(seen[0]);
  });

  test('a Russian list gets its own commonest letters', async () => {
    const { ann } = await startHangman();
    const board = await boardOn(ann, 'щука ящик щит жёлудь фазан цапля чайка шмель эхо юрта объём выгода');
    expect(board.labels.slice(0, 20).join('')).toMatch(/^А[Б-Я]+Щ[Ъ-Я]*$/);
    expect(board.labels[20]).toMatch(/^([А-Я] ){5}[А-Я]…$/);
  });

  test("a server's saved list is suggested, found in any case, and does not count", async () => {
    const parlor = await startHangman();
    const { ann, db, guild } = parlor;
    const asset = makeAsset('letters\tgarden\ngarden');
    await parlor.bot.host.assets.keep(asset);
    const { kind } = hangman.collection;
    await saveCollection(
      db,
      { guild_id: guild.id, kind, name: 'Outdoors', asset: asset.hash, entries: 1 },
      1,
    );
    expect(await ann.suggestions('hangman', 'list', 'out')).toEqual([
      { name: 'Outdoors', value: 'Outdoors' },
    ]);
    expect((await ann.command('hangman', { list: 'indoors' })).told).toContain('no word list called');
    const { board } = await ann.command('hangman', { list: 'OUTDOORS' });
    expect(board.text).toContain('the list **Outdoors**');
    expect(await sessionOf(parlor, board)).toMatchObject({ counts: false, subject: 'garden' });
  });
});

describe('set-word', () => {
  test.each([
    ['ice cream', 'ICERAM'],
    ['yo-yo', 'YO'],
    ['café', 'CAFE'],
  ])('%s is won with the buttons, and is secret until then', async (word, letters) => {
    const parlor = await startHangman();
    const { ann, bob } = parlor;
    const { board } = await setWord(ann, { word, clue: 'Something nice' });
    expect((await sessionOf(parlor, board)).counts).toBe(false);
    for (const label of ['A', RARE, 'Solve', 'Hint']) {
      expect((await ann.click(board, label)).told).toContain('You set this word');
    }
    for (const letter of letters) {
      expect(JSON.stringify([board.text, board.controls])).not.toMatch(new RegExp(`${word}|Something`));
      await bob.click(board, letter);
    }
    expect(board.text).toContain(`Solved! The word was **${word}**.\n💡 Clue: Something nice`);
  });

  test('the clue shows as typed less the word, and Play again asks for a new one', async () => {
    const { ann, bob } = await startHangman();
    const { board } = await setWord(ann, { word: 'garden', clue: '**a** Garden @everyone' }, { lives: 1 });
    await bob.click(board, 'Hint');
    expect(board.text).toContain('free on the last life: \\*\\*a\\*\\* ▢▢▢ \\@everyone');
    await bob.click(board, 'Y');
    expect(board.text).toContain('**Ann** stumped the channel');
    const next = (await fill(bob, board, 'Play again', { word: 'кошка' })).board;
    expect(next.text).toContain('set by **Bob**');
    expect(next.text).toContain('1 wrong guess left');
    await fill(ann, next, 'Other letters…', { letter: 'Ш' });
    expect(next.text).toContain('`_ _ ш _ _`');
  });

  test('a clue keeps its emoji whole, and a joiner in it does not let the word through', async () => {
    const { ann, bob } = await startHangman();
    const emoji = '👩\u200d🚀 🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}';
    const { board } = await setWord(ann, { word: 'rocket', clue: `${emoji} roc\u200dket` });
    await bob.click(board, 'Hint');
    expect(board.text).toContain(`${emoji} ▢▢▢`);
  });

  test('it needs letters to guess, and someone to guess them', async () => {
    const { ann, discord } = await startHangman();
    expect((await setWord(ann, { word: '42!' })).told).toContain('at least 2 letters');
    const alone = ann.in(discord.addChannel({ type: ChannelType.DM }));
    expect((await alone.command('hangman', { mode: 'set-word' })).told).toContain('nobody could guess');
  });
});

test("the form for a word opens only for a member who could take the channel's seat", async () => {
  const { ann, bob, manager, discord } = await startHangman();
  const board = await boardOn(ann, 'spoken');
  const ask = (player) => player.command('hangman', { mode: 'set-word' });
  const refused = await ask(bob);
  expect(refused.form).toBeUndefined();
  expect(refused.told).toContain('only Ann or a moderator can end');
  expect(refused.board.labels).toEqual(['Resume']);
  for (const player of [ann, manager]) expect((await ask(player)).form).toBeDefined();
  discord.deleteMessage(board.id);
  expect((await setWord(bob, { word: 'garden' })).board.labels).toContain('Solve');
});

test('a word typed while another member takes the channel is kept until their game ends', async () => {
  const { ann, bob } = await startHangman();
  const asked = await bob.command('hangman', { mode: 'set-word' });
  const board = await boardOn(ann, 'spoken', { lives: 1 });
  const { board: prompt } = await asked.submit({ word: 'yo-yo' });
  expect(prompt.labels).toEqual(['Resume', 'Start mine']);
  expect((await bob.click(prompt, 'Start mine')).told).toContain('only Ann or a moderator can end');
  await ann.click(board, 'A');
  const { board: next } = await bob.click(prompt, 'Start mine');
  await ann.click(next, 'Y');
  expect(next.text).toContain('y _ - y _');
  expect((await bob.click(prompt, 'Start mine')).told).toBe('This game has already started.');
});

test('a lost board says so in words, and leaves the gallows to its picture', async () => {
  const { ann } = await startHangman();
  const board = await boardOn(ann, 'spoken', { lives: 1 });
  await ann.click(board, 'A');
  expect(board.text).toContain('0 wrong guesses left');
  expect(board.text).toContain('The word was **spoken**');
  expect(board.text).not.toContain('```');
  expect(board.files).toHaveLength(1);
});
