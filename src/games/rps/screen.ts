import { packagePath } from '../../core/paths.js';
import type { Picture } from '../../core/picture.js';
import { COMPUTER } from '../../core/rules.js';
import { type Button, button, type Screen } from '../../core/screen.js';
import type { Ending } from '../../core/session.js';
import { bold, joined, nameOf, small, type Text } from '../../core/text.js';
import type { Action } from '../../kit/index.js';
import { findHabit, type Habit } from './habit.js';
import { EMOJI, HANDS, handText, type Round, SEATS, type Seat, tallyOf, winningSeat } from './hands.js';
import { say } from './phrases.js';
import { MOST_ROUNDS, type RpsMove, type RpsOptions, type RpsView } from './rules.js';

const ROUNDS_SHOWN = 10;

const lengthText = ({ length }: RpsOptions): Text =>
  'rounds' in length
    ? say('length.rounds', { count: length.rounds })
    : say('length.firstTo', { count: length.firstTo });

export const rpsTerms = (options: RpsOptions): Text[] => [
  say('rules'),
  lengthText(options),
  ...(options.reveal === 'button' ? [say('revealRule')] : []),
  ...(options.level === 'mind-reader' ? [say('mindReaderRule')] : []),
];

function verdictOf(round: Round): Text {
  const seat = winningSeat(round);
  return say(`verdict.${seat === undefined ? 'draw' : round[seat]}`);
}

function scoreLine({ players, rounds, level }: RpsView): Text {
  const { wins, draws } = tallyOf(rounds);
  const opponent = nameOf(players[1]);
  const score = say('score', {
    first: nameOf(players[0]),
    second: level === 'mind-reader' ? say('mindReader', { name: opponent }) : opponent,
    firstWins: wins[0],
    secondWins: wins[1],
  });
  return draws > 0 ? joined([score, say('draws', { count: draws })], ' · ') : score;
}

function roundLines({ players, rounds }: RpsView): Text[] {
  const hidden = Math.max(0, rounds.length - ROUNDS_SHOWN);
  const lines = rounds.slice(hidden).map((round, index) => {
    const seat = winningSeat(round);
    return say('finishedRound', {
      number: hidden + index + 1,
      first: handText(round[0]),
      second: handText(round[1]),
      result: seat === undefined ? say('roundDrawn') : say('roundWon', { name: nameOf(players[seat]) }),
    });
  });
  return hidden > 0 ? [small(say('earlier', { count: hidden })), ...lines] : lines;
}

function pickingLines({ length, players, picked, rounds }: RpsView): Text[] {
  const round = rounds.length + 1;
  return [
    'rounds' in length
      ? say('roundOf', { round, rounds: length.rounds })
      : say('roundFirstTo', { round, wins: length.firstTo }),
    ...SEATS.map((seat) => say(picked[seat] ? 'picked' : 'choosing', { name: nameOf(players[seat]) })),
    ...(picked.includes(false) ? [] : [say('bothIn')]),
  ];
}

function recordLine({ players, rounds }: RpsView, seat: Seat): Text {
  const { wins, draws } = tallyOf(rounds);
  return say('record', {
    name: nameOf(players[seat]),
    wins: say('wins', { count: wins[seat] }),
    losses: say('losses', { count: rounds.length - draws - wins[seat] }),
    draws: say('draws', { count: draws }),
  });
}

function habitLine({ cue, response, times, of }: Habit): Text {
  const hand = cue.hand ? say(`habit.hand.${cue.hand}`) : '';
  const values = { did: say(`habit.did.${response}`), times, of };
  if (cue.hand) {
    return say('habit.cued', { ...values, when: say(`habit.afterHand.${cue.result ?? 'any'}`, { hand }) });
  }
  if (cue.result) return say('habit.cued', { ...values, when: say(`habit.after.${cue.result}`) });
  return say('habit.always', values);
}

function habitLines({ level, rounds }: RpsView): Text[] {
  if (level !== 'mind-reader' || rounds.length === 0) return [];
  const habit = findHabit(rounds);
  if (!habit) return [say('habit.none')];
  return habit.sure ? [habitLine(habit)] : [habitLine(habit), small(say('habit.unsure'))];
}

function resultLines({ length, rounds }: RpsView, { reason, winners: [winner] }: Ending): Text[] {
  if (reason !== 'finished') return [];
  const capped = 'firstTo' in length && Math.max(...tallyOf(rounds).wins) < length.firstTo;
  return [
    ...(capped ? [say('capped', { rounds: MOST_ROUNDS })] : []),
    winner === undefined ? say('draw') : say('win', { name: bold(nameOf(winner)) }),
  ];
}

function endingLines(view: RpsView, ending: Ending): Text[] {
  const members = view.rounds.length > 0 ? SEATS.filter((seat) => view.players[seat] !== COMPUTER) : [];
  return [
    ...resultLines(view, ending),
    ...members.map((seat) => recordLine(view, seat)),
    ...habitLines(view),
  ];
}

/** A ready-made file from the first round on, so that the buttons under it never move. */
function handsPicture(round: Round | undefined): Picture {
  if (!round) return { kind: 'file', path: packagePath('data/hands/hidden.png'), alt: say('hiddenPicture') };
  const hands = { first: say(`hand.${round[0]}`), second: say(`hand.${round[1]}`) };
  const alt = say('picture', { ...hands, verdict: verdictOf(round) });
  return { kind: 'file', path: packagePath(`data/hands/${round.join('-')}.png`), alt };
}

function controls({ reveal, picked }: RpsView): Button<Action<RpsMove>>[][] {
  const bothIn = !picked.includes(false);
  // The hands stay enabled after a pick, since pressing one again tells a member what they picked.
  const hands = HANDS.map((move) =>
    button({ move }, { label: say(`hand.${move}`), emoji: EMOJI[move], style: 'primary' }),
  );
  const check = button<Action<RpsMove>>(
    { move: 'check' },
    { label: say('check'), emoji: '👀', style: 'success', disabled: !bothIn },
  );
  return reveal === 'button' ? [hands, [check]] : [hands];
}

export function rpsScreen(view: RpsView, ending: Ending | null): Screen<Action<RpsMove>> {
  const last = view.rounds.at(-1);
  const verdict = last ? [small(verdictOf(last))] : [];
  const above = last || ending ? [scoreLine(view), ...roundLines(view), ...verdict] : rpsTerms(view);
  return {
    lines: [...above, '', ...(ending ? endingLines(view, ending) : pickingLines(view))],
    picture: ending && !last ? undefined : handsPicture(last),
    rows: ending ? [] : controls(view),
  };
}
