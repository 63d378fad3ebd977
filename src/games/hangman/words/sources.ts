import { LANGUAGES, type Language } from '../../../core/language.js';
import { ok, type Result, refuse } from '../../../core/result.js';
import type { Choice } from '../../../core/screen.js';
import { commandLink, list, type Text } from '../../../core/text.js';
import { workerJob } from '../../../core/worker-job.js';
import type { Asset, GameCall } from '../../../kit/index.js';
import { say } from '../phrases.js';
import type { ListSource } from '../state.js';
import { builtIn, categoryName, namesOfCategory } from './built-in.js';
import { spelling } from './letters.js';
import type { Difficulty } from './list.js';
import type { filterList } from './stored.js';

const FILTER_LIST = workerJob<typeof filterList>(new URL('./stored.js', import.meta.url), 'filterList');

/** Where a game's word will come from. */
export interface Supply {
  readonly source: ListSource;
  readonly asset: Asset;
  /** Set when the list is a file that the member has just attached. */
  readonly uploaded?: boolean;
}

/** The options of `/hangman` that choose the word, with their defaults filled in. */
export interface WordChoice {
  readonly language: Language;
  readonly difficulty: Difficulty;
  readonly category?: string | undefined;
  readonly list?: string | undefined;
}

const folded = (name: string): string => name.trim().toLowerCase();

async function filteredList(hash: string, call: GameCall): Promise<Result<Asset>> {
  return call.filterAsset(FILTER_LIST, hash, await call.filter(false), say('refuse.allBlocked'));
}

/** The server's list of that name as it is today, or else the refusal that `missing` words. */
async function fromSaved(
  typed: string,
  language: Language | undefined,
  call: GameCall,
  missing: (hasLists: boolean) => Text,
): Promise<Result<Supply>> {
  const saved = await call.savedFiles('words');
  const found = saved.find(({ name }) => folded(name) === folded(typed));
  if (!found) return refuse(missing(saved.length > 0));
  const asset = await filteredList(found.asset, call);
  return asset.ok ? ok({ source: { kind: 'list', name: found.name, language }, asset: asset.value }) : asset;
}

function fromBuiltIn({ language, difficulty, category: typed }: WordChoice): Result<Supply> {
  const { asset, categories } = builtIn(language);
  const category =
    typed === undefined ? null : categories.find((known) => namesOfCategory(known).includes(spelling(typed)));
  if (category === undefined) {
    const known = list(categories.map(categoryName), 'or');
    return refuse(say('refuse.unknownCategory', { typed: typed ?? '', categories: known }));
  }
  return ok({ source: { kind: 'builtIn', difficulty, category, language }, asset });
}

export async function supplyFor(choice: WordChoice, call: GameCall): Promise<Result<Supply>> {
  const { list: typed, language } = choice;
  if (typed === undefined) return fromBuiltIn(choice);
  return fromSaved(typed, language, call, (hasLists) =>
    say(hasLists ? 'refuse.unknownList' : 'refuse.noLists', { typed }),
  );
}

/** The list that a source names today. An `attached` one stays as it was, less what the filter now blocks. */
export async function currentList(
  source: ListSource,
  attached: string,
  call: GameCall,
): Promise<Result<Asset>> {
  if (source.kind === 'builtIn') return ok(builtIn(source.language).asset);
  const { name, language } = source;
  if (name === null) return filteredList(attached, call);
  const supply = await fromSaved(name, language, call, () =>
    say('refuse.listRemoved', { name, play: commandLink('hangman') }),
  );
  return supply.ok ? ok(supply.value.asset) : supply;
}

/** The categories whose name in the member's language holds what was typed, or else in any language. */
function suggestCategories(typed: string, language: Language): Choice[] {
  const { categories } = builtIn(language);
  const matching = (languages: readonly Language[]): string[] =>
    categories.filter((known) =>
      namesOfCategory(known, languages).some((name) => name.includes(spelling(typed))),
    );
  const found = [matching([language]), matching(LANGUAGES)].find(({ length }) => length > 0) ?? categories;
  return found.map((value) => ({ value, label: categoryName(value) }));
}

export async function suggestSource(option: string, typed: string, call: GameCall): Promise<Choice[]> {
  if (option === 'category') return suggestCategories(typed, call.member.language);
  const saved = await call.savedFiles('words');
  return saved
    .filter(({ name }) => folded(name).includes(folded(typed)))
    .map(({ name }) => ({ value: name, label: name }));
}
