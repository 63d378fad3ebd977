import { z } from 'zod';
import { cancelButton, namesWithin, shortName } from '../../core/events/event.js';
import { phrases } from '../../core/phrases.js';
import { type Address, type Button, button, type Screen } from '../../core/screen.js';
import {
  bold,
  commandLink,
  date,
  joined,
  list,
  mention,
  nameOf,
  small,
  type Text,
  table,
  time,
} from '../../core/text.js';
import type { AnyGame } from '../../kit/game.js';
import { minutesOf, type Part, partTitle } from './programme.js';
import { championsOf, NIGHT, type Night, type PlayedPart, POINTS, standingsOf } from './rules.js';

const say = phrases('night');

/** A control, its night, and the part that it was shown for. */
export const nightArgs = z.tuple([
  z.enum(['remind', 'start', 'next', 'skip', 'pause', 'resume', 'points']),
  z.string(),
  z.int(),
]);

export type NightAction = z.infer<typeof nightArgs>[0];

/** A message holds 2,000 characters, and a mention takes up to 24. */
export const PINGS_A_MESSAGE = 75;
const MEDALS = ['🥇', '🥈', '🥉'];
const ROWS_SHOWN = 10;
const NAMES_ROOM = 150;

export const reminderOf = (members: readonly string[]): Screen => ({
  content: say('reminder', { names: joined(members.map(mention)) }),
  ping: members,
});

export function nightTitle(parts: readonly Part[], games: readonly AnyGame[]): Text {
  const [only, second] = parts;
  return only && !second ? partTitle(games, only) : say('title');
}

export const nightSummary = ({ state }: Night): Text =>
  state.stage === 'planned'
    ? say('starts', { when: date(state.startsAt) })
    : say('partOf', { part: Math.min(state.at + 1, state.parts.length), parts: state.parts.length });

function programmeLines(night: Night, games: readonly AnyGame[]): Text[] {
  const { state, ending } = night;
  const line = (part: PlayedPart, at: number): Text => {
    const { outcome, winners = [], insteadOf } = part;
    const title = partTitle(games, part);
    const isCurrent = at === state.at && state.stage !== 'planned' && !ending;
    const named = joined([`${at + 1} ·`, isCurrent ? bold(title) : title]);
    const notes = [
      ...(insteadOf ? [say('insteadOf', { part: partTitle(games, insteadOf) })] : []),
      ...(outcome ? [say(`outcome.${outcome}`, { names: namesWithin(night, winners, NAMES_ROOM) })] : []),
    ];
    return notes.length > 0 ? joined([named, small(joined(notes, ' · '))], '\n') : named;
  };
  return state.parts.map(line);
}

function tableLines(night: Night): Text[] {
  const standings = standingsOf(night.state);
  const rows = standings
    .slice(0, ROWS_SHOWN)
    .map(({ place, id, points }) => [place, shortName(night, id, 16), points]);
  if (rows.length === 0) return [];
  const more = standings.length - rows.length;
  return [
    table(['right', 'left', 'right'], rows),
    ...(more > 0 ? [small(say('more', { count: more }))] : []),
  ];
}

function endLines(night: Night): Text[] {
  const { cutShort, pausedSchedule } = night.state;
  const podium = standingsOf(night.state)
    .filter(({ place }) => place <= MEDALS.length)
    .slice(0, ROWS_SHOWN);
  const champions = championsOf(night.state);
  return [
    ...(cutShort ? [say(`cutShort.${cutShort}`)] : podium.length === 0 ? [say('nobody')] : []),
    ...(pausedSchedule ? [say('pausedSchedule', { command: commandLink('parlor schedule') })] : []),
    ...(podium.length > 0
      ? [say('champion', { count: champions.length, names: bold(namesWithin(night, champions, NAMES_ROOM)) })]
      : []),
    ...podium.map(({ id, place, points }) =>
      say('standing', { medal: MEDALS[place - 1] ?? '', name: nameOf(id), count: points }),
    ),
  ];
}

function statusLines({ state, deadline }: Night, games: readonly AnyGame[]): Text[] {
  const { stage, parts, at, paused, startsAt, schedule, reminders } = state;
  const current = parts[at];
  const part = current ? bold(partTitle(games, current)) : '';
  if (stage === 'planned')
    return [
      say('starts', { when: date(startsAt) }),
      small(
        joined(
          [
            say('length', { minutes: minutesOf(games, parts) }),
            ...(schedule ? [say(`repeats.${schedule.repeat}`)] : []),
            ...(reminders.length > 0 ? [say('reminded', { count: reminders.length })] : []),
          ],
          ' · ',
        ),
      ),
    ];
  if (stage === 'break') return [say(paused ? 'paused' : 'upNext', { part, when: time(deadline) })];
  if (stage === 'closing') return [say('closing')];
  return [say('playing', { part }), ...(paused ? [small(say('willPause'))] : [])];
}

export function nightScreen(night: Night, games: readonly AnyGame[]): Screen {
  const { id, state, ending } = night;
  const { stage, at, paused, reminders, scores } = state;
  const control = (action: NightAction, style?: 'success'): Button<Address> =>
    button(
      { to: NIGHT, args: [action, id, at] },
      { label: say(`button.${action}`), style, ...(action === 'skip' && { ignoresDoubleTap: true }) },
    );
  const mine = scores.length > ROWS_SHOWN ? [control('points')] : [];
  const programme = programmeLines(night, games);
  if (ending) {
    const rest = standingsOf(state).some(({ place }) => place > MEDALS.length) ? tableLines(night) : [];
    return {
      tone: scores.length > 0 ? 'won' : 'drawn',
      lines: [...endLines(night), '', ...programme, ...rest],
      rows: [mine],
    };
  }
  const rules = small(say('rules', { points: list(POINTS.slice(0, MEDALS.length)) }));
  const steering = [control(paused ? 'resume' : 'pause'), control('skip'), cancelButton(night)];
  const rows = {
    planned: [control('remind', 'success'), control('start'), cancelButton(night)],
    break: [control('next', 'success'), ...steering, ...mine],
    starting: [...steering, ...mine],
    playing: [...steering, ...mine],
    closing: [cancelButton(night)],
  };
  const pings = at === 0 && stage === 'break' && !state.parts[0]?.insteadOf && reminders.length > 0;
  return {
    ...(pings && reminderOf(reminders.slice(0, PINGS_A_MESSAGE))),
    tone: stage === 'playing' ? 'neutral' : 'waiting',
    lines: [
      ...statusLines(night, games),
      '',
      ...programme,
      ...(scores.length > 0 ? tableLines(night) : ['', rules]),
    ],
    rows: [rows[stage]],
  };
}

export function ownPoints({ state }: Night, memberId: string): Text {
  const standings = standingsOf(state);
  const own = standings.find(({ id }) => id === memberId);
  return own
    ? say('mine', { count: own.points, place: own.place, players: standings.length })
    : say('noPoints');
}
