/**
 * Exact path-dependent TreeSHAP, in time linear in the tree.
 *
 * Let each feature be known with chance t. A row passes all the edges of feature f on a path with chance
 * t·H + (1 − t)·R, where H is 1 if its value takes them all, else 0, and R is the product of their shares.
 * Its `reach` at an edge is the product of that over the features. A Shapley value is the integral over t
 * of the tree's expected output's slope in that feature's own t (Owen, 1972). The integrand is a polynomial
 * of a degree below the number of features on a path, so a few Gauss-Legendre points give it exactly.
 *
 * Going down, an edge multiplies the reach by a `factor`. Coming back up, it pays its feature a `rate` of
 * the `total` below it, the sum of reach × step; the rates of one feature's edges telescope to that slope.
 */
import { STANDING_ROWS } from '../../core/scratch.js';
import { type Range, ranges } from '../../parallel/plan.js';
import { branchOf, EVERY_BRANCH } from '../../predict/route.js';
import { UNSEEN } from '../../table/column.js';
import { featureOf, GAPS_LAST, GAPS_SPREAD, MULTIWAY, numberOf, SUBSET, testOf } from '../../tree/layout.js';
import type { Edges } from './edges.js';
import { type Pass, passesOf } from './passes.js';
import {
  entryOf,
  goDown,
  goUp,
  IGNORES,
  LEAVES,
  room,
  setThresholdStates,
  stateAfter,
  TAKES,
  touchTwig,
  WIDEST,
} from './row-loops.js';

const { arrays } = room;

/** Enough rows to spread the cost of an edge's factors and rates, and few enough to stay in the cache. */
const ROWS_AT_ONCE = 256;

/** Rows by feature: row r of feature f is at `f * rowCount + r`, in `cells` as in `values`. */
export interface ShapRows {
  readonly rowCount: number;
  readonly cells: Float64Array;
  readonly values: Float64Array;
  /** As in TreeShape. */
  readonly categoryCounts: readonly number[];
}

/** Some rows on their way through one tree. */
class Descent {
  private readonly edges: Edges;
  private readonly rows: ShapRows;
  private readonly first: number;
  private readonly count: number;
  /** By depth: where the feature of the edge there starts in `cells` and `values`. */
  private readonly columns: Int32Array;
  /** By category, from UNSEEN. */
  private readonly categoryStates = new Uint8Array(ROWS_AT_ONCE - UNSEEN);

  constructor(edges: Edges, rows: ShapRows, { start, end }: Range) {
    this.edges = edges;
    this.rows = rows;
    this.first = start;
    this.count = end - start;
    this.columns = new Int32Array(edges.deepest + 1);
    arrays.states.fill(TAKES, 0, this.count);
    arrays.reach.fill(1, 0, this.count * WIDEST);
  }

  /** Adds the terms of `width` of the rule's points, from `firstPoint`. */
  addValues(pass: Pass, firstPoint: number): void {
    const { count, columns } = this;
    const { width, edges, depths, steps } = pass;
    const enter = (at: number, scale: number): void => {
      this.setStates(edges[at], depths[at]);
      this.setFactorsAndRates(edges[at], pass, firstPoint, scale);
    };
    for (let at = 0; at < edges.length; at++) {
      let depth = depths[at];
      const step = steps[at];
      enter(at, 1);
      if (depths[at + 1] > depth && depths[at + 2] <= depth) {
        at++;
        enter(at, steps[at]);
        touchTwig(count, width, depth, columns[depth], step, columns[depth + 1]);
        depth--;
      } else goDown(count, width, depth, step);
      for (; depth >= depths[at + 1]; depth--) goUp(count, width, depth, columns[depth]);
    }
  }

  private setStates(edge: number, depth: number): void {
    const { tree, parents, branches, earlierDepths } = this.edges;
    const { rowCount, categoryCounts } = this.rows;
    const { count, categoryStates } = this;
    const node = parents[edge];
    const test = testOf(tree, node);
    const column = featureOf(tree, node) * rowCount + this.first;
    const earlier = earlierDepths[edge];
    this.columns[depth] = column;
    if ((test & (SUBSET | MULTIWAY | GAPS_SPREAD)) === 0) {
      const threshold = numberOf(tree, node);
      setThresholdStates(count, depth, earlier, column, threshold, branches[edge], test & GAPS_LAST);
      return;
    }
    // Where there are fewer categories than rows, each is routed only once.
    const categoryCount = categoryCounts[featureOf(tree, node)];
    const areFew = categoryCount >= 0 && categoryCount < count;
    for (let code = UNSEEN; areFew && code < categoryCount; code++)
      categoryStates[code - UNSEEN] = this.stateOf(edge, code);
    const { states, cells } = arrays;
    for (let row = 0; row < count; row++) {
      const cell = cells[column + row];
      const own = areFew ? categoryStates[(cell | 0) - UNSEEN] : this.stateOf(edge, cell);
      states[depth * count + row] = stateAfter(states[earlier * count + row], own);
    }
  }

  private stateOf(edge: number, cell: number): number {
    const { tree, parents, branches } = this.edges;
    const branch = branchOf(tree, parents[edge], cell, false);
    return branch === EVERY_BRANCH ? IGNORES : branch === branches[edge] ? TAKES : LEAVES;
  }

  private setFactorsAndRates(edge: number, { width, rule }: Pass, firstPoint: number, scale: number): void {
    const depth = this.edges.depths[edge];
    const { factors, rates } = arrays;
    const share = this.edges.shares[edge];
    const shareBefore = this.edges.earlierShares[edge];
    const shareAfter = shareBefore * share;
    for (let point = 0; point < width; point++) {
      const known = rule.points[firstPoint + point];
      const weight = rule.weights[firstPoint + point];
      const perBefore = 1 / (known + (1 - known) * shareBefore);
      const after = known + (1 - known) * shareAfter;
      const paid = (1 - shareBefore) * perBefore;
      factors[entryOf(depth, TAKES) + point] = scale * after * perBefore;
      factors[entryOf(depth, LEAVES) + point] = scale * (1 - known) * shareAfter * perBefore;
      factors[entryOf(depth, IGNORES) + point] = scale * share;
      rates[entryOf(depth, TAKES) + point] = weight * ((1 - shareAfter) / after - paid);
      rates[entryOf(depth, LEAVES) + point] = weight * (-1 / (1 - known) - paid);
    }
  }
}

/** Adds the trees' Shapley values to `rows.values`, and returns the sum of their baselines. */
export function addShapValues(trees: Iterable<Edges>, rows: ShapRows): number {
  const { rowCount, cells, values } = rows;
  let [size, baseline] = [0, 0];
  const keepValues = () => size > 0 && values.set(arrays.values.subarray(0, values.length));
  for (const edges of trees) {
    const levels = edges.deepest + 1;
    const atOnce = Math.min(rowCount, ROWS_AT_ONCE, Math.floor(STANDING_ROWS / (levels * WIDEST))) || 1;
    const needed = Math.max(levels * atOnce * WIDEST, entryOf(levels, 0), cells.length);
    if (needed > size) {
      keepValues();
      room.fit(needed);
      size = arrays.cells.length;
      arrays.cells.set(cells);
      arrays.values.set(values);
    }
    const passes = passesOf(edges);
    for (const some of ranges(rowCount, atOnce)) {
      const descent = new Descent(edges, rows, some);
      for (const pass of passes)
        for (let point = 0; point < pass.rule.points.length; point += pass.width)
          descent.addValues(pass, point);
    }
    baseline += edges.baseline;
  }
  keepValues();
  return baseline;
}
