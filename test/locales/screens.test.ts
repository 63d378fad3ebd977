import { describe, expect, test } from 'vitest';
import { dice } from '../../src/games/dice/index.js';
import { ttt } from '../../src/games/ttt/index.js';
import { file, startParlor } from '../support/parlor.js';
import { record } from '../support/records.js';
import { ENGLISH, filesOf, phrasesOf, TRANSLATIONS } from './phrases.js';

/** Runs of three English words or more, which no translated screen has. */
const ENGLISH_RUNS = Object.values(ENGLISH).flatMap(
  (text) => text.replace(/`.+?`|\{\{\w+\}\}/g, '|').match(/[A-Za-z']+( [a-z']+){2,}/g) ?? [],
);

const PACK = file('pets.csv', 'name,Miau?\nMia,yes\nRex,no');
const WORDS = file('words.txt', 'uno dos dos x');
const LONG_TEXT = Array.from({ length: 120 }, (_, index) => `palabralarguisima${index}`).join(' ');

/** A server, and a manager of it, who both use `language`. */
async function startVisit(language) {
  const parlor = await startParlor();
  const locale = language === 'es' ? 'es-ES' : language;
  parlor.guild.locale = locale;
  const member = parlor.addPlayer('_*'.repeat(16), {
    locale,
    permissions: parlor.manager.member.permissions,
  });
  const read = [];
  const pressed = new Set();

  /** Reads every screen of an answer, fills in its form, and presses each control that is new. */
  async function explore(answer, from) {
    if (answer.form) {
      read.push(JSON.stringify(answer.form));
      const fields = answer.form.components.map(({ component }) => [component.custom_id, '']);
      fields[0][1] = 'uno dos';
      return explore(await answer.submit(Object.fromEntries(fields)), from);
    }
    const screens = [...(from ? [from] : []), ...answer.messages].map((screen) => [screen, screen.frozen()]);
    for (const [screen, shown] of screens) {
      read.push(shown.text, ...shown.labels, ...shown.files.map(({ description }) => description));
      for (const [index, { options = [{}], disabled, custom_id }] of shown.controls.entries()) {
        // Help's buttons lead into whole games, which have tests of their own.
        if (/help.*"play"/.test(custom_id)) continue;
        for (const { value } of options) {
          const id = `${shown.labels[index]} ${value}`;
          if (disabled || pressed.has(id)) continue;
          pressed.add(id);
          await explore(await member.clickInFlight(shown, index, value && [value]), screen);
        }
      }
    }
  }

  async function visit(name, options = {}) {
    await explore(await member.command(name, options));
  }

  /** Fails if any screen so far had English on it, or if none had one of these phrases. */
  function expectRead(...keys) {
    const text = read.join('\n');
    const own = phrasesOf(language);
    // A file that is not translated yet is for `parity.test.ts` to name.
    const files = filesOf(language);
    const translated = Object.entries(ENGLISH)
      .filter(([key]) => !files.includes(`${key.split(':')[0]}.json`))
      .reduce((rest, [, phrase]) => rest.replaceAll(phrase, ''), text);
    expect(ENGLISH_RUNS.filter((run) => translated.includes(run))).toEqual([]);
    const seen = (key) => own[key].split(/`?\{\{\w+\}\}`?/).every((part) => text.includes(part));
    expect(keys.filter((key) => !seen(key))).toEqual([]);
  }

  return { parlor, member, visit, pressed, explore, expectRead };
}

describe.each(TRANSLATIONS)('in %s', (language) => {
  test('/help explains every command', async () => {
    const { visit, expectRead } = await startVisit(language);
    await visit('help');
    await visit('help', { command: 'chess' });
    expectRead(
      'help:unknown',
      'help:playNow',
      ...Object.keys(phrasesOf(language)).filter((key) => /:command\.(description|options)/.test(key)),
    );
  });

  test('/stats, /leaderboard and /privacy', async () => {
    const { parlor, member, visit, expectRead } = await startVisit(language);
    await visit('stats');
    const crowd = [member, ...Array.from({ length: 12 }, (_, index) => parlor.addPlayer(`P${index}`))];
    await record(parlor, dice, crowd, crowd, { seating: { kind: 'channel' } });
    for (const winners of [[member], []]) await record(parlor, ttt, [member, parlor.bob], winners);
    await visit('stats');
    await visit('stats', { member: parlor.bob });
    await visit('leaderboard', { game: 'dice' });
    await visit('privacy');
    expectRead('stats:none', 'stats:score', 'stats:rivalry');
    expectRead('leaderboard:page', 'leaderboard:ratedPerDay', 'leaderboard:restarts', 'leaderboard:empty');
    expectRead('privacy:export.done', 'privacy:delete.ask', 'privacy:delete.done');
  });

  test('/game', async () => {
    const { parlor, member, visit, explore, expectRead } = await startVisit(language);
    for (const name of ['game list', 'game show', 'game end']) await visit(name);
    await parlor.ann.command('hangman');
    await parlor.bob.command('rps', { opponent: member });
    await member.command('ttt');
    await member.command('dice', { players: 4 });
    await visit('game list');
    expect((await member.command('game show')).told).toContain(phrasesOf(language)['game:show.which']);
    await explore(await member.command('game end'));
    expectRead('game:list.none', 'game:show.none', 'game:end.none', 'game:list.title_other', 'game:end.done');
    expectRead(...['stop', 'decline', 'resign', 'leave'].map((way) => `game:end.ask.${way}`));
  });

  test('/parlor', async () => {
    const { member, visit, explore, pressed, expectRead } = await startVisit(language);
    await visit('parlor settings', { 'turn-time': '1h 1m 30s', leaderboards: false, language });
    for (const typed of ['?', '1s']) await visit('parlor settings', { 'turn-time': typed });
    expect(await member.suggestions('parlor settings', 'turn-time')).not.toEqual([]);
    for (const [kind, upload] of Object.entries({ words: WORDS, pack: PACK })) {
      await visit(`parlor ${kind} list`);
      const add = (content) => member.command(`parlor ${kind} add`, { name: 'uno', file: content });
      await explore(await add(upload));
      pressed.clear();
      await explore(await add(file(upload.name, String(upload.data).replace(/uno|Rex/, 'Tres'))));
      await visit(`parlor ${kind} list`);
      pressed.clear();
      for (const _ of ['removed', 'unknown']) await visit(`parlor ${kind} remove`, { name: 'uno' });
      expectRead(
        ...['none', 'added', 'replaced', 'title', 'unknown'].map(
          (key) => `${kind === 'words' ? 'hangman' : 'guess'}:collection.${key}`,
        ),
      );
    }
    expectRead('parlor:confirm.defaults.ask', 'parlor:confirm.replace.ask', 'parlor:confirm.remove.ask');
    expectRead('parlor:settings.restored', 'parlor:reset.done', 'parlor:turnTime.outOfRange');
  });

  test('/roll', async () => {
    const { visit, expectRead } = await startVisit(language);
    for (const dice of ['4d6kh3+2', '100d2!', '?', '3', '0d6', 'd0', '2d6kh3']) await visit('roll', { dice });
    expectRead('roll:rolled', 'roll:refuse.unreadable', 'roll:refuse.sides', 'roll:refuse.keep_other');
  });

  test('/wordfreq, in every view', async () => {
    const { member, visit, explore, expectRead } = await startVisit(language);
    await visit('wordfreq', { text: `${LONG_TEXT} a 猫猫`, top: 100, 'min-length': 2 });
    await visit('wordfreq');
    await visit('wordfreq', { file: file('a.pdf', '%PDF-1.7\n\0') });
    await explore(await member.useOn(member.say('uno dos'), 'Count words'));
    expectRead('wordfreq:alt.chart', 'wordfreq:alt.cloud', 'wordfreq:csv', 'wordfreq:page');
    expectRead(
      'wordfreq:form.title',
      'wordfreq:form.ignoreTitle',
      'wordfreq:origin.message',
      'upload:damaged',
    );
  });
});
