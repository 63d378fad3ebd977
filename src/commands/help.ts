import { z } from 'zod';
import { type OptionSpec, optionsSchema } from '../core/options.js';
import { derivedPhrase, gamePhrase, phrases } from '../core/phrases.js';
import {
  type Address,
  type Button,
  button,
  type Choice,
  type Menu,
  menu,
  type Screen,
} from '../core/screen.js';
import { bold, code, commandLink, joined, list, small, type Text } from '../core/text.js';
import {
  type Command,
  defineCommand,
  defineHandler,
  descriptionKey,
  type Feature,
  optionKey,
  whyNotAllowed,
} from '../host/api/command.js';
import type { Call } from '../host/api/host.js';
import { titleOf } from '../host/board/board.js';
import type { AnyGame } from '../kit/game.js';

// Help is a message's content and not an embed: phones cannot tap a command in an embed, and a member may hide embeds.

const say = phrases('help');

const HELP = 'help';
const OVERVIEW = '*';

/** These lead the overview, each in words few enough for one line of a phone. Any other game follows with its description. */
const FEATURED = [
  'daily',
  'quiz',
  'hangman',
  'guess',
  'connect4',
  'rps',
  'ttt',
  'dice',
  'tournament',
  'night',
] as const;

/** The overview has a button for the first few of these that the bot offers: they need no rules read first. */
const FIRST_GAMES = ['hangman', 'connect4', 'quiz', 'ttt', 'rps', 'guess', 'dice'];
const PLAY_BUTTONS = 3;

/** A command as Discord lists it, with those of its subcommands that the member may use. */
interface Topic {
  readonly name: string;
  /** Its name on Discord, which a host may have changed. */
  readonly shown: string;
  readonly commands: readonly Command[];
  readonly game: AnyGame | undefined;
}

const firstWord = (name: string): string => name.split(/\s/, 1).join();

const descriptionOf = (command: Pick<Command, 'name' | 'phraseFile'>): Text =>
  derivedPhrase(descriptionKey(command));

function topicsFor(call: Call): Topic[] {
  const { games } = call.host;
  const commands = call.host.commands.filter(({ needs }) => !whyNotAllowed(needs, call));
  const managersLast = commands.toSorted(
    (one, other) => Number(one.needs === 'manageServer') - Number(other.needs === 'manageServer'),
  );
  return [...new Set(managersLast.map(({ name }) => firstWord(name)))].flatMap((name) => {
    const shown = call.host.commandName(name);
    const game = games.find(({ rules }) => rules.id === name);
    const under = commands.filter((command) => firstWord(command.name) === name);
    return shown === undefined ? [] : { name, shown, commands: under, game };
  });
}

const summary = (command: Command): Text => joined([commandLink(command.name), descriptionOf(command)]);

/** A group with more subcommands than this shares one line, so that `/parlor` fits a message. */
const MOST_LISTED = 4;

const summaries = (commands: readonly Command[]): Text[] =>
  commands.flatMap((command) => {
    const [first, second, third] = command.name.split(' ');
    const name = `${first} ${second}`;
    const group = third ? commands.filter((other) => other.name.startsWith(`${name} `)) : [];
    if (group.length <= MOST_LISTED) return [summary(command)];
    const links = group.map((other) => commandLink(other.name));
    return command === group[0] ? [joined([...links, descriptionOf({ ...command, name })])] : [];
  });

/** Only a command with no subcommands under it can be tapped, so a topic is shown by its settings or its first. */
function linkTo({ name, commands }: Topic): Text {
  const entry = commands.find((command) => command.name === `${name} settings`) ?? commands[0];
  return commandLink(entry?.name ?? name);
}

function overview(topics: readonly Topic[]): Text[] {
  const featured = FEATURED.filter((name) => topics.some((topic) => topic.name === name));
  const rest = topics.filter(({ name }) => name !== HELP && !featured.some((it) => it === name));
  return [
    bold(say('title')),
    ...featured.map((name) => say(`featured.${name}`, { command: commandLink(name) })),
    ...rest.flatMap((topic) =>
      topic.game ? joined([topic.game.emoji, linkTo(topic), descriptionOf(topic)]) : [],
    ),
    '',
    joined([say('others'), ...rest.filter(({ game }) => !game).map(linkTo)]),
  ];
}

function optionLine(command: Command, name: string, spec: OptionSpec): Text {
  const plain = derivedPhrase(optionKey(command, name));
  const description =
    spec.type === 'choice'
      ? say('choices', { description: plain, choices: list(spec.choices.map(code), 'or') })
      : plain;
  return say(spec.required ? 'requiredOption' : 'option', { name, description });
}

/** An example may name a game that this bot leaves out, or one of that game's options. */
const canBeTyped = (example: string, { options }: Command): boolean =>
  [...example.matchAll(/(?:^| )([a-z][a-z-]*):(\S*)/g)].every(([, name = '', value = '']) => {
    const spec = options[name];
    return spec?.type === 'choice' ? spec.choices.some((choice) => firstWord(choice) === value) : !!spec;
  });

function commandLines(command: Command): Text[] {
  const { name, options, examples = [] } = command;
  return [
    summary(command),
    ...examples
      .filter((example) => canBeTyped(example, command))
      .map((example) => say('example', { line: joined([commandLink(name), ...(example ? [example] : [])]) })),
    ...Object.entries(options).map(([option, spec]) => optionLine(command, option, spec)),
  ];
}

/** What a member types for one of a topic's commands. */
const typedAs = (topic: Topic, { name }: Command): string => topic.shown + name.slice(topic.name.length);

function details(topic: Topic, asked: string): Text[] {
  const { name, commands, game } = topic;
  const command =
    commands.length === 1 ? commands[0] : commands.find((candidate) => typedAs(topic, candidate) === asked);
  const rules = game ? [bold(titleOf(game)), gamePhrase(name, 'rules'), ''] : [];
  return [
    ...rules,
    ...(command ? commandLines(command) : [bold(descriptionOf({ name })), ...summaries(commands)]),
  ];
}

const choiceOf = ({ name, shown, game }: Topic): Choice => ({
  value: shown,
  label: `/${shown}`,
  description: descriptionOf({ name }),
  emoji: game?.emoji,
});

function menusFor(topics: readonly Topic[], topic: Topic | undefined): Menu<Address>[][] {
  const choices = [...(topic ? [{ value: OVERVIEW, label: say('all') }] : []), ...topics.map(choiceOf)];
  const all = [menu({ to: HELP, args: null }, say('pick'), choices)];
  if (!topic || topic.commands.length === 1) return [all];
  const inner = topic.commands
    .map((command) => typedAs(topic, command))
    .map((value) => ({ value, label: `/${value}` }));
  return [
    [menu({ to: HELP, args: 'subcommand' }, say('pickInner', { command: commandLink(topic.name) }), inner)],
    all,
  ];
}

const playButtons = (topics: readonly Topic[]): Button<Address>[] =>
  FIRST_GAMES.flatMap((id) => topics.find(({ name }) => name === id)?.game ?? [])
    .slice(0, PLAY_BUTTONS)
    .map(({ rules: { id }, emoji }) =>
      button({ to: HELP, args: { play: id } }, { label: gamePhrase(id, 'name'), emoji, style: 'success' }),
    );

/** The game is private: a button gets past the server's rules on where a command may be used. */
function play(id: string, call: Call): Promise<void> {
  const command = call.host.commands.find(({ name }) => name === id);
  if (!command) return call.reply.update(helpScreen(call, id));
  return command.run(optionsSchema(command.options).parse({ private: true }), call);
}

const nameIn = (typed: string): string => typed.trim().replace(/^\//, '').replace(/\s+/g, ' ').toLowerCase();

function helpScreen(call: Call, typed: string | undefined): Screen {
  const topics = topicsFor(call);
  const asked = typed === undefined || typed === OVERVIEW ? undefined : nameIn(typed);
  const topic = topics.find(({ shown }) => shown === firstWord(asked ?? ''));
  const rows = menusFor(topics, topic);
  if (topic) return { content: joined(details(topic, asked ?? ''), '\n'), rows };
  const barred = call.host.commands.find(
    ({ name }) => call.host.commandName(firstWord(name)) === firstWord(asked ?? ''),
  );
  const note =
    asked === undefined
      ? []
      : [whyNotAllowed(barred?.needs, call) ?? say('unknown', { command: typed ?? '' }), ''];
  const buttons = playButtons(topics);
  const hint = small(say(buttons.length > 0 ? 'playNow' : 'intro'));
  return { content: joined([...note, ...overview(topics), hint], '\n'), rows: [buttons, ...rows] };
}

const helpCommand = defineCommand({
  name: HELP,
  options: { command: { type: 'text', maxLength: 50, suggest: true } },
  examples: ['command:leaderboard'],
  isPrivate: () => true,
  async run({ command }, call): Promise<void> {
    await call.reply.post(helpScreen(call, command), 'private');
  },
  suggest: async (_option, typed, call) =>
    topicsFor(call)
      .filter(({ shown }) => shown.includes(firstWord(nameIn(typed))))
      .map(choiceOf),
});

const helpHandler = defineHandler({
  name: HELP,
  args: z.union([z.literal('subcommand'), z.null(), z.object({ play: z.enum(FIRST_GAMES) })]),
  run: (args, { choice }, call) =>
    args && args !== 'subcommand' ? play(args.play, call) : call.reply.update(helpScreen(call, choice)),
});

export const help: Feature = { commands: [helpCommand], handlers: [helpHandler] };
