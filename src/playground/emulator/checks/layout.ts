import { z } from 'zod';
import { actionRow, button, componentId as id } from './controls.js';
import { text, whole } from './parse.js';

export const textDisplay = z.strictObject({ type: z.literal(10), id, content: text(1, 4000) });

const media = z.object({ url: text(1, 2048) });
const spoiler = z.boolean().nullish();
const picture = { media, description: text(0, 1024).nullish(), spoiler };

const blocks = [
  actionRow,
  textDisplay,
  z.strictObject({
    type: z.literal(9),
    id,
    components: z.array(textDisplay).min(1).max(3),
    accessory: z.discriminatedUnion('type', [
      button,
      z.strictObject({ type: z.literal(11), id, ...picture }),
    ]),
  }),
  z.strictObject({ type: z.literal(12), id, items: z.array(z.strictObject(picture)).min(1).max(10) }),
  z.strictObject({ type: z.literal(13), id, file: media, spoiler }),
  z.strictObject({ type: z.literal(14), id, divider: z.boolean().nullish(), spacing: whole(1, 2).nullish() }),
] as const;

const container = z.strictObject({
  type: z.literal(17),
  id,
  accent_color: whole(0, 0xffffff).nullish(),
  spoiler,
  components: z.array(z.discriminatedUnion('type', blocks)).min(1),
});

/** A row, or any of the Components V2 blocks. */
export const topLevelComponent = z.discriminatedUnion('type', [...blocks, container]);
