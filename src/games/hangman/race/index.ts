import { isAnonymized } from '../../../core/lifecycle/anonymize.js';
import type { Member } from '../../../core/options.js';
import { commandLink } from '../../../core/text.js';
import type { GameCall, MemberText } from '../../../kit/index.js';
import { defineHandler, type GameEvent } from '../../../kit/index.js';
import { sayRace as say } from '../phrases.js';
import type { HangmanOptions } from '../rules.js';
import type { GivenWord } from '../state.js';
import type { WordList } from '../words/list.js';
import { drawGiven } from '../words/list.js';
import { currentList, type Supply } from '../words/sources.js';
import { dropWords, IDLE_MS, play, raceRules, sessionFor } from './rules.js';
import { ownPoints, podiumMessage, RACE, raceArgs, racerParts, raceScreen, raceSummary } from './screen.js';
import { attemptOf, placesOf, type Race, type RaceState } from './state.js';

export interface RaceRequest extends Pick<HangmanOptions, 'lives' | 'mask'> {
  readonly supply: Supply;
  readonly rounds: number;
  /** Whose attached file it is, if that is played again. */
  readonly attacher?: Member;
}

/** Words that differ from each other and, if they can, from the channel's recent ones. A short list gives fewer. */
export async function drawWords(
  call: Pick<GameCall, 'parsedAsset' | 'recentSubjects' | 'rng'>,
  { source, asset }: Supply,
  rounds: number,
): Promise<GivenWord[]> {
  const list = (await call.parsedAsset(asset.hash)) as WordList;
  const recent = await call.recentSubjects();
  const words: GivenWord[] = [];
  while (words.length < rounds) {
    const drawn = words.map(({ word }) => word);
    const next = drawGiven(list, source, [...drawn, ...recent], call.rng);
    if (drawn.includes(next.word)) break;
    words.push(next);
  }
  return words;
}

export const newRace = (
  terms: Omit<RaceState, 'current' | 'revealed' | 'racers' | 'attempts'>,
): RaceState => ({ ...terms, current: 0, revealed: false, racers: [], attempts: [] });

export async function startRace(
  call: GameCall,
  { supply, lives, mask, rounds, attacher = supply.uploaded ? call.member : undefined }: RaceRequest,
): Promise<void> {
  const { place, reply } = call;
  const { source, asset, uploaded } = supply;
  if (!place.shared) return reply.tell(say('refuse.notShared'));
  const overQuota = await (uploaded ? call.keepUpload(asset) : call.keepAsset(asset));
  if (overQuota) return reply.tell(overQuota);
  const words = await drawWords(call, supply, rounds);
  const opened = await call.events(race).open({
    state: newRace({ lives, mask, source, attacher: attacher?.id, words }),
    names: attacher && { [attacher.id]: attacher.name },
    waitMs: IDLE_MS,
    // Any other list is looked up again by its name.
    asset: source.kind === 'list' && source.name === null ? asset.hash : undefined,
  });
  if (opened && words.length < rounds) await reply.tell(say('fewWords', { count: words.length }));
}

async function raceAgain({ state, names, asset: attached }: Race, call: GameCall): Promise<void> {
  const { source, lives, mask, words, attacher: id } = state;
  if (id !== undefined && (attached === null || isAnonymized(id)))
    return call.reply.tell(say('refuse.listGone', { play: commandLink('hangman') }));
  const notAllowed = id !== undefined && (await call.refuseContent());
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

export const race: GameEvent<RaceState> = {
  rules: raceRules,
  title: () => say('title'),
  summary: raceSummary,
  screen: raceScreen,
  boardParts: racerParts,
  memberTexts,
  hasPlayed: ({ state }, memberId) => state.racers.some(({ id }) => id === memberId),
  dropTexts: dropWords,
  again: raceAgain,
  announcement: podiumMessage,
  places: ({ state }) => placesOf(state),
};

export const raceHandler = defineHandler({
  name: RACE,
  args: raceArgs,
  async run([id, word], _inputs, call): Promise<void> {
    const { member } = call;
    const races = call.events(race);
    if (word === 'points') {
      const found = await races.read(id);
      return found && call.reply.tell(ownPoints(found, member.id));
    }
    const playing = await races.step(id, (latest, context) => play(latest, member, word, context));
    const attempt = playing && attemptOf(playing.state, member.id);
    if (playing && attempt) await races.showBoard(playing, sessionFor(playing, attempt));
  },
});
