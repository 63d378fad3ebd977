import { LANGUAGES } from '../../core/language.js';
import { phrases } from '../../core/phrases.js';
import { ok, type Result, refuse } from '../../core/result.js';
import type { Field, Screen } from '../../core/screen.js';
import { DEFAULT_SETTINGS, type FilterSettings } from '../../core/settings.js';
import { code, type Text } from '../../core/text.js';
import { defineCommand } from '../../host/api/command.js';
import type { Call } from '../../host/api/host.js';
import { serverOf } from '../../kit/interaction.js';
import { loadFilter } from '../../moderation/filter.js';
import { folded } from '../../moderation/rude-words.js';
import { readSettings, saveSettings } from '../../store/servers/servers.js';

const say = phrases('moderation');

const MOST_WORDS = 500;
const LONGEST_WORD = 60;
/** A longer list comes as a file. */
const MOST_SHOWN = 900;

const wordsIn = (typed = ''): string[] =>
  typed
    .split(/[,;\n、，]/)
    .map((word) => word.replace(/\s+/g, ' ').trim().toLowerCase())
    .filter((word) => word !== '');

const among = (words: readonly string[], word: string): boolean =>
  words.some((other) => folded(other) === folded(word));

const without = (words: readonly string[], others: readonly string[]): string[] =>
  words.filter((word) => !among(others, word));

/** Removing a word that the built-in list blocks lets it through from now on. */
async function edited(
  before: FilterSettings,
  add: readonly string[],
  remove: readonly string[],
): Promise<Result<FilterSettings>> {
  const unfit = add.find(
    (word) => word.length > LONGEST_WORD || !/[\p{L}\p{N}\p{Extended_Pictographic}]/u.test(word),
  );
  if (unfit !== undefined)
    return refuse(say('filter.unfit', { word: unfit.slice(0, LONGEST_WORD), limit: LONGEST_WORD }));
  const filters = await Promise.all(
    LANGUAGES.map((language) => loadFilter({ ...DEFAULT_SETTINGS.filter, language })),
  );
  const builtIn = (word: string): boolean => filters.some((blocks) => blocks(word));
  const unknown = remove.find((word) => !among(before.blocked, word) && !builtIn(word));
  if (unknown !== undefined) return refuse(say('filter.unknown', { word: unknown.slice(0, LONGEST_WORD) }));
  const blocked = without([...without(before.blocked, add), ...new Set(add)], remove);
  const allowed = [...without(before.allowed, [...add, ...remove]), ...new Set(remove.filter(builtIn))];
  if (blocked.length + allowed.length > MOST_WORDS) return refuse(say('filter.full', { limit: MOST_WORDS }));
  return ok({ ...before, blocked, allowed });
}

const stateOf = ({ on }: FilterSettings): Text => say(on ? 'filter.on' : 'filter.off');

function filterScreen(filter: FilterSettings): Screen {
  const lists = (['blocked', 'allowed'] as const)
    .map((kind) => ({ kind, words: filter[kind].join(', ') }))
    .filter(({ words }) => words !== '');
  const long = lists.some(({ words }) => words.length > MOST_SHOWN);
  const file = Buffer.from(JSON.stringify({ blocked: filter.blocked, allowed: filter.allowed }, null, 2));
  return {
    title: say('filter.title'),
    lines: [stateOf(filter), say('filter.hint')],
    fields: lists.map(({ kind, words }) => ({
      name: say(`filter.${kind}`),
      value: long ? say('filter.inFile', { words: filter[kind].length }) : code(words),
    })),
    download: long ? { name: 'filter.json', data: file } : undefined,
  };
}

const storedFilter = async (call: Call): Promise<FilterSettings> =>
  (await readSettings(call.host.db, serverOf(call))).filter;

export const filterCommand = defineCommand({
  name: 'parlor filter',
  phraseFile: 'moderation',
  options: {
    add: { type: 'text', maxLength: 4000 },
    remove: { type: 'text', maxLength: 4000, suggest: true },
    on: { type: 'boolean' },
  },
  examples: ['add:turnip, spoil*'],
  needs: 'manageServer',
  isPrivate: () => true,
  async run({ add, remove, on }, call): Promise<void> {
    const { host, reply } = call;
    const saved = await host.queue(`filter of ${serverOf(call)}`, async () => {
      const before = await storedFilter(call);
      const after = await edited({ ...before, on: on ?? before.on }, wordsIn(add), wordsIn(remove));
      if (after.ok) await saveSettings(host.db, serverOf(call), { filter: after.value });
      return after;
    });
    await (saved.ok ? reply.post(filterScreen(saved.value), 'private') : reply.tell(saved.reason));
  },
  async suggest(_option, typed, call) {
    const { blocked } = await storedFilter(call);
    return blocked
      .filter((word) => folded(word).includes(folded(typed)))
      .map((word) => ({ value: word, label: word }));
  },
});

export const filterFields = async (call: Call): Promise<Field[]> => [
  { name: say('filter.title'), value: stateOf(await storedFilter(call)) },
];
