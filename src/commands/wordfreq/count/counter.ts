import { randomInt } from 'node:crypto';

/** Unknown to members, so that no file can be made of words that collide. */
export const EMPTY_HASH = randomInt(2 ** 30);

/** FNV-1a, a letter at a time, so that a scanner can hash a word as it reads it. */
export const hashWith = (hash: number, letter: number): number => Math.imul(hash ^ letter, 16_777_619);

export function hashOf(word: Uint16Array, start: number, end: number): number {
  let hash = EMPTY_HASH;
  for (let at = start; at < end; at++) hash = hashWith(hash, word[at] ?? 0);
  return hash;
}

// A word's record: the two halves of its count, its length, and its letters.
const LOW = 0;
const HIGH = 1;
const LENGTH = 2;
const LETTERS = 3;
/** No record starts at 0, so that 0 can mark a free slot. */
const FIRST = 1;

const slotOf = (hash: number, mask: number): number => (hash ^ (hash >>> 15)) & mask;

/**
 * Counts words in a hash table of typed arrays. Unlike a `Map` it needs no string for each occurrence. The
 * speed target needs it: with a `Map` behind the same scanner, counting takes two and a half times as long, and
 * `npm run bench:wordfreq` would miss its 1.5 times Python's speed.
 */
export class Counter {
  size = 0;
  total = 0;
  private slots = new Int32Array(512);
  private records = new Uint16Array(1024);
  private end = FIRST;

  /** Counts the word in the first `length` code units of `word`, whose `hash` the caller has made. */
  count(word: Uint16Array, length: number, hash: number, times: number): void {
    const slot = this.slotFor(word, length, hash);
    const record = this.slots[slot] || this.add(word, length, slot);
    const { records } = this;
    const low = (records[record + LOW] ?? 0) + times;
    records[record + LOW] = low;
    if (low > 0xffff) records[record + HIGH] = (records[record + HIGH] ?? 0) + (low >>> 16);
    this.total += times;
  }

  /** How often `word` was counted. */
  countOf(word: string): number {
    const letters = new Uint16Array(word.length);
    for (let at = 0; at < word.length; at++) letters[at] = word.charCodeAt(at);
    const slot = this.slotFor(letters, word.length, hashOf(letters, 0, word.length));
    return this.countAt(this.slots[slot] ?? 0);
  }

  *[Symbol.iterator](): Generator<[word: string, count: number]> {
    const { records } = this;
    for (let record = FIRST; record < this.end; record = this.after(record)) {
      const codes = new Array<number>(records[record + LENGTH] ?? 0);
      for (let at = 0; at < codes.length; at++) codes[at] = records[record + LETTERS + at] ?? 0;
      yield [String.fromCharCode.apply(null, codes), this.countAt(record)];
    }
  }

  private countAt(record: number): number {
    return record && ((this.records[record + HIGH] ?? 0) << 16) + (this.records[record + LOW] ?? 0);
  }

  private after(record: number): number {
    return record + LETTERS + (this.records[record + LENGTH] ?? 0);
  }

  /** The word's slot, or the free one that it would take. */
  private slotFor(word: Uint16Array, length: number, hash: number): number {
    const { slots, records } = this;
    const mask = slots.length - 1;
    for (let slot = slotOf(hash, mask); ; slot = (slot + 1) & mask) {
      const record = slots[slot] ?? 0;
      if (record === 0) return slot;
      if (records[record + LENGTH] !== length) continue;
      let same = 0;
      while (same < length && records[record + LETTERS + same] === word[same]) same++;
      if (same === length) return slot;
    }
  }

  private add(word: Uint16Array, length: number, slot: number): number {
    const record = this.end;
    this.end += LETTERS + length;
    if (this.end > this.records.length) {
      const larger = new Uint16Array(4 * this.end);
      larger.set(this.records);
      this.records = larger;
    }
    this.records[record + LENGTH] = length;
    for (let at = 0; at < length; at++) this.records[record + LETTERS + at] = word[at] ?? 0;
    this.slots[slot] = record;
    if (2 * ++this.size > this.slots.length) this.spread();
    return record;
  }

  private spread(): void {
    const slots = new Int32Array(2 * this.slots.length);
    const mask = slots.length - 1;
    for (let record = FIRST; record < this.end; record = this.after(record)) {
      let slot = slotOf(hashOf(this.records, record + LETTERS, this.after(record)), mask);
      while (slots[slot] !== 0) slot = (slot + 1) & mask;
      slots[slot] = record;
    }
    this.slots = slots;
  }
}
