import { endEvent } from '../../../core/events/event.js';
import { isAnonymized } from '../../../core/lifecycle/anonymize.js';
import type { Member } from '../../../core/options.js';
import { phrases } from '../../../core/phrases.js';
import { commandLink } from '../../../core/text.js';
import { keepUpload } from '../../../host/actions/start.js';
import type { Call } from '../../../host/api/context.js';
import type { MemberText } from '../../../host/api/game.js';
import { liveEvent, openEvent } from '../../../host/events/actions.js';
import type { EventKind } from '../../../host/events/kind.js';
import { changeLiveEvent } from '../../../host/events/save.js';
import { secureRng } from '../../../host/runtime/random.js';
import { refuseContent } from '../../../moderation/guards.js';
import { recentSubjects } from '../../../store/sessions/sessions.js';
import { type HangmanOptions, hangmanRules } from '../rules.js';
import type { GivenWord } from '../state.js';
import { drawGiven } from '../words/draw.js';
import type { WordList } from '../words/list.js';
import { currentList, type Supply } from '../words/sources.js';
import { dropWords, IDLE_MS, raceRules } from './rules.js';
import { podiumMessage, racerParts, raceScreen, raceSummary } from './screen.js';
import type { Race, RaceState } from './state.js';

const say = phrases('race');

export interface RaceRequest extends Pick<HangmanOptions, 'lives' | 'mask'> {
  readonly supply: Supply;
  readonly rounds: number;
  /** The asset of the member's live race in this channel, if the new one is to take its place. */
  readonly replaces?: string;
  /** Whose attached file it is, if that is played again. */
  readonly attacher?: Member;
}

/** Words that differ from each other and, if they can, from the channel's recent ones. A short list gives fewer. */
async function drawWords(
  { host, place }: Call,
  { source, asset }: Supply,
  rounds: number,
): Promise<GivenWord[]> {
  const list = (await host.assets.parsed(hangmanRules, asset.hash)) as WordList;
  const recent = await recentSubjects(host.db, place.channelId, hangmanRules.id);
  const words: GivenWord[] = [];
  while (words.length < rounds) {
    const drawn = words.map(({ word }) => word);
    const next = drawGiven(list, source, [...drawn, ...recent], secureRng);
    if (drawn.includes(next.word)) break;
    words.push(next);
  }
  return words;
}

async function cancelReplaced({ host, member, place }: Call, asset: string): Promise<void> {
  const live = await liveEvent(host, raceKind, place.channelId);
  if (live?.organiser === member.id && live.asset === asset)
    await changeLiveEvent(host, raceKind, live.id, (race) => endEvent(race, 'cancelled', member));
}

export async function startRace(
  call: Call,
  {
    supply,
    lives,
    mask,
    rounds,
    replaces,
    attacher = supply.uploaded ? call.member : undefined,
  }: RaceRequest,
): Promise<void> {
  const { host, place, reply } = call;
  const { source, asset, uploaded } = supply;
  if (!place.shared) return reply.tell(say('refuse.notShared'));
  if (replaces !== undefined) await cancelReplaced(call, replaces);
  const overQuota = await (uploaded ? keepUpload(call, asset) : host.assets.keep(asset));
  if (overQuota) return reply.tell(overQuota);
  const words = await drawWords(call, supply, rounds);
  const opened = await openEvent(call, raceKind, {
    state: {
      lives,
      mask,
      source,
      attacher: attacher?.id,
      words,
      current: 0,
      revealed: false,
      racers: [],
      attempts: [],
    },
    names: attacher && { [attacher.id]: attacher.name },
    waitMs: IDLE_MS,
    // Any other list is looked up again by its name.
    asset: source.kind === 'list' && source.name === null ? asset.hash : undefined,
  });
  if (opened && words.length < rounds) await reply.tell(say('fewWords', { count: words.length }));
}

async function raceAgain({ state, names, asset: attached }: Race, call: Call): Promise<void> {
  const { source, lives, mask, words, attacher: id } = state;
  if (id !== undefined && (attached === null || isAnonymized(id)))
    return call.reply.tell(say('refuse.listGone', { play: commandLink('hangman') }));
  const notAllowed = id !== undefined && (await refuseContent(call));
  if (notAllowed) return call.reply.tell(notAllowed);
  const asset = await currentList(source, attached ?? '', call);
  if (!asset.ok) return call.reply.tell(asset.reason);
  const attacher = id === undefined ? undefined : { id, name: names[id] ?? '' };
  await startRace(call, {
    supply: { source, asset: asset.value },
    lives,
    mask,
    rounds: words.length,
    attacher,
  });
}

function memberTexts({ state: { source, attacher, words } }: Race): MemberText[] {
  const texts =
    source.kind === 'list' ? words.flatMap(({ word, meaning }) => [word, meaning ?? []].flat()) : [];
  return texts.map((text) => ({ author: attacher ?? null, text, secret: true }));
}

export const raceKind: EventKind<RaceState> = {
  rules: raceRules,
  game: () => hangmanRules.id,
  title: () => say('title'),
  summary: raceSummary,
  screen: raceScreen,
  boardParts: racerParts,
  memberTexts,
  hasPlayed: ({ state }, memberId) => state.racers.some(({ id }) => id === memberId),
  dropTexts: dropWords,
  again: raceAgain,
  announcement: podiumMessage,
};
