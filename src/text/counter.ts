import { randomInt } from 'node:crypto';

const FNV_PRIME = 16_777_619;
/** A word's record: its hash, its count, and where its letters end. They start where the last word's end. */
const [HASH, COUNT, END, FIELDS] = [0, 1, 2, 3];

function doubled<Numbers extends Uint16Array | Int32Array>(
  old: Numbers,
  Kind: new (size: number) => Numbers,
): Numbers {
  const larger = new Kind(2 * old.length);
  larger.set(old);
  return larger;
}

/**
 * Counts words that arrive a letter at a time, in a hash table of typed arrays. Unlike a `Map` it needs no
 * string for each occurrence, and holds two million different words in tens of megabytes.
 */
export class Counter {
  size = 0;
  total = 0;
  /** Unknown to members, so that no file can be made of words that collide. */
  private readonly seed = randomInt(2 ** 30);
  private letters = new Uint16Array(1024);
  private kept = 0;
  private written = 0;
  /** Record 0 is blank, so that 0 can mark a free slot. */
  private records = new Int32Array(64 * FIELDS);
  private slots = new Int32Array(128);

  /** Adds a UTF-16 code unit to the word being written. */
  write(letter: number): void {
    if (this.written === this.letters.length) this.letters = doubled(this.letters, Uint16Array);
    this.letters[this.written++] = letter;
  }

  /** Counts the word being written, and starts another. */
  finish(times: number): void {
    const { letters, records, slots } = this;
    let hash = this.seed;
    for (let at = this.kept; at < this.written; at++) hash = Math.imul(hash ^ (letters[at] ?? 0), FNV_PRIME);
    hash ^= hash >>> 15;
    this.total += times;
    for (let slot = hash & (slots.length - 1); ; slot = (slot + 1) & (slots.length - 1)) {
      const record = slots[slot] ?? 0;
      if (record === 0) break;
      if (records[record + HASH] !== hash || !this.isWritten(record)) continue;
      records[record + COUNT] = (records[record + COUNT] ?? 0) + times;
      this.written = this.kept;
      return;
    }
    this.keep(hash, times);
  }

  add(word: string, times: number): void {
    for (let at = 0; at < word.length; at++) this.write(word.charCodeAt(at));
    this.finish(times);
  }

  *[Symbol.iterator](): Generator<[word: string, count: number]> {
    const { records } = this;
    const letters = Buffer.from(this.letters.buffer).toString('utf16le', 0, 2 * this.kept);
    for (let record = FIELDS; record <= this.size * FIELDS; record += FIELDS) {
      yield [
        letters.slice(records[record - FIELDS + END], records[record + END]),
        records[record + COUNT] ?? 0,
      ];
    }
  }

  private isWritten(record: number): boolean {
    const { letters, records, kept, written } = this;
    const start = records[record - FIELDS + END] ?? 0;
    if (records[record + END] !== start + written - kept) return false;
    for (let at = 0; kept + at < written; at++) if (letters[start + at] !== letters[kept + at]) return false;
    return true;
  }

  private keep(hash: number, times: number): void {
    const record = ++this.size * FIELDS;
    if (record === this.records.length) this.records = doubled(this.records, Int32Array);
    this.records[record + HASH] = hash;
    this.records[record + COUNT] = times;
    this.records[record + END] = this.written;
    this.kept = this.written;
    if (2 * this.size > this.slots.length) {
      this.slots = new Int32Array(2 * this.slots.length);
      for (let earlier = FIELDS; earlier < record; earlier += FIELDS) this.index(earlier);
    }
    this.index(record);
  }

  private index(record: number): void {
    const { slots } = this;
    let slot = (this.records[record + HASH] ?? 0) & (slots.length - 1);
    while (slots[slot] !== 0) slot = (slot + 1) & (slots.length - 1);
    slots[slot] = record;
  }
}
