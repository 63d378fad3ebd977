import {
  type APIApplicationCommandAutocompleteInteraction,
  type APIApplicationCommandInteraction,
  type APIApplicationCommandInteractionDataOption,
  type APIAttachment,
  type APIInteractionDataResolved,
  type APIMessageComponentInteraction,
  type APIModalSubmitInteraction,
  ApplicationCommandType,
  InteractionType,
  ApplicationCommandOptionType as OptionType,
  PermissionFlagsBits as Permission,
} from 'discord-api-types/v10';
import type { NamedChannel, NamedMember, Upload } from '../../core/options.js';
import type { Inputs } from '../../core/screen.js';
import type { Request } from '../../host/dispatch.js';
import { parseCustomId } from '../render/custom-id.js';
import { displayName, textOf } from './interaction.js';

type Option = APIApplicationCommandInteractionDataOption<InteractionType>;

/** Follows subcommands down to the options that have values. */
function subcommandOf(
  name: string,
  options: readonly Option[] = [],
): { name: string; options: readonly Option[] } {
  const [first] = options;
  const nested = first?.type === OptionType.Subcommand || first?.type === OptionType.SubcommandGroup;
  return nested ? subcommandOf(`${name} ${first.name}`, first.options) : { name, options };
}

function memberOf(id: string, resolved: APIInteractionDataResolved, botId: string): NamedMember | null {
  const user = resolved.users?.[id];
  if (!user) return null;
  const kind = id === botId ? 'parlor' : user.bot ? 'bot' : 'person';
  return { id, name: displayName(user, resolved.members?.[id]?.nick), kind };
}

/** Discord drops letters from `filename`. `title` then has them, without the extension. */
function uploadOf({ filename, title, url, size, content_type: contentType }: APIAttachment): Upload {
  const name = title ? title + (/\.\w+$/.exec(filename)?.[0] ?? '') : filename;
  return { name, url, size, contentType };
}

const POST_BOARDS = Permission.ViewChannel | Permission.SendMessages | Permission.EmbedLinks;

function channelOf(id: string, resolved: APIInteractionDataResolved): NamedChannel {
  const channel: { name?: string | null; app_permissions?: string } = resolved.channels?.[id] ?? {};
  const bits = BigInt(channel.app_permissions ?? POST_BOARDS);
  const botCanPost = (bits & POST_BOARDS) === POST_BOARDS || (bits & Permission.Administrator) !== 0n;
  return { id, name: channel.name ?? '', botCanPost };
}

function commandRequest({ data }: APIApplicationCommandInteraction, botId: string): Request {
  if (data.type === ApplicationCommandType.Message) {
    const target = data.resolved.messages[data.target_id];
    const forwarded = target?.message_snapshots?.map(({ message }) => message) ?? [];
    const files = [target, ...forwarded].flatMap((message) => message?.attachments ?? []).map(uploadOf);
    return { kind: 'message', name: data.name, content: textOf(target), files };
  }
  if (data.type !== ApplicationCommandType.ChatInput) return { kind: 'command', name: data.name, values: {} };
  const { name, options } = subcommandOf(data.name, data.options);
  const read = (option: Option): unknown => {
    if (option.type === OptionType.User) return memberOf(option.value, data.resolved ?? {}, botId);
    if (option.type === OptionType.Attachment) {
      const file = data.resolved?.attachments?.[option.value];
      return file ? uploadOf(file) : null;
    }
    if (option.type === OptionType.Channel) return channelOf(option.value, data.resolved ?? {});
    return 'value' in option ? option.value : null;
  };
  return {
    kind: 'command',
    name,
    values: Object.fromEntries(options.map((option) => [option.name, read(option)])),
  };
}

function formInputs({ data }: APIModalSubmitInteraction): Inputs {
  const fields = data.components.flatMap((part) => {
    if ('component' in part) return [part.component];
    return 'components' in part ? part.components : [];
  });
  return Object.fromEntries(
    fields.flatMap((field) => {
      const value = 'values' in field ? field.values?.[0] : field.value;
      return typeof value === 'string' && value.trim() !== '' ? [[field.custom_id, value]] : [];
    }),
  );
}

export type Answerable =
  APIApplicationCommandInteraction | APIMessageComponentInteraction | APIModalSubmitInteraction;

export function requestOf(interaction: Answerable, botId: string): Request {
  if (interaction.type === InteractionType.ApplicationCommand) return commandRequest(interaction, botId);
  const address = parseCustomId(interaction.data.custom_id);
  if (interaction.type === InteractionType.ModalSubmit)
    return { kind: 'action', address, inputs: formInputs(interaction) };
  const choice = 'values' in interaction.data ? interaction.data.values[0] : undefined;
  return { kind: 'action', address, inputs: choice === undefined ? {} : { choice } };
}

export interface Typing {
  readonly command: string;
  readonly option: string;
  readonly typed: string;
}

export function typingOf({ data }: APIApplicationCommandAutocompleteInteraction): Typing {
  const { name, options } = subcommandOf(data.name, data.options);
  const focused = options.find((option) => 'focused' in option && option.focused);
  return {
    command: name,
    option: focused?.name ?? '',
    typed: focused && 'value' in focused ? String(focused.value) : '',
  };
}
