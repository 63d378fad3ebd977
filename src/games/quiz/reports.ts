// A member reports a question, and a manager hides it from the server, keeps it, or brings it back.
import {
  type Action,
  type AsideHandler,
  button,
  type Choice,
  commandLink,
  defineCommand,
  defineHandler,
  type Form,
  type GameCall,
  joined,
  menu,
  ok,
  type Result,
  refuse,
  type Screen,
  type Storage,
  serverOf,
  type Text,
  type Topic,
  z,
} from '../../kit/index.js';
import { say } from './phrases.js';
import { clipped, type QuizView } from './rules.js';
import { inRows } from './screen.js';

const REASONS = ['wrong', 'unclear', 'offensive'] as const;
const MENU_LENGTH = 25;
const MOST_LISTED = 10;
const MOST_READ = 10_000;

/** Kept under its question's id, for as long as a value can be. A report names nobody. */
const entrySchema = z.object({ text: z.string(), answer: z.string(), reasons: z.array(z.enum(REASONS)) });

type Entry = z.infer<typeof entrySchema> & { readonly id: string };

const reportedIn = (guildId: string): Topic => ({ name: 'reported', guildId });
const hiddenIn = (guildId: string): Topic => ({ name: 'hidden', guildId });

const entriesOf = async (storage: Storage, topic: Topic): Promise<Entry[]> =>
  (await storage.list(topic, MOST_READ)).map(({ key, value }) => ({ id: key, ...entrySchema.parse(value) }));

export const hiddenIds = async (storage: Storage, guildId: string | null): Promise<ReadonlySet<string>> =>
  new Set(guildId === null ? [] : (await entriesOf(storage, hiddenIn(guildId))).map(({ id }) => id));

export function reportForm({ revealed }: QuizView): Result<Form<Action<never>>> {
  if (revealed.length === 0) return refuse(say('report.nothingYet'));
  const latestFirst = revealed
    .map(({ text, answers }, at) => ({
      value: String(at),
      label: clipped(`${at + 1}. ${text}`, 100),
      description: clipped(answers.join(' / '), 100),
    }))
    .reverse();
  const menus = inRows(latestFirst, MENU_LENGTH);
  return ok({
    title: say('report.title'),
    fields: [
      ...menus.map((choices, at) => ({
        kind: 'choice' as const,
        name: `question${at}`,
        label: say(at === 0 ? 'report.which' : 'report.earlier'),
        required: menus.length === 1,
        choices,
      })),
      {
        kind: 'choice',
        name: 'reason',
        label: say('report.why'),
        required: true,
        choices: REASONS.map((value) => ({ value, label: say(`report.reason.${value}`) })),
      },
    ],
    action: { aside: 'report' },
  });
}

const VERDICTS = ['hide', 'keep', 'restore'] as const;

const toVerdict = (verdict: (typeof VERDICTS)[number], id?: string) => ({
  to: 'quiz-verdict',
  args: id === undefined ? [verdict] : [verdict, id],
});

export const takeReport: AsideHandler = async (session, view, { reason, ...picked }, call) => {
  const { storage, reply, member } = call;
  const { guildId } = session;
  const { revealed, source } = view as QuizView;
  const question = revealed[Number(Object.values(picked)[0])];
  if (guildId === null) return reply.tell(say('report.noServer'));
  if (!question || source.kind === 'file') return reply.tell(say('report.pickOne'));
  const { id, text, answers } = question;
  const { reasons = [] } = entrySchema.safeParse(await storage.get(reportedIn(guildId), id)).data ?? {};
  await storage.set(reportedIn(guildId), id, {
    text: clipped(text, 100),
    answer: clipped(answers.join(' / '), 50),
    reasons: REASONS.filter((known) => known === reason || reasons.includes(known)),
  });
  const hide = button(toVerdict('hide', id), { label: say('report.hideNow'), style: 'danger' });
  const content = say('report.thanks', { command: commandLink('parlor quiz reports') });
  await reply.post({ content, rows: member.can.manageServer ? [[hide]] : [] }, 'private');
};

const choicesOf = (entries: readonly Entry[]): Choice[] =>
  entries
    .slice(0, MENU_LENGTH)
    .map(({ id, text, answer }) => ({ value: id, label: text, description: answer }));

async function reportsScreen(call: GameCall, done?: Text): Promise<Screen> {
  const reported = await entriesOf(call.storage, reportedIn(serverOf(call)));
  const hidden = await entriesOf(call.storage, hiddenIn(serverOf(call)));
  const lines = reported.slice(0, MOST_LISTED).map(({ text, answer, reasons }) => {
    const why = joined(
      reasons.map((reason) => say(`report.reason.${reason}`)),
      ' · ',
    );
    return say('reports.entry', { text, answer, why });
  });
  return {
    content: done,
    title: say('reports.title'),
    lines: [say('reports.counts', { reported: reported.length, hidden: hidden.length }), ...lines],
    rows: VERDICTS.flatMap((verdict) => {
      const choices = choicesOf(verdict === 'restore' ? hidden : reported);
      return choices.length > 0 ? [[menu(toVerdict(verdict), say(`reports.menu.${verdict}`), choices)]] : [];
    }),
  };
}

export const reportsCommand = defineCommand({
  name: 'parlor quiz reports',
  phraseFile: 'quiz',
  options: {},
  needs: 'manageServer',
  isPrivate: () => true,
  async run(_, call): Promise<void> {
    await call.reply.post(await reportsScreen(call), 'private');
  },
});

export const verdictHandler = defineHandler({
  name: 'quiz-verdict',
  args: z.tuple([z.enum(VERDICTS), z.string().optional()]),
  needs: 'manageServer',
  async run([verdict, given], { choice }, call): Promise<void> {
    const { storage } = call;
    const id = given ?? choice ?? '';
    const from = (verdict === 'restore' ? hiddenIn : reportedIn)(serverOf(call));
    const entry = await storage.get(from, id);
    if (entry && verdict === 'hide') await storage.set(hiddenIn(serverOf(call)), id, entry);
    // A value that is kept for no time is gone.
    if (entry) await storage.set(from, id, entry, 0);
    await call.reply.update(await reportsScreen(call, say(`reports.done.${entry ? verdict : 'already'}`)));
  },
});
