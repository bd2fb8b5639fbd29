/** A word is a row in its low 26 bits, how often it was drawn in the next 5, and a class bit on top. */
export const ROW_MASK = 0x3ffffff;
export const DRAWS_SHIFT = 26;
export const MAX_DRAWS = 31;

export const drawsOf = (word: number): number => (word >> DRAWS_SHIFT) & MAX_DRAWS;

/** The rows that reach a node: `words[start … end)`. */
export interface Rows {
  readonly words: Int32Array;
  /** C4.5 sends parts of a row down several branches: beside each word, the part that is here. */
  readonly fractions: Float64Array | null;
  readonly start: number;
  readonly end: number;
  /** Where at most two classes remain, the ones that class bits 0 and 1 stand for; otherwise null. */
  readonly pair: readonly [number, number] | null;
}
