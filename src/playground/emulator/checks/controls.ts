import { ButtonStyle } from 'discord-api-types/v10';
import { z } from 'zod';
import { distinct, text, whole } from './parse.js';

// biome-ignore lint/complexity/useRegexLiterals: the compiler's target has no literal for the `v` flag
const ONE_EMOJI = new RegExp('^(?:\\p{RGI_Emoji}|\\p{Regional_Indicator})$', 'v');

function isEmoji(name: string): boolean {
  return [name, `${name}\uFE0F`, name.replace(/\uFE0F$/, '')].some((form) => ONE_EMOJI.test(form));
}

const emoji = z
  .strictObject({ id: z.string().nullish(), name: z.string().nullish(), animated: z.boolean().nullish() })
  .refine(({ id, name }) => (id ? /^\d+$/.test(id) : isEmoji(name ?? '')), 'Invalid emoji');

export const customId = text(1, 100);
export const componentId = z.int().nullish();

const button = z
  .strictObject({
    type: z.literal(2),
    id: componentId,
    style: whole(1, 5),
    label: text(0, 80).nullish(),
    emoji: emoji.nullish(),
    custom_id: customId.nullish(),
    url: z
      .url({ protocol: /^(https?|discord)$/ })
      .max(512)
      .nullish(),
    disabled: z.boolean().nullish(),
  })
  .refine(({ label, emoji }) => label?.trim() || emoji, 'A button needs a label or an emoji')
  .refine(
    ({ style, url, custom_id }) => (style === ButtonStyle.Link ? url && !custom_id : custom_id && !url),
    'A link button takes a url, any other a custom_id, and none takes both',
  );

export const option = z.strictObject({
  label: text(1, 100),
  value: text(1, 100),
  description: text(0, 100).nullish(),
  emoji: emoji.nullish(),
  default: z.boolean().nullish(),
});

export function optionList(min: number, max: number): z.ZodType<z.infer<typeof option>[]> {
  return z
    .array(option)
    .min(min)
    .max(max)
    .refine((options) => distinct(options.map(({ value }) => value)), 'An option value is used twice');
}

const selectFields = {
  id: componentId,
  custom_id: customId,
  placeholder: text(0, 150).nullish(),
  min_values: whole(0, 25).nullish(),
  max_values: whole(1, 25).nullish(),
  disabled: z.boolean().nullish(),
  required: z.boolean().nullish(),
};

export const stringSelect = z
  .strictObject({ type: z.literal(3), ...selectFields, options: optionList(1, 25) })
  .refine((select) => (select.max_values ?? 1) <= select.options.length, 'max_values exceeds the options')
  .refine((select) => (select.min_values ?? 1) <= (select.max_values ?? 1), 'min_values exceeds max_values')
  .refine(
    (select) => select.options.filter((each) => each.default).length <= (select.max_values ?? 1),
    'More options are selected by default than max_values allows',
  );

export const entitySelect = z.strictObject({
  type: z.literal([5, 6, 7, 8]),
  ...selectFields,
  channel_types: z.array(z.int()).nullish(),
  default_values: z.array(z.object({ id: z.string(), type: z.string() })).nullish(),
});

const actionRow = z
  .strictObject({
    type: z.literal(1),
    id: componentId,
    components: z
      .array(z.discriminatedUnion('type', [button, stringSelect, entitySelect]))
      .min(1)
      .max(5),
  })
  .refine(
    ({ components }) => components.length === 1 || components.every(({ type }) => type === 2),
    'A select fills its row',
  );

export const textDisplay = z.strictObject({ type: z.literal(10), id: componentId, content: text(1, 4000) });

const media = z.object({ url: text(1, 2048) });
const spoiler = z.boolean().nullish();
const picture = { media, description: text(0, 1024).nullish(), spoiler };

const blocks = [
  actionRow,
  textDisplay,
  z.strictObject({
    type: z.literal(9),
    id: componentId,
    components: z.array(textDisplay).min(1).max(3),
    accessory: z.discriminatedUnion('type', [
      button,
      z.strictObject({ type: z.literal(11), id: componentId, ...picture }),
    ]),
  }),
  z.strictObject({
    type: z.literal(12),
    id: componentId,
    items: z.array(z.strictObject(picture)).min(1).max(10),
  }),
  z.strictObject({ type: z.literal(13), id: componentId, file: media, spoiler }),
  z.strictObject({
    type: z.literal(14),
    id: componentId,
    divider: z.boolean().nullish(),
    spacing: whole(1, 2).nullish(),
  }),
] as const;

const container = z.strictObject({
  type: z.literal(17),
  id: componentId,
  accent_color: whole(0, 0xffffff).nullish(),
  spoiler,
  components: z.array(z.discriminatedUnion('type', blocks)).min(1),
});

/** A row, or any of the Components V2 blocks. */
export const topLevelComponent = z.discriminatedUnion('type', [...blocks, container]);
