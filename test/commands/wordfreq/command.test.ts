import { readFileSync } from 'node:fs';
import { PermissionFlagsBits } from 'discord-api-types/v10';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { MIB } from '../../../src/core/options.js';
import { MEMBER_PERMISSIONS } from '../../../src/playground/emulator/index.js';
import { file } from '../../support/parlor.js';
import { inlineWorkers } from '../../support/workers.js';
import { csvOf, distinct, rowsOf, start } from './support.js';

const SAMPLES = JSON.parse(
  readFileSync(new URL('../../fixtures/wordfreq/word-counts.json', import.meta.url), 'utf8'),
);

const fixture = (name) => readFileSync(new URL(`../../fixtures/files/${name}`, import.meta.url));

describe('/wordfreq', () => {
  test('shows words by count, ties alphabetically, with the totals, in one request', async () => {
    const { ann } = await start();
    const { board, interaction } = await ann.command('wordfreq', { text: 'to be or not to be' });
    expect(rowsOf(board)).toEqual(['be 2', 'to 2', 'not 1', 'or 1']);
    expect(board.text).toContain('**6** words · **4** different');
    expect(board.text).toContain('33.3%');
    expect(board.labels).toEqual(['Table', 'Chart', 'Cloud', 'CSV', 'Hide common words', 'Ignore words…']);
    expect(interaction.requests).toHaveLength(1);
    expect(rowsOf((await ann.command('wordfreq', { text: 'zoo été eau fin' })).board)).toEqual([
      'eau 1',
      'été 1',
      'fin 1',
      'zoo 1',
    ]);
  });

  test('gives the right answer to every sample', async () => {
    const { ann } = await start();
    for (const { counts, ...options } of SAMPLES) {
      const { board } = await ann.command('wordfreq', options);
      const expected = Object.entries(counts).map((entry) => entry.join(' '));
      expect(rowsOf(board).sort()).toEqual(expected.sort());
    }
  });

  test.each(JSON.parse(fixture('cases.json').toString()))('$file: $command', async (sample) => {
    const { ann } = await start();
    const [, language] = /language:(\w+)/.exec(sample.command) ?? [];
    const options = { file: file(sample.file, fixture(sample.file)), ...(language && { language }) };
    const { board } = await ann.command('wordfreq', options);
    if (sample.command.includes('Hide')) await ann.click(board, 'Hide common words');
    const expected = Object.entries(sample.expected.counts).map((entry) => entry.join(' '));
    expect(rowsOf(board).sort()).toEqual(expected.sort());
  });

  test('says what it took a file for', async () => {
    const { ann } = await start();
    const { board } = await ann.command('wordfreq', { file: file('a.txt', fixture('subs.srt')) });
    expect(board.text).toContain('`a.txt` · subtitles');
  });

  test('accounts for every word that it leaves out', async () => {
    const { ann } = await start();
    const text = `a an the ${distinct(20).join(' ')}`;
    const { board } = await ann.command('wordfreq', { text, stopwords: 'THE absent', 'min-length': 3 });
    expect(rowsOf(board)).toHaveLength(15);
    expect(board.text).toContain('5 more words are not shown');
    expect(board.text).toContain('1 word is ignored');
    expect(board.text).toContain('2 words of under 3 letters');
  });

  test('with no source, a form asks for the text and keeps the other options', async () => {
    const { ann } = await start();
    const options = {
      top: 100,
      language: 'portuguese',
      'min-length': 10,
      private: true,
      stopwords: 'crocodilos',
    };
    const asked = await ann.command('wordfreq', options);
    const { board } = await asked.submit({ text: 'gato crocodilos\nborboletas' });
    expect(board.private).toBe(true);
    expect(rowsOf(board)).toEqual(['borboletas 1']);
    await ann.click(board, 'Hide common words');
    expect(board.text).toContain('Portuguese');
    const bare = await (await ann.command('wordfreq')).submit({ text: 'a b b', stopwords: 'A' });
    expect([bare.board.private, rowsOf(bare.board)]).toEqual([false, ['b 2']]);
  });

  test('a count from the form names its asker, and warns of a text that filled the form', async () => {
    const { ann } = await start();
    const all = { top: 100, language: 'portuguese', 'min-length': 10, private: false, phrases: true };
    const paste = async (text) => (await (await ann.command('wordfreq', all)).submit({ text })).board.text;
    const [short, full] = [
      await paste('crocodilos '.repeat(3)),
      await paste('crocodilos '.repeat(500).slice(0, 4000)),
    ];
    expect(short).toMatch(/A text from Ann.*crocodilos crocodilos +2/s);
    expect(short).not.toContain('may be missing');
    expect(full).toContain('holds 4,000 characters, so the end of this text may be missing');
  });

  test('rude words are left out of every view of a public count, with a note', async () => {
    const { ann } = await start();
    const text = 'fucking grass, fucking grass, green grass, green grass';
    for (const more of [{}, { phrases: true }, { compare: file('b.txt', 'plain shit') }]) {
      const { board, told } = await ann.command('wordfreq', { text, ...more });
      expect(told).toMatch(/Blocked: .*`fucking`/);
      expect(board.text).toMatch(/grass.*filter left out \d/s);
      expect(board.text + csvOf(await ann.click(board, 'CSV'))).not.toMatch(/fuck|shit/);
    }
    expect(rowsOf((await ann.command('wordfreq', { text, private: true })).board)).toContain('fucking 2');
  });

  test('a member who must wait is told privately, and then answered in public', async () => {
    const held = [];
    const run = (job, input) => new Promise((go) => held.push(go)).then(() => inlineWorkers.run(job, input));
    const { ann, idle } = await start({ workers: { run } });
    ann.command('wordfreq', { file: file('a.txt', 'first') });
    await expect.poll(() => held.length).toBe(1);
    const { pending } = ann.command('wordfreq', { file: file('b.txt', 'second') });
    await pending.interaction.answered;
    expect(pending.told).toContain('Yours is in line');
    held[0]();
    await expect.poll(() => held.length).toBe(2);
    held[1]();
    await idle();
    expect([pending.board.private, rowsOf(pending.board)]).toEqual([false, ['second 1']]);
  });

  test('refuses privately, with the reason', async () => {
    const parlor = await start();
    for (const [options, reason] of [
      [{ text: 'a', file: file('a.txt', 'a') }, 'you gave `text` and `file`'],
      [{ text: 'a', messages: 5 }, 'you gave `text` and `messages`'],
      [{ compare: file('a.txt', 'a') }, 'something to compare with'],
      [{ text: 'a', compare: file('b.txt', '...') }, 'no words in `b.txt`'],
      [{ text: 'a b. a c', phrases: true }, 'No phrase occurs twice'],
      [{ from: parlor.bob }, 'goes with `messages`'],
      [{ text: '😀 ... https://example.com' }, 'no words'],
      [{ text: 'a b', stopwords: 'a b' }, 'No word is left'],
      [{ file: file('a.txt', '') }, '`a.txt` is empty'],
      [{ file: file('a.txt', '%PDF-1.7') }, 'is damaged'],
      [{ file: file('a.txt', 'a', { missing: true }) }, "couldn't download"],
      [{ file: file('a.txt', 'a', { size: 10 * MIB + 1 }) }, 'limit of 10 MiB'],
    ]) {
      expect((await parlor.ann.command('wordfreq', options)).told).toContain(reason);
    }
    expect(parlor.chat()).toEqual([]);
  });

  test('a file gives the same counts however it was saved', async () => {
    const { ann } = await start();
    const text = 'Café, it’s\r\n\r\ncafé;größe\t"größe"\rgröße\r\n';
    for (const [encoding, addBOM] of [
      ['utf8', false],
      ['utf8', true],
      ['utf16le', true],
      ['utf16be', false],
      ['windows-1252', false],
    ]) {
      const { board } = await ann.command('wordfreq', {
        file: file('a.txt', iconv.encode(text, encoding, { addBOM })),
      });
      expect(rowsOf(board)).toEqual(['größe 3', 'café 2', "it's 1"]);
    }
  });

  test('neither stores nor logs the text', async () => {
    const parlor = await start({ env: { LOG_LEVEL: 'debug' } });
    await parlor.ann.command('wordfreq', { text: 'Zebra meets Aardvark https://example.com/secret' });
    const [{ data }] = await parlor.db.selectFrom('tallies').select('data').execute();
    expect(data.split('\n').slice(1)).toEqual(['aardvark 1', 'meets 1', 'zebra 1']);
    expect(data).not.toMatch(/Zebra|secret/);
    expect(parlor.logged.join()).not.toMatch(/zebra/i);
  });

  test('members’ text shows as typed and pings nobody', async () => {
    const parlor = await start({ emulator: { messageContent: true } });
    const text = '` @everyone\n# big\n-# small [a](https://example.com) [b](https://example.com)';
    const { board } = await parlor.ann.command('wordfreq', {
      file: file('`@everyone`.txt', `${text} x_y_z`),
    });
    expect(board.text).toContain('`` `@everyone`.txt ``');
    expect(rowsOf(board)).toEqual(['a 1', 'b 1', 'big 1', 'small 1', 'x_y_z 1']);
    expect(board.message.pinged).toEqual([]);
    await parlor.ann.click(board, 'Chart');
    expect(board.text).toContain('**x\\_y\\_z**');
    const odd = parlor.addPlayer('_a*b_');
    odd.say('hello');
    expect((await odd.command('wordfreq', { messages: 1, from: odd })).board.text).toContain('\\_a\\*b\\_');
  });
});

describe('sizes', () => {
  test('one 5,000-letter word fits and keeps its total', async () => {
    const { ann } = await start();
    const { board } = await ann.command('wordfreq', { text: 'a'.repeat(5000) });
    expect(rowsOf(board)).toEqual([`${'a'.repeat(13)}… 1`]);
    expect(board.text).toContain('**1** word · **1** different');
  });

  test('no row is wider than a phone, whatever the words', async () => {
    const { ann } = await start();
    const text = `${'a '.repeat(1200)}. ${'Donaudampfschifffahrtsgesellschaft international organization. '.repeat(2)}`;
    for (const more of [{}, { phrases: true }, { compare: file('b.txt', 'b '.repeat(2000)) }]) {
      const { board } = await ann.command('wordfreq', { text, ...more });
      const rows = [...board.text.matchAll(/```\n(.*?)```/gs)].flatMap(([, table]) => table.split('\n'));
      expect(Math.max(...rows.map(({ length }) => length))).toBeLessThanOrEqual(30);
      expect(rows.join()).toContain('donaudampf');
    }
  });

  test('the top 100 of long words fits in any script, and keeps its totals', async () => {
    const { ann } = await start();
    for (const letters of ['w', '𐐨', 'ب', 'कि', 'q\u0301', '한']) {
      const stem = (at) => (letters === '한' ? String.fromCharCode(0xac00 + at) : at);
      const words = Array.from({ length: 120 }, (_, at) => `${stem(at)}${letters.repeat(at % 2 ? 70 : 5)}`);
      const text = `${words.join(' ')} ${'x '.repeat(1000)} the a`;
      const { board } = await ann.command('wordfreq', {
        file: file(`${'n'.repeat(200)}.txt`, text),
        top: 100,
        stopwords: 'a',
      });
      expect(rowsOf(board)).toHaveLength(100);
      expect(board.text).toContain('**1,122** words');
      expect(board.text).toContain('22 more words are not shown');
    }
  });

  test('only the top 100,000 words are kept, and it says so; long work alone goes to a worker', async () => {
    const jobs = [];
    const run = (job, input) => {
      jobs.push(job.name);
      return inlineWorkers.run(job, input);
    };
    const { ann } = await start({ workers: { run } });
    const short = await ann.command('wordfreq', { text: 'a few words' });
    await ann.click(short.board, 'CSV');
    expect(jobs).toEqual([]);

    const { board } = await ann.command('wordfreq', {
      file: file('a.txt', `${distinct(100_002).join(' ')} z z`),
    });
    expect(board.text).toContain('**100,004** words · **100,003** different');
    expect(board.text).toContain('Only the top 100,000 words are kept: 3 more were cut');
    const rows = csvOf(await ann.click(board, 'CSV'));
    expect([rows.length, rows[1], rows.at(-1)]).toEqual([100_001, ['z', '2'], ['w099998', '1']]);
    expect(jobs).toEqual(['makeWordCount', 'filteredPage', 'filteredCsv']);
  });

  test('a slow count is deferred as privately as it was asked, and delays nobody else', async () => {
    let arrive: (release: unknown) => void;
    const arrived = new Promise((resolve) => {
      arrive = resolve;
    });
    const run = (job, input) => new Promise(arrive).then(() => inlineWorkers.run(job, input));
    const { ann, bob, clock, idle } = await start({ workers: { run } });
    const { pending } = ann.command('wordfreq', { file: file('a.txt', 'word '.repeat(5000)), private: true });
    const release = await arrived;
    await bob.command('wordfreq', { text: 'quick' }).pending.interaction.answered;
    clock.advance(1500);
    await pending.interaction.answered;
    release();
    await idle();
    expect(pending.interaction.callback).toEqual({ type: 5, data: { flags: 64 } });
    expect(rowsOf(pending.board)).toEqual(['word 5,000']);
  });

  test.runIf(process.env.PARLOR_ALICE)(
    'counts Alice in Wonderland, as Project Gutenberg ships it',
    async () => {
      const { ann } = await start();
      const { board } = await ann.command('wordfreq', {
        file: file('alice.txt', readFileSync(process.env.PARLOR_ALICE)),
        top: 5,
      });
      expect(rowsOf(board)).toEqual(['the 1,818', 'and 940', 'to 809', 'a 690', 'of 631']);
    },
  );
});

describe('chat', () => {
  test('Count words counts one message, with no privileged intent', async () => {
    const { ann, bob } = await start();
    expect(rowsOf((await ann.useOn(bob.say('ho ho hum'), 'Count words')).board)).toEqual(['ho 2', 'hum 1']);
    expect((await ann.useOn(bob.say(''), 'Count words')).told).toContain('has no text');
  });

  test('messages counts the latest, over several pages, or the latest of one member', async () => {
    const { ann, bob, cy, addPlayer } = await start({ emulator: { messageContent: true } });
    expect((await ann.command('wordfreq', { messages: 5 })).told).toContain('no recent messages');
    for (const content of ['oldest', 'older', 'old']) bob.say(content);
    for (let sent = 0; sent < 150; sent++) ann.say('chat');
    addPlayer('Robo', { bot: true }).say('beep');
    const { board } = await ann.command('wordfreq', { messages: 152 });
    expect(rowsOf(board)).toEqual(['chat 150', 'old 1', 'older 1']);
    expect(board.text).toContain('152 recent messages in this channel');
    const his = await ann.command('wordfreq', { messages: 2, from: bob });
    expect(rowsOf(his.board)).toEqual(['old 1', 'older 1']);
    expect((await ann.command('wordfreq', { messages: 2, from: cy })).told).toContain('Cy wrote none');
  });

  test('a public count of chat leaves out spoilers, and a private one does not', async () => {
    const { ann, bob } = await start({ emulator: { messageContent: true } });
    bob.say('a || b');
    const spoiled = bob.say('`x || y` ||the butler\n\ndid it|| wow');
    const { board } = await ann.command('wordfreq', { messages: 2 });
    expect(rowsOf(board)).toEqual(['a 1', 'b 1', 'wow 1', 'x 1', 'y 1']);
    expect(board.text).toContain('1 spoiler is left out');
    expect((await ann.useOn(spoiled, 'Count words')).board.text).not.toContain('butler');
    expect((await ann.useOn(bob.say('||all||'), 'Count words')).told).toContain('in spoilers');
    expect(rowsOf((await ann.command('wordfreq', { messages: 3, private: true })).board)).toContain(
      'butler 1',
    );
  });

  test('Count words counts a forwarded message', async () => {
    const { ann, bob, discord, channel } = await start();
    const forward = discord.say({ member: bob.member, channel, content: '', forwarded: bob.say('ho ho') });
    expect(rowsOf((await ann.useOn(forward, 'Count words')).board)).toEqual(['ho 2']);
  });

  test('says exactly why it may not read the history', async () => {
    const { ann, addPlayer, channel } = await start();
    const { ReadMessageHistory } = PermissionFlagsBits;
    const told = async (player) => (await player.command('wordfreq', { messages: 5 })).told;
    ann.say('hello');
    expect(await told(ann)).toContain('**Message Content** intent is off');
    const guest = addPlayer('Guest', { permissions: MEMBER_PERMISSIONS & ~ReadMessageHistory });
    expect(await told(guest)).toContain('You need the **Read Message History**');
    channel.botPermissions &= ~ReadMessageHistory;
    expect(await told(ann)).toContain("I can't read this channel's history");
  });
});
