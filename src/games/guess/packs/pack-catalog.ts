import type { Choice } from '../../../core/screen.js';
import { code, joined, list, type Text } from '../../../core/text.js';
import { type Asset, type GameCall, makeAsset } from '../../../kit/index.js';
import { say } from '../phrases.js';
import { BUILT_IN, builtInAsset } from './built-in.js';
import { plainName } from './names.js';
import type { PackChoice } from './pack.js';

const SEPARATOR = ' · ';

/** A pack that a member can ask for by name. */
export interface Offer extends PackChoice {
  readonly emoji?: string;
  readonly about: Text;
  asset(): Asset;
}

const builtInOffer = ({ id, emoji }: (typeof BUILT_IN)[number]): Offer => ({
  name: id,
  builtIn: true,
  saved: null,
  emoji,
  about: say(`packs.${id}.about`),
  asset: () => builtInAsset(id),
});

export const ANYTHING = builtInOffer(BUILT_IN[0]);

/** The server's own packs come first, so that one of them wins a name that a built-in pack also has. */
export async function offersFor(call: GameCall): Promise<Offer[]> {
  const saved = await call.savedFiles('pack');
  const own = saved.map(({ name, asset, entries }) => ({
    name,
    builtIn: false,
    saved: asset,
    about: say('savedPack', { count: entries }),
    asset: () => ({ hash: asset }),
  }));
  return [...own, ...BUILT_IN.map(builtInOffer)];
}

export const unknownPack = (name: string): Text =>
  say('refuse.unknownPack', {
    name,
    names: list(
      BUILT_IN.map(({ id }) => code(id)),
      'or',
    ),
  });

/** Takes a suggestion's whole label too, which is what Discord sends once a member has edited or pasted it. */
export function findOffer(offers: readonly Offer[], typed: string): Offer | undefined {
  const named = (wanted: string): Offer | undefined =>
    offers.find(({ name }) => name === wanted) ??
    offers.find(({ name }) => plainName(name) === plainName(wanted));
  return named(typed) ?? named(typed.split(SEPARATOR, 1).join());
}

export async function suggestPacks(call: GameCall, typed: string): Promise<Choice[]> {
  const offers = await offersFor(call);
  const reachable = offers.filter((offer) => findOffer(offers, offer.name) === offer);
  const matching = reachable.filter(({ name }) => plainName(name).includes(plainName(typed.trim())));
  // A member may be typing a translated name, which is not known here.
  return (matching.length > 0 ? matching : reachable).map(({ name, about }) => ({
    value: name,
    label: joined([name, about], SEPARATOR),
  }));
}

/** What the commands about one pack have in common. */
export const PACK_COMMAND = {
  phraseFile: 'guess',
  options: { name: { type: 'text', maxLength: 100, required: true, suggest: true } },
  needs: 'manageServer',
  isPrivate: (): boolean => true,
  suggest: (_option: string, typed: string, call: GameCall): Promise<Choice[]> => suggestPacks(call, typed),
} as const;

/** Stands for a text in a button's address, where there is no room for it. */
export const shortId = (text: string): string => makeAsset(text).hash.slice(0, 10);

/** A replaced pack has another id, so that a button made for the old one does not change the new. */
export const packId = ({ name, saved }: PackChoice): string => shortId(`${name} ${saved}`);

export const offerWithId = async (call: GameCall, id: string): Promise<Offer | undefined> =>
  (await offersFor(call)).find((offer) => packId(offer) === id);
