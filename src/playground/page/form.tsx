import { type APIModalInteractionResponseCallbackComponent, ComponentType } from 'discord-api-types/v10';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Form } from '../protocol.js';
import { Markdown } from './chat/markdown.js';
import { type Field, FormField, readField } from './form-field.js';
import { Icon } from './icon.js';
import { useTab } from './tab.js';

function fieldsOf(part: APIModalInteractionResponseCallbackComponent): Field[] {
  if (part.type === ComponentType.TextDisplay) return [];
  if (part.type === ComponentType.Label)
    return [{ label: part.label, description: part.description, input: part.component }];
  return part.components.map((input) => ({ label: input.label ?? '', input }));
}

interface Props {
  readonly form: Form;
  readonly onClose: () => void;
}

export function FormDialog({ form: { interaction, modal }, onClose }: Props): JSX.Element {
  const { act } = useTab();
  const dialog = useRef<HTMLDialogElement>(null);
  const [sending, setSending] = useState(false);
  const [error, setError] = useState<string>();
  const close = (): void => dialog.current?.close();

  useLayoutEffect(() => {
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>('fieldset :is(input, textarea, button)')?.focus();
  }, []);

  async function submit(data: FormData): Promise<void> {
    const inputs = modal.components.flatMap(fieldsOf).map(({ input }) => input);
    const entries = await Promise.all(
      inputs.map(async (input) => [input.custom_id, await readField(input, data)]),
    );
    const outcome = await act({ kind: 'submit', interaction, fields: Object.fromEntries(entries) });
    if (outcome.error) throw new Error(outcome.error);
    close();
  }

  function onSubmit(event: Event & { currentTarget: HTMLFormElement }): void {
    event.preventDefault();
    if (sending) return;
    setSending(true);
    submit(new FormData(event.currentTarget)).catch((failure: Error) => {
      setError(failure.message);
      setSending(false);
    });
  }

  return (
    <dialog ref={dialog} aria-labelledby="form-title" onClose={onClose}>
      <form onSubmit={onSubmit}>
        <header>
          <img src="/icon.svg" alt="" />
          <h2 id="form-title">{modal.title}</h2>
          <button type="button" class="tool" aria-label="Close" onClick={close}>
            <Icon name="close" />
          </button>
        </header>
        {modal.components.map((part, at) =>
          part.type === ComponentType.TextDisplay ? (
            <Markdown key={at} text={part.content} />
          ) : (
            fieldsOf(part).map((field) => <FormField key={field.input.custom_id} {...field} />)
          ),
        )}
        {error && (
          <p class="failure" role="alert">
            <Icon name="warning" />
            {error}
          </p>
        )}
        <footer>
          <button type="button" class="button secondary" onClick={close}>
            Cancel
          </button>
          <button type="submit" class="button primary" aria-busy={sending}>
            <span>Submit</span>
          </button>
        </footer>
      </form>
    </dialog>
  );
}
