// Puts a pack's source together as the content of data/packs/<pack>.json.
import { partOtherNames } from '../../src/games/guess/packs/names.js';
import type { Pack } from '../../src/games/guess/packs/pack.js';
import { hasIcon, notoName } from '../art/figure.js';
import { cellsOf } from './cells.js';
import { ORDINARY, readQuestions, readThings, type Thing } from './source.js';

type Answering = Pick<Pack, 'slips' | 'smoothing'>;

/** How often people deny a firm yes and affirm a firm no. Graded cells already hold most disagreement. */
const USUAL: Answering = { slips: { denied: 0.1, affirmed: 0.08 } };
/** For a pack that was measured on people's ratings. Smoothing takes in most of what the rates otherwise stand for. */
const MEASURED: Readonly<Record<string, Answering>> = {
  anything: { slips: { denied: 0.03, affirmed: 0.06 }, smoothing: 0.5 },
};

interface Wording {
  readonly text: string;
  readonly into: Readonly<Record<string, string>>;
}

interface Card {
  /** The name of a file in data/packs/pictures/anything/, which the packs share. */
  readonly art: string;
  readonly color: string;
  /** The art is only a sign of the thing or of its kind, so the card bears the name too. */
  readonly emblem?: true;
}

export interface BuiltPack extends Answering {
  readonly questions: readonly (Wording & { readonly broad?: true })[];
  readonly entries: readonly (Wording & {
    readonly aliases?: readonly string[];
    readonly near?: readonly string[];
    readonly prior: number;
    readonly cells: string;
    readonly card: Card;
  })[];
}

const wordingOf = ([text = '', es = '', pt = '', de = '', fr = '']: readonly string[]): Wording => ({
  text,
  into: { es, 'pt-BR': pt, de, fr },
});

/** The thing's own art; else the icon that has its English name, unless that is a proper name; else its kind's emblem. */
function cardOf({ names, kinds, own }: Thing, properNames: boolean): Card {
  const name = names[0]?.[0] ?? '';
  const color = kinds.findLast((kind) => kind.color)?.color;
  const emblem = kinds.findLast((kind) => kind.art)?.art;
  if (!color || !emblem) throw new Error(`${name} needs a kind with a colour and an emblem`);
  const namesake = name
    .replace(/^(an?|the) /, '')
    .toLowerCase()
    .replaceAll(' ', '-');
  const art = own.art ?? (!properNames && hasIcon(namesake) ? namesake : 'none');
  if (art === 'none') return { art: `icon-${emblem}`, color, emblem: true };
  return {
    art: /^[a-z]/.test(art) ? `icon-${art}` : `noto-${notoName(art)}`,
    color,
    ...(own.emblem && { emblem: true }),
  };
}

export function buildPack(pack: string): BuiltPack {
  const questions = readQuestions(pack);
  return {
    ...(MEASURED[pack] ?? USUAL),
    questions: questions.map(({ texts, broad }) => ({ ...wordingOf(texts), ...(broad && { broad }) })),
    entries: readThings(pack, questions).map((thing) => ({
      ...wordingOf(thing.names.map(([name = '']) => name)),
      ...partOtherNames([...new Set(thing.names.flatMap((names) => names.slice(1)))]),
      prior: thing.own.prior ?? ORDINARY,
      cells: cellsOf(questions, [...thing.kinds, thing.own]),
      card: cardOf(thing, pack !== 'anything'),
    })),
  };
}
