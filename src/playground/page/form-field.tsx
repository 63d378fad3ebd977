import { type APIComponentInLabel, ComponentType, TextInputStyle } from 'discord-api-types/v10';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { FieldInput } from '../protocol.js';
import { defaultsOf, Select } from './select.js';
import { encodeFile } from './server.js';

export interface Field {
  readonly label: string;
  readonly description?: string | undefined;
  readonly input: APIComponentInLabel;
}

/** Reads a field back out of the form that holds it. */
export async function readField(
  { type, custom_id }: APIComponentInLabel,
  data: FormData,
): Promise<FieldInput> {
  const values = data.getAll(custom_id);
  if (type === ComponentType.TextInput) return String(values[0] ?? '');
  if (type === ComponentType.Checkbox) return values.length > 0;
  const given = values.filter((it) => typeof it === 'string' || it.name !== '');
  return Promise.all(given.map((it) => (typeof it === 'string' ? it : encodeFile(it))));
}

function Input({ label, input }: Field): JSX.Element {
  const [chosen, setChosen] = useState('options' in input ? defaultsOf(input.options) : []);
  const { custom_id: name } = input;
  if (input.type === ComponentType.Checkbox) {
    return <input type="checkbox" name={name} aria-label={label} defaultChecked={input.default} />;
  }
  const common = { name, required: input.required ?? true, 'aria-label': label };
  switch (input.type) {
    case ComponentType.TextInput: {
      const { placeholder, value, min_length, max_length } = input;
      const text = {
        ...common,
        placeholder,
        defaultValue: value ?? '',
        minLength: min_length ?? 0,
        maxLength: max_length ?? 4000,
      };
      return input.style === TextInputStyle.Paragraph ? (
        <textarea rows={5} {...text} />
      ) : (
        <input type="text" autocomplete="off" {...text} />
      );
    }
    case ComponentType.FileUpload:
      return <input type="file" multiple={(input.max_values ?? 1) > 1} {...common} />;
    case ComponentType.RadioGroup:
    case ComponentType.CheckboxGroup: {
      const radio = input.type === ComponentType.RadioGroup;
      const kind = radio
        ? ({ type: 'radio', required: common.required } as const)
        : ({ type: 'checkbox' } as const);
      // An optional radio button is cleared by a second click.
      const toggle = (value: string): void =>
        setChosen(
          chosen.includes(value) && !(radio && common.required)
            ? chosen.filter((it) => it !== value)
            : [...(radio ? [] : chosen), value],
        );
      return (
        <div class="choices">
          {input.options.map(({ value, label, description }) => {
            const choice = {
              ...kind,
              name,
              value,
              checked: chosen.includes(value),
              onClick: () => toggle(value),
            };
            return (
              <label key={value}>
                <input {...choice} />
                <span class="option-text">
                  {label}
                  {description && <small>{description}</small>}
                </span>
              </label>
            );
          })}
        </div>
      );
    }
    default:
      return (
        <>
          <Select select={input} label={label} values={chosen} onChoose={setChosen} />
          {chosen.map((value) => (
            <input type="hidden" key={value} name={name} value={value} />
          ))}
        </>
      );
  }
}

export function FormField(field: Field): JSX.Element {
  const { label, description, input } = field;
  const required = input.type !== ComponentType.Checkbox && (input.required ?? true);
  return (
    <fieldset>
      <legend class={required ? 'required' : ''}>{label}</legend>
      {description && <small>{description}</small>}
      <Input {...field} />
    </fieldset>
  );
}
