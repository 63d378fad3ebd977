import type { Member, NamedMember } from '../core/options.js';
import { phrases } from '../core/phrases.js';
import type { Field, Screen } from '../core/screen.js';
import { commandLink, joined, type Text } from '../core/text.js';
import { defineCommand, type Feature } from '../host/api/command.js';
import type { Call } from '../host/api/host.js';
import { titleOf } from '../host/board/board.js';
import type { AnyGame } from '../kit/game.js';
import { readTotals, readTournamentWins, scopeOf, type Total } from '../store/records/results.js';
import { readRivalries } from '../store/records/rivalries.js';
import type { OutcomeCounts } from '../store/records/tables.js';

const say = phrases('stats');

const scoreLine = ({ won, lost, drawn }: OutcomeCounts): Text =>
  say('score', { played: won + lost + drawn, won, lost, drawn });

function totalField(game: AnyGame, total: Total): Field {
  const streaks = say('streak', { now: total.streak, best: total.best_streak });
  return {
    name: total.versus === 'computer' ? say('againstComputer', { game: titleOf(game) }) : titleOf(game),
    value: joined([scoreLine(total), ...(total.best_streak > 0 ? [streaks] : [])], '\n'),
  };
}

async function totalFields({ host, place }: Call, whose: Member): Promise<Field[]> {
  const totals = await readTotals(host.db, scopeOf(place.guildId), whose.id);
  return ['members', 'computer'].flatMap((versus) =>
    host.games.flatMap((game) =>
      totals
        .filter((total) => total.game === game.rules.id && total.versus === versus)
        .map((total) => totalField(game, total)),
    ),
  );
}

async function tournamentFields({ host, place }: Call, whose: Member): Promise<Field[]> {
  const rows = await readTournamentWins(host.db, scopeOf(place.guildId), whose.id);
  const lines = host.games.flatMap((game) =>
    rows
      .filter((row) => row.game === game.rules.id)
      .map(({ wins }) => say('tournaments.line', { game: titleOf(game), wins })),
  );
  return lines.length > 0 ? [{ name: say('tournaments.name'), value: joined(lines, '\n') }] : [];
}

async function rivalryField({ host, place, member }: Call, rival: Member): Promise<Field> {
  const rivalries = await readRivalries(host.db, scopeOf(place.guildId), member.id, rival.id);
  const lines = host.games.flatMap((game) =>
    rivalries
      .filter((rivalry) => rivalry.game === game.rules.id)
      .map((rivalry) => joined([titleOf(game), scoreLine(rivalry)], '\n')),
  );
  return {
    name: say('rivalry', { name: member.name, rival: rival.name }),
    value: lines.length > 0 ? joined(lines, '\n') : say('noRivalry'),
  };
}

async function statsScreen(call: Call, whose: Member): Promise<Screen> {
  const inServer = call.place.guildId !== null;
  const title = say('title', { name: whose.name });
  const rivalry = whose.id === call.member.id ? [] : [await rivalryField(call, whose)];
  // What a member plays in other people's direct messages is not for this one to see.
  if (!inServer && rivalry.length > 0) return { title, lines: [say('othersOutside')], fields: rivalry };
  const totals = [...(await totalFields(call, whose)), ...(await tournamentFields(call, whose))];
  return {
    title,
    lines: totals.length > 0 ? [] : [say('none', { help: commandLink('help') })],
    fields: [...totals, ...rivalry],
    footer: say(inServer ? 'footer.server' : 'footer.outside'),
  };
}

const refusalFor = ({ kind }: NamedMember): Text =>
  kind === 'parlor' ? say('refuse.parlor', { stats: commandLink('stats') }) : say('refuse.bot');

const statsCommand = defineCommand({
  name: 'stats',
  options: { member: { type: 'member' } },
  async run({ member }, call): Promise<void> {
    if (member && member.kind !== 'person') return call.reply.tell(refusalFor(member));
    await call.reply.post(await statsScreen(call, member ?? call.member), 'public');
  },
});

export const stats: Feature = { commands: [statsCommand] };
