import {
  type APIActionRowComponent,
  type APIAllowedMentions,
  type APIComponentInLabel,
  type APIComponentInMessageActionRow,
  type APIEmbed,
  type APIMessage,
  type APIModalInteractionResponseCallbackData,
  type APISelectMenuOption,
  ButtonStyle,
  ComponentType,
  TextInputStyle,
} from 'discord-api-types/v10';
import type { Address, Choice, Control, Form, FormField, Screen, Tone } from '../../core/screen.js';
import { joined, type Text } from '../../core/text.js';
import { fit, type Reader, toMarkdown, toPlain } from '../../text/render.js';
import { makeCustomId } from './custom-id.js';

export interface MessageFile {
  readonly name: string;
  readonly data: Uint8Array;
  readonly description?: string;
}

/** Every part is always present, so that as an edit it leaves nothing of the message it replaces. */
export interface MessageBody {
  readonly content: string;
  readonly embeds: APIEmbed[];
  readonly components: APIActionRowComponent<APIComponentInMessageActionRow>[];
  readonly attachments: { id: string; filename: string; description?: string }[];
  readonly allowed_mentions: APIAllowedMentions;
}

export interface Message {
  readonly body: MessageBody;
  readonly files: readonly MessageFile[];
}

const COLOURS: Record<Tone, number> = {
  neutral: 0x5865f2,
  waiting: 0xf0b232,
  won: 0x23a55a,
  lost: 0xda373c,
  drawn: 0x80848e,
};

const STYLES = {
  primary: ButtonStyle.Primary,
  secondary: ButtonStyle.Secondary,
  success: ButtonStyle.Success,
  danger: ButtonStyle.Danger,
} as const;

const EMBED_TOTAL = 6000;

export const fitPlain = (text: Text, limit: number, part: string, reader: Reader): string =>
  fit(toPlain(text, reader), limit, part, reader);

const fitMarkdown = (text: Text, limit: number, part: string, reader: Reader): string =>
  fit(toMarkdown(text, reader), limit, part, reader);

function renderChoice(
  { value, label, description, emoji, chosen }: Choice,
  reader: Reader,
): APISelectMenuOption {
  return {
    value,
    label: fitPlain(label, 100, 'choice', reader),
    description:
      description === undefined ? undefined : fitPlain(description, 100, 'choice description', reader),
    emoji: emoji === undefined ? undefined : { name: emoji },
    default: chosen || undefined,
  };
}

function renderControl(
  control: Control<Address>,
  custom_id: string,
  reader: Reader,
): APIComponentInMessageActionRow {
  if (control.kind === 'menu') {
    return {
      type: ComponentType.StringSelect,
      custom_id,
      placeholder: fitPlain(control.placeholder, 150, 'placeholder', reader),
      options: control.choices.map((choice) => renderChoice(choice, reader)),
    };
  }
  const { label, emoji, style = 'secondary', disabled } = control;
  return {
    type: ComponentType.Button,
    custom_id,
    style: STYLES[style],
    label: label === undefined ? undefined : fitPlain(label, 80, 'label', reader),
    emoji: emoji === undefined ? undefined : { name: emoji },
    disabled: disabled || undefined,
  };
}

function renderEmbed(screen: Screen, imageUrl: string | undefined, reader: Reader): APIEmbed[] {
  const { lines = [], tone = 'neutral' } = screen;
  const fields = (screen.fields ?? []).map(({ name, value, inline }) => ({
    name: fitMarkdown(name, 256, 'field name', reader),
    value: fitMarkdown(value, 1024, 'field', reader),
    inline,
  }));
  if (fields.length > 25 || fields.some(({ name, value }) => !name.trim() || !value.trim()))
    throw new RangeError('An embed takes 25 fields, each with a name and a value');
  if (screen.title === undefined && lines.length + fields.length === 0 && !imageUrl) return [];
  const title = fitMarkdown(screen.title ?? '', 256, 'title', reader);
  const footer = fitPlain(screen.footer ?? '', 2048, 'footer', reader);
  const used = fields.reduce(
    (sum, { name, value }) => sum + name.length + value.length,
    title.length + footer.length,
  );
  const description = fitMarkdown(
    joined(lines, '\n'),
    Math.min(4096, EMBED_TOTAL - used),
    'description',
    reader,
  );
  return [
    {
      title: title || undefined,
      description: description || undefined,
      color: COLOURS[tone],
      fields: fields.length > 0 ? fields : undefined,
      footer: footer ? { text: footer } : undefined,
      image: imageUrl === undefined ? undefined : { url: imageUrl },
    },
  ];
}

function renderRows(rows: NonNullable<Screen['rows']>, reader: Reader): MessageBody['components'] {
  const fits = (row: readonly Control<Address>[]): boolean =>
    row.length >= 1 &&
    row.length <= 5 &&
    row.every(
      (control) =>
        control.kind === 'button' ||
        (row.length === 1 && control.choices.length >= 1 && control.choices.length <= 25),
    );
  if (rows.length > 5 || !rows.every(fits))
    throw new RangeError(
      'A message takes five rows, each of one to five buttons or one menu of 1 to 25 choices',
    );
  const ids = new Set<string>();
  const renderOnce = (control: Control<Address>): APIComponentInMessageActionRow => {
    const id = makeCustomId(control.action, control.kind === 'button' && control.ignoresDoubleTap);
    if (ids.has(id)) throw new RangeError('Two controls of a message have the same action');
    ids.add(id);
    return renderControl(control, id, reader);
  };
  return rows.map((row) => ({ type: ComponentType.ActionRow, components: row.map(renderOnce) }));
}

/** The one way from a screen to Discord: members' text is escaped, limits are kept, and mentions are off. */
export function renderMessage(screen: Screen, picture: MessageFile | undefined, reader: Reader): Message {
  const files: MessageFile[] = [picture, screen.download].filter((file) => file !== undefined);
  const linked = screen.picture?.kind === 'link' && !reader.masked ? screen.picture.url : undefined;
  const { ping = [], rows = [] } = screen;
  return {
    files,
    body: {
      content: fitMarkdown(screen.content ?? '', 2000, 'content', reader),
      embeds: renderEmbed(screen, picture ? `attachment://${picture.name}` : linked, reader),
      components: renderRows(rows, reader),
      attachments: files.map(({ name, description }, index) => ({
        id: String(index),
        filename: name,
        description,
      })),
      allowed_mentions: ping.length > 0 ? { parse: [], users: [...ping] } : { parse: [] },
    },
  };
}

function renderInput(field: FormField, reader: Reader): APIComponentInLabel {
  const input = { custom_id: field.name, required: field.required ?? false };
  if (field.kind !== 'choice') {
    return {
      ...input,
      type: ComponentType.TextInput,
      style: field.kind === 'line' ? TextInputStyle.Short : TextInputStyle.Paragraph,
      max_length: field.maxLength,
      placeholder:
        field.placeholder === undefined ? undefined : fitPlain(field.placeholder, 100, 'placeholder', reader),
      value: field.value || undefined,
    };
  }
  const options = field.choices.map((choice) => renderChoice(choice, reader));
  // Radio buttons take one tap, but Discord allows only 2 to 10 of them.
  return options.length >= 2 && options.length <= 10
    ? { ...input, type: ComponentType.RadioGroup, options: options.map(({ emoji: _, ...option }) => option) }
    : { ...input, type: ComponentType.StringSelect, options, min_values: field.required ? 1 : 0 };
}

export function renderForm(form: Form, reader: Reader): APIModalInteractionResponseCallbackData {
  return {
    custom_id: makeCustomId(form.action),
    title: fitPlain(form.title, 45, 'form title', reader),
    components: form.fields.map((field) => ({
      type: ComponentType.Label,
      label: fitPlain(field.label, 45, 'form label', reader),
      description:
        field.description === undefined ? undefined : fitPlain(field.description, 100, 'form hint', reader),
      component: renderInput(field, reader),
    })),
  };
}

type Shown = Pick<APIMessage, 'content' | 'embeds' | 'components'>;

/** What a member reads and can press. Discord adds ids of its own, and may change whitespace. */
function summaryOf({ content, embeds, components = [] }: Shown): string {
  const texts = embeds.map(({ title, description, fields = [] }) => [
    title,
    description,
    fields.map(({ name, value }) => [name, value]),
  ]);
  const controls = components
    .flatMap((row) => (row.type === ComponentType.ActionRow ? row.components : []))
    .map((control) => [
      'custom_id' in control && control.custom_id,
      'label' in control && control.label,
      'disabled' in control && control.disabled,
    ]);
  return [content, texts, controls].flat(4).filter(Boolean).join().replace(/\s/g, '');
}

/** Whether a message that came with a click shows what `body` would. */
export const shows = (message: APIMessage, body: MessageBody): boolean =>
  summaryOf(message) === summaryOf(body);
