import { useEffect, useState } from 'preact/hooks';
import type { Action, EncodedFile, OptionInput } from '../../protocol.js';
import { post } from '../server.js';
import { type Tab, useTab } from '../tab.js';
import { type Argument, type Choice, isAutocomplete, type Known, type Line, optionsFor } from './line.js';

const TYPING_PAUSE_MS = 80;

/** Throws a sentence for the member if the draft cannot be sent. */
export function actionFor(
  { scene, member, channel }: Tab,
  text: string,
  line: Line | undefined,
  known: Known,
): Action {
  const place = { member: member.id, channel: channel.id };
  if (line) return { kind: 'command', ...place, name: line.command.name, options: optionsFor(line, known) };
  if (/^\/\w/.test(text)) throw new Error(`${member.name} has no such command. Type / to see the list.`);
  if (text.length > 2000) throw new Error('A message holds 2,000 characters at most.');
  const content = text.trim().replace(/(?<=^|\s)@(\w+)/g, (typed, name) => {
    const mentioned = scene.members.find((it) => it.name === name);
    return mentioned ? `<@${mentioned.id}>` : typed;
  });
  const files: EncodedFile[] = [...known.files];
  return { kind: 'say', ...place, content, files };
}

function otherOptions(line: Line, focused: Argument, known: Known): Record<string, OptionInput> {
  try {
    return optionsFor({ ...line, args: line.args.filter(({ option }) => option !== focused.option) }, known);
  } catch {
    return {};
  }
}

/** Asks the bot to complete the option being typed. A picked answer is not asked about again. */
export function useCompletions(
  line: Line | undefined,
  focused: Argument | undefined,
  known: Omit<Known, 'completions'>,
): Known['completions'] {
  const { member, channel } = useTab();
  const [answers, setAnswers] = useState<Record<string, Known['completions']>>({});
  const completions = answers[line?.command.name ?? ''] ?? {};
  const name = focused && isAutocomplete(focused.option) ? focused.option.name : undefined;
  const typed = focused?.value.trim() ?? '';

  useEffect(() => {
    if (!line || !focused || !name || completions[name]?.some((it) => typed.startsWith(it.name)))
      return undefined;
    let current = true;
    const command = line.command.name;
    const options = { ...otherOptions(line, focused, { ...known, completions }), [name]: typed };
    const timer = setTimeout(async () => {
      const place = { member: member.id, channel: channel.id };
      const outcome = await post({ kind: 'autocomplete', ...place, name: command, options, focused: name });
      const choices: readonly Choice[] = outcome.choices ?? [];
      if (current) setAnswers({ [command]: { ...completions, [name]: choices } });
    }, TYPING_PAUSE_MS);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [line?.command.name, name, typed, member.id]);

  return completions;
}
