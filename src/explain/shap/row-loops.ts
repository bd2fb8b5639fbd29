/**
 * The kernel's loops over `count` rows. They take `width` points at a time, four or five, so as to keep them
 * in registers. Their arrays have a level for each `depth` of the current path. A `column` is where a feature's
 * cells and values start.
 */
import { staggered } from '../../core/arrays.js';
import { scratch } from '../../core/scratch.js';

export type Width = 4 | 5;
export const WIDEST = 5;

/**
 * A row's state at an edge. IGNORES: its value no longer matters, as it left an earlier edge of this
 * feature, or is a missing value that C4.5 spreads by the very shares that an unknown value follows.
 */
export const TAKES = 0;
export const LEAVES = 1;
export const IGNORES = 2;

/** Where an edge's factors, or rates, start for a state. */
export const entryOf = (depth: number, state: number): number => depth * 32 + state * 8;

/** The state is `own` only if the row took the feature's last edge above. No processor could predict a branch here. */
export const stateAfter = (earlier: number, own: number): number =>
  (IGNORES + Math.imul(+(earlier === TAKES), (own - IGNORES) | 0)) | 0;

export const room = scratch((size) => ({
  /** By feature and row. */
  cells: staggered(Float64Array, size),
  values: staggered(Float64Array, size),
  /** By depth and row. */
  states: staggered(Uint8Array, size),
  /** By depth, row and point. */
  reach: staggered(Float64Array, size),
  totals: staggered(Float64Array, size),
  /** See `entryOf`. The rates of IGNORES stay 0. */
  factors: staggered(Float64Array, size),
  rates: staggered(Float64Array, size),
}));
const { arrays } = room;

/** Changes no index, but proves to V8 that adding a point's offset to it cannot overflow. */
const SMALL = 2 ** 29 - 1;

/** For the edge to `branch`, 0 or 1, of a threshold. */
export function setThresholdStates(
  count: number,
  depth: number,
  earlierDepth: number,
  column: number,
  threshold: number,
  branch: number,
  missingBranch: number,
): void {
  const { states, cells } = arrays;
  const level = Math.imul(depth, count);
  const earlier = Math.imul(earlierDepth, count);
  // A missing value fails every comparison, so the one to make is the one whose failure means its branch.
  const ifFailed = branch ^ missingBranch;
  let row = 0;
  do {
    const cell = cells[(column + row) | 0];
    const passed = (missingBranch | 0) === 0 ? +(cell > threshold) : +(cell <= threshold);
    states[(level + row) | 0] = stateAfter(states[(earlier + row) | 0], passed ^ ifFailed);
  } while (++row < count);
}

export function goDown(count: number, width: Width, depth: number, step: number): void {
  const { states, factors, reach, totals } = arrays;
  const level = Math.imul(depth, count);
  const stride = width & 7;
  const span = Math.imul(count, stride);
  const table = entryOf(depth, 0) & SMALL;
  let row = 0;
  do {
    const entry = table + entryOf(0, states[(level + row) | 0]);
    const at = Math.imul((level + row) | 0, stride) & SMALL;
    const up = (at - span) & SMALL;
    const a = reach[up] * factors[entry];
    const b = reach[up + 1] * factors[entry + 1];
    const c = reach[up + 2] * factors[entry + 2];
    const d = reach[up + 3] * factors[entry + 3];
    reach[at] = a;
    reach[at + 1] = b;
    reach[at + 2] = c;
    reach[at + 3] = d;
    totals[at] = a * step;
    totals[at + 1] = b * step;
    totals[at + 2] = c * step;
    totals[at + 3] = d * step;
    if (stride > 4) {
      const e = reach[up + 4] * factors[entry + 4];
      reach[at + 4] = e;
      totals[at + 4] = e * step;
    }
  } while (++row < count);
}

export function goUp(count: number, width: Width, depth: number, column: number): void {
  const { states, values, totals, rates } = arrays;
  const level = Math.imul(depth, count);
  const stride = width & 7;
  const span = Math.imul(count, stride);
  const table = entryOf(depth, 0) & SMALL;
  let row = 0;
  do {
    const entry = table + entryOf(0, states[(level + row) | 0]);
    const at = Math.imul((level + row) | 0, stride) & SMALL;
    const up = (at - span) & SMALL;
    const a = totals[at];
    const b = totals[at + 1];
    const c = totals[at + 2];
    const d = totals[at + 3];
    let pay = a * rates[entry] + b * rates[entry + 1] + (c * rates[entry + 2] + d * rates[entry + 3]);
    totals[up] += a;
    totals[up + 1] += b;
    totals[up + 2] += c;
    totals[up + 3] += d;
    if (stride > 4) {
      const e = totals[at + 4];
      pay += e * rates[entry + 4];
      totals[up + 4] += e;
    }
    values[(column + row) | 0] += pay;
  } while (++row < count);
}

/**
 * Down and up again through a twig: an edge with just one edge below it, its tip, whose factors include its step.
 * Half of all edges are in a twig.
 */
export function touchTwig(
  count: number,
  width: Width,
  depth: number,
  column: number,
  step: number,
  tipColumn: number,
): void {
  const { states, values, reach, totals, factors, rates } = arrays;
  const level = Math.imul(depth, count);
  const stride = width & 7;
  const span = Math.imul(count, stride);
  const table = entryOf(depth, 0) & SMALL;
  let row = 0;
  do {
    const entry = table + entryOf(0, states[(level + row) | 0]);
    const tip = table + entryOf(1, states[(level + count + row) | 0]);
    const up = (Math.imul((level + row) | 0, stride) - span) & SMALL;
    const a = reach[up] * factors[entry];
    const b = reach[up + 1] * factors[entry + 1];
    const c = reach[up + 2] * factors[entry + 2];
    const d = reach[up + 3] * factors[entry + 3];
    const tipA = a * factors[tip];
    const tipB = b * factors[tip + 1];
    const tipC = c * factors[tip + 2];
    const tipD = d * factors[tip + 3];
    let tipPay = tipA * rates[tip] + tipB * rates[tip + 1] + (tipC * rates[tip + 2] + tipD * rates[tip + 3]);
    const totalA = a * step + tipA;
    const totalB = b * step + tipB;
    const totalC = c * step + tipC;
    const totalD = d * step + tipD;
    let pay =
      totalA * rates[entry] +
      totalB * rates[entry + 1] +
      (totalC * rates[entry + 2] + totalD * rates[entry + 3]);
    totals[up] += totalA;
    totals[up + 1] += totalB;
    totals[up + 2] += totalC;
    totals[up + 3] += totalD;
    if (stride > 4) {
      const e = reach[up + 4] * factors[entry + 4];
      const tipE = e * factors[tip + 4];
      const totalE = e * step + tipE;
      tipPay += tipE * rates[tip + 4];
      pay += totalE * rates[entry + 4];
      totals[up + 4] += totalE;
    }
    values[(tipColumn + row) | 0] += tipPay;
    values[(column + row) | 0] += pay;
  } while (++row < count);
}
