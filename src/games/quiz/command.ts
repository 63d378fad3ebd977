// `/quiz`: where its questions come from, and how it starts.
import {
  type Asset,
  askedForPrivate,
  type Choice,
  type Collection,
  commandLink,
  defineCommand,
  defineFiles,
  type GameCall,
  list,
  MIB,
  makeAsset,
  type OptionValues,
  ok,
  PRIVATE,
  type Replay,
  type Result,
  refuse,
  workerJob,
  type z,
} from '../../kit/index.js';
import { bankOf, folded, TOPICS, topicsLike } from './bank.js';
import type { readQuiz } from './file/read.js';
import { say } from './phrases.js';
import { hiddenIds } from './reports.js';
import {
  MOST_QUESTIONS,
  optionsSchema,
  type Questions,
  type QuizOptions,
  SECONDS,
  type Source,
} from './rules.js';
import type { exportQuestions, filterQuestions, quizOfWordList } from './stored.js';

const STORED = new URL('./stored.js', import.meta.url);
const FILTER = workerJob<typeof filterQuestions>(STORED, 'filterQuestions');
const EXPORT = workerJob<typeof exportQuestions>(STORED, 'exportQuestions');
const READ = workerJob<typeof readQuiz>(new URL('./file/read.js', import.meta.url), 'readQuiz');
const OF_WORD_LIST = workerJob<typeof quizOfWordList>(STORED, 'quizOfWordList');

export const USUAL_QUESTIONS = 10;

const OPTIONS = {
  topic: { type: 'text', maxLength: 100, suggest: true },
  questions: { type: 'integer', min: 1, max: MOST_QUESTIONS },
  seconds: { type: 'integer', min: SECONDS.min, max: SECONDS.max },
  file: { type: 'file' },
  list: { type: 'text', maxLength: 100, suggest: true },
  private: { ...PRIVATE, phrase: 'quiz:command.options.private' },
} as const;

/** What a member asked for, apart from where the questions come from. */
const termsSchema = optionsSchema.omit({ source: true });

type Terms = z.infer<typeof termsSchema>;

interface Supply {
  readonly source: Source;
  readonly asset?: Asset;
}

/** Saved quizzes, and then word lists. A word list that has a quiz's name is picked by its `value`. */
async function savedIn(call: GameCall) {
  const [quizzes, lists] = await Promise.all([call.savedFiles('quiz'), call.savedFiles('words')]);
  return [
    ...quizzes.map((file) => ({ ...file, kind: 'quiz' as const, value: file.name })),
    ...lists.map((file) => {
      const isTaken = quizzes.some(({ name }) => name === file.name);
      return { ...file, kind: 'words' as const, value: isTaken ? `${file.name} 🔤` : file.name };
    }),
  ];
}

const filtered = async (hash: string, isPrivate: boolean, call: GameCall): Promise<Result<Asset>> =>
  call.filterAsset(FILTER, hash, await call.filter(isPrivate), say('refuse.allBlocked'));

async function fromSaved(
  typed: string,
  kind: Source['kind'] | undefined,
  call: GameCall,
): Promise<Result<Supply>> {
  const saved = (await savedIn(call)).filter((file) => !kind || file.kind === kind);
  const found =
    saved.find(({ name, value }) => (kind ? name : value) === typed) ??
    saved.find(({ name }) => folded(name) === folded(typed));
  if (!found) return refuse(say('refuse.unknownList', { typed, add: commandLink('parlor quiz add') }));
  let hash = found.asset;
  if (found.kind === 'words') {
    const quiz = makeAsset(await call.run(OF_WORD_LIST, (await call.readAsset(hash)) ?? ''));
    await call.keepAsset(quiz);
    hash = quiz.hash;
    if (((await call.parsedAsset(hash)) as Questions).questions.length === 0)
      return refuse(say('refuse.noClues', { typed }));
  }
  const asset = await filtered(hash, false, call);
  return asset.ok ? ok({ source: { kind: found.kind, name: found.name }, asset: asset.value }) : asset;
}

function fromTopic(typed: string | undefined): Result<Supply> {
  const found = topicsLike(typed ?? 'mixed');
  const [topic] = found;
  if (topic && found.length === 1)
    return ok({ source: { kind: 'builtIn', topic: topic === 'mixed' ? null : topic } });
  const topics = list(
    (topic ? found : TOPICS).map((known) => say(`topic.${known}`)),
    'or',
  );
  return refuse(say('refuse.unknownTopic', { typed: typed ?? '', topics }));
}

async function isAllHidden({ source, asset }: Supply, call: GameCall): Promise<boolean> {
  const hidden = await hiddenIds(call.storage, call.place.guildId);
  if (hidden.size === 0) return false;
  const { questions } =
    source.kind === 'builtIn'
      ? { questions: bankOf(call.place.language).filter(({ topic }) => topic === (source.topic ?? topic)) }
      : asset?.content
        ? (JSON.parse(asset.content) as Questions)
        : ((await call.parsedAsset(asset?.hash ?? '')) as Questions);
  return questions.every(({ id }) => hidden.has(id));
}

async function start(supply: Supply, terms: Terms, call: GameCall): Promise<void> {
  const { source, asset } = supply;
  if (await isAllHidden(supply, call)) return call.reply.tell(say('refuse.allHidden'));
  return call.start<QuizOptions>({
    options: { ...terms, source },
    opponents: terms.mode === 'channel' ? 'channel' : 'solo',
    private: terms.mode === 'study',
    counts: source.kind === 'builtIn' && terms.mode === 'channel',
    asset,
    uploaded: source.kind === 'file',
  });
}

export const files = defineFiles({
  reader: { job: READ, maxBytes: 2 * MIB },
  terms: termsSchema,
  play: ({ content }, terms, call) =>
    start({ source: { kind: 'file' }, asset: makeAsset(content) }, terms, call),
});

export const collection: Collection = {
  kind: 'quiz',
  export: async ({ asset }, call) => ({
    extension: 'csv',
    data: await call.run(EXPORT, (await call.readAsset(asset)) ?? ''),
  }),
};

/** **Play again** takes a saved file as it is today, and an attached one less what the filter now blocks. */
export async function replay(
  options: QuizOptions,
  call: GameCall,
  played: string | null,
): Promise<Result<Replay<QuizOptions>>> {
  const { source, mode } = options;
  let supply: Result<Supply> = ok({ source });
  if (source.kind === 'file') {
    const asset = await filtered(played ?? '', mode === 'study', call);
    supply = asset.ok ? ok({ source, asset: asset.value }) : asset;
  } else if (source.kind !== 'builtIn') supply = await fromSaved(source.name, source.kind, call);
  if (!supply.ok) return supply;
  if (await isAllHidden(supply.value, call)) return refuse(say('refuse.allHidden'));
  return ok({ options, asset: supply.value.asset });
}

async function suggest(option: string, typed: string, call: GameCall): Promise<Choice[]> {
  if (option === 'topic') return topicsLike(typed).map((value) => ({ value, label: say(`topic.${value}`) }));
  const fitting = (await savedIn(call)).filter(({ name }) => folded(name).includes(folded(typed)));
  return fitting.map(({ value }) => ({ value, label: value }));
}

export const quizCommand = defineCommand({
  name: 'quiz',
  options: OPTIONS,
  examples: ['topic:flags questions:5', 'topic:capitals private:true'],
  isPrivate: askedForPrivate,
  suggest,

  async run(values: OptionValues<typeof OPTIONS>, call): Promise<void> {
    const { questions = USUAL_QUESTIONS, seconds = null, private: isStudy } = values;
    const [one, other] = (['topic', 'file', 'list'] as const).filter((name) => values[name] !== undefined);
    if (one && other) return call.reply.tell(say('refuse.twoSources', { one, other }));
    if (isStudy && seconds !== null) return call.reply.tell(say('refuse.studyClock'));
    const terms: Terms = {
      mode: isStudy ? 'study' : call.place.shared ? 'channel' : 'solo',
      questions,
      seconds,
    };
    if (values.file) return call.playFile(values.file, terms, isStudy === true);
    const supply =
      values.list === undefined ? fromTopic(values.topic) : await fromSaved(values.list, undefined, call);
    return supply.ok ? start(supply.value, terms, call) : call.reply.tell(supply.reason);
  },
});
