/** What isolation trees are grown on. Each reads a few hundred rows, so the table is not encoded for them. */
import { MISSING } from '../../table/column.js';

/** One feature, over all the rows of the table. */
export interface Profile {
  readonly rowCount: number;
  readonly gapCount: number;
  /** Of a number. Without any, they are Infinity and -Infinity. */
  readonly lowest: number;
  readonly highest: number;
  /** Null for a number. */
  readonly rowsByCategory: Int32Array | null;
  /** A weekday or an hour: it has so few steps that one beyond a sample's is rare, however near. */
  readonly hasFewSteps?: boolean;
}

export interface RawCells {
  /** The rows that trees draw their samples from, by feature: numbers with NaN, or codes with MISSING. */
  readonly columns: readonly Float64Array[];
  readonly profiles: readonly Profile[];
}

/** What fewer of a table's rows have than this is rare. */
export const RARE_SHARE = 0.01;

export function profileOf(cells: ArrayLike<number>, categoryCount: number): Profile {
  const rowCount = cells.length;
  const rowsByCategory = categoryCount >= 0 ? new Int32Array(categoryCount) : null;
  let [lowest, highest, gapCount] = [Infinity, -Infinity, 0];
  if (rowsByCategory) {
    for (let row = 0; row < rowCount; row++) {
      if (cells[row] === MISSING) gapCount++;
      else if (cells[row] >= 0) rowsByCategory[cells[row]]++;
    }
  } else {
    for (let row = 0; row < rowCount; row++) {
      const value = cells[row];
      if (value < lowest) lowest = value;
      if (value > highest) highest = value;
      if (Number.isNaN(value)) gapCount++;
    }
  }
  return { rowCount, gapCount, lowest, highest, rowsByCategory };
}
