import type { Night } from '../../../src/commands/night/rules.js';
import { placesOf as tournamentPlaces } from '../../../src/commands/tournament/rules/matches.js';
import { placesOf as racePlaces } from '../../../src/games/hangman/race/state.js';
import type { Violation } from '../evidence.js';
import type { Stored } from './records.js';

const POINTS = [10, 8, 6, 5, 4, 3, 2];

/** Each part began once at most, and the night's points are those of the parts that it counts, once each. */
function flawsOf({ id, state }: Night, { tournaments, races }: Stored): string[] {
  const parts = [
    ...tournaments.map((event) => ({ event, places: () => tournamentPlaces(event.state) })),
    ...races.map((event) => ({ event, places: () => racePlaces(event.state) })),
  ].filter(({ event }) => event.partOf?.id === id);
  const planned = state.parts.length + state.parts.filter(({ insteadOf }) => insteadOf).length;
  const earned = parts.flatMap(({ event, places }) => {
    const groups = event.ending?.reason === 'finished' ? places() : [];
    const order = groups.flat();
    return groups.flatMap((group) =>
      group.map((member) => ({ member, points: POINTS[order.indexOf(group[0] ?? '')] ?? 1 })),
    );
  });
  // A part may finish just as it is skipped, or just before the run ends.
  const isSettled = state.parts.every(({ outcome }) => outcome && outcome !== 'skipped');
  const wrong = [
    ...new Set([...earned.map(({ member }) => member), ...state.scores.map((score) => score.id)]),
  ].flatMap((member) => {
    const due = earned.reduce((sum, it) => sum + (it.member === member ? it.points : 0), 0);
    const has = state.scores.find((score) => score.id === member)?.points ?? 0;
    return has > due || (isSettled && has < due) ? `${member} earned ${due} points, and has ${has}` : [];
  });
  return [
    ...(parts.length > planned ? [`${planned} parts were planned, and ${parts.length} began`] : []),
    ...wrong,
  ];
}

export const checkNights = (stored: Stored): Violation[] =>
  stored.nights.flatMap((night) =>
    flawsOf(night, stored).map((detail) => ({ check: 'events', session: night.id, detail })),
  );
