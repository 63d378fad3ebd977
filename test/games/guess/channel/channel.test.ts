import { describe, expect, test } from 'vitest';
import { SECOND } from '../../../../src/core/time.js';
import { readBuiltIn } from '../../../../src/games/guess/packs/built-in.js';
import { searchQuestions } from '../../../../src/games/guess/packs/find-question.js';
import { load } from '../../../../src/host/session/load.js';
import { file, startParlor } from '../../../support/parlor.js';

const type = async (player, board, label, text) => (await player.click(board, label)).submit({ text });
const crowdOf = ({ addPlayer }, count) => Array.from({ length: count }, (_, index) => addPlayer(`P${index}`));
const choicesOn = (board) => board.controls[0].options;

describe('mode:ask', () => {
  async function start(pack = 'animals') {
    const parlor = await startParlor();
    const { board } = await parlor.ann.command('guess', { mode: 'ask', pack });
    const { session, asset } = await load(parlor.bot.host, /"([\w-]+)"/.exec(board.controls[0].custom_id)[1]);
    const secret = asset.pack.entries[session.state.secret];
    return { ...parlor, board, secret, others: asset.pack.entries.filter((entry) => entry !== secret) };
  }

  test('answers a crowd that picks at once, and whoever names it in any language wins', async () => {
    const parlor = await start();
    const { board, secret, bob } = parlor;
    const picks = choicesOn(board).slice(0, 6);
    const answers = await Promise.all(
      crowdOf(parlor, 12).map((player, index) => player.click(board, 0, [picks[index % 6].value])),
    );
    expect(answers.filter(({ told }) => told.includes('asked that already'))).toHaveLength(6);
    for (const { label, value } of picks) {
      expect(board.text).toContain(
        `${label} **${{ y: 'Yes', n: 'No', '?': 'Maybe' }[secret.cells[value]]}**`,
      );
    }
    expect(board.text).toContain('14 questions left');
    await type(bob, board, 'Guess', secret.into.de.toUpperCase());
    expect(board.text).toContain(`**Bob** got it, on try 7!\nIt was **${secret.text}**`);
    expect(board.files).toHaveLength(1);
  });

  test('finds a question by typing, and asks it from a private menu', async () => {
    const { board, bob } = await start();
    expect((await type(bob, board, 'Find a question', 'is it xyzzy')).told).toContain('no question like');
    const [found] = (await type(bob, board, 'Find a question', 'does it fly')).messages;
    expect(found.private).toBe(true);
    await bob.click(found, 0, [choicesOn(found)[0].value]);
    expect(found.text).toContain('Can it fly? **');
    expect(board.text).toContain(found.text);
  });

  test('charges only for a new wrong guess, and ends three guesses after the twentieth question', async () => {
    const { board, bob, secret, others } = await start('marvel');
    expect((await type(bob, board, 'Guess', 'a spaceship')).told).toContain("isn't in this pack");
    for (const { text } of others.slice(0, 20)) await type(bob, board, 'Guess', text);
    expect((await type(bob, board, 'Guess', others[0].text)).told).toContain('already');
    expect((await bob.click(board, 0, [choicesOn(board)[0].value])).told).toContain('Only guesses are left');
    expect(board.text).toContain('3 last guesses');
    for (const { text } of others.slice(20, 23)) await type(bob, board, 'Guess', text);
    expect(board.text).toContain(`It was **${secret.text}**`);
    expect((await bob.click(board, 'Play again')).board.text).toContain('20 questions left');
  });

  test.each([
    ['jumps', 'Is it known for jumping or hopping?'],
    ['has it got stripes?', 'Does it have stripes?'],
    ['Säugetier', 'Is it a mammal?'],
  ])('the search for %s leads with %s', (typed, text) => {
    const { questions } = readBuiltIn('animals');
    expect(questions[searchQuestions(questions, typed)[0]].text).toBe(text);
  });

  test.each([
    ['did she die', 'Did they die before 2025?'],
    ['lebt er noch', 'Did they die before 2025?'],
    ['es futbolista', 'Are they known for football (soccer)?'],
    ['é cantora', 'Are they known for singing?'],
  ])('the search among people for %s leads with %s', (typed, text) => {
    const { questions } = readBuiltIn('people');
    expect(questions[searchQuestions(questions, typed)[0]].text).toBe(text);
  });

  test.each([
    ['a word that points to another', 'is it near the fridge', ['Is it red?', 'Is it a kitchen item?']],
    ['what is compared, not with what', 'bigger than a dog', ['Is it a dog?', 'Is it bigger than a car?']],
    ['words in the same order', 'can you sit on it', ['Can it sit?', 'Is it for sitting on?']],
  ])('the search goes by %s', (_rule, typed, texts) => {
    const questions = texts.map((text) => ({ text }));
    expect(searchQuestions(questions, typed)[0]).toBe(1);
  });
});

describe('mode:host', () => {
  async function start(secret = 'the Eiffel Tower') {
    const parlor = await startParlor();
    const { board } = await (await parlor.ann.command('guess', { mode: 'host' })).submit({ secret });
    const answer = (label) => {
      parlor.clock.advance(SECOND);
      return parlor.ann.click(board, label);
    };
    return { ...parlor, board, answer };
  }

  test('keeps the list, takes the host’s answers alone, and lets them be taken back', async () => {
    const { ann, bob, cy, board, answer } = await start();
    expect(board.text + JSON.stringify(board.controls)).not.toContain('Eiffel');
    expect((await ann.click(board, 'Ask')).told).toContain('your secret');
    await type(bob, board, 'Ask', 'Is it *big*?');
    await type(cy, board, 'Ask', 'Why?');
    await type(cy, board, 'Guess', 'la tour Eiffel');
    expect((await cy.click(board, 'Ask')).told).toContain('Two of yours');
    expect((await bob.click(board, 'Yes')).told).toContain('Only Ann answers');
    await answer('No');
    await answer('Undo');
    await answer('Sort of');
    expect((await ann.tap(board, 'Sort of')).told).toContain('double tap');
    await answer('Skip');
    expect(board.text).toMatch(/Is it \\\*big\\\*\? \*\*Sort of\*\*.*Cy guesses.*19 questions left/s);
    expect(board.text).not.toContain('Why');
    await answer("That's it");
    expect(board.text).toContain('**Cy** got it, on try 2!\nIt was **the Eiffel Tower**');
    expect((await bob.click(board, 'Play again')).form.title).toBe('Set a secret');
  });

  test('a guess in the secret’s own words wins without the host', async () => {
    const { bob, board } = await start();
    await type(bob, board, 'Guess', 'eiffel tower!');
    expect(board.text).toContain('**Bob** got it, on try 1');
  });

  test('loses none of a crowd’s questions, tells those who came too late, and the host wins at the end', async () => {
    const parlor = await start();
    const { board, answer } = parlor;
    const crowd = crowdOf(parlor, 24);
    const forms = await Promise.all(crowd.map((player) => player.click(board, 'Ask')));
    const sent = await Promise.all(forms.map((form, index) => form.submit({ text: `Number ${index}?` })));
    expect(sent.filter(({ told }) => told.includes('use up all'))).toHaveLength(4);
    for (const [index, player] of crowd.slice(0, 3).entries())
      await type(player, board, 'Guess', `thing ${index}`);
    while (board.labels.includes('No')) await answer('No');
    for (const [index, { told }] of sent.entries())
      expect(board.text.includes(`Number ${index}?`)).toBe(told === '');
    expect(board.text).toContain('**Ann** wins');
  });

  test('filters what is typed, and a moderator’s stop clears it', async () => {
    const { ann, bob, manager, board } = await start();
    expect((await type(bob, board, 'Ask', 'fuck you')).told).toContain('filter');
    await type(bob, board, 'Ask', 'Is it French?');
    const { board: question } = await manager.command('game end');
    await manager.click(question, 0);
    expect(question.text).toMatch(/Eiffel.*French/s);
    expect(board.text).not.toMatch(/Eiffel|French/);
    expect((await (await ann.command('guess', { mode: 'host' })).submit({ secret: 'fuck' })).told).toContain(
      'filter',
    );
  });

  test.each([{ pack: 'farm' }, { private: true }, { file: file('a.csv', 'a') }])(
    'takes no %j',
    async (option) => {
      const { ann } = await startParlor();
      expect((await ann.command('guess', { mode: 'host', ...option })).told).toContain(
        'either `mode:host` or',
      );
    },
  );
});

test('/help explains each mode, and a word of two languages is read in the board’s', async () => {
  const { ann } = await startParlor();
  const { told } = await ann.command('help', { command: 'guess' });
  expect(told).toMatch(/`mode:think` You think.*`mode:ask` I think.*`mode:host` You set/s);
  const { board } = await ann.command('guess', { mode: 'ask' });
  await type(ann, board, 'Guess', 'hose');
  expect(board.text).toContain('a hose');
});
