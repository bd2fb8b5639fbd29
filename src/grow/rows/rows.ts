/** A word is a row in its low 26 bits, how often it was drawn in the next 5, and a class bit on top. */
export const ROW_MASK = 0x3ffffff;
export const DRAWS_SHIFT = 26;
export const MAX_DRAWS = 31;

export const drawsOf = (word: number): number => (word >> DRAWS_SHIFT) & MAX_DRAWS;

/** The two classes that class bits 0 and 1 stand for, where at most two remain. */
export type Pair = readonly [number, number];

/** What the answers below a node must lie between, under monotonic constraints. */
export interface Bounds {
  readonly lowest: number;
  readonly highest: number;
}

export const clip = ({ lowest, highest }: Bounds, mean: number): number =>
  Math.min(highest, Math.max(lowest, mean));

/** The rows that reach a node. */
export class Rows {
  /** Null where the words are in the workspace. */
  readonly stored: StoredWords | null;
  readonly start: number;
  readonly end: number;
  readonly pair: Pair | null;
  /** The draws of the pair's classes, where the parent's split has told them; otherwise -1. */
  firstDraws = -1;
  secondDraws = -1;
  bounds: Bounds | null = null;
  /** For the node loop: how deep the node is, how many features were spent above it, and which is grown next. */
  depth = 0;
  spentCount = 0;
  next: Rows | null = null;

  constructor(stored: StoredWords | null, start: number, end: number, pair: Pair | null) {
    this.stored = stored;
    this.start = start;
    this.end = end;
    this.pair = pair;
  }
}

/** Links siblings by `next`, and returns the first. */
export function chained(siblings: readonly Rows[]): Rows {
  for (let i = 1; i < siblings.length; i++) siblings[i - 1].next = siblings[i];
  return siblings[0];
}

export interface StoredWords {
  readonly words: Int32Array;
  /** C4.5 sends parts of a row down several branches: beside each word, the part that is here. */
  readonly fractions: Float64Array | null;
}

const SHELF_WORDS = 1 << 14;

const newStore = (count: number, hasFractions: boolean): StoredWords => ({
  words: new Int32Array(count),
  fractions: hasFractions ? new Float64Array(count) : null,
});

/** Making an array takes as long as splitting a small node, so those share theirs: without fractions, and with. */
const shelves = [false, true].map((hasFractions) => ({ stored: newStore(0, hasFractions), used: 0 }));

/** Room for `count` words, from `start` on. */
export function storeFor(count: number, hasFractions: boolean): { stored: StoredWords; start: number } {
  if (count > SHELF_WORDS / 8) return { stored: newStore(count, hasFractions), start: 0 };
  const shelf = shelves[hasFractions ? 1 : 0];
  if (shelf.used + count > shelf.stored.words.length) {
    shelf.stored = newStore(SHELF_WORDS, hasFractions);
    shelf.used = 0;
  }
  shelf.used += count;
  return { stored: shelf.stored, start: shelf.used - count };
}
