import { drawn, type Picture } from '../../../core/picture.js';
import { COMPUTER } from '../../../core/rules.js';
import { type Button, button, type Screen } from '../../../core/screen.js';
import type { Ending } from '../../../core/session.js';
import { bold, joined, list, nameOf, percent, small, type Text } from '../../../core/text.js';
import { workerJob } from '../../../core/worker-job.js';
import type { Action } from '../../../kit/index.js';
import { say } from '../phrases.js';
import { costliest, costOf, decisionsOf, TABLE_GOAL } from '../pig/strategy.js';
import { currentTurn, type PigGame, sumOf } from '../pig/turns.js';
import {
  type DiceMove,
  type DiceOptions,
  type DiceView,
  isPig,
  playerToMove,
  winnerOf,
  winningTotal,
} from '../rules.js';
import type { paintRace } from './picture.js';
import { laneOf, latestTurnText, placeOf, type Standing, standingsOf } from './players.js';

const PAINTER = workerJob<typeof paintRace>(new URL('./picture.js', import.meta.url), 'paintRace');

const BAR_SQUARES = 10;
/** With fewer points at stake a player rolls on anyway, so quick taps are taken as meant. */
const COSTLY_STAKE = 10;
/** A smaller loss would not show in percentages with one decimal. */
const SMALLEST_COST = 0.001;

export const diceTerms = ({ goal, rules }: DiceOptions): Text[] => [
  say(rules === 'pig' ? 'pig.rules' : 'raceRules'),
  say('goal', { goal }),
];

const stakeOf = (view: DiceView): number => (isPig(view) ? sumOf(currentTurn(view).faces) : 0);

/** Full only for the winner, and never empty once there are points. */
function barOf(view: DiceView, { total, seat }: Standing): string {
  const rounded = Math.round((BAR_SQUARES * total) / view.goal);
  const short = Math.min(BAR_SQUARES - 1, Math.max(Math.sign(total), rounded));
  const filled = total >= winningTotal(view) ? BAR_SQUARES : short;
  return laneOf(seat).square.repeat(filled) + '▫️'.repeat(BAR_SQUARES - filled);
}

function playerLines(view: DiceView, standing: Standing): Text[] {
  const { id, seat, total, out } = standing;
  const name =
    view.pig && id === COMPUTER ? say(`pig.level.${view.pig.level}`, { name: nameOf(id) }) : nameOf(id);
  const values = { dot: laneOf(seat).dot, name, total };
  if (out) return [say(`out.${out}`, values), ''];
  return [say('racer', values), barOf(view, standing), latestTurnText(view, seat), ''];
}

function openingLines({ racers, pig }: DiceView): Text[] {
  const order = say('order', {
    names: joined(
      racers.map(({ id }) => nameOf(id)),
      ' → ',
    ),
  });
  const versusComputer = racers.some(({ id }) => id === COMPUTER);
  return [say(pig ? 'pig.rules' : 'raceRules'), ...(versusComputer ? [] : [order]), ''];
}

function turnLines(view: DiceView, standings: readonly Standing[]): Text[] {
  const { goal } = view;
  const name = bold(nameOf(playerToMove(view)));
  if (isPig(view) && stakeOf(view) > 0) {
    const total = (standings[currentTurn(view).seat]?.total ?? 0) + stakeOf(view);
    return [say('pig.turn', { name, total })];
  }
  const level = standings.filter(({ out, total }) => !out && total === goal);
  return [...level.map(({ id }) => say('level', { name: nameOf(id), goal })), say('turn', { name })];
}

function mistakeLines(game: PigGame): Text[] {
  const worst = game.racers.length === 2 ? costliest(decisionsOf(game)) : undefined;
  if (!worst) return [];
  const scope = game.goal > TABLE_GOAL ? [small(say('pig.mistake.scope', { most: TABLE_GOAL }))] : [];
  // Only a game that was played out is praised.
  if (costOf(worst) < SMALLEST_COST) return winnerOf(game) ? [say('pig.mistake.none'), ...scope] : [];
  const { seat, move, stake, score, opponentScore, chance, bestChance } = worst;
  const name = nameOf(game.racers[seat]?.id ?? '');
  const chances = { chance: percent(chance), best: percent(bestChance) };
  return [say(`pig.mistake.${move}`, { name, stake, score, opponentScore, ...chances }), ...scope];
}

function endingLines(view: DiceView, standings: readonly Standing[]): Text[] {
  const winner = standings.find(({ id }) => id === winnerOf(view)?.id);
  return [
    ...(winner ? [say('win', { name: bold(nameOf(winner.id)), total: winner.total })] : []),
    ...(isPig(view) ? mistakeLines(view) : []),
  ];
}

function chartOf(goal: number, standings: readonly Standing[]): Picture {
  const names = standings.flatMap(({ id, seat }) => [
    [`name${seat}`, nameOf(id)] as const,
    [`seat${seat}`, say('chart.seat', { number: seat + 1 })] as const,
  ]);
  const totals = standings.map(({ id, total, out }) =>
    joined([nameOf(id), total, ...(out ? [say('chart.out')] : [])]),
  );
  const lines = standings.map((it) => ({ seat: it.seat, points: it.points, place: placeOf(it, standings) }));
  return drawn(PAINTER, {
    data: { goal, lines },
    captions: {
      ...Object.fromEntries(names),
      goal: say('chart.goal', { goal }),
      round: say('chart.round'),
      out: say('chart.out'),
    },
    alt: say('chart.alt', { goal, totals: list(totals) }),
  });
}

function controls(view: DiceView): Button<Action<DiceMove>>[] {
  const stake = stakeOf(view);
  const roll = button<Action<DiceMove>>(
    { move: 'roll' },
    {
      label: say('button'),
      emoji: '🎲',
      style: 'primary',
      ...(stake >= COSTLY_STAKE && { ignoresDoubleTap: true }),
    },
  );
  const bank = button<Action<DiceMove>>(
    { move: 'bank' },
    { label: say('pig.button'), emoji: '💰', style: 'success', disabled: stake === 0 },
  );
  return isPig(view) ? [roll, bank] : [roll];
}

function roundOf(view: DiceView, standings: readonly Standing[]): number {
  const begun = standings.find(({ id }) => id === playerToMove(view))?.points.length ?? 0;
  return stakeOf(view) > 0 ? begun : begun + 1;
}

export function diceScreen(view: DiceView, ending: Ending | null): Screen<Action<DiceMove>> {
  const standings = standingsOf(view, ending);
  const roundsBegun = Math.max(...standings.map(({ points }) => points.length));
  const round = ending ? Math.max(1, roundsBegun) : roundOf(view, standings);
  return {
    lines: [
      ...(round === 1 && !ending ? openingLines(view) : []),
      say(isPig(view) ? 'pig.round' : 'round', { round, goal: view.goal }),
      '',
      ...standings.flatMap((standing) => playerLines(view, standing)),
      ...(ending ? endingLines(view, standings) : turnLines(view, standings)),
    ],
    picture: ending && roundsBegun > 0 ? chartOf(view.goal, standings) : undefined,
    rows: ending ? [] : [controls(view)],
  };
}

export const diceTitle = ({ rules }: DiceOptions): Text => say(rules === 'pig' ? 'pig.title' : 'raceTitle');
