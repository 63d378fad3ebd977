import {
  type APIApplicationCommandBasicOption,
  type APIApplicationCommandOption,
  ApplicationCommandType,
  ChannelType,
  InteractionContextType as Context,
  ApplicationIntegrationType as Install,
  Locale,
  type LocalizationMap,
  ApplicationCommandOptionType as OptionType,
  PermissionFlagsBits,
  type RESTPostAPIApplicationCommandsJSONBody,
} from 'discord-api-types/v10';
import type { Language } from '../../core/language.js';
import type { OptionSpec } from '../../core/options.js';
import { type Command, commandsOf, descriptionKey, type Feature, optionKey } from '../../host/api/command.js';
import { templateOf } from '../../text/locales.js';

export type Definition = RESTPostAPIApplicationCommandsJSONBody;

/** Discord shows Latin American members the Spanish of Spain by itself. */
const LOCALES: readonly (readonly [Locale, Language])[] = [
  [Locale.German, 'de'],
  [Locale.SpanishES, 'es'],
  [Locale.French, 'fr'],
  [Locale.PortugueseBR, 'pt-BR'],
];

const MOST_DESCRIPTION = 100;

function described(key: string): { description: string; description_localizations: LocalizationMap } {
  const description = templateOf('en', key);
  if (description === undefined) throw new Error(`there is no phrase ${key}`);
  const translations = LOCALES.map(([locale, language]) => [
    locale,
    templateOf(language, key) ?? description,
  ]);
  if (
    [description, ...translations.map(([, text = '']) => text)].some(
      ({ length }) => length > MOST_DESCRIPTION,
    )
  )
    throw new Error(`the phrase ${key} is over ${MOST_DESCRIPTION} characters`);
  return { description, description_localizations: Object.fromEntries(translations) };
}

function defineOption(command: Command, name: string, spec: OptionSpec): APIApplicationCommandBasicOption {
  if (!/^[\p{Ll}\p{Lo}\p{N}_-]{1,32}$/u.test(name))
    throw new Error(`the option ${name} needs a name in lower case, with no spaces`);
  const base = { name, ...described(optionKey(command, name)), required: spec.required };
  switch (spec.type) {
    case 'text':
      return spec.suggest
        ? { type: OptionType.String, ...base, max_length: spec.maxLength, autocomplete: true }
        : { type: OptionType.String, ...base, max_length: spec.maxLength };
    case 'choice':
      return {
        type: OptionType.String,
        ...base,
        choices: spec.choices.map((value) => ({ name: value, value })),
      };
    case 'integer':
      return { type: OptionType.Integer, ...base, min_value: spec.min, max_value: spec.max };
    case 'boolean':
      return { type: OptionType.Boolean, ...base };
    case 'member':
      return { type: OptionType.User, ...base };
    case 'file':
      return { type: OptionType.Attachment, ...base };
    case 'channel':
      return {
        type: OptionType.Channel,
        ...base,
        channel_types: [ChannelType.GuildText, ChannelType.GuildAnnouncement],
      };
    case 'role':
      return { type: OptionType.Role, ...base };
  }
}

const commandsUnder = (path: string, commands: readonly Command[]): Command[] =>
  commands.filter(({ name }) => `${name} `.startsWith(`${path} `));

const wordsAt = (depth: number, commands: readonly Command[]): string[] => [
  ...new Set(commands.flatMap(({ name }) => name.split(' ')[depth] ?? [])),
];

/** The options of the command at `path`, or its subcommands and their groups. */
function optionsAt(path: string, commands: readonly Command[]): APIApplicationCommandOption[] {
  const leaf = commands.find(({ name }) => name === path);
  if (leaf) return Object.entries(leaf.options).map(([name, spec]) => defineOption(leaf, name, spec));
  return wordsAt(path.split(' ').length, commandsUnder(path, commands)).map((name) => {
    const inner = `${path} ${name}`;
    const type = commands.some((command) => command.name === inner)
      ? OptionType.Subcommand
      : OptionType.SubcommandGroup;
    const options = optionsAt(inner, commands);
    return {
      type,
      name,
      ...described(
        descriptionKey({ name: inner, phraseFile: commandsUnder(inner, commands)[0]?.phraseFile }),
      ),
      options,
    } as APIApplicationCommandOption;
  });
}

const ANYWHERE = {
  integration_types: [Install.GuildInstall, Install.UserInstall],
  contexts: [Context.Guild, Context.BotDM, Context.PrivateChannel],
};

function availability(
  commands: readonly Command[],
): Partial<Pick<Definition, keyof typeof ANYWHERE | 'default_member_permissions'>> {
  if (commands.some(({ needs }) => needs === undefined)) return ANYWHERE;
  if (commands.some(({ needs }) => needs === 'server')) return { ...ANYWHERE, contexts: [Context.Guild] };
  return {
    integration_types: [Install.GuildInstall],
    contexts: [Context.Guild],
    default_member_permissions: String(PermissionFlagsBits.ManageGuild),
  };
}

const SLASH_NAME = /^[\p{Ll}\p{Lo}\p{N}\p{sc=Deva}\p{sc=Thai}_-]{1,32}$/u;

function renamed(definitions: readonly Definition[], names: ReadonlyMap<string, string>): Definition[] {
  const all = definitions.map((it) => ({ ...it, name: names.get(it.name) ?? it.name }));
  for (const [original, name] of names) {
    const refuse = (cause: string): Error => new Error(`/${original} cannot be renamed "${name}": ${cause}.`);
    const type = definitions.find((it) => it.name === original)?.type;
    if (!type) throw refuse(`the commands are ${definitions.map((it) => it.name).join(', ')}`);
    if (
      typeof name !== 'string' ||
      !(type === ApplicationCommandType.ChatInput ? SLASH_NAME : /^.{1,32}$/).test(name)
    )
      throw refuse('a name has 1 to 32 characters, and a slash command no capitals, spaces or slash');
    if (all.filter((it) => it.name === name).length > 1) throw refuse('another command has that name');
  }
  return all;
}

/** The body that registers every command: what `commands.json` holds. Throws if one of `names` cannot be used. */
export function defineCommands(
  features: readonly Feature[],
  names: ReadonlyMap<string, string> = new Map(),
): Definition[] {
  const commands = commandsOf(features);
  const slash = wordsAt(0, commands).map(
    (name): Definition => ({
      type: ApplicationCommandType.ChatInput,
      name,
      ...described(descriptionKey({ name })),
      options: optionsAt(name, commands),
      ...availability(commandsUnder(name, commands)),
    }),
  );
  const onMessages = features
    .flatMap((feature) => feature.messageCommands ?? [])
    .map(({ name }): Definition => ({ type: ApplicationCommandType.Message, name, ...ANYWHERE }));
  return renamed([...slash, ...onMessages], names);
}
