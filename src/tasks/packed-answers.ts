/** With thousands of classes nearly all of a row's probabilities are 0, and rows × classes would not fit in memory. */
import { joinedBlocks } from '../core/arrays.js';

const MOST_UNPACKED_WIDTH = 32;

export interface PackedAnswers {
  /** The numbers in a whole answer, and how many of them are kept for each row. */
  readonly width: number;
  readonly slots: number;
  readonly values: Float64Array;
  /** Each value's place in its answer; null where answers are kept whole. A spare slot is a 0 at place 0. */
  readonly places: Uint16Array | null;
}

export const unpackedAs = (values: Float64Array, width: number): PackedAnswers => ({
  width,
  slots: width,
  values,
  places: null,
});

export function packed(answers: Float64Array, width: number): PackedAnswers {
  if (width <= MOST_UNPACKED_WIDTH) return unpackedAs(answers, width);
  const rowCount = answers.length / width;
  const placesOfRows = Array.from({ length: rowCount }, (_, row) => {
    // A row without an answer keeps one NaN.
    if (Number.isNaN(answers[row * width])) return [0];
    const kept = [];
    for (let k = 0; k < width; k++) if (answers[row * width + k] !== 0) kept.push(k);
    return kept;
  });
  const slots = placesOfRows.reduce((most, { length }) => Math.max(most, length), 1);
  const values = new Float64Array(rowCount * slots);
  const places = new Uint16Array(rowCount * slots);
  for (const [row, kept] of placesOfRows.entries()) {
    places.set(kept, row * slots);
    for (let slot = 0; slot < kept.length; slot++)
      values[row * slots + slot] = answers[row * width + kept[slot]];
  }
  return { width, slots, values, places };
}

export function joinPacked(blocks: readonly PackedAnswers[]): PackedAnswers {
  const [{ width }] = blocks;
  if (!blocks[0].places) return unpackedAs(joinedBlocks(blocks.map(({ values }) => values)), width);
  const slots = blocks.reduce((most, block) => Math.max(most, block.slots), 1);
  const rowCount = blocks.reduce((sum, block) => sum + block.values.length / block.slots, 0);
  const values = new Float64Array(rowCount * slots);
  const places = new Uint16Array(rowCount * slots);
  let to = 0;
  for (const block of blocks) {
    for (let from = 0; from < block.values.length; from += block.slots, to += slots) {
      values.set(block.values.subarray(from, from + block.slots), to);
      places.set(block.places?.subarray(from, from + block.slots) ?? [], to);
    }
  }
  return { width, slots, values, places };
}

/** Whole answers for `rowCount` rows, the ith of `answers` at row `rows[i]`. The other rows are NaN. */
export function unpacked(answers: PackedAnswers, rows: Int32Array, rowCount: number): Float64Array {
  const { width, slots, values, places } = answers;
  const whole = new Float64Array(rowCount * width).fill(Number.NaN);
  for (let i = 0; i < rows.length; i++) {
    if (Number.isNaN(values[i * slots])) continue;
    const first = rows[i] * width;
    for (let k = 0; k < width; k++) whole[first + k] = 0;
    for (let slot = 0; slot < slots; slot++) {
      whole[first + (places ? places[i * slots + slot] : slot)] += values[i * slots + slot];
    }
  }
  return whole;
}
