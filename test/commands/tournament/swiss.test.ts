import { expect, test } from 'vitest';
import {
  newTournament,
  tournamentRules as rules,
  start,
} from '../../../src/commands/tournament/rules/tournament.js';
import { tableScreen, tournamentScreen } from '../../../src/commands/tournament/screen/screen.js';
import { LANGUAGES } from '../../../src/core/language.js';
import { joined } from '../../../src/core/text.js';
import { MINUTE } from '../../../src/core/time.js';
import { builtInGames } from '../../../src/features.js';
import { seededRng } from '../../../src/host/runtime/random.js';
import { toMarkdown } from '../../../src/text/render.js';
import { startParlor } from '../../support/parlor.js';
import { crowd, gathered, watchTournament } from '../../support/tournament.js';

test('a Swiss takes a latecomer, drops a no-show, and ends on a podium', async () => {
  const parlor = await startParlor();
  const players = crowd(parlor, 6);
  const late = players[5];
  const { board, matches, playersOf, win } = watchTournament(
    parlor,
    players,
    await gathered(parlor, players.slice(0, 5), { rounds: 2 }),
  );
  await parlor.manager.click(board, 'Start');
  expect(board.text).toMatch(/Swiss · 5 players · round 1 of 2.*has a bye.*Ties go by Buchholz/s);
  await late.click(board, 'Join');
  expect(board.text).toContain('In from the next round: Member 6');
  expect((await late.click(board, 'My match')).told).toContain('in the next round');

  await win(matches()[0]);
  const absent = playersOf(matches()[0]);
  for (const _ of absent) await parlor.advance(MINUTE);
  expect(board.text).toContain('round 2 of 2');
  expect(matches().map(({ text }) => text.includes('Round 2'))).toEqual([true, true]);
  expect((await absent[0].in(parlor.channel).click(board, 'My match')).told).toContain('You were dropped');
  expect(board.labels).not.toContain('Join');
  while (matches().length > 0) await win(matches()[0]);
  expect(board.text).toMatch(/🥇.*🥈.*🥉/s);
  expect(board.text).toMatch(new RegExp(`– +${absent[0].member.name}`));
});

test('it takes four, `rounds` is its own, and a long table has pages', async () => {
  const parlor = await startParlor();
  const { ann } = parlor;
  expect((await ann.command('tournament', { format: 'knockout', rounds: 3 })).told).toContain('only for');
  const players = crowd(parlor, 17);
  const board = await gathered(parlor, players.slice(0, 3), { format: 'swiss' });
  expect((await parlor.manager.click(board, 'Start')).told).toContain('at least 4');
  for (const player of players.slice(3)) await player.click(board, 'Join');
  await parlor.manager.click(board, 'Start');
  const { board: table } = await ann.click(board, 'Full table');
  await ann.click(table, 'Next');
  expect([table.private, table.text]).toEqual([true, expect.stringMatching(/17 +Member.*Page 2 of 2/s)]);
});

test('with 128 long names every screen fits Discord, and its table a phone, in each language', () => {
  const context = { rng: seededRng(1), now: 0 };
  const ids = Array.from({ length: 128 }, (_, at) => `${at}`);
  const names = Object.fromEntries(ids.map((id) => [id, id.padEnd(32, '_*')]));
  const terms = { game: 'ttt', values: {}, format: 'swiss', turnSeconds: 60, rounds: 3 };
  let event = {
    id: 'e',
    names,
    startedAt: null,
    ending: null,
    deadline: 0,
    organiser: '0',
    state: newTournament(terms, true, ids),
  };
  const screens = [tournamentScreen(event, null, builtInGames)];
  event = start({ ...event, state: newTournament(terms, true, ids.slice(0, 99)) }, () => 0, context).value;
  event = { ...event, state: { ...event.state, players: [...event.state.players, ...ids.slice(99)] } };
  while (!event.ending) {
    const [{ key, players }, ...others] = rules.wanted(event);
    if (others.length === 7) screens.push(tournamentScreen(event, null, builtInGames));
    const ending = { reason: 'finished', by: [], winners: [players[0]] };
    event = rules.sessionEnded(event, key, { players, movers: players, seating: {}, ending }, context);
  }
  screens.push(tournamentScreen(event, null, builtInGames), tableScreen(event, '0', 7));
  expect(screens).toHaveLength(6);
  for (const language of LANGUAGES) {
    for (const { lines } of screens) {
      const text = toMarkdown(joined(lines, '\n'), {
        language,
        locale: language,
        names,
        report: expect.unreachable,
      });
      expect(text.length).toBeLessThan(4096);
      const table = text.split('```')[1] ?? '';
      expect(Math.max(...table.split('\n').map(({ length }) => length))).toBeLessThanOrEqual(28);
    }
  }
});
