import { type Act, countBy, type Evidence, type Span, type Violation } from '../evidence.js';

type Troubles = Pick<Evidence, 'kills' | 'outages' | 'stalls'>;

const WINDOW_MS = 3000;
/** Deferred work may wait this long for a worker. */
const DEFERRAL_MS = 60_000;
/** The bot defers at 1.5 s, so only a longer hold-up than this can make it late. */
const HELD_UP_MS = 1000;
/** An edit that is on its way lands within this long, retries included. */
const SHARED_EDIT_MS = 10_000;
const TRIES = 4;
const TOO_LATE = 10062;
const ALREADY_ANSWERED = 40060;

/** The most that may go unanswered, for all reasons together. */
const MOST_EXCUSED = 0.08;

const GONE: Readonly<Record<number, string>> = {
  10003: 'its channel was deleted',
  10008: 'its message was deleted',
  50083: 'its thread was archived',
};

const overlap = (spans: readonly Span[], sentAt: number, length: number): number =>
  spans.reduce(
    (sum, { from, to }) => sum + Math.max(0, Math.min(to, sentAt + length) - Math.max(from, sentAt)),
    0,
  );

const meetsKill = ({ sentAt }: Act, { kills }: Troubles, length: number): boolean =>
  kills.some(({ from, to }) => sentAt < to && from <= sentAt + length);

/** How much of an interaction's 3 seconds the machine took. */
const stalledFor = ({ sentAt }: Act, { stalls }: Troubles): number => overlap(stalls, sentAt, WINDOW_MS);

/** The emulator holds an event back for a moment, so one sent just before a cut meets it. */
const ON_ITS_WAY_MS = 100;

export const meetsCut = ({ sentAt }: Act, outages: readonly Span[]): boolean =>
  overlap(outages, sentAt, ON_ITS_WAY_MS) > 0;

/** Why an interaction had no first response. But for a kill, the bot must have tried to give one. */
function excuseFor(act: Act, troubles: Troubles): string | undefined {
  const callbacks = act.attempts.filter(({ route }) => route === 'callback');
  const code = callbacks.at(-1)?.code ?? 0;
  const heldUp = (spans: readonly Span[]): boolean => overlap(spans, act.sentAt, WINDOW_MS) >= HELD_UP_MS;
  // The bot tries another way of answering after such a refusal, and that may come too late.
  const gone = callbacks.map((callback) => GONE[callback.code ?? 0]).find(Boolean);
  if (gone) return gone;
  if (code === TOO_LATE && act.faults.includes('voidToken')) return 'its token was void';
  if (callbacks.length >= TRIES && callbacks.every(({ injected }) => injected)) return 'every try was failed';
  if (meetsKill(act, troubles, WINDOW_MS + stalledFor(act, troubles))) return 'in flight at a kill';
  // discord.js drops its session if it is cut off again while connecting, and Discord then replays nothing.
  if (act.deliveredAt === undefined && meetsCut(act, troubles.outages)) return 'the gateway was cut';
  if (code !== TOO_LATE) return undefined;
  if (heldUp(troubles.outages)) return 'the gateway was cut';
  return heldUp(troubles.stalls) ? 'the machine stalled' : undefined;
}

function flawOf(act: Act, troubles: Troubles): string | undefined {
  const { answer, attempts, faults, told, sentAt, answeredAt = 0 } = act;
  if (answer === 'none') return excuseFor(act, troubles) ? undefined : 'was not answered in time';
  if (answeredAt - sentAt > WINDOW_MS + 100 + stalledFor(act, troubles)) return 'was answered late';
  // When Discord does the work and its answer is lost, the bot cannot know, and rightly tries again.
  const unknowing = faults.some((fault) => fault.endsWith('Applied'));
  const twice = attempts.some(({ code }) => code === ALREADY_ANSWERED) || new Set(told).size < told.length;
  if (twice && !unknowing) return 'was answered twice';
  if (told.some((text) => text.startsWith('Sorry'))) return 'got an apology';
  if (told.some((text) => text.includes('very busy'))) return 'was told that the bot is busy';
  // An acknowledged click is shown by another's edit.
  const isShared = (act.touchedAt ?? Number.POSITIVE_INFINITY) <= answeredAt + SHARED_EDIT_MS;
  const owes = answer === 'deferral' || (answer === 'acknowledgement' && !act.doubleTap && !isShared);
  const hangs = owes && attempts.every(({ route, code = 0 }) => route === 'callback' && !GONE[code]);
  return hangs && !meetsKill(act, troubles, DEFERRAL_MS) ? 'was deferred and never finished' : undefined;
}

export function checkAnswers(evidence: Troubles & Pick<Evidence, 'acts'>): {
  excuses: Map<string, number>;
  violations: Violation[];
} {
  const { acts } = evidence;
  const excused = acts.flatMap((act) => (act.answer === 'none' && excuseFor(act, evidence)) || []);
  const violations: Violation[] = acts.flatMap((act) => {
    const flaw = flawOf(act, evidence);
    return flaw
      ? { check: 'answers', session: act.session, detail: `This ${flaw}: ${JSON.stringify(act)}` }
      : [];
  });
  if (excused.length > acts.length * MOST_EXCUSED)
    violations.push({
      check: 'answers',
      detail: `${excused.length} of ${acts.length} interactions were excused`,
    });
  return { excuses: countBy(excused, String), violations };
}
