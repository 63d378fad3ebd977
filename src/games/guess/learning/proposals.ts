// A name that a pack lacked waits, with that game's answers, for `/parlor pack review`. Only managers see it.
import { z } from 'zod';
import { ok, type Result, refuse } from '../../../core/result.js';
import { type Address, type Button, button, type Screen } from '../../../core/screen.js';
import type { Session } from '../../../core/session.js';
import { bold, joined, small, type Text } from '../../../core/text.js';
import { DAY } from '../../../core/time.js';
import { defineCommand, defineHandler, type GameCall, serverOf, type Topic } from '../../../kit/index.js';
import { oneLine } from '../channel/moves.js';
import { LIMITS, type PackChoice, placesOf, textOf } from '../packs/pack.js';
import {
  findOffer,
  type Offer,
  offersFor,
  offerWithId,
  PACK_COMMAND,
  packId,
  shortId,
  unknownPack,
} from '../packs/pack-catalog.js';
import { nameKey } from '../packs/wording.js';
import { say } from '../phrases.js';
import { askedText } from '../screen/pack-items.js';
import { packName } from '../screen/roster.js';
import { nameField } from './editor-screens.js';
import { addEntry, addOtherName, currentPack, entryMeant } from './edits.js';
import { type Lesson, lessonSchema } from './lessons.js';
import { type GameLesson, keepLesson, packToTeach, topicOf } from './server-copy.js';

const REVIEW = 'guess-review';
/** For one pack. */
const MOST_WAITING = { inAll: 100, fromOneMember: 5 } as const;
const KEPT_MS = 90 * DAY;
const ANSWERS_SHOWN = 12;

const topicFor = (call: GameCall, pack: PackChoice): Topic => ({
  name: topicOf(pack, 'proposals'),
  guildId: serverOf(call),
});

/** Keeps what a session's player says they meant, and gives what to tell them of it. */
export async function propose(
  call: GameCall,
  session: Session,
  lesson: GameLesson,
): Promise<Text | undefined> {
  const { entry, votes } = lesson;
  const pack = await packToTeach(call, session, lesson);
  if (!pack || (await call.refuseContent())) return undefined;
  if ([...entry].length > LIMITS.name) return say('review.tooLong', { limit: LIMITS.name });
  const rude = await call.refuseRude(entry);
  if (rude) return rude;
  const { storage } = call;
  const all = topicFor(call, pack);
  const own = { ...all, memberId: call.member.id };
  const key = shortId(nameKey(entry) ?? entry);
  const isFull =
    (await storage.count(own)) >= MOST_WAITING.fromOneMember ||
    (await storage.count(all)) >= MOST_WAITING.inAll;
  if (isFull && (await storage.get(own, key)) === undefined) return say('review.full');
  await storage.set(own, key, { entry, votes }, KEPT_MS);
  return say('review.proposed');
}

/** One name, from each member who proposed it. */
interface Proposal {
  readonly offer: Offer;
  readonly key: string;
  readonly name: string;
  readonly lessons: (Lesson & { readonly memberId: string | undefined })[];
}

/** Those that most members proposed come first. */
async function waitingIn(call: GameCall, offers: readonly Offer[]): Promise<Proposal[]> {
  const waiting: Proposal[] = [];
  for (const offer of offers) {
    for (const { key, value, memberId } of await call.storage.list(
      topicFor(call, offer),
      MOST_WAITING.inAll,
    )) {
      const lesson = { ...lessonSchema.parse(value), memberId };
      const same = waiting.find((other) => other.offer === offer && other.key === key);
      if (same) same.lessons.push(lesson);
      else waiting.push({ offer, key, name: lesson.entry, lessons: [lesson] });
    }
  }
  return waiting.sort((one, other) => other.lessons.length - one.lessons.length);
}

function meanVotes({ lessons }: Proposal): Lesson['votes'] {
  const cast = new Map<string, number[]>();
  for (const [question, vote] of lessons.flatMap(({ votes }) => votes))
    cast.set(question, [...(cast.get(question) ?? []), vote]);
  return [...cast].map(([question, votes]) => [
    question,
    votes.reduce((sum, vote) => sum + vote) / votes.length,
  ]);
}

/** A review of every pack, or of the one with this id, and the place that it has got to. */
interface Place {
  readonly only: string | null;
  readonly at: number;
}

async function reviewScreen(call: GameCall, { only, at: wanted }: Place, outcome?: Text): Promise<Screen> {
  const offers = (await offersFor(call)).filter((offer) => only === null || packId(offer) === only);
  const waiting = await waitingIn(call, offers);
  const at = wanted < waiting.length ? wanted : 0;
  const proposal = waiting[at];
  if (!proposal) return { content: outcome, lines: [say('review.none')] };
  const { offer, key, name, lessons } = proposal;
  const { questions } = (await currentPack(call, offer)).pack;
  const places = placesOf(questions);
  const answers = meanVotes(proposal)
    .sort(([, one], [, other]) => other - one)
    .slice(0, ANSWERS_SHOWN)
    .map(([text, vote]) => {
      const mark = vote === 0.5 ? '🤷' : vote > 0.5 ? '✅' : '❌';
      return small(joined([mark, askedText(questions[places.get(text) ?? -1] ?? { text })]));
    });
  const keyFor = (
    step: 'accept' | 'rename' | 'merge' | 'drop' | 'later',
    style?: 'success' | 'danger',
  ): Button<Address> =>
    button(
      { to: REVIEW, args: [step, packId(offer), key, only !== null, at] },
      {
        label: say(`review.${step}`),
        style,
        ignoresDoubleTap: true,
        disabled: step === 'later' && waiting.length < 2,
      },
    );
  return {
    content: outcome,
    title: say('review.title', { number: at + 1, total: waiting.length }),
    lines: [
      say('review.proposal', { name: bold(name), pack: packName(offer), count: lessons.length }),
      '',
      ...answers,
    ],
    rows: [
      [keyFor('accept', 'success'), keyFor('rename'), keyFor('merge')],
      [keyFor('drop', 'danger'), keyFor('later')],
    ],
  };
}

/** The name becomes another name of an entry, and the games' answers become their players' lessons about that. */
async function merge(
  call: GameCall,
  { offer, name, lessons }: Proposal,
  typed: string,
): Promise<Result<Text>> {
  const meant = entryMeant((await currentPack(call, offer)).pack, typed);
  if (!meant.ok) return meant;
  const refusal = await addOtherName(call, offer, meant.value.text, name);
  if (refusal) return refuse(refusal);
  for (const { memberId, votes } of lessons)
    await keepLesson(
      call,
      { name: topicOf(offer), guildId: serverOf(call), memberId },
      { entry: meant.value.text, votes },
    );
  return ok(say('review.merged', { name: bold(name), entry: bold(textOf(meant.value)) }));
}

export const reviewHandler = defineHandler({
  name: REVIEW,
  args: z.tuple([
    z.enum(['accept', 'rename', 'merge', 'drop', 'later']),
    z.string(),
    z.string(),
    z.boolean(),
    z.int(),
  ]),
  needs: 'manageServer',
  async run(args, inputs, call): Promise<void> {
    const [step, id, key, isOnly, at] = args;
    const place = { only: isOnly ? id : null, at };
    const { reply } = call;
    if (step === 'later') return reply.update(await reviewScreen(call, { ...place, at: at + 1 }));
    const offer = await offerWithId(call, id);
    const proposal = offer && (await waitingIn(call, [offer])).find((one) => one.key === key);
    if (!proposal) return reply.update(await reviewScreen(call, place, say('review.gone')));
    if ((step === 'rename' || step === 'merge') && inputs.name === undefined) {
      const field = {
        ...nameField(say(step === 'rename' ? 'review.renameLabel' : 'review.mergeLabel')),
        value: step === 'rename' ? proposal.name : undefined,
      };
      return reply.open({ title: say(`review.${step}`), fields: [field], action: { to: REVIEW, args } });
    }
    const name = oneLine(inputs.name ?? proposal.name);
    const done =
      step === 'drop'
        ? ok(say('review.dropped'))
        : await (step === 'merge'
            ? merge(call, proposal, name)
            : addEntry(call, proposal.offer, name, [], meanVotes(proposal)));
    if (!done.ok) return reply.tell(done.reason);
    await call.storage.clear(topicFor(call, proposal.offer), key);
    return reply.update(await reviewScreen(call, place, done.value));
  },
});

export const reviewCommand = defineCommand({
  ...PACK_COMMAND,
  name: 'parlor pack review',
  options: { name: { type: 'text', maxLength: 100, suggest: true } },
  async run({ name }, call): Promise<void> {
    const offer = name === undefined ? undefined : findOffer(await offersFor(call), name);
    if (name !== undefined && !offer) return call.reply.tell(unknownPack(name));
    await call.reply.post(await reviewScreen(call, { only: offer ? packId(offer) : null, at: 0 }), 'private');
  },
});
