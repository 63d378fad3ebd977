import { ApplicationCommandOptionType as Option } from 'discord-api-types/v10';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { EncodedFile } from '../../protocol.js';
import { Icon } from '../icon.js';
import { encodeFile } from '../server.js';
import { useTab } from '../tab.js';
import { slashCommands } from './catalog.js';
import { actionFor, useCompletions } from './draft.js';
import { asLiteral, isFreeText, type Line, parseLine } from './line.js';
import { type Entry, menuFor } from './menu.js';
import { Popup } from './popup.js';

interface Props {
  readonly text: string;
  readonly line: Line | undefined;
}

/** Lies under the text area, sets its height, and draws a pill behind each option. */
function Mirror({ text, line }: Props): JSX.Element {
  const args = line?.args ?? [];
  return (
    <div class="mirror" aria-hidden="true">
      {text.slice(0, args[0]?.start)}
      {args.map(({ start, valueStart, value }) => [
        <mark key={start}>{text.slice(start, valueStart) + value.trimEnd()}</mark>,
        value.slice(value.trimEnd().length),
      ])}
      {'\u200b'}
    </div>
  );
}

interface Draft {
  readonly text: string;
  readonly caret: number;
  /** The entry that the arrow keys chose, or `closed` after Escape. */
  readonly menu?: number | 'closed';
  readonly error?: string;
  /** The text was set by the page, which must then place the caret. */
  readonly placed?: boolean;
}

export function Composer({
  prefill,
}: {
  readonly prefill: { readonly text: string } | undefined;
}): JSX.Element {
  const tab = useTab();
  const box = useRef<HTMLTextAreaElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  const [draft, setDraft] = useState<Draft>({ text: '', caret: 0 });
  const [files, setFiles] = useState<readonly EncodedFile[]>([]);
  const { text, caret } = draft;

  const commands = slashCommands(tab.scene.commands, tab.member);
  const line = parseLine(text, commands);
  const focused = line?.args.findLast(({ valueStart }) => valueStart <= caret);
  const known = {
    scene: tab.scene,
    files,
    completions: useCompletions(line, focused, { scene: tab.scene, files }),
  };
  const menu = menuFor(text.slice(0, caret), line, commands, known);
  const entries = draft.menu === 'closed' ? [] : menu.entries;
  const active = typeof draft.menu === 'number' ? draft.menu : Number(menu.eager) - 1;

  const write = (before: string, after = ''): void =>
    setDraft({ text: before + after, caret: before.length, placed: true });
  const fail = (error: unknown): void =>
    setDraft({ text, caret, menu: 'closed', error: error instanceof Error ? error.message : String(error) });

  useLayoutEffect(() => {
    if (prefill) write(prefill.text);
    else if (matchMedia('(hover: hover)').matches) box.current?.focus();
  }, [prefill]);
  useLayoutEffect(() => {
    if (!draft.placed) return;
    box.current?.focus();
    box.current?.setSelectionRange(draft.caret, draft.caret);
  }, [draft]);

  function pick(entry: Entry): void {
    write(entry.text, text.slice(caret));
    if (entry.asksForFile) picker.current?.click();
  }

  async function attach(file: File): Promise<void> {
    const takesFile = line?.command.options.filter(({ type }) => type === Option.Attachment) ?? [];
    const filled = [focused, ...(line?.args ?? [])].find((arg) => takesFile.some((it) => it === arg?.option));
    if (line && !takesFile[0]) throw new Error(`/${line.command.name} takes no file.`);
    const encoded = await encodeFile(file);
    setFiles([...files.filter(({ name }) => name !== file.name), encoded]);
    if (filled)
      write(
        `${text.slice(0, filled.valueStart)}${file.name} `,
        text.slice(filled.valueStart + filled.value.length),
      );
    else write(takesFile[0] ? `${text.trimEnd()} ${takesFile[0].name}:${file.name} ` : text);
  }

  function receive(event: Event, list: FileList | null | undefined): void {
    if (!list?.[0]) return;
    event.preventDefault();
    attach(list[0]).catch(fail);
    if (picker.current) picker.current.value = '';
  }

  /** As on Discord, what is pasted into a text option is all text, whatever option names it holds. */
  function paste(event: ClipboardEvent): void {
    const pasted = event.clipboardData?.getData('text/plain');
    receive(event, event.clipboardData?.files);
    if (event.defaultPrevented || !pasted || !isFreeText(focused?.option) || !box.current) return;
    event.preventDefault();
    write(
      text.slice(0, box.current.selectionStart) + asLiteral(pasted),
      text.slice(box.current.selectionEnd),
    );
  }

  async function send(): Promise<void> {
    if (!text.trim() && files.length === 0) return;
    const action = actionFor(tab, text, line, known);
    write('');
    setFiles([]);
    const { error } = await tab.act(action);
    if (!error) return;
    // Put the failed text back in the box, unless the member has typed something new.
    setDraft((now) => (now.text ? { ...now, error } : { text, caret, menu: 'closed', error, placed: true }));
    if (!box.current?.value) setFiles(files);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key, shiftKey, isComposing } = event;
    if (isComposing || shiftKey) return;
    const entry = entries[key === 'Tab' ? Math.max(active, 0) : active];
    if (entry && (key === 'Tab' || key === 'Enter')) pick(entry);
    else if (key === 'Enter') send().catch(fail);
    else if (entries.length === 0) return;
    else if (key === 'Escape') setDraft({ text, caret, menu: 'closed' });
    else if (key === 'ArrowDown') setDraft({ text, caret, menu: (active + 1) % entries.length });
    else if (key === 'ArrowUp') setDraft({ text, caret, menu: (active > 0 ? active : entries.length) - 1 });
    else return;
    event.preventDefault();
  }

  function follow({
    currentTarget: { value, selectionStart },
  }: {
    currentTarget: HTMLTextAreaElement;
  }): void {
    setDraft((now) =>
      value === now.text && selectionStart === now.caret ? now : { text: value, caret: selectionStart },
    );
  }

  return (
    <div class="composer">
      {entries.length > 0 && <Popup menu={menu} active={active} onPick={pick} />}
      {draft.error ? (
        <p class="hint failure" role="alert">
          <Icon name="warning" />
          {draft.error}
        </p>
      ) : (
        line && (
          <p class="hint">
            <b>{focused?.option.name ?? `/${line.command.name}`}</b>
            {(focused?.option ?? line.command).description}
          </p>
        )
      )}
      {!line &&
        files.map((file) => (
          <p class="hint" key={file.name}>
            <Icon name="file" />
            <b>{file.name}</b>
            <button
              type="button"
              class="tool"
              aria-label={`Remove ${file.name}`}
              onClick={() => setFiles(files.filter((it) => it !== file))}
            >
              <Icon name="close" />
            </button>
          </p>
        ))}
      <div class="box">
        <input
          type="file"
          hidden
          ref={picker}
          onChange={(event) => receive(event, event.currentTarget.files)}
        />
        <button type="button" class="tool" aria-label="Upload a file" onClick={() => picker.current?.click()}>
          <Icon name="plus" />
        </button>
        <div class="field">
          <Mirror text={text} line={line} />
          <textarea
            ref={box}
            rows={1}
            value={text}
            spellcheck={false}
            autocapitalize="off"
            enterkeyhint="send"
            placeholder={`Message #${tab.channel.name} as ${tab.member.name}`}
            aria-label="Message"
            aria-controls="entries"
            aria-activedescendant={entries[active] && `entry-${active}`}
            onInput={follow}
            onClick={follow}
            onKeyUp={follow}
            onKeyDown={onKeyDown}
            onPaste={paste}
            onDrop={(event) => receive(event, event.dataTransfer?.files)}
          />
        </div>
        <button type="button" class="tool send" aria-label="Send" onClick={() => send().catch(fail)}>
          <Icon name="send" />
        </button>
      </div>
    </div>
  );
}
