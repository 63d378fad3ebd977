import { z } from 'zod';
import type { Upload } from '../../core/options.js';
import { phrases } from '../../core/phrases.js';
import { code, list } from '../../core/text.js';
import { joinMessages } from '../../files/chat.js';
import { defineCommand, defineHandler, type MessageCommand } from '../../host/api/command.js';
import type { Call } from '../../host/api/host.js';
import { namingBlocked } from '../../kit/call.js';
import { refuseContent, refuseRude } from '../../moderation/guards.js';
import { FIRST_LOOK } from './address.js';
import { LIST_FOR, LISTS, type List } from './count/common.js';
import { clip } from './count/words.js';
import { saveReport, screenFor } from './report.js';
import { FORM_LENGTH, STOPWORDS_LENGTH, textForm } from './screen/controls.js';
import { chatSource, countSource, fileSource, MOST_MESSAGES, type Source, textSource } from './sources.js';

const say = phrases('wordfreq');

const SOURCES = ['text', 'file', 'messages'] as const;
/** Discord trims a field, so a text that was cut at the limit may arrive a little shorter. */
const FULL_FORM = FORM_LENGTH - 10;
const LONGEST_NAME = 60;
/** Stands in public for a file's name that the server's filter blocks. */
const UNNAMED = '…';

interface CountOptions {
  readonly stopwords?: string;
  readonly top?: number;
  readonly language?: List;
  readonly minLength?: number;
  readonly hidden?: boolean;
  readonly phrases?: boolean;
  readonly compare?: Upload;
}

async function count(source: Source, options: CountOptions, call: Call): Promise<void> {
  const { stopwords = '', top, minLength = 1, hidden, phrases = false, compare } = options;
  // A member who may not bring content gets their count privately, so that nothing typed is lost.
  const notAllowed = !hidden && call.place.shared && (await refuseContent(call));
  const isPublic = !hidden && call.place.shared && !notAllowed;
  const shown = async (name: string): Promise<string> =>
    isPublic && (await refuseRude(call, name)) ? UNNAMED : clip(name, LONGEST_NAME);
  const origin =
    source.origin.kind === 'file'
      ? { ...source.origin, name: await shown(source.origin.name) }
      : source.origin;

  const settings = await call.settings();
  const language = options.language ?? LIST_FOR[(isPublic && settings.language) || call.member.language];
  const publicFilter = isPublic ? settings.filter : undefined;
  const counted = await countSource(
    source,
    compare,
    { language, stopwords, minLength, phrases, publicFilter },
    call,
  );
  if (!counted.ok) return call.reply.tell(counted.reason);

  const { totals, formats, secondTotal = 0, frequencies, blocked } = counted.value;
  const second = compare && { name: await shown(compare.name), total: secondTotal };
  const summary = { origin, totals, formats, second, phrases, top, list: language, minLength };
  const report = await saveReport(call, summary, frequencies);
  await call.reply.post(
    await screenFor(report, FIRST_LOOK, call),
    hidden || notAllowed ? 'private' : 'public',
  );
  if (notAllowed) await call.reply.tell(notAllowed);
  if (blocked.length === 0) return;
  const leftOut = say(phrases ? 'leftOut.rudePhrases' : 'leftOut.rude', { count: totals.rude });
  await call.reply.tell(namingBlocked(leftOut, blocked));
}

/** Takes the text form, whose address carries the options given with the command. */
export const textHandler = defineHandler({
  name: 'wordfreq-text',
  args: z.object({
    top: z.int().min(1).max(100).optional(),
    language: z.enum(LISTS).optional(),
    minLength: z.int().optional(),
    hidden: z.boolean().optional(),
    /** Stands for `phrases`, which would not fit a custom id beside all the others. */
    p: z.literal(1).optional(),
  }),
  isPrivate: ({ hidden }) => hidden === true,
  run({ p, ...options }, { text = '', stopwords }, call): Promise<void> {
    const origin = { kind: 'form', by: call.member.name, full: text.length >= FULL_FORM } as const;
    return count(textSource('typed', text, origin), { ...options, stopwords, phrases: p === 1 }, call);
  },
});

export const wordfreqCommand = defineCommand({
  name: 'wordfreq',
  options: {
    text: { type: 'text', maxLength: 6000 },
    file: { type: 'file' },
    messages: { type: 'integer', min: 1, max: MOST_MESSAGES },
    phrases: { type: 'boolean' },
    compare: { type: 'file' },
    stopwords: { type: 'text', maxLength: STOPWORDS_LENGTH },
    top: { type: 'integer', min: 1, max: 100 },
    language: { type: 'choice', choices: LISTS },
    'min-length': { type: 'integer', min: 1, max: 30 },
    private: { type: 'boolean' },
    from: { type: 'member' },
  },
  examples: ['text:to be or not to be', 'messages:200 min-length:4', 'messages:500 phrases:true'],
  isPrivate: (values) => values.private === true,

  async run(values, call): Promise<void> {
    const { text, file, messages, from, stopwords, top, language, phrases, compare } = values;
    const given = SOURCES.filter((name) => values[name] !== undefined);
    if (given.length > 1) return call.reply.tell(say('refuse.sources', { given: list(given.map(code)) }));
    if (from && !messages) return call.reply.tell(say('refuse.from'));
    if (compare && given.length === 0) return call.reply.tell(say('refuse.compare'));

    const carried = { top, language, minLength: values['min-length'], hidden: values.private };
    const options = { ...carried, stopwords, phrases, compare };
    if (text !== undefined) return count(textSource('typed', text, { kind: 'text' }), options, call);
    if (file) return count(fileSource(file), options, call);
    if (!messages) {
      const args = { ...carried, p: phrases ? 1 : undefined };
      return call.reply.open(textForm({ to: textHandler.name, args }, stopwords));
    }
    const chat = await chatSource(messages, from, call);
    return chat.ok ? count(chat.value, options, call) : call.reply.tell(chat.reason);
  },
});

const isMedia = ({ contentType = '' }: Upload): boolean => /^(image|audio|video)\//.test(contentType);

/** Counts a message's files as one text, or else what it says. Pictures and recordings have no words. */
export const countWordsCommand: MessageCommand = {
  name: 'Count words',
  run(content, call, files): Promise<void> {
    const [first, ...more] = files.filter((file) => !isMedia(file));
    if (first) return count(fileSource(first, ...more), {}, call);
    if (content.trim() === '') return call.reply.tell(say('refuse.noText'));
    return count(textSource('chat', joinMessages([content]), { kind: 'message' }), {}, call);
  },
};
