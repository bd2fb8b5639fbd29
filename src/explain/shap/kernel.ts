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
import { branchOf, EVERY_BRANCH } from '../../predict/route.js';
import { featureOf } from '../../tree/layout.js';
import type { Edges } from './edges.js';
import { gaussLegendre, type Quadrature } from './quadrature.js';

/**
 * A row's state at an edge. IGNORES: its value no longer matters, as it left an earlier edge of this
 * feature, or is a gap that C4.5 spreads by the very shares that an unknown value follows.
 */
const IGNORES = 0;
const LEAVES = 1;
const TAKES = 2;
const STATES = 3;

/** Enough rows to spread the cost of an edge's factors and rates, and few enough to stay in the cache. */
const ROWS_AT_ONCE = 128;
/** The points are taken four at a time, which lets the row loops keep them in registers. */
const LANES = 4;
const MOST_CELLS = 1 << 21;

/** Rows by feature: row r of feature f is at `f * rowCount + r`, in `cells` as in `values`. */
export interface ShapRows {
  readonly rowCount: number;
  readonly cells: Float64Array;
  readonly values: Float64Array;
}

/** Some rows on their way through one tree. Most arrays have a level for each depth of the current path. */
class Descent {
  private readonly edges: Edges;
  private readonly rows: ShapRows;
  private readonly rule: Quadrature;
  private readonly capacity: number;
  private readonly pointCount: number;
  private first = 0;
  private count = 0;
  /** By depth and row. */
  private readonly branches: Int32Array;
  private readonly states: Uint8Array;
  /** By depth, group of points, row and lane. */
  private readonly reach: Float64Array;
  private readonly totals: Float64Array;
  /** By depth, group of points, state and lane. */
  private readonly factors: Float64Array;
  private readonly rates: Float64Array;
  /** By depth: where the feature of the edge there starts in `cells` and `values`. */
  private readonly columns: Int32Array;

  constructor(edges: Edges, rows: ShapRows) {
    const levels = edges.deepest + 1;
    this.edges = edges;
    this.rows = rows;
    this.pointCount = LANES * Math.ceil(edges.mostFeatures / (2 * LANES));
    this.rule = gaussLegendre(this.pointCount);
    const room = Math.ceil(MOST_CELLS / (levels * this.pointCount));
    this.capacity = Math.min(rows.rowCount, ROWS_AT_ONCE, room);
    this.branches = new Int32Array(levels * this.capacity);
    this.states = new Uint8Array(levels * this.capacity).fill(TAKES, 0, this.capacity);
    this.reach = new Float64Array(levels * this.capacity * this.pointCount);
    this.reach.fill(1, 0, this.capacity * this.pointCount);
    this.totals = new Float64Array(this.reach.length);
    this.factors = new Float64Array(levels * STATES * this.pointCount);
    this.rates = new Float64Array(this.factors.length);
    this.columns = new Int32Array(levels);
  }

  addValues(): void {
    for (this.first = 0; this.first < this.rows.rowCount; this.first += this.capacity) {
      this.count = Math.min(this.capacity, this.rows.rowCount - this.first);
      this.visitEdges();
    }
  }

  private visitEdges(): void {
    const { count, depths, steps } = this.edges;
    const groups = this.pointCount / LANES;
    for (let edge = 0; edge < count; edge++) {
      const depth = depths[edge];
      const nextDepth = edge + 1 < count ? depths[edge + 1] : 1;
      if (edge === 0 || depths[edge - 1] < depth) this.route(this.edges.parents[edge], depth);
      this.setStates(edge, depth);
      this.setFactorsAndRates(edge, depth);
      for (let group = 0; group < groups; group++) {
        if (nextDepth > depth) this.goDown(depth, group, steps[edge]);
        else this.touchLeaf(depth, group, steps[edge]);
        for (let above = depth - 1; above >= nextDepth; above--) this.goUp(above, group);
      }
    }
  }

  private route(node: number, depth: number): void {
    const { branches, count } = this;
    const { tree } = this.edges;
    const { cells, rowCount } = this.rows;
    const column = featureOf(tree, node) * rowCount + this.first;
    const level = depth * this.capacity;
    this.columns[depth] = column;
    for (let row = 0; row < count; row++)
      branches[level + row] = branchOf(tree, node, cells[column + row], false);
  }

  private setStates(edge: number, depth: number): void {
    const { branches, states, count } = this;
    const level = depth * this.capacity;
    const earlier = this.edges.earlierDepths[edge] * this.capacity;
    const own = this.edges.branches[edge];
    // Without branches, as no processor could predict them.
    for (let row = 0; row < count; row++) {
      const branch = branches[level + row];
      const state = LEAVES + +(branch === own) - +(branch === EVERY_BRANCH);
      states[level + row] = state * +(states[earlier + row] === TAKES);
    }
  }

  private setFactorsAndRates(edge: number, depth: number): void {
    const { factors, rates, pointCount } = this;
    const { points, weights } = this.rule;
    const share = this.edges.shares[edge];
    const shareBefore = this.edges.earlierShares[edge];
    const shareAfter = shareBefore * share;
    for (let point = 0; point < pointCount; point++) {
      const lane = point % LANES;
      const at = STATES * (depth * pointCount + point - lane) + lane;
      const known = points[point];
      const perBefore = 1 / (known + (1 - known) * shareBefore);
      const after = known + (1 - known) * shareAfter;
      const paid = (1 - shareBefore) * perBefore;
      factors[at + IGNORES * LANES] = share;
      factors[at + LEAVES * LANES] = (1 - known) * shareAfter * perBefore;
      factors[at + TAKES * LANES] = after * perBefore;
      rates[at + LEAVES * LANES] = weights[point] * (-1 / (1 - known) - paid);
      rates[at + TAKES * LANES] = weights[point] * ((1 - shareAfter) / after - paid);
    }
  }

  private goDown(depth: number, group: number, step: number): void {
    const { states, factors, reach, totals, count, capacity, pointCount } = this;
    const slab = depth * pointCount + group * LANES;
    const level = depth * capacity;
    const up = pointCount * capacity;
    for (let row = 0, at = slab * capacity; row < count; row++, at += LANES) {
      const entry = slab * STATES + states[level + row] * LANES;
      const a = reach[at - up] * factors[entry];
      const b = reach[at - up + 1] * factors[entry + 1];
      const c = reach[at - up + 2] * factors[entry + 2];
      const d = reach[at - up + 3] * factors[entry + 3];
      reach[at] = a;
      reach[at + 1] = b;
      reach[at + 2] = c;
      reach[at + 3] = d;
      totals[at] = a * step;
      totals[at + 1] = b * step;
      totals[at + 2] = c * step;
      totals[at + 3] = d * step;
    }
  }

  private goUp(depth: number, group: number): void {
    const { states, rates, totals, count, capacity, pointCount } = this;
    const { values } = this.rows;
    const slab = depth * pointCount + group * LANES;
    const level = depth * capacity;
    const up = pointCount * capacity;
    const column = this.columns[depth];
    for (let row = 0, at = slab * capacity; row < count; row++, at += LANES) {
      const entry = slab * STATES + states[level + row] * LANES;
      const a = totals[at];
      const b = totals[at + 1];
      const c = totals[at + 2];
      const d = totals[at + 3];
      values[column + row] +=
        a * rates[entry] + b * rates[entry + 1] + c * rates[entry + 2] + d * rates[entry + 3];
      totals[at - up] += a;
      totals[at - up + 1] += b;
      totals[at - up + 2] += c;
      totals[at - up + 3] += d;
    }
  }

  /** `goDown` and `goUp` in one, for an edge with none below it. */
  private touchLeaf(depth: number, group: number, step: number): void {
    const { states, factors, rates, reach, totals, count, capacity, pointCount } = this;
    const { values } = this.rows;
    const slab = depth * pointCount + group * LANES;
    const level = depth * capacity;
    const column = this.columns[depth];
    for (let row = 0, at = (slab - pointCount) * capacity; row < count; row++, at += LANES) {
      const entry = slab * STATES + states[level + row] * LANES;
      const a = reach[at] * factors[entry] * step;
      const b = reach[at + 1] * factors[entry + 1] * step;
      const c = reach[at + 2] * factors[entry + 2] * step;
      const d = reach[at + 3] * factors[entry + 3] * step;
      values[column + row] +=
        a * rates[entry] + b * rates[entry + 1] + c * rates[entry + 2] + d * rates[entry + 3];
      totals[at] += a;
      totals[at + 1] += b;
      totals[at + 2] += c;
      totals[at + 3] += d;
    }
  }
}

/** Adds one tree's Shapley values to `rows.values`. */
export function addShapValues(edges: Edges, rows: ShapRows): void {
  if (edges.count > 0) new Descent(edges, rows).addValues();
}
