import { HANDS, type Hand, type Round, winningSeat } from './hands.js';

export type Result = 'won' | 'lost' | 'drew';

/** What the first seat's previous round was like. Left out, a part may be anything. */
export interface Cue {
  readonly result?: Result;
  readonly hand?: Hand;
}

/** A hand by name, or by how it stands to the previous round. */
export type Response = Hand | 'same' | 'up' | 'down' | 'copy' | 'counter';

/** On `of` occasions like `cue`, the first seat responded so `times` times. */
interface Count {
  readonly cue: Cue;
  readonly response: Response;
  readonly times: number;
  readonly of: number;
}

export interface Habit extends Count {
  /** False when chance could well have made one of the many patterns looked for this striking. */
  readonly sure: boolean;
}

type Pattern = Pick<Count, 'cue' | 'response'>;

/** Less likely than this by chance, a pattern is worth naming: 5 times of 5, or 7 of 9. */
const STRIKING = 0.01;
/** A bound on how often a player who picks at random is told of a sure habit. The true rate is under half of it. */
const FALSE_ALARMS = 0.1;

const RESULTS: readonly Result[] = ['won', 'lost', 'drew'];

const patterns = (cues: readonly Cue[], responses: readonly Response[]): Pattern[] =>
  cues.flatMap((cue) => responses.map((response) => ({ cue, response })));

const AFTER_RESULT = RESULTS.map((result) => ({ result }));
const AFTER_HAND = HANDS.map((hand) => ({ hand }));
const AFTER_BOTH = RESULTS.flatMap((result) => HANDS.map((hand) => ({ result, hand })));

/** Simplest first, which settles a tie. */
const PATTERNS: readonly Pattern[] = [
  ...patterns([{}], [...HANDS, 'same', 'up', 'down', 'copy', 'counter']),
  ...patterns(AFTER_RESULT, [...HANDS, 'same', 'up', 'down']),
  ...patterns([...AFTER_HAND, ...AFTER_BOTH], HANDS),
];

const stepped = (hand: Hand, steps: number): Hand | undefined => HANDS[(HANDS.indexOf(hand) + steps) % 3];

function resultOf(round: Round): Result {
  const seat = winningSeat(round);
  if (seat === undefined) return 'drew';
  return seat === 0 ? 'won' : 'lost';
}

/** The hand that a pattern foretells, or undefined where it does not apply. */
function foretold({ cue, response }: Pattern, previous: Round | undefined): Hand | undefined {
  const named = HANDS.find((hand) => hand === response);
  if (!previous) return cue.result || cue.hand ? undefined : named;
  const [own, other] = previous;
  if ((cue.hand ?? own) !== own || (cue.result && cue.result !== resultOf(previous))) return undefined;
  if (response === 'copy' || response === 'counter') return stepped(other, response === 'copy' ? 0 : 1);
  return named ?? stepped(own, ['same', 'up', 'down'].indexOf(response));
}

function counted(pattern: Pattern, rounds: readonly Round[]): Count {
  const hits = rounds.flatMap(([hand], index) => {
    const expected = foretold(pattern, rounds[index - 1]);
    return expected === undefined ? [] : [expected === hand];
  });
  return { ...pattern, times: hits.filter(Boolean).length, of: hits.length };
}

/** The chance of at least `times` hits in `of` tries, when each has one chance in three. */
function chanceOf({ times, of }: Count): number {
  let exactly = 3 ** -of;
  let atLeast = 0;
  for (let hits = of; hits >= times; hits--) {
    atLeast += exactly;
    exactly *= (2 * hits) / (of - hits + 1);
  }
  return atLeast;
}

/** The first seat's most striking habit, if any is. */
export function findHabit(rounds: readonly Round[]): Habit | undefined {
  const best = PATTERNS.map((pattern) => counted(pattern, rounds)).reduce((most, habit) =>
    chanceOf(habit) < chanceOf(most) ? habit : most,
  );
  const chance = chanceOf(best);
  return chance <= STRIKING ? { ...best, sure: chance * PATTERNS.length <= FALSE_ALARMS } : undefined;
}
