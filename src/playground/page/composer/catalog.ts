import {
  type APIApplicationCommand,
  type APIApplicationCommandOption,
  ApplicationCommandType,
  ApplicationCommandOptionType as Option,
} from 'discord-api-types/v10';
import type { PageMember } from '../../protocol.js';

/** Something that can be run: a command, or each of its subcommands. */
export interface SlashCommand {
  readonly name: string;
  readonly description: string;
  readonly options: readonly APIApplicationCommandOption[];
}

type Node = APIApplicationCommand | APIApplicationCommandOption;

function leaves(node: Node, name: string, locale: string): SlashCommand[] {
  const describe = (it: Node): string =>
    new Map(Object.entries(it.description_localizations ?? {})).get(locale) ?? it.description;
  const options: readonly APIApplicationCommandOption[] = ('options' in node && node.options) || [];
  if (options.some(({ type }) => type === Option.Subcommand || type === Option.SubcommandGroup)) {
    return options.flatMap((option) => leaves(option, `${name} ${option.name}`, locale));
  }
  return [
    {
      name,
      description: describe(node),
      options: options.map((it) => ({ ...it, description: describe(it) })),
    },
  ];
}

/** The commands that Discord would show this member, described in their language. */
export function slashCommands(
  commands: readonly APIApplicationCommand[],
  member: PageMember,
): SlashCommand[] {
  return commands
    .filter(({ type }) => type === ApplicationCommandType.ChatInput)
    .filter(
      ({ default_member_permissions: needed }) =>
        needed !== '0' && (BigInt(needed ?? 0) & ~BigInt(member.permissions)) === 0n,
    )
    .flatMap((command) => leaves(command, command.name, member.locale));
}
