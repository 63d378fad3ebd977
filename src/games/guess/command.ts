import { z } from 'zod';
import type { Language } from '../../core/language.js';
import type { Upload } from '../../core/options.js';
import { phrases } from '../../core/phrases.js';
import { ok, type Result, refuse } from '../../core/result.js';
import { type Address, button, type Menu, menu, type Screen } from '../../core/screen.js';
import { joined } from '../../core/text.js';
import type { GameCall, Replay } from '../../kit/index.js';
import {
  askedForPrivate,
  defineCommand,
  defineFiles,
  defineHandler,
  makeAsset,
  PRIVATE,
  type StartOptions,
} from '../../kit/index.js';
import { askForSecret, TO_SECRET_FORM } from './channel/handlers.js';
import { serverCopy } from './learning/server-copy.js';
import type { ModeOptions } from './modes.js';
import { PACK_READER, refuseBlockedPack } from './packs/collection.js';
import { LIMITS, type PackChoice } from './packs/pack.js';
import {
  ANYTHING,
  findOffer,
  type Offer,
  offersFor,
  suggestPacks,
  unknownPack,
} from './packs/pack-catalog.js';
import { say } from './phrases.js';
import { EMOJI, packName } from './screen/roster.js';

const MENU = 'guess';
const ASK = 'guess-ask';

/** How a game on a pack is played, and where its board goes. */
interface Placement extends Pick<StartOptions<ModeOptions>, 'private' | 'inPlace'> {
  readonly mode?: 'ask';
}

type Content = Pick<StartOptions<ModeOptions>, 'asset' | 'uploaded'>;

async function start(
  call: GameCall,
  choice: PackChoice,
  content: Content,
  { mode, ...where }: Placement,
): Promise<void> {
  return call.start<ModeOptions>({
    options: mode ? { ...choice, mode, language: await boardLanguage(call, where) } : choice,
    opponents: mode ? 'channel' : 'solo',
    counts: choice.builtIn,
    ...content,
    ...where,
  });
}

/** A board is private if that was asked for, or if the message that it comes from is. */
const staysPrivate = ({ message }: GameCall, placement: Placement = {}): boolean =>
  placement.private ?? message?.private ?? false;

const boardLanguage = async (call: GameCall, placement: Placement): Promise<Language> =>
  staysPrivate(call, placement)
    ? call.member.language
    : ((await call.settings()).language ?? call.place.language);

async function startWith(call: GameCall, offer: Offer, placement: Placement): Promise<void> {
  const { name, builtIn, saved } = offer;
  const blocked = saved && (await refuseBlockedPack(call, name, saved, staysPrivate(call, placement)));
  if (blocked) return call.reply.tell(blocked);
  return start(
    call,
    { name, builtIn, saved },
    { asset: await serverCopy(call, offer, !placement.mode) },
    placement,
  );
}

async function startWithFile(call: GameCall, file: Upload, placement: Placement): Promise<void> {
  const name = [...file.name.replace(/(?<=.)\.\w+$/, '')].slice(0, LIMITS.name).join('');
  const rude = placement.private ? undefined : await call.refuseRude(name);
  if (rude) return call.reply.tell(rude);
  return call.playFile(
    file,
    { name, mode: placement.mode, private: placement.private },
    placement.private === true,
  );
}

export const packFiles = defineFiles({
  reader: PACK_READER,
  terms: z.object({ name: z.string(), mode: z.literal('ask').optional(), private: z.boolean().optional() }),
  quiet: true,
  play: ({ content }, { name, ...placement }, call) =>
    start(
      call,
      { name, builtIn: false, saved: null },
      { asset: makeAsset(content), uploaded: true },
      placement,
    ),
});

/** **Play again** takes the pack as it is today, with all that the server has taught it since. */
export async function replay(
  options: ModeOptions,
  call: GameCall,
  played: string | null,
): Promise<Result<Replay<ModeOptions>>> {
  if ('secret' in options) return ok({ options });
  const { name, builtIn, saved } = options;
  const offers = builtIn || saved !== null ? await offersFor(call) : [];
  const offer = offers.find((other) => other.builtIn === builtIn && other.name === name);
  if (!offer && saved) return refuse(say('refuse.removed', { name }));
  const own = builtIn ? null : (offer?.saved ?? played);
  const blocked = own && (await refuseBlockedPack(call, name, own, staysPrivate(call)));
  if (blocked) return refuse(blocked);
  if (!offer) return ok({ options });
  return ok({
    options: { ...options, saved: offer.saved },
    asset: await serverCopy(call, offer, !('mode' in options)),
  });
}

function menuScreen(offers: readonly Offer[], owner: string, forChannel: boolean): Screen {
  const rowFor = (builtIn: boolean): Menu<Address>[] => {
    const choices = offers
      .filter((offer) => offer.builtIn === builtIn)
      .map((offer) => ({
        value: offer.name,
        label: packName(offer),
        description: offer.about,
        emoji: offer.emoji,
      }));
    const placeholder = say(builtIn ? 'menu.builtIn' : 'menu.saved');
    return choices.length > 0 ? [menu({ to: MENU, args: [owner, builtIn] }, placeholder, choices)] : [];
  };
  const modes = [
    button({ to: ASK, args: [owner] }, { label: say('menu.ask'), emoji: '🕵️' }),
    button(TO_SECRET_FORM, { label: say('menu.host'), emoji: '🤫' }),
  ];
  return {
    title: joined([EMOJI, say('name')]),
    lines: [say('thinkRules'), '', say(forChannel ? 'menu.promptOrModes' : 'menu.prompt')],
    rows: [rowFor(true), rowFor(false), forChannel ? modes : []].filter((row) => row.length > 0),
  };
}

/** The menu becomes the board of the member who asked for it. Anyone else who picks gets a board of their own. */
export const menuHandler = defineHandler({
  name: MENU,
  args: z.tuple([z.string(), z.boolean()]),
  async run([owner, builtIn], { choice = '' }, call): Promise<void> {
    const offers = await offersFor(call);
    const offer = offers.find((other) => other.builtIn === builtIn && other.name === choice);
    if (!offer) return call.reply.tell(say('refuse.removed', { name: choice }));
    return startWith(call, offer, { inPlace: call.member.id === owner });
  },
});

/** The menu's button for `mode:ask`. */
export const askHandler = defineHandler({
  name: ASK,
  args: z.tuple([z.string()]),
  run: ([owner], _inputs, call) =>
    startWith(call, ANYTHING, { mode: 'ask', inPlace: call.member.id === owner }),
});

export const guessCommand = defineCommand({
  name: 'guess',
  options: {
    pack: { type: 'text', maxLength: 100, suggest: true },
    mode: { type: 'choice', choices: ['think', 'ask', 'host'] },
    private: PRIVATE,
    file: { type: 'file' },
  },
  examples: ['pack:farm', 'pack:marvel private:true', 'mode:ask pack:farm', 'mode:host'],
  isPrivate: askedForPrivate,

  async run({ pack, mode, private: hidden, file }, call): Promise<void> {
    const { reply, member, place } = call;
    const eitherOr = (one: string, other: string): Promise<void> =>
      reply.tell(phrases('session')('refuse.eitherOr', { one, other }));
    if (file && pack) return eitherOr('pack', 'file');
    if (mode === 'host') {
      const [needless] = Object.entries({ pack, file, private: hidden }).find(([, value]) => value) ?? [];
      return needless ? eitherOr('mode:host', needless) : askForSecret(call);
    }
    const placement = { private: hidden, mode: mode === 'ask' ? mode : undefined };
    if (file) return startWithFile(call, file, placement);
    if (!pack && placement.mode) return startWith(call, ANYTHING, placement);
    const offers = await offersFor(call);
    if (!pack) {
      await reply.post(
        menuScreen(offers, member.id, place.shared && !hidden && !mode),
        hidden ? 'private' : 'public',
      );
      return;
    }
    const offer = findOffer(offers, pack);
    return offer ? startWith(call, offer, placement) : reply.tell(unknownPack(pack));
  },

  suggest: (_option, typed, call) => suggestPacks(call, typed),
});
