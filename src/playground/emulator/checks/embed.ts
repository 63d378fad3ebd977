import type { APIEmbed } from 'discord-api-types/v10';
import { z } from 'zod';
import { trimmed, whole } from './parse.js';

const link = z.url({ protocol: /^https?$/ }).max(2048);
const pictureUrl = z
  .string()
  .max(2048)
  .regex(/^(https?:\/\/\S+|attachment:\/\/[\w.-]+\.(png|jpe?g|webp|gif))$/i, 'Not a well formed picture URL');
const picture = z.object({ url: pictureUrl }).nullish();
const icon = { icon_url: pictureUrl.nullish(), proxy_icon_url: z.string().nullish() };

export const embed = z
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

export function embedLength({ title, description, footer, author, fields }: APIEmbed): number {
  const parts = [title, description, footer?.text, author?.name];
  for (const field of fields ?? []) parts.push(field.name, field.value);
  return parts.reduce((sum: number, part) => sum + (part?.trim().length ?? 0), 0);
}
