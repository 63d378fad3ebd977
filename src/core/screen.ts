import type { Language } from './language.js';
import type { Picture } from './picture.js';
import type { Text } from './text.js';

/** Where a click goes: a command's name, and JSON of about 80 characters at most. Never a secret. */
export interface Address {
  readonly to: string;
  readonly args: unknown;
}

export interface Choice {
  readonly value: string;
  readonly label: Text;
  readonly description?: Text;
  readonly emoji?: string;
  /** Shows as picked already. One choice of a menu at most. */
  readonly chosen?: boolean;
}

export interface Button<Action> {
  readonly kind: 'button';
  readonly action: Action;
  readonly label?: Text;
  readonly emoji?: string;
  readonly style?: 'primary' | 'secondary' | 'success' | 'danger';
  readonly disabled?: boolean;
  /** Ignores a click just after its message appeared or changed, which is the second half of a double tap. */
  readonly ignoresDoubleTap?: true;
}

/** Takes a row to itself. The value picked arrives as the input `choice`. */
export interface Menu<Action> {
  readonly kind: 'menu';
  readonly action: Action;
  readonly placeholder: Text;
  readonly choices: readonly Choice[];
}

/** No two controls of a screen may have equal actions, disabled or not. */
export type Control<Action> = Button<Action> | Menu<Action>;

export interface Field {
  readonly name: Text;
  readonly value: Text;
  readonly inline?: boolean;
}

export type Tone = 'neutral' | 'waiting' | 'won' | 'lost' | 'drawn';

/** One message, as plain data. `content` stands above the embed that the other parts make. */
export interface Screen<Action = Address> {
  readonly content?: Text;
  readonly ping?: readonly string[];
  readonly title?: Text;
  readonly tone?: Tone;
  readonly lines?: readonly Text[];
  readonly fields?: readonly Field[];
  readonly footer?: Text;
  readonly picture?: Picture;
  readonly download?: { readonly name: string; readonly data: Uint8Array };
  readonly rows?: readonly (readonly Control<Action>[])[];
  readonly names?: Readonly<Record<string, string>>;
  /** Left out, a private message is in the member's language and a public one in the server's. */
  readonly language?: Language;
  /** The language of the board whose buttons this message names, if that may differ from its own. */
  readonly boardLanguage?: Language;
}

interface Question {
  readonly name: string;
  readonly label: Text;
  readonly description?: Text;
  readonly required?: boolean;
}

export type FormField =
  | (Question & { readonly kind: 'choice'; readonly choices: readonly Choice[] })
  | (Question & {
      readonly kind: 'line' | 'paragraph';
      readonly maxLength: number;
      readonly placeholder?: Text;
      readonly value?: string;
    });

export interface Form<Action = Address> {
  readonly title: Text;
  readonly fields: readonly FormField[];
  readonly action: Action;
}

/** What a member typed or picked, by field name. A field left blank is absent. */
export type Inputs = Readonly<Record<string, string>>;

export const button = <Action>(
  action: Action,
  face: Omit<Button<Action>, 'kind' | 'action'>,
): Button<Action> => ({ kind: 'button', action, ...face });

export const menu = <Action>(
  action: Action,
  placeholder: Text,
  choices: readonly Choice[],
): Menu<Action> => ({
  kind: 'menu',
  action,
  placeholder,
  choices,
});
