const LONGEST_SPAN = 128;
const MOST_SPANS = 2 ** 16;
/** An entry is its value, its hash, its length in bytes, and then its bytes as words. */
const VALUE = 0;
const HASH = 1;
const LENGTH = 2;
const WORDS = 3;

/** The words of the span that was last looked up. */
const words = new Int32Array(LONGEST_SPAN / 4);

export const NOT_CACHED = -1;

/** Remembers a number for each of a column's first distinct runs of bytes, without making strings. */
export class SpanCache {
  /** Open addressing; each slot is an entry's position, or 0. */
  #slots = new Int32Array(16);
  #entries = new Int32Array(16);
  #entriesEnd = 1;
  #count = 0;
  #missedHash = 0;
  #missedLength = 0;

  /** Reads up to three bytes past the span. */
  get(view: DataView, start: number, length: number): number {
    this.#missedLength = length;
    if (length > LONGEST_SPAN) return NOT_CACHED;
    const wordCount = (length + 3) >> 2;
    let hash = length;
    for (let index = 0; index < wordCount; index++) {
      const excess = index === wordCount - 1 ? -length & 3 : 0;
      const word = view.getInt32(start + 4 * index, true) << (8 * excess);
      words[index] = word;
      hash = Math.imul(hash ^ word ^ (word >>> 16), 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    const slots = this.#slots;
    const entries = this.#entries;
    for (let slot = hash & (slots.length - 1); slots[slot] !== 0; slot = (slot + 1) & (slots.length - 1)) {
      const entry = slots[slot];
      if (entries[entry + HASH] !== hash || entries[entry + LENGTH] !== length) continue;
      let index = 0;
      while (index < wordCount && entries[entry + WORDS + index] === words[index]) index++;
      if (index === wordCount) return entries[entry + VALUE];
    }
    this.#missedHash = hash;
    return NOT_CACHED;
  }

  /** Remembers the span that `get` has just missed. */
  setMissed(value: number): void {
    const length = this.#missedLength;
    if (length > LONGEST_SPAN || this.#count === MOST_SPANS) return;
    const entry = this.#entriesEnd;
    const wordCount = (length + 3) >> 2;
    this.#entriesEnd += WORDS + wordCount;
    if (this.#entriesEnd > this.#entries.length) {
      const old = this.#entries;
      this.#entries = new Int32Array(2 * this.#entriesEnd);
      this.#entries.set(old);
    }
    const entries = this.#entries;
    entries[entry + VALUE] = value;
    entries[entry + HASH] = this.#missedHash;
    entries[entry + LENGTH] = length;
    for (let index = 0; index < wordCount; index++) entries[entry + WORDS + index] = words[index];
    this.#place(entry);
    if (3 * ++this.#count < this.#slots.length) return;
    const old = this.#slots;
    this.#slots = new Int32Array(4 * old.length);
    for (const placed of old) if (placed !== 0) this.#place(placed);
  }

  #place(entry: number): void {
    const slots = this.#slots;
    let slot = this.#entries[entry + HASH] & (slots.length - 1);
    while (slots[slot] !== 0) slot = (slot + 1) & (slots.length - 1);
    slots[slot] = entry;
  }
}
