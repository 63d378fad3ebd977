import type { MemberFile } from '../../../core/options.js';
import { phrases } from '../../../core/phrases.js';
import { ok, type Result, refuse } from '../../../core/result.js';
import type { FilterSettings } from '../../../core/settings.js';
import { withoutSpoilers } from '../../../files/chat.js';
import { type ProseKind, readProse } from '../../../files/prose.js';
import { namingBlocked } from '../../../kit/call.js';
import { loadFilter } from '../../../moderation/filter.js';
import type { List } from './common.js';
import { countWords } from './count.js';
import type { Counter } from './counter.js';
import {
  type Entry,
  type Frequencies,
  logLikelihood,
  makeFrequencies,
  pairCounts,
  topEntries,
} from './frequencies.js';
import { FEWEST_TIMES, repeatedPhrases } from './phrases.js';
import { prepare, respell } from './spelling.js';
import { listedWords } from './words.js';

const say = phrases('wordfreq');

const MOST_TERMS = 100_000;
/** Fewer terms are kept when they are long, so that one result never takes a member's whole quota. */
const MOST_CHARACTERS = 1_600_000;

/** A file in any format, or UTF-8 that the member typed or that came from the channel. */
export interface Input extends MemberFile {
  readonly kind: 'file' | 'typed' | 'chat';
  /** Further files that are counted as one text with this one. */
  readonly more?: readonly MemberFile[];
}

export interface CountOrder {
  /** One text, or two to compare. */
  readonly inputs: readonly Input[];
  readonly language: List;
  readonly stopwords: string;
  readonly minLength: number;
  readonly phrases: boolean;
  /** The server's filter, for a count that the channel will see. Such a count also leaves out spoilers. */
  readonly publicFilter?: FilterSettings;
}

/** `total` is every word of the first text. The figures up to `rude` are of different terms. */
export interface Totals {
  readonly total: number;
  readonly different: number;
  readonly ignored: number;
  readonly short: number;
  /** The rarest, past what is kept. */
  readonly cut: number;
  readonly rude: number;
  readonly spoilers: number;
}

export interface WordCount {
  readonly totals: Totals;
  readonly secondTotal: number | undefined;
  readonly formats: ProseKind[];
  readonly frequencies: Frequencies;
  /** The words for which the filter left terms out. */
  readonly blocked: readonly string[];
}

interface Counted {
  readonly formats: readonly ProseKind[];
  readonly spoilers: number;
  readonly words: Counter;
  /** Empty unless phrases are wanted, so that its memory is free for the second text. */
  readonly text: string;
}

async function countInput(input: Input, order: CountOrder): Promise<Result<Counted>> {
  const { kind, name, more = [] } = input;
  const formats = new Set<ProseKind>();
  const texts: string[] = [];
  let spoilers = 0;
  for (const file of [input, ...more]) {
    const prose =
      kind === 'file'
        ? await readProse(file)
        : ok({ kind: 'text', text: new TextDecoder().decode(file.bytes) } as const);
    if (!prose.ok) return prose;
    const format = prose.value.kind;
    const hidesSpoilers =
      order.publicFilter && (kind === 'chat' || format === 'discord' || format === 'telegram');
    const shown = hidesSpoilers ? withoutSpoilers(prose.value.text) : { text: prose.value.text, spoilers: 0 };
    formats.add(format);
    texts.push(shown.text);
    spoilers += shown.spoilers;
  }
  const text = prepare(texts.splice(0).join('\n\n'), order.language);
  const words = countWords(text);
  if (words.size > 0) return ok({ formats: [...formats], spoilers, words, text: order.phrases ? text : '' });
  if (spoilers > 0) return refuse(say('refuse.onlySpoilers'));
  return refuse(kind === 'file' ? say('refuse.noWordsIn', { name }) : say('refuse.noWords'));
}

const lengthOf = (word: string): number => [...word.replace(/\p{M}|'$/gu, '')].length;

/** Takes out the stopwords and the short words, and counts them in `leftOut` as they pass. */
function* wantedWords(
  entries: Iterable<Entry>,
  { stopwords, minLength, language }: CountOrder,
  leftOut: { ignored: number; short: number },
): Generator<Entry> {
  const listed = listedWords(respell(stopwords, language));
  const unwanted = new Set(listed.flatMap((word) => [word, `${word}'`]));
  for (const entry of entries) {
    if (unwanted.size > 0 && unwanted.has(entry[0])) leftOut.ignored++;
    else if (minLength > 1 && lengthOf(entry[0]) < minLength) leftOut.short++;
    else yield entry;
  }
}

function phrasesOf(counted: readonly Counted[], words: Iterable<Entry>): Iterable<Entry> {
  const repeated: string[] = [];
  for (const [word, a, b = 0] of words) if (Math.max(a, b) >= FEWEST_TIMES) repeated.push(word);
  return repeatedPhrases(
    counted.map(({ text }) => text),
    repeated,
  );
}

function withinQuota(entries: readonly Entry[]): Entry[] {
  let characters = 0;
  return entries.filter((entry) => {
    characters += entry[0].length;
    return characters <= MOST_CHARACTERS;
  });
}

async function summarize(
  first: Counted,
  second: Counted | undefined,
  order: CountOrder,
): Promise<Result<WordCount>> {
  const counted = second ? [first, second] : [first];
  const leftOut = { ignored: 0, short: 0 };
  const words = wantedWords(second ? pairCounts(first.words, second.words) : first.words, order, leftOut);
  let terms = 0;
  function* numbered(): Generator<Entry> {
    for (const entry of order.phrases ? phrasesOf(counted, words) : words) {
      terms++;
      yield entry;
    }
  }
  const sizes = second && ([first.words.total, second.words.total] as const);
  const top = withinQuota(topEntries(numbered(), MOST_TERMS, sizes && ((it) => logLikelihood(it, sizes))));
  if (top.length === 0) return refuse(say(order.phrases ? 'refuse.noPhrases' : 'refuse.allIgnored'));
  const blocks = order.publicFilter && (await loadFilter(order.publicFilter));
  const found = blocks ? top.map(([term]) => blocks(term)) : [];
  const entries = blocks ? top.filter((_, at) => !found[at]) : top;
  const blocked = found.filter((word) => word !== undefined);
  if (entries.length === 0) return refuse(namingBlocked(say('refuse.allRude'), blocked));
  return ok({
    totals: {
      ...leftOut,
      total: first.words.total,
      different: order.phrases ? terms : terms + leftOut.ignored + leftOut.short,
      cut: terms - top.length,
      rude: top.length - entries.length,
      spoilers: first.spoilers + (second?.spoilers ?? 0),
    },
    secondTotal: second?.words.total,
    formats: counted.flatMap(({ formats }) => formats),
    frequencies: makeFrequencies(entries),
    blocked,
  });
}

/** Turns a text into its sorted counts, or two into a comparison. The text itself does not come out. */
export async function makeWordCount(order: CountOrder): Promise<Result<WordCount>> {
  const counted: Counted[] = [];
  for (const input of order.inputs) {
    const one = await countInput(input, order);
    if (!one.ok) return one;
    counted.push(one.value);
  }
  const [first, second] = counted;
  return first ? summarize(first, second, order) : refuse(say('refuse.noWords'));
}
