import { resolveFiles } from '../files.js';
import { blankMessage, CHANNEL_ROUTE_MENTIONS, parseMentions, saveMessage } from '../messages.js';
import type { Channel, Exchange, Interaction, Member, Message, Upload } from '../model.js';
import type { World } from '../world.js';
import { type CommandInput, type MessageCommandInput, messageCommand, slashCommand } from './commands.js';
import { type ClickInput, click, type SubmitInput, submit } from './controls.js';
import { type Act, openExchange } from './exchange.js';

export interface ChatInput {
  readonly member: Member;
  readonly channel: Channel;
  readonly content: string;
  readonly files?: readonly Upload[];
  readonly forwarded?: Message;
}

/** What members do. Each returns at once, and throws on what Discord's own client would not send. */
export interface Actions {
  say(input: ChatInput): Message;
  command(input: CommandInput): Interaction;
  messageCommand(input: MessageCommandInput): Interaction;
  autocomplete(input: CommandInput & { readonly focused: string }): Interaction;
  /** Throws `InteractionFailed` if the message, as it is now, lacks the control or a chosen value. */
  click(input: ClickInput): Interaction;
  submit(input: SubmitInput): Interaction;
}

function say(world: World, { member, channel, content, files = [], forwarded }: ChatInput): Message {
  const mentioned = parseMentions(content, CHANNEL_ROUTE_MENTIONS, false);
  channel.archived = false;
  return saveMessage(world, {
    ...blankMessage(world, channel, member),
    content,
    forwarded,
    files: resolveFiles(world, [], undefined, new Map(Object.entries(files))),
    mentioned,
    pinged: mentioned,
  });
}

export function makeActions(world: World, deliver: (exchange: Exchange) => void): Actions {
  function perform(act: Act): Interaction {
    const exchange = openExchange(world, act);
    deliver(exchange);
    return exchange;
  }
  return {
    say: (input) => say(world, input),
    command: (input) => perform(slashCommand(world, input)),
    messageCommand: (input) => perform(messageCommand(world, input)),
    autocomplete: (input) => perform(slashCommand(world, input, input.focused)),
    click: (input) => perform(click(world, input)),
    submit: (input) => perform(submit(world, input)),
  };
}
