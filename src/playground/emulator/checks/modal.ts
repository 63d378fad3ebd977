import type { APIModalInteractionResponseCallbackData } from 'discord-api-types/v10';
import { z } from 'zod';
import { refuseField } from '../errors.js';
import {
  customId,
  entitySelect,
  componentId as id,
  optionList,
  stringSelect,
  textDisplay,
} from './controls.js';
import { distinct, parse, text, whole } from './parse.js';

const field = { id, custom_id: customId, required: z.boolean().nullish() };
const counted = { min_values: whole(0, 10).nullish(), max_values: whole(1, 10).nullish() };

const textInput = z
  .strictObject({
    type: z.literal(4),
    ...field,
    style: whole(1, 2),
    label: text(1, 45).nullish(),
    min_length: whole(0, 4000).nullish(),
    max_length: whole(1, 4000).nullish(),
    value: text(0, 4000).nullish(),
    placeholder: text(0, 100).nullish(),
  })
  .refine((it) => (it.min_length ?? 0) <= (it.max_length ?? 4000), 'min_length exceeds max_length')
  .refine((it) => (it.value?.length ?? 0) <= (it.max_length ?? 4000), 'The value exceeds max_length');

const input = z.discriminatedUnion('type', [
  textInput,
  stringSelect,
  entitySelect,
  z.strictObject({ type: z.literal(19), ...field, ...counted, file_types: z.array(z.string()).nullish() }),
  z.strictObject({ type: z.literal(21), ...field, options: optionList(2, 10) }),
  z.strictObject({ type: z.literal(22), ...field, ...counted, options: optionList(1, 10) }),
  z.strictObject({ type: z.literal(23), id, custom_id: customId, default: z.boolean().nullish() }),
]);

const label = z
  .strictObject({
    type: z.literal(18),
    id,
    label: text(1, 45),
    description: text(0, 100).nullish(),
    component: input,
  })
  .refine(({ component }) => !('label' in component && component.label), 'An input in a Label has no label')
  .refine(
    ({ component }) => !('disabled' in component && component.disabled),
    'Nothing in a modal is disabled',
  )
  .refine(
    ({ component }) =>
      !('min_values' in component && component.min_values === 0 && component.required !== false),
    'A required input needs min_values of 1 or more',
  );

const row = z.strictObject({
  type: z.literal(1),
  id,
  components: z.tuple([textInput.refine((it) => it.label, 'A text input in a row needs a label')]),
});

const modal = z.strictObject({
  custom_id: customId,
  title: text(1, 45),
  components: z
    .array(z.discriminatedUnion('type', [label, row, textDisplay]))
    .min(1)
    .max(5),
});

export function parseModal(data: unknown): APIModalInteractionResponseCallbackData {
  const parsed = parse(modal, data, ['data']);
  const inputs = parsed.components.flatMap((part) => {
    if (part.type === 10) return [];
    return part.type === 18 ? [part.component] : part.components;
  });
  if (!distinct(inputs.map((each) => each.custom_id))) {
    refuseField(['data', 'components'], 'Component custom id cannot be duplicated');
  }
  return data as APIModalInteractionResponseCallbackData;
}
