import { randomInt } from 'node:crypto';

/** Unknown to members, so that no file can be made of words that collide. */
export const EMPTY_HASH = randomInt(2 ** 30);

/** FNV-1a, a letter at a time, so that a scanner can hash a word as it reads it. */
export const hashWith = (hash: number, letter: number): number => Math.imul(hash ^ letter, 16_777_619);

// The fields of a slot. It is free while its length is 0.
const HASH = 0;
const COUNT = 1;
const START = 2;
const LENGTH = 3;
const FIELDS = 4;

const slotOf = (hash: number, mask: number): number => Math.imul(hash ^ (hash >>> 15), FIELDS) & mask;

/**
 * Counts words in a hash table of typed arrays. Unlike a `Map` it needs no string for each occurrence, and
 * holds two million different words in a fraction of the memory.
 */
export class Counter {
  size = 0;
  total = 0;
  private slots = new Int32Array(128 * FIELDS);
  private letters = new Uint16Array(1024);
  private used = 0;

  /** Counts the word in the first `length` code units of `word`, whose `hash` the caller has made. */
  count(word: Uint16Array, length: number, hash: number, times: number): void {
    const { slots, letters } = this;
    const mask = slots.length - 1;
    this.total += times;
    let slot = slotOf(hash, mask);
    for (; slots[slot + LENGTH] !== 0; slot = (slot + FIELDS) & mask) {
      if (slots[slot + HASH] !== hash || slots[slot + LENGTH] !== length) continue;
      const start = slots[slot + START] ?? 0;
      let same = 0;
      while (same < length && letters[start + same] === word[same]) same++;
      if (same < length) continue;
      slots[slot + COUNT] = (slots[slot + COUNT] ?? 0) + times;
      return;
    }
    slots[slot + HASH] = hash;
    slots[slot + COUNT] = times;
    slots[slot + START] = this.keep(word, length);
    slots[slot + LENGTH] = length;
    if (++this.size * FIELDS > 0.7 * slots.length) this.grow();
  }

  *[Symbol.iterator](): Generator<[word: string, count: number]> {
    const { slots, letters } = this;
    for (let slot = 0; slot < slots.length; slot += FIELDS) {
      const start = slots[slot + START] ?? 0;
      const length = slots[slot + LENGTH] ?? 0;
      if (length === 0) continue;
      const codes = new Array<number>(length);
      for (let at = 0; at < length; at++) codes[at] = letters[start + at] ?? 0;
      yield [String.fromCharCode(...codes), slots[slot + COUNT] ?? 0];
    }
  }

  private keep(word: Uint16Array, length: number): number {
    const start = this.used;
    this.used += length;
    if (this.used > this.letters.length) {
      const larger = new Uint16Array(2 * this.used);
      larger.set(this.letters);
      this.letters = larger;
    }
    for (let at = 0; at < length; at++) this.letters[start + at] = word[at] ?? 0;
    return start;
  }

  private grow(): void {
    const old = this.slots;
    const slots = new Int32Array(2 * old.length);
    const mask = slots.length - 1;
    for (let from = 0; from < old.length; from += FIELDS) {
      if (old[from + LENGTH] === 0) continue;
      let slot = slotOf(old[from + HASH] ?? 0, mask);
      while (slots[slot + LENGTH] !== 0) slot = (slot + FIELDS) & mask;
      for (let field = 0; field < FIELDS; field++) slots[slot + field] = old[from + field] ?? 0;
    }
    this.slots = slots;
  }
}
