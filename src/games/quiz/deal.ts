// Which questions a quiz asks, and what is remembered for that: those that a channel has seen, and how a member who
// studies has done on each.
import {
  DAY,
  type GameData,
  type Topic as Place,
  pick,
  type Rng,
  type Session,
  shuffled,
  z,
} from '../../kit/index.js';
import { type BankQuestion, bankOf, WRITTEN_TOPICS } from './bank.js';
import { hiddenIds } from './reports.js';
import {
  isRight,
  type Question,
  type Questions,
  type QuizOptions,
  type QuizState,
  type Source,
} from './rules.js';

/** The days until a missed question is due again, by how many times in a row it has been right since. */
const DAYS_UNTIL_DUE = [0, 1, 3, 7, 21];

const seenSchema = z.record(z.string(), z.array(z.string())).catch({});

/** By question: how often in a row it was right, and when it was last asked. */
const studiedSchema = z.record(z.string(), z.tuple([z.int(), z.number()])).catch({});

type Studied = z.infer<typeof studiedSchema>;

/** An attached file is known by its content, and a saved one by its name, so that it can be corrected. */
const keyOf = (source: Source, { asset }: Session): string =>
  source.kind === 'builtIn'
    ? 'built-in'
    : source.kind === 'file'
      ? `${asset}`
      : `${source.kind} ${source.name}`;

const seenIn = ({ guildId, channelId, starter }: Session): Place =>
  guildId === null
    ? { name: `seen in ${channelId}`, memberId: starter }
    : { name: `seen in ${channelId}`, guildId };

const studiedBy = ({ starter }: Session): Place => ({ name: 'study', memberId: starter });

const topicOf = ({ topic = '' }: Question): string => topic;

/** Whether one question names the other's answer, as "Peru: what is its capital?" and "Lima is the capital of…" do. */
const givesAway = (one: Question, other: Question): boolean =>
  one.topic !== undefined &&
  one.topic === other.topic &&
  other.answers.some((answer) => one.text.includes(answer));

/** Takes the topics in turn, the written ones twice as often, so that no large topic crowds out the rest. */
function drawMixed(pool: readonly BankQuestion[], count: number, rng: Rng): BankQuestion[] {
  const drawn: BankQuestion[] = [];
  let left = pool;
  let turns: string[] = [];
  while (drawn.length < count && left.length > 0) {
    if (turns.length === 0) {
      const topics = new Set(left.map(topicOf));
      turns = shuffled(rng, [...topics, ...WRITTEN_TOPICS.filter((written) => topics.has(written))]);
    }
    const topic = turns.pop();
    const ofTopic = left.filter((question) => topicOf(question) === topic);
    if (ofTopic.length === 0) continue;
    const apart = ofTopic.filter(
      (one) => !drawn.some((other) => givesAway(one, other) || givesAway(other, one)),
    );
    const next = pick(rng, apart.length > 0 ? apart : ofTopic);
    drawn.push(next);
    left = left.filter((question) => question !== next);
  }
  return drawn;
}

/** Built-in questions go from easy to hard, and a file's keep its order. */
function draw(pool: readonly BankQuestion[], count: number, rng: Rng): BankQuestion[] {
  const drawn = drawMixed(pool, count, rng);
  return pool[0]?.grade === undefined
    ? pool.filter((question) => drawn.includes(question))
    : drawn.sort((one, other) => (one.grade ?? 0) - (other.grade ?? 0));
}

/** Missed questions that are due, then new ones, then those that were right, the longest ago first. */
function drawForStudy(
  pool: readonly Question[],
  count: number,
  studied: Studied,
  now: number,
  rng: Rng,
): Question[] {
  const dueAt = ({ id }: Question): number => {
    const [streak = 0, askedAt = 0] = studied[id] ?? [];
    return askedAt + (DAYS_UNTIL_DUE[streak] ?? 365) * DAY;
  };
  const known = pool.filter(({ id }) => studied[id]).sort((one, other) => dueAt(one) - dueAt(other));
  const due = known.filter((question) => dueAt(question) <= now).slice(0, count);
  const fresh = pool.filter(({ id }) => !studied[id]);
  return [
    ...shuffled(rng, due),
    ...draw(fresh, count - due.length, rng),
    ...known.slice(due.length, due.length + count),
  ];
}

export async function deal(
  { source, mode, questions: count }: QuizOptions,
  own: Questions | undefined,
  session: Session,
  { storage }: GameData,
  rng: Rng,
): Promise<Questions> {
  const topic = source.kind === 'builtIn' ? source.topic : null;
  const all =
    own?.questions ?? bankOf(session.language).filter((one) => topic === null || one.topic === topic);
  const hidden = await hiddenIds(storage, session.guildId);
  const shown = all.filter(({ id }) => !hidden.has(id));
  // The command refuses a quiz whose every question is hidden. This is for one that was asked for just before.
  const pool = shown.length > 0 ? shown : all;
  const key = keyOf(source, session);
  let dealt: readonly BankQuestion[];
  if (mode === 'study') {
    const studied = studiedSchema.parse(await storage.get(studiedBy(session), key));
    dealt = drawForStudy(pool, count, studied, session.createdAt, rng);
  } else {
    const seen = new Set(Object.values(seenSchema.parse(await storage.get(seenIn(session), key))).flat());
    const unseen = draw(
      pool.filter(({ id }) => !seen.has(id)),
      count,
      rng,
    );
    dealt = [
      ...unseen,
      ...draw(
        pool.filter(({ id }) => seen.has(id)),
        count - unseen.length,
        rng,
      ),
    ];
  }
  const questions = dealt.slice(0, count).map(({ grade: _, ...question }) => question);
  return { questions, decimalComma: session.language !== 'en' };
}

/** A question that is right at first sight is learned. Only the first try in a quiz counts. */
function afterStudy(studied: Studied, { questions, answers, starter }: QuizState, now: number): Studied {
  const tries = questions.flatMap(({ id }, at) => {
    const answer = answers[starter]?.[at];
    if (!answer) return [];
    const [streak = DAYS_UNTIL_DUE.length, askedAt = 0] = studied[id] ?? [];
    // A second quiz on the same day proves nothing about the next.
    const isEarly = now < askedAt + ((DAYS_UNTIL_DUE[streak] ?? 0) * DAY) / 2;
    return [[id, isRight(answer) ? (isEarly ? [streak, askedAt] : [streak + 1, now]) : [0, now]]];
  });
  return { ...studied, ...Object.fromEntries(tries.reverse()) };
}

/** Notes what a quiz has asked. A question that was seen before means that its topic was used up, and starts afresh. */
export async function remember(state: QuizState, session: Session, { storage }: GameData): Promise<void> {
  const key = keyOf(state.source, session);
  if (state.mode === 'study') {
    const studied = studiedSchema.parse(await storage.get(studiedBy(session), key));
    return storage.set(studiedBy(session), key, afterStudy(studied, state, session.createdAt));
  }
  const seen = seenSchema.parse(await storage.get(seenIn(session), key));
  const asked = state.questions.slice(0, state.at + 1);
  const topics = [...new Set(asked.map(topicOf))].map((topic) => {
    const ids = asked.filter((question) => topicOf(question) === topic).map(({ id }) => id);
    const earlier = seen[topic] ?? [];
    return [topic, ids.some((id) => earlier.includes(id)) ? ids : [...earlier, ...ids]];
  });
  await storage.set(seenIn(session), key, { ...seen, ...Object.fromEntries(topics) });
}
