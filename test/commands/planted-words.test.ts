// Plants a different word in every place where a member can type or attach, and looks for each after a deletion.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ApplicationCommandType, ApplicationCommandOptionType as Option } from 'discord-api-types/v10';
import { expect, test, vi } from 'vitest';
import { backup } from '../../src/cli/backup.js';
import { HOUR } from '../../src/core/time.js';
import { TABLE_NAMES } from '../../src/store/db/schema.js';
import { REGISTERED } from '../support/commands.js';
import { tempFolder } from '../support/database.js';
import { file, startParlor } from '../support/parlor.js';
import { deleteData } from '../support/privacy.js';
import { rows } from '../support/records.js';
import { giveUp } from '../support/ttt.js';

const optionsOf = (command, options = []) =>
  options.flatMap(({ type, name, choices, options: inner }) => {
    if (type === Option.Subcommand || type === Option.SubcommandGroup)
      return optionsOf(`${command} ${name}`, inner);
    return type === Option.Attachment || (type === Option.String && !choices) ? `/${command} ${name}` : [];
  });

/** The registered commands' text and file options, and the commands that take a message. */
const commandInputs = () =>
  REGISTERED.flatMap(({ type, name, options }) =>
    type === ApplicationCommandType.Message ? name : optionsOf(name, options),
  );

/** Each text field that the source declares, by its feature. Two forms may have a field of the same name. */
const formInputs = () =>
  readdirSync('src', { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.ts') && !/^(core|discord|playground)\b/.test(path))
    .flatMap((path) =>
      [
        ...readFileSync(join('src', path), 'utf8').matchAll(
          /kind: '(?:line|paragraph)',\s+(?:name: '(\w+)')?/g,
        ),
      ].map(([, name]) => `${path.split(/[\\/]/)[1]} form ${name}`),
    );

const PLANTED = /zq[a-z]{2}vex/gi;

const plantedIn = (text) => [...new Set(text.toLowerCase().match(PLANTED))].sort();

/** A member whose every input is noted if it holds a planted word. */
function makePlanter() {
  const covered = [];
  let count = 0;
  const note = (prefix, values) => {
    for (const [name, value] of Object.entries(values))
      if (plantedIn(String(value.data ?? value)).length > 0) covered.push(`${prefix} ${name}`);
  };
  return {
    covered,
    word() {
      count++;
      return `zq${String.fromCharCode(97 + Math.floor(count / 26), 97 + (count % 26))}vex`;
    },
    run(player, command, options) {
      note(`/${command}`, options);
      return player.command(command, options);
    },
    async fill(feature, opening, fields) {
      note(`${feature} form`, fields);
      return (await opening).submit(fields);
    },
  };
}

test('nothing that a member typed or attached outlives the deleting of their data', async () => {
  vi.spyOn(console, 'log').mockImplementation(() => {});
  const parlor = await startParlor();
  const { ann, bob, manager: zed, discord, guild } = parlor;
  const { covered, word, run, fill } = makePlanter();
  const room = () => {
    const channel = discord.addChannel({ guild });
    return [zed.in(channel), ann.in(channel), bob.in(channel)];
  };
  const list = (words = [word(), word()]) => file(`${word()}.txt`, words.join('\n'));
  const pack = (name = word(), [one, other, question] = [word(), word(), word()]) =>
    file(`${name}.csv`, `name,Is it ${question}?,Is it big?\n${one},yes,no\n${other},no,yes`);
  const questions = (one = word(), other = word()) =>
    file(`${one}.csv`, `question,answer\nWhat is ${one}?,${other}`);
  const stored = async () =>
    plantedIn(JSON.stringify(await Promise.all(TABLE_NAMES.map((it) => rows(parlor.db, it)))));

  // What a manager saves is the server's, and stays.
  const kept = Array.from({ length: 8 }, word);
  await run(zed, 'parlor filter', { add: kept[0] });
  await run(zed, 'parlor words add', { name: kept[1], file: list([kept[2]]) });
  await run(zed, 'parlor pack add', { name: kept[3], file: pack(kept[4], kept.slice(5)) });
  await fill('parlor', zed.command('parlor words append', { name: kept[1] }), { entries: kept[2] });
  await run(zed, 'parlor quiz add', { name: kept[1], file: questions(kept[4], kept[5]) });
  const { board: editor } = await zed.command('parlor pack edit', { name: kept[3] });
  await fill('guess', zed.click(editor, 'Add a question'), { name: kept[1], yes: kept[5], maybe: kept[6] });
  await fill('guess', zed.click(editor, 'Correct an answer'), { name: kept[5], question: word() });
  await zed.click(editor, 'Done');
  await fill('guess', zed.click(editor, 'Add an entry'), { name: kept[2], aliases: kept[3] });
  const serversOwn = (await stored()).filter((found) => kept.includes(found));
  // These wait for a confirmation, which never comes.
  await run(zed, 'parlor words add', { name: kept[1], file: list() });
  await run(zed, 'parlor pack add', { name: kept[3], file: pack() });
  await run(zed, 'hangman', { words: list([`${word()} ${word()}`]) });

  for (const [command, option, more] of [
    ['hangman', 'category'],
    ['hangman', 'list'],
    ['guess', 'pack'],
    ['quiz', 'topic'],
    ['quiz', 'list'],
    ['parlor quiz export', 'name'],
    ['parlor quiz remove', 'name'],
    ['tournament', 'starts-in', { game: 'ttt' }],
    ['tournament', 'turn-time', { game: 'ttt' }],
    ['roll', 'forget'],
    ['help', 'command'],
    ['parlor settings', 'turn-time'],
    ['parlor filter', 'remove'],
    ['parlor words remove', 'name'],
    ['parlor words append', 'name'],
    ['parlor words export', 'name'],
    ['parlor pack remove', 'name'],
    ['parlor pack reset', 'name'],
    ['parlor pack review', 'name'],
    ['parlor pack edit', 'name'],
    ['parlor pack export', 'name'],
    ['parlor daily', 'time'],
    ['parlor daily', 'time-zone'],
  ])
    await run(zed, command, { ...more, [option]: word() });

  // What is unclear waits in a private question.
  await run(zed, 'parlor schedule', { games: word(), when: word(), 'time-zone': word() });
  const { board: unclear } = await run(zed, 'night', { games: word(), when: word(), 'time-zone': word() });
  await fill('night', zed.click(unclear, 'Edit'), { when: word(), zone: word(), games: word() });
  await zed.command('parlor daily', { channel: parlor.channel });
  const { board: schedule } = await zed.command('parlor schedule');
  await fill('daily', zed.click(schedule, 'Change'), { when: word(), zone: word() });

  await run(zed, 'roll', { dice: `d6 # ${word()}`, save: word() });
  await run(zed, 'wordfreq', { file: list(), compare: list() });
  await fill('wordfreq', zed.command('wordfreq'), { text: word(), stopwords: word() });
  await zed.useOn(zed.say(word()), 'Count words');
  covered.push('Count words');
  const { board: count } = await run(zed, 'wordfreq', { text: `${word()} plum pear`, stopwords: word() });
  await fill('wordfreq', zed.click(count, 'Ignore words…'), { stopwords: word() });
  await (await ann.click(count, 'Ignore words…')).submit({ stopwords: 'plum' });

  /** Boards on the member's own words, and boards of others on which the member typed. */
  const [theirs, others] = [[], []];
  for (const finished of [false, true]) {
    const add = async (boards, board, starter) => {
      if (finished) await giveUp(starter, board, 'Quit');
      boards.push(board);
    };
    const setWord = (player) => player.command('hangman', { mode: 'set-word' });
    const host = (player) => player.command('guess', { mode: 'host' });

    let [z, a] = room();
    await add(theirs, (await fill('hangman', setWord(z), { word: word(), clue: word() })).board, z);
    await add(theirs, (await fill('guess', host(z), { secret: word() })).board, z);
    [z] = room();
    await add(theirs, (await run(z, 'hangman', { words: list() })).board, z);
    await add(theirs, (await run(z, 'guess', { file: pack() })).board, z);
    await add(theirs, (await run(z, 'quiz', { file: questions() })).board, z);

    [z, a] = room();
    const { board: hangman } = await (await setWord(a)).submit({ word: 'walrus' });
    await fill('hangman', z.click(hangman, hangman.labels.indexOf('Solve') - 1), { letter: word() });
    await fill('hangman', z.click(hangman, 'Solve'), { word: word() });
    await add(others, hangman, a);
    const { board: hosted } = await (await host(a)).submit({ secret: 'pizza' });
    await fill('guess', z.click(hosted, 'Ask'), { text: `Is it ${word()}?` });
    await a.click(hosted, 'No');
    await fill('guess', z.click(hosted, 'Guess'), { text: word() });
    await add(others, hosted, a);
  }

  // Their file, as another member plays it again once the filter has taken a word out of it.
  let [z, a, b] = room();
  const { board: first } = await run(z, 'hangman', { words: list([word(), word(), 'turnip']) });
  await giveUp(z, first, 'Quit');
  const { board: firstRace } = await run(z, 'hangman', {
    mode: 'race',
    words: list([word(), word(), 'turnip']),
  });
  await z.click((await z.click(firstRace, 'Cancel')).board, 0);
  await zed.command('parlor filter', { add: 'turnip' });
  theirs.push(first, (await b.click(first, 'Play again')).board);
  await b.click(firstRace, 'Play again');
  // A word that waits, unseen, while their other game is in its way.
  const waiting = await z.command('guess', { mode: 'host' });
  await z.command('guess', { mode: 'ask', pack: 'farm' });
  await fill('guess', waiting, { secret: word() });

  [z, a, b] = room();
  const { board: race } = await run(z, 'hangman', { mode: 'race', words: list() });
  const { board: racer } = await b.click(race, 0);
  const { board: asking } = await a.command('guess', { mode: 'ask', pack: 'farm' });
  await fill('guess', z.click(asking, 'Find a question'), { text: word() });
  await fill('guess', z.click(asking, 'Guess'), { text: word() });
  const { board: quiz } = await a.command('quiz', { file: questions('frog', 'toad') });
  await fill('quiz', z.click(quiz, 'Type your answer'), { text: word() });
  const { board: daily } = await z.command('daily');
  await fill('hangman', z.click(daily, 'Solve'), { word: word() });
  const { board: stumped } = await z.command('guess', { pack: 'farm' });
  while (!stumped.labels.includes('Tell me what it was'))
    await z.click(
      stumped,
      ['Take the win', 'Wrong', 'Yes'].find((label) => stumped.labels.includes(label)),
    );
  await fill('guess', z.click(stumped, 'Tell me what it was'), { name: word() });

  const inputs = [...commandInputs(), ...formInputs()];
  expect(inputs).toEqual(
    expect.arrayContaining(['/parlor words add file', 'Count words', 'hangman form clue']),
  );
  const uncovered = inputs.filter((input) => {
    const at = covered.indexOf(input);
    return at < 0 || covered.splice(at, 1).length === 0;
  });
  expect(uncovered).toEqual([]);
  expect((await stored()).length).toBeGreaterThan(40);
  expect(others.map(({ text }) => plantedIn(text).length)).toEqual([1, 2, 1, 1]);

  const before = discord.requests.length;
  await deleteData(zed);
  const path = join(tempFolder(), 'backup.jsonl');
  await backup({ databaseUrl: parlor.variables.DATABASE_URL }, path);
  expect.soft(await stored()).toEqual(serversOwn);
  expect.soft(plantedIn(readFileSync(path, 'utf8'))).toEqual(serversOwn);
  for (const { text, labels, files } of theirs) {
    expect(text).toMatch(/^[^\n]+\nI cleared this game[^\n]+$/);
    expect([labels, files]).toEqual([[], []]);
  }
  for (const { text } of others) expect([text.includes('…'), plantedIn(text)]).toEqual([true, []]);

  // Play goes on: every control that still stands is used, and then every deadline passes.
  const [hangman, hosted] = others;
  const inRoomOf = (player, { message }) => player.in(message.channel);
  await inRoomOf(ann, hosted).click(hosted, 'No');
  expect(hosted.text).toContain('18 questions left');
  for (const board of [...others, count, asking, racer, race]) {
    for (const label of board.labels.toReversed().slice(0, 6))
      if (board.labels.includes(label) && board.controls[board.labels.indexOf(label)].options === undefined)
        await inRoomOf(bob, board).click(board, label);
  }
  await zed.command('daily');
  await parlor.advance(HOUR / 2);
  expect(hangman.labels).toEqual([]);
  expect(plantedIn(JSON.stringify(discord.requests.slice(before)))).toEqual([]);
  expect(await stored()).toEqual(serversOwn);
});
