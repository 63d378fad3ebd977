import type { MemberFile, NamedMember, Upload } from '../../core/options.js';
import { MIB } from '../../core/options.js';
import { phrases } from '../../core/phrases.js';
import { ok, type Result, refuse } from '../../core/result.js';
import { workerJob } from '../../core/worker-job.js';
import { joinMessages } from '../../files/chat.js';
import { type Incoming, takeUploads } from '../../files/upload.js';
import type { Call } from '../../host/api/host.js';
import type { ChatMessage } from '../../host/api/ports.js';
import { type CountOrder, type Input, makeWordCount, type WordCount } from './count/word-count.js';
import type { Origin } from './report.js';

const say = phrases('wordfreq');

export const MOST_MESSAGES = 1000;
/** A text up to this size takes a few milliseconds, far less than starting a worker. */
const SHORT_TEXT_BYTES = 8192;

const COUNTER = {
  job: workerJob<typeof makeWordCount>(new URL('./count/word-count.js', import.meta.url), 'makeWordCount'),
  maxBytes: 10 * MIB,
};

/** Something to count, and what the report will say about where it came from. */
export interface Source {
  readonly kind: Input['kind'];
  readonly content: Incoming;
  /** The other files of a message, which are counted with the first. */
  readonly more?: readonly Upload[];
  readonly origin: Origin;
}

export const textSource = (kind: 'typed' | 'chat', text: string, origin: Origin): Source => ({
  kind,
  content: { name: '', bytes: new Uint8Array(new TextEncoder().encode(text)) },
  origin,
});

export const fileSource = (upload: Upload, ...more: Upload[]): Source => ({
  kind: 'file',
  content: upload,
  more,
  origin: { kind: 'file', name: [upload, ...more].map(({ name }) => name).join(', ') },
});

/** The latest `limit` messages that members wrote, or that one member did, among those in reach. */
export async function chatSource(
  limit: number,
  from: NamedMember | undefined,
  { host, member, place }: Call,
): Promise<Result<Source>> {
  // Discord answers a bot that may not read the history with an empty list, not an error.
  if (!member.can.readHistory) return refuse(say('refuse.yourHistory'));
  if (!place.botCan.readHistory) return refuse(phrases('bot')('history.denied'));
  const isWanted = ({ authorId, fromBot }: ChatMessage): boolean => (from ? authorId === from.id : !fromBot);
  const history = await host.channels.history(place.channelId, limit, isWanted, MOST_MESSAGES);
  if (!history.ok) return history;
  const messages = history.value.map(({ content }) => content);
  if (messages.length === 0) {
    const values = { name: from?.name ?? '', limit: MOST_MESSAGES };
    return refuse(say(from ? 'refuse.noMessagesFrom' : 'refuse.noMessages', values));
  }
  const origin = { kind: 'chat', messages: messages.length, from: from?.name } as const;
  return ok(textSource('chat', joinMessages(messages), origin));
}

/** Counts a source, or compares it with a file. All but a short text waits for the member's turn on a worker. */
export async function countSource(
  { kind, content, more = [] }: Source,
  compare: Upload | undefined,
  options: Omit<CountOrder, 'inputs'>,
  call: Call,
): Promise<Result<WordCount>> {
  const orderFor = (...files: MemberFile[]): CountOrder => ({
    ...options,
    inputs: compare
      ? files.map((file, index) => ({ ...file, kind: index === 0 ? kind : 'file' }))
      : files.slice(0, 1).map((file) => ({ ...file, kind, more: files.slice(1) })),
  });
  if (!compare && 'bytes' in content && content.bytes.length <= SHORT_TEXT_BYTES)
    return makeWordCount(orderFor(content));
  const together = more.reduce((sum, { size }) => sum + size, 'size' in content ? content.size : 0);
  if (more.length > 0 && together > COUNTER.maxBytes)
    return refuse(say('refuse.tooBigTogether', { limit: COUNTER.maxBytes / MIB }));
  return takeUploads(call, [content, ...(compare ? [compare] : more)], COUNTER, orderFor);
}
