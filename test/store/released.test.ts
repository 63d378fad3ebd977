import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { restore } from '../../src/cli/backup.js';
import { packagePath } from '../../src/core/paths.js';
import { DAY } from '../../src/core/time.js';
import { parseCustomId } from '../../src/discord/render/custom-id.js';
import { builtInGames, featuresOf } from '../../src/features.js';
import { makeDispatcher } from '../../src/host/dispatch.js';
import { makeFakeClock } from '../support/clock.js';
import { REGISTERED } from '../support/commands.js';
import { databaseUrl } from '../support/database.js';
import { startParlor } from '../support/parlor.js';
import { watch } from '../support/player.js';

const RELEASES = packagePath('test/fixtures/released');

const CHECKSUMS = {
  '0.1.0': '7c6476ca2d15b6be5879d77e4aab40006a2ab2b8e973ecc043cdc4b488f6c676',
  '0.2.0': '7b303bdc7a709a135d8cf119fd239d8069ee07896ec23b4fed6a8218767483d1',
  '0.3.0': '3633a0430f2cf967d501b28e7c07e097bf0292bdc0bfcf5197398100d77d4dfa',
};

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

/** Every command, subcommand, option and choice, as `dice goal (4)`, with the range of each number. */
function offered(commands, path = '') {
  return commands.flatMap(
    ({ name, type, options = [], choices = [], required, min_value, max_value, max_length }) => [
      {
        name: `${path}${name} (${type})`,
        required,
        min: min_value ?? -Infinity,
        max: max_value ?? max_length ?? Infinity,
      },
      ...choices.map(({ value }) => ({ name: `${path}${name}:${value}`, min: 0, max: 0 })),
      ...offered(options, `${path}${name} `),
    ],
  );
}

// Each folder is what one release stored and posted. None is ever edited: a release that changes either adds its own.
describe.each(readdirSync(RELEASES))('what release %s left behind', (release) => {
  test('has not been edited', () => {
    const hash = createHash('sha256');
    for (const file of readdirSync(`${RELEASES}/${release}`).sort())
      hash.update(readFileSync(`${RELEASES}/${release}/${file}`));
    expect(hash.digest('hex')).toBe(CHECKSUMS[release]);
  });

  test('is still offered: its commands and options', () => {
    const now = offered(REGISTERED);
    const keeps = (old) => (entry) =>
      entry.name === old.name &&
      entry.min <= old.min &&
      entry.max >= old.max &&
      (old.required || !entry.required);
    expect(
      offered(readJson(`${RELEASES}/${release}/commands.json`)).filter((old) => !now.some(keeps(old))),
    ).toEqual([]);
  });

  // One of each kind of button, menu and form that it posted.
  const controls = `${RELEASES}/${release}/controls.json`;
  test.runIf(existsSync(controls))('is still understood: every kind of control', () => {
    const { knows } = makeDispatcher(featuresOf(builtInGames), makeFakeClock());
    expect(readJson(controls).filter((id) => !knows(parseCustomId(id)))).toEqual([]);
  });

  test('opens whole, and its posted buttons carry on', async () => {
    vi.spyOn(console, 'log').mockImplementation(() => {});
    const url = await databaseUrl();
    await restore({ databaseUrl: url }, `${RELEASES}/${release}/backup.jsonl`);
    const parlor = await startParlor({ env: { DATABASE_URL: url } });
    const { discord, ann, manager } = parlor;
    // A message newer than the stored boards is taken for the board, so one will do to click them all on.
    const stored = await parlor.db.selectFrom('sessions').select('created_at').execute();
    parlor.clock.advance(Math.max(0, ...stored.map((row) => row.created_at - parlor.clock.now())) + 1000);
    const { board: stage } = await ann.command('roll');

    for (const { by, customId, shows } of readJson(`${RELEASES}/${release}/buttons.json`)) {
      parlor.clock.advance(1000);
      const interaction = discord.click({
        member: parlor[by].member,
        message: stage.message,
        customId,
        unchecked: true,
      });
      await interaction.answered.then(parlor.idle);
      const shown = interaction.messages.at(-1) ?? stage.message;
      expect(watch(() => shown).text, customId).toContain(shows);
    }
    expect((await ann.command('leaderboard', { game: 'ttt' })).board.text).toContain('1,105');
    expect((await manager.command('parlor settings')).told).toContain('2 hours');
    expect((await parlor.cy.command('hangman', { list: 'mine', mode: 'solo' })).board.labels).toContain(
      'Solve',
    );

    // Any session that could not be read would be logged as an error at its deadline.
    // A tournament takes a turn for each round.
    for (let days = 0; days < 3; days++) await parlor.advance(DAY);
    expect(await parlor.db.selectFrom('seats').selectAll().execute()).toEqual([]);
  });
});
