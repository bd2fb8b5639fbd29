/** Whether chance explains a table's equal rows, as it does where the columns have few values to combine. */
import { indices } from '../../../core/arrays.js';
import { fixedSample } from '../../../core/sample.js';
import type { Copies } from '../../../grow/recipe.js';
import { countByCode } from '../../../table/categories.js';
import type { FeatureValues } from '../../../table/column.js';
import { areEqual } from './equal-rows.js';

/** One copy for every ten distinct rows. Public tables often have a few percent, which move no score by much. */
export const LEAST_COPIED_SHARE = 1 / 11;
const FEWEST_COPIES = 10;
/** A row that can expect fewer equals than this has not found one by chance. */
const UNLIKELY = 0.02;
const PROBES = 24;
/** The rows that tell how common a value is. */
const SURVEYED_ROWS = 128;
const MOST_REPETITIONS = 5;
const FEWEST_REPEATED_ROWS = 100;

/** Writes those of `rows` whose cell is `value` to the start of `into`, and returns their count. */
function gatherEqual(cells: FeatureValues, value: number, rows: Int32Array, into: Int32Array): number {
  let count = 0;
  for (let i = 0; i < rows.length; i++) if (areEqual(cells[rows[i]], value)) into[count++] = rows[i];
  return count;
}

/**
 * Whether the rows that differ from `row` make it unlikely that chance gave it an equal. They are narrowed down to
 * those that share its values, the rarest value first, so that columns which go together are not counted twice. Only
 * a value that none of the remaining rows has is taken to be independent of the others.
 */
function isUnlikelyToRepeat(
  columns: readonly FeatureValues[],
  row: number,
  { all, surveyed }: Record<'all' | 'surveyed', Int32Array>,
  { originals }: Copies,
  room: Int32Array,
): boolean {
  const values = columns
    .map((cells) => ({
      cells,
      share: (gatherEqual(cells, cells[row], surveyed, room) + 0.5) / (surveyed.length + 0.5),
    }))
    .sort((a, b) => a.share - b.share);
  // The row's own equals pass every column, and are never counted.
  let ownCount = 0;
  for (let at = originals.indexOf(originals[row]); at >= 0; at = originals.indexOf(originals[row], at + 1))
    ownCount++;
  let alike = all;
  let expected = all.length - ownCount;
  for (const { cells, share } of values) {
    const passed = gatherEqual(cells, cells[row], alike, room);
    if (passed === ownCount) expected = Math.min(1, expected * share);
    else {
      expected *= (passed - ownCount) / (alike.length - ownCount);
      alike = room.slice(0, passed);
    }
    if (expected < UNLIKELY) return expected > 0;
  }
  return false;
}

/** Chance gives rows all sorts of counts: it never gives most of them exactly two, or exactly three. */
function isRepeatedWhole({ originals, originalCount }: Copies): boolean {
  const times = Math.round(originals.length / originalCount);
  if (times < 2 || times > MOST_REPETITIONS || originalCount < FEWEST_REPEATED_ROWS) return false;
  return (
    countByCode(originals, originalCount).filter((count) => count === times).length > 0.6 * originalCount
  );
}

/** The rows that equal an earlier one. */
function repeatsOf({ originals, originalCount }: Copies): Int32Array {
  const repeats = new Int32Array(originals.length - originalCount);
  for (let row = 0, count = 0; row < originals.length; row++)
    if (originals[row] < row - count) repeats[count++] = row;
  return repeats;
}

/** `equal` is of `columns`. A few of the repeats are tried, until the answer is settled. */
export function isBeyondChance(columns: readonly FeatureValues[], equal: Copies): boolean {
  const rowCount = equal.originals.length;
  if (rowCount - equal.originalCount < Math.max(FEWEST_COPIES, Math.floor(LEAST_COPIED_SHARE * rowCount)))
    return false;
  if (isRepeatedWhole(equal)) return true;
  const repeats = repeatsOf(equal);
  const rows = { all: indices(rowCount), surveyed: fixedSample(rowCount, SURVEYED_ROWS) };
  const room = new Int32Array(rowCount);
  const probes = fixedSample(repeats.length, PROBES);
  // Even where chance is the whole cause, it gives a few unlikely rows an equal.
  let needed = Math.ceil(
    probes.length * Math.max(0.3, (LEAST_COPIED_SHARE * rowCount) / (2 * repeats.length)),
  );
  for (let at = 0; needed > 0 && needed <= probes.length - at; at++)
    if (isUnlikelyToRepeat(columns, repeats[probes[at]], rows, equal, room)) needed--;
  return needed === 0;
}
