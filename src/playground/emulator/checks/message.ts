import {
  type APIEmbed,
  type APIMessageTopLevelComponent,
  ComponentType,
  MessageFlags,
} from 'discord-api-types/v10';
import { z } from 'zod';
import { displayedText, flatten } from '../components.js';
import { refuse, refuseField } from '../errors.js';
import type { Message } from '../model.js';
import { topLevelComponent } from './controls.js';
import { distinct, parse, text, trimmed, whole } from './parse.js';

const link = z.url({ protocol: /^https?$/ }).max(2048);
const pictureUrl = z
  .string()
  .max(2048)
  .regex(/^(https?:\/\/\S+|attachment:\/\/[\w.-]+\.(png|jpe?g|webp|gif))$/i, 'Not a well formed picture URL');
const picture = z.object({ url: pictureUrl }).nullish();
const icon = { icon_url: pictureUrl.nullish(), proxy_icon_url: z.string().nullish() };

const embed = z
  .strictObject({
    type: z.string().nullish(),
    title: trimmed(0, 256).nullish(),
    description: trimmed(0, 4096).nullish(),
    url: link.nullish(),
    timestamp: z.iso.datetime({ offset: true }).nullish(),
    color: whole(0, 0xffffff).nullish(),
    footer: z.strictObject({ text: trimmed(0, 2048), ...icon }).nullish(),
    author: z.strictObject({ name: trimmed(0, 256), url: link.nullish(), ...icon }).nullish(),
    image: picture,
    thumbnail: picture,
    fields: z
      .array(
        z.strictObject({ name: trimmed(1, 256), value: trimmed(1, 1024), inline: z.boolean().nullish() }),
      )
      .max(25)
      .nullish(),
  })
  .refine(
    (it) =>
      it.title || it.description || it.fields?.length || it.image || it.thumbnail || it.footer || it.author,
    'An embed cannot be empty',
  );

function embedLength({ title, description, footer, author, fields }: APIEmbed): number {
  const parts = [title, description, footer?.text, author?.name];
  for (const field of fields ?? []) parts.push(field.name, field.value);
  return parts.reduce((sum: number, part) => sum + (part?.trim().length ?? 0), 0);
}

const ids = z.array(z.string().regex(/^\d+$/)).max(100).nullish();

const allowedMentions = z
  .strictObject({
    parse: z.array(z.enum(['users', 'roles', 'everyone'])).nullish(),
    users: ids,
    roles: ids,
    replied_user: z.boolean().nullish(),
  })
  .refine(
    (it) => !(['users', 'roles'] as const).some((kind) => it.parse?.includes(kind) && it[kind]?.length),
    'A kind of mention cannot be both parsed and listed',
  );

const attachment = z.object({
  id: z.union([z.string(), z.int()]).transform(String),
  filename: text(1, 1024).nullish(),
  description: text(0, 1024).nullish(),
});

const messageBody = z.strictObject({
  content: text(0, 2000).nullish(),
  embeds: z.array(embed).max(10).nullish(),
  components: z.array(topLevelComponent).nullish(),
  attachments: z.array(attachment).max(10).nullish(),
  allowed_mentions: allowedMentions.nullish(),
  flags: z.int().nullish(),
  message_reference: z
    .object({ message_id: z.string(), fail_if_not_exists: z.boolean().nullish() })
    .nullish(),
  tts: z.boolean().nullish(),
  nonce: z.union([text(0, 25), z.int()]).nullish(),
  enforce_nonce: z.boolean().nullish(),
});

export type MessageBody = Omit<z.infer<typeof messageBody>, 'embeds' | 'components'> & {
  readonly embeds?: APIEmbed[] | null;
  readonly components?: APIMessageTopLevelComponent[] | null;
};

/** Checks each part of a request alone. */
export function parseMessageBody(body: unknown, prefix: readonly string[] = []): MessageBody {
  const parsed = parse(messageBody, body, prefix) as MessageBody;
  // The request's own components are kept, so that a long run holds one copy of each board.
  return { ...parsed, components: (body as MessageBody).components };
}

export function checkFlags(flags: number, allowed: number): void {
  if (flags & ~allowed) refuseField(['flags'], `Flags ${flags & ~allowed} cannot be set here`);
}

/** Checks the rules that span parts, on the message as it would be after the request. */
export function checkMessage(message: Message): void {
  const { content, embeds, components, files } = message;
  if (!content && embeds.length + components.length + files.length === 0) refuse(50006);
  if (embeds.reduce((sum, each) => sum + embedLength(each), 0) > 6000) {
    refuseField(['embeds'], 'Embed size exceeds maximum size of 6000');
  }
  const customIds = flatten(components).flatMap((it) =>
    'custom_id' in it && it.custom_id ? [it.custom_id] : [],
  );
  if (!distinct(customIds)) refuseField(['components'], 'Component custom id cannot be duplicated');
  if (message.flags & MessageFlags.IsComponentsV2) checkLayout(message);
  else checkRows(message);
}

function checkRows({ components }: Message): void {
  if (components.length > 5) refuseField(['components'], 'Must be 5 or fewer in length.');
  if (components.some(({ type }) => type !== ComponentType.ActionRow)) {
    refuseField(['components'], 'Anything but a row needs the IS_COMPONENTS_V2 flag');
  }
}

function checkLayout({ content, embeds, components }: Message): void {
  if (content || embeds.length > 0) {
    refuseField([content ? 'content' : 'embeds'], 'Cannot be used with the IS_COMPONENTS_V2 flag');
  }
  if (flatten(components).length > 40) refuseField(['components'], 'A message holds 40 components at most');
  if (displayedText(components).join('').length > 4000) {
    refuseField(['components'], 'Displayable text size exceeds maximum size of 4000');
  }
}
