// Reads the file that `/parlor pack export` gives. Anyone may have edited it, so it is held to a spreadsheet's limits.
import { existsSync } from 'node:fs';
import { packagePath } from '../../../core/paths.js';
import { ok, type Result, refuse } from '../../../core/result.js';
import { shortWord } from '../../../kit/index.js';
import {
  type Entry,
  GROWN_LIMITS,
  LIMITS,
  type Pack,
  parsePack,
  type Slips,
  type Wording,
  wordingsOf,
} from '../packs/pack.js';
import { say } from '../phrases.js';
import { isEmoji, parsePicture } from './cells.js';
import { isLonger } from './sheet.js';

const MOST_OTHER_NAMES = 60;
const MOST_PRIOR = 1000;

const isWorded = (texts: readonly string[], limit: number): boolean =>
  texts.every((text) => text.trim() !== '' && !/\p{Cc}/u.test(text) && !isLonger(text, limit));

const areRates = (slips: Slips | undefined): boolean =>
  Object.values(slips ?? {}).every((rate) => rate >= 0.01 && rate < 0.5);

const isPicture = (picture: string): boolean =>
  parsePicture(picture) === picture ||
  (/^data\/packs\/pictures\/[a-z-]+\/[a-z\d-]+\.webp$/.test(picture) && existsSync(packagePath(picture)));

function isSound(entry: Entry, questions: number): boolean {
  const { aliases = [], near = [], prior = 1, emoji, picture, card, cells } = entry;
  return (
    isWorded([...wordingsOf(entry), ...aliases, ...near], LIMITS.name) &&
    aliases.length + near.length <= MOST_OTHER_NAMES &&
    prior >= 1 / MOST_PRIOR &&
    prior <= MOST_PRIOR &&
    (emoji === undefined || isEmoji(emoji)) &&
    (picture === undefined || isPicture(picture)) &&
    (!card || (/^[\w-]{1,80}$/.test(card.art) && /^#[\da-f]{6}$/i.test(card.color))) &&
    cells.length === questions &&
    /^[yn?\d]*$/.test(cells)
  );
}

/** The first that is not sound, or that repeats an earlier one. */
function faultIn<Item extends Wording>(
  items: readonly Item[],
  test: (item: Item) => boolean,
): Item | undefined {
  const seen = new Set<string>();
  return items.find((item) => !test(item) || seen.size === seen.add(item.text).size);
}

export function readExported(text: string): Result<Pack> {
  let pack: Pack;
  try {
    pack = parsePack(text);
  } catch {
    return refuse(say('export.notOurs'));
  }
  const { entries, questions } = pack;
  if (entries.length < 2 || questions.length === 0 || !areRates(pack.slips))
    return refuse(say('export.notOurs'));
  if (entries.length > GROWN_LIMITS.entries || questions.length > GROWN_LIMITS.questions)
    return refuse(say('export.tooLarge', GROWN_LIMITS));
  const fault =
    faultIn(
      questions,
      (question) => isWorded(wordingsOf(question), LIMITS.question) && areRates(question.slips),
    ) ?? faultIn(entries, (entry) => isSound(entry, questions.length));
  return fault ? refuse(say('export.damaged', { value: shortWord(fault.text) })) : ok(pack);
}
