import { percentile } from '../support/statistics.js';
import { checkAnswers } from './checks/answers.js';
import { checkBoards, checkDeleted, checkJumps, checkPodiums, isTimeout } from './checks/boards.js';
import { checkLobbies } from './checks/crowds.js';
import { checkMoves } from './checks/moves.js';
import { checkNights } from './checks/nights.js';
import { checkRecords, type Stored } from './checks/records.js';
import { checkSecrets, wordOf } from './checks/secrets.js';
import { checkDaily, checkRaces, sharesIn } from './checks/shared-words.js';
import { checkTournaments } from './checks/tournaments.js';
import { countBy, type Violation } from './evidence.js';
import { storyOf } from './frame.js';
import { GAMES } from './play/openings.js';
import { ANTIC_NAMES } from './play/table.js';
import type { Run } from './run.js';
import { FAULTS } from './storm.js';

type Figures = ReadonlyMap<string, number>;

export interface Verdict {
  readonly figures: Readonly<Record<string, Figures>>;
  readonly violations: readonly Violation[];
}

/** A run of this many interactions has to have met everything that it is meant to. */
export const FULL_COVERAGE = 4000;

/** A check that had nothing to look at has not passed. */
export function checkCoverage(groups: readonly Figures[]): Violation[] {
  return groups
    .flatMap((figures) => [...figures])
    .filter(([, count]) => count === 0)
    .map(([name]) => ({ check: 'coverage', detail: `The run had no ${name}` }));
}

function answerTimes({ acts }: Run): Figures {
  const times = acts.flatMap(({ sentAt, answeredAt }) =>
    answeredAt === undefined ? [] : answeredAt - sentAt,
  );
  const percents = times.length > 0 ? [50, 99, 100] : [];
  return new Map(percents.map((percent) => [`p${percent}`, percentile(times, percent)]));
}

export function judge(run: Run, stored: Stored): Verdict {
  const hangmen = stored.sessions.filter(({ game, state }) => game === 'hangman' && state !== null);
  const words = new Map(hangmen.map((session) => [session.id, wordOf(session)]));
  const answers = checkAnswers(run);
  const moves = checkMoves(run, new Map(stored.sessions.map(({ id, moves }) => [id, moves])));
  const counted = (names: readonly string[], counts = run.counts): Figures =>
    new Map(names.map((name) => [name, counts.get(name) ?? 0]));
  const stories = [...run.frames.values()].map(storyOf);
  const finished = stored.sessions.filter(({ ending }) => ending?.reason === 'finished');
  const required = {
    Faults: counted([...FAULTS, 'clockJumps']),
    Play: counted([...ANTIC_NAMES, 'rematches', 'crowds', 'droppedClicks']),
    'Played out': counted(
      GAMES,
      countBy(finished, ({ game }) => game),
    ),
    Events: new Map([
      ...counted(['tournaments', 'hangmanRaces', 'nights']),
      ...counted(
        ['tournament', 'race', 'daily'].map((kind) => `${kind}Boards`),
        countBy(stored.sessions, ({ parent }) => `${parent?.kind}Boards`),
      ),
      ['shares', sharesIn(run).length],
    ]),
    Checked: new Map([
      ['boards', stories.reduce((sum, story) => sum + story.length, 0)],
      ['changes', moves.changes],
      ['acceptedMoves', moves.accepted.length],
      ['foldedMoves', moves.accepted.filter(({ folded }) => folded).length],
      ['doubleTaps', run.acts.filter(({ doubleTap }) => doubleTap).length],
      ['results', stored.results.length],
      ['totals', stored.totals.length],
      ['timeouts', stories.filter((story) => story.some(isTimeout)).length],
      ['pings', run.pings.length],
      ['deletedBoards', run.deleted.size],
      ...counted(['deadlinesJumped', 'freshGames']),
    ]),
  };
  const figures = {
    Run: new Map([
      ['interactions', run.acts.length],
      ['answered', run.acts.filter(({ answer }) => answer !== 'none').length],
      ['deferred', run.acts.filter(({ answer }) => answer === 'deferral').length],
      ['kills', run.kills.length],
      ...counted(['powerCuts', 'unsyncedWrites', 'resumes']),
      ['stalledSeconds', Math.round(run.stalls.reduce((sum, { from, to }) => sum + to - from, 0) / 1000)],
      ['sessions', stories.length],
    ]),
    'Answer ms': answerTimes(run),
    Excused: answers.excuses,
    ...required,
    Seatings: countBy(stored.sessions, ({ seating }) => seating.kind),
    Endings: countBy(stored.sessions, ({ ending }) => ending?.reason ?? 'none'),
  };
  const violations = [
    ...run.violations,
    ...moves.violations,
    ...answers.violations,
    ...checkBoards(run),
    ...checkPodiums(run),
    ...checkDeleted(run, stored.sessions),
    ...checkJumps(run, stored),
    ...checkLobbies(run),
    ...checkTournaments(run, stored),
    ...checkRaces(run, stored),
    ...checkNights(stored),
    ...checkDaily(run, stored),
    ...checkSecrets(run, words),
    ...checkRecords(run, stored, (id) => run.names.get(id) ?? id),
    ...(run.acts.length >= FULL_COVERAGE ? checkCoverage(Object.values(required)) : []),
  ];
  return { figures, violations };
}
