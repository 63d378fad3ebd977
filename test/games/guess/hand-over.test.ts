import { readFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { guessRules } from '../../../src/games/guess/modes.js';
import { builtInAsset, LINKED, linkAsset } from '../../../src/games/guess/packs/built-in.js';
import { loadPack } from '../../../src/games/guess/packs/load.js';
import { thinkRules } from '../../../src/games/guess/rules.js';
import { secureRng } from '../../../src/host/runtime/random.js';
import { load } from '../../../src/host/session/load.js';
import { startParlor } from '../../support/parlor.js';
import { seededRng, unsure } from './members.js';

const own = guessRules.parseAsset(builtInAsset('anything').content);
const asset = LINKED.reduce((base, name) => guessRules.parseAsset(linkAsset(name, '').content, base), own);

const LABELS = { yes: 'Yes', no: 'No', unknown: "Don't know", right: "That's it", wrong: 'Wrong' };

/** Answers as `like` would until the game is in `pack`, and from then on as `name` does. */
function moveFor({ now, pack, name: inPlay }, [packName, name, like]) {
  if (now.kind === 'gate')
    return (now.gate === 'real' ? packName === 'people' : packName !== 'anything') ? 'yes' : 'no';
  if (now.kind === 'guess') return pack.entries[now.entry].text === name ? 'right' : 'wrong';
  const meant = inPlay === packName ? name : like;
  return unsure(pack.entries.find(({ text }) => text === meant).cells[now.question]);
}

function begin(on = asset) {
  const context = { asset: on, rng: seededRng(1), now: 0, recent: [] };
  let state = thinkRules.setup({ name: 'anything', builtIn: true }, ['ann'], context);
  const view = () => thinkRules.view(state, false, on);
  const play = (move) => {
    state = thinkRules.schemas.state.parse(thinkRules.play(state, 'ann', move, context).value);
  };
  const playUntil = (secret, isDone = () => false) => {
    while (thinkRules.status(state).kind === 'waiting' && !isDone(view())) play(moveFor(view(), secret));
    return view();
  };
  return { view, play, playUntil };
}

const EINSTEIN = ['people', 'Albert Einstein', 'a teacher'];

describe('anything', () => {
  test.each([
    EINSTEIN,
    ['characters', 'Pikachu', 'a mouse'],
    ['anything', 'a teacher'],
    ['anything', 'a spoon'],
  ])('ends in %s for %s', (...secret) => {
    const { name, now, pack, tried, past } = begin().playUntil(secret);
    expect([name, now.kind, pack.entries[now.entry].text, tried]).toEqual([
      secret[0],
      'found',
      secret[1],
      [],
    ]);
    expect(past.filter(({ kind }) => kind === 'gate')).toHaveLength(name === 'anything' ? 1 : 2);
  });

  test('keeps its answers, and Undo crosses back', () => {
    const { view, play, playUntil } = begin();
    const woman = own.pack.questions.findIndex(({ text }) => text.startsWith('Is it male'));
    const before = playUntil(EINSTEIN, ({ now }) => now.gate === 'real');
    play('yes');
    expect(view().name).toBe('people');
    const past = [{ ...before.past[0], question: woman, answer: 'yes' }, ...view().past.slice(-2)];
    const { answers, pack } = thinkRules.view({ ...view(), past }, false, asset);
    expect(answers.map(({ question, answer }) => [pack.questions[question].text, answer])).toEqual([
      ['Is it a woman?', 'no'],
    ]);
    play('undo');
    expect([view().name, view().now, view().answers]).toEqual(['anything', before.now, before.answers]);
  });

  test('asks again after a wrong guess at a person, and that guess still counts', () => {
    const { view, play, playUntil } = begin();
    playUntil(['anything', 'a teacher'], ({ now }) => now.kind === 'guess');
    play('wrong');
    expect(view().now.gate).toBe('someone');
    const { name, tried, now } = playUntil(EINSTEIN);
    expect([name, now.kind, tried.map(({ text }) => text)]).toEqual(['people', 'found', ['a teacher']]);
  });

  test('has no gate in a game that began on the pack alone', () => {
    expect(
      begin(own)
        .playUntil(['anything', 'a teacher'])
        .past.map(({ kind }) => kind),
    ).not.toContain('gate');
  });

  test('names only questions that the packs have', () => {
    const wanted = JSON.parse(readFileSync('data/packs/hand-over.json', 'utf8'));
    for (const { name, pointers, carried } of asset.links)
      expect([pointers.length, carried.size]).toEqual([
        wanted[name].pointers.length,
        wanted[name].carried.length,
      ]);
  });

  test('is played, taught and proposed to across the hand-over and a restart', async () => {
    // The opening question is drawn, and decides which answers the proposal is saved with.
    const opening = vi.spyOn(secureRng, 'int').mockImplementation(seededRng(1).int);
    onTestFinished(() => opening.mockRestore());
    const parlor = await startParlor();
    const { ann, manager } = parlor;
    async function viewOf(board) {
      const { session, asset } = await load(
        parlor.bot.host,
        /"([\w-]+)"/.exec(board.controls[0].custom_id)[1],
      );
      return thinkRules.view(session.state, false, asset);
    }
    const step = async (board) => ann.click(board, LABELS[moveFor(await viewOf(board), EINSTEIN)]);
    const { board } = await ann.command('guess', { pack: 'anything' });
    while (!board.text.includes('· People')) await step(board);
    expect(board.text).toContain('Question 3');
    await parlor.restart();
    while (board.labels.includes('Undo')) await step(board);
    expect(board.text).toContain('You picked Albert Einstein');

    const again = (await ann.click(board, 'Play again')).board;
    expect(again.text).toContain('· Anything');
    while (!again.text.includes('· People')) await step(again);
    while (again.labels.includes('Undo'))
      await ann.click(
        again,
        ['Yes', 'Wrong', 'Take the win'].find((label) => again.labels.includes(label)),
      );
    const tell = async (name) =>
      (await (await ann.click(again, 'Tell me what it was')).submit({ name })).told;
    expect(await tell('it was Pikachu')).toContain('I do know that one');
    expect(await tell('Zorbina Quill')).toContain('managers');
    const rows = await parlor.bot.host.db.selectFrom('game_values').select('topic').execute();
    expect(rows.map(({ topic }) => topic)).toEqual(
      expect.arrayContaining(['built-in:people', 'proposals:built-in:people']),
    );

    await manager.click((await manager.command('parlor pack review')).board, 'Accept');
    const third = (await ann.click(again, 'Play again')).board;
    while (!third.text.includes('· People')) await step(third);
    while (third.labels.includes('Yes')) await ann.click(third, 'Yes');
    expect(third.text).toContain('Zorbina Quill');
  });
});

test('a pack is parsed in many short steps', () => {
  expect([...loadPack(builtInAsset('farm').content)].length).toBeGreaterThan(100);
});
