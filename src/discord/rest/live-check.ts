import { randomBytes } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { REST, RequestData } from 'discord.js';
import {
  type APIChannel,
  type APIEmbed,
  type APIMessage,
  type APIMessageTopLevelComponent,
  ComponentType,
  RESTJSONErrorCodes,
  Routes,
} from 'discord-api-types/v10';
import { messageOf } from '../../fatal.js';
import { failureOf, isRefusal } from './error-codes.js';

/** A message as a game made it. */
export interface SampleScreen {
  readonly content: string;
  readonly embeds: readonly APIEmbed[];
  readonly components: readonly APIMessageTopLevelComponent[];
  readonly files: readonly {
    readonly name: string;
    readonly data: Uint8Array;
    readonly description: string | undefined;
  }[];
}

/** The steps of `doctor --live` in one real channel. Each rejects with a sentence that holds Discord's own error. */
export interface LiveChannel {
  name(): Promise<string>;
  /** Gives the new message's id. */
  post(screen: SampleScreen): Promise<string>;
  edit(id: string, screen: SampleScreen): Promise<void>;
  /** Rejects unless Discord's copy of the message shows the screen. */
  readBack(id: string, screen: SampleScreen): Promise<void>;
  remove(id: string): Promise<void>;
}

function requestOf({ content, embeds, components, files }: SampleScreen, more: object = {}): RequestData {
  const attachments = files.map(({ name, description }, index) => ({
    id: String(index),
    filename: name,
    description,
  }));
  return {
    body: { content, embeds, components, attachments, allowed_mentions: { parse: [] }, ...more },
    files: files.map(({ name, data }) => ({ name, data })),
  };
}

/** Discord trims text, and may drop an emoji's variation selector. */
const normalized = (text = ''): string => text.replaceAll('\uFE0F', '').replace(/\s+/g, ' ').trim();

/** What a member would see of a message. */
function partsOf({
  content,
  embeds,
  components = [],
}: Omit<SampleScreen, 'files'> | APIMessage): Record<string, unknown> {
  const controls = components.flatMap((row) => (row.type === ComponentType.ActionRow ? row.components : []));
  const faces = controls.flatMap((control): { label?: string; emoji?: { name?: string } }[] =>
    'options' in control ? control.options : 'label' in control || 'emoji' in control ? [control] : [],
  );
  const texts = embeds.flatMap(({ title, description, fields = [], footer }) => [
    title,
    description,
    footer?.text,
    ...fields.flatMap(({ name, value }) => [name, value]),
  ]);
  return {
    text: [content, ...texts].map(normalized),
    controls: controls.map((control) => 'custom_id' in control && control.custom_id),
    labels: faces.map(({ label }) => normalized(label)),
    emoji: faces.map(({ emoji }) => normalized(emoji?.name)),
    pictures: embeds.map(({ image }) => image?.url.split('?')[0]?.split('/').at(-1)),
  };
}

function explain(error: unknown): never {
  const cause = messageOf(error).replace(/\s+/g, ' ');
  if (!isRefusal(error) || failureOf(error) === 'away')
    throw new Error(`Discord could not be reached (${cause}).`);
  const said = `Discord said "${cause}" (code ${error.code})`;
  if (error.code === RESTJSONErrorCodes.UnknownChannel)
    throw new Error(`${said}: right-click a channel and choose Copy Channel ID.`);
  if (failureOf(error) === 'denied')
    throw new Error(`${said}: give the bot the invite link's permissions in this channel.`);
  throw new Error(`${said}.`);
}

export function makeLiveChannel(rest: REST, channelId: string): LiveChannel {
  const routeOf = (id: string): `/${string}` => Routes.channelMessage(channelId, id);
  return {
    async name() {
      const { name } = (await rest.get(Routes.channel(channelId)).catch(explain)) as APIChannel;
      return name ?? channelId;
    },
    async post(screen) {
      // With a nonce, a retried request leaves no second message behind.
      const once = { nonce: randomBytes(12).toString('hex'), enforce_nonce: true };
      const posted = await rest
        .post(Routes.channelMessages(channelId), requestOf(screen, once))
        .catch(explain);
      return (posted as APIMessage).id;
    },
    async edit(id, screen) {
      await rest.patch(routeOf(id), requestOf(screen)).catch(explain);
    },
    async readBack(id, screen) {
      const theirs = partsOf((await rest.get(routeOf(id)).catch(explain)) as APIMessage);
      const differing = Object.entries(partsOf(screen)).filter(
        ([part, ours]) => !isDeepStrictEqual(ours, theirs[part]),
      );
      if (differing.length > 0)
        throw new Error(`Discord's copy differs in its ${differing.map(([part]) => part).join(' and ')}.`);
    },
    async remove(id) {
      await rest.delete(routeOf(id)).catch(explain);
    },
  };
}
