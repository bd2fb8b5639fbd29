import { sharedBuffer, withRoom } from '../core/arrays.js';
import { ByteWriter } from '../core/bytes.js';
import { UNSEEN } from '../table/column.js';
import {
  BINNED,
  FLAG_BITS,
  GAPS_LAST,
  GAPS_SPREAD,
  MULTIWAY,
  SUBSET,
  TABLE_BITMAP,
  type Tree,
  type TreeShape,
  toggleOpposites,
} from './layout.js';
import type { CategorySplit, GapRule, ThresholdSplit, TreeSink } from './split.js';

/** A feature that needs more has no bitmaps, so memory follows rows, not categories. */
const MAX_BITMAP_WORDS = 16;

function gapFlags(gaps: GapRule): number {
  return gaps === 'left' || gaps === 'none' ? 0 : gaps === 'spread' ? GAPS_SPREAD : GAPS_LAST;
}

/** The two flags are 0 or 1: see SubsetSplit. */
export interface CategoryEntries {
  readonly entries: Int32Array;
  readonly count: number;
  readonly othersGoRight: number;
  readonly isPooled: number;
}

/** Lays out the nodes that it is sent as a Tree. One builder serves any number of trees in turn. */
export class TreeBuilder implements TreeSink {
  readonly #shape: TreeShape;
  #numbers: Float64Array = new Float64Array(1024);
  #links: Int32Array = new Int32Array(this.#numbers.buffer);
  #tables: Int32Array = new Int32Array(256);
  #tablesLength = 0;
  #merged: Int32Array = new Int32Array(0);
  #cuts: number[] = [];
  #mixtures: number[] = [];
  readonly #leaves = new ByteWriter();
  /** The next node to be sent, or -1. Each that has a place and has not been sent names the next as its child. */
  #awaited = 0;
  #nodeCount = 1;
  #leafCount = 0;
  #flags = 0;

  constructor(shape: TreeShape) {
    this.#shape = shape;
  }

  get isComplete(): boolean {
    return this.#awaited < 0;
  }

  /** `flags` and `number` are as in Tree. */
  addSplit(feature: number, flags: number, number: number, branches: number): void {
    const node = this.#awaited;
    const firstChild = this.#nodeCount;
    const end = firstChild + branches;
    if (2 * end > this.#numbers.length) {
      this.#numbers = withRoom(this.#numbers, 2 * end);
      this.#links = new Int32Array(this.#numbers.buffer);
    }
    const links = this.#links;
    let next = node === 0 ? -1 : links[(node << 2) + 3];
    for (let child = end - 1; child >= firstChild; next = child--) links[(child << 2) + 3] = next;
    links[(node << 2) + 2] = ((feature + 1) << FLAG_BITS) | flags;
    links[(node << 2) + 3] = firstChild;
    this.#numbers[node << 1] = number;
    this.#flags |= flags;
    this.#nodeCount = end;
    this.#awaited = next;
  }

  threshold(feature: number, threshold: number, gaps: ThresholdSplit['gaps']): void {
    this.addSplit(feature, gapFlags(gaps), threshold, 2);
  }

  /** A split by category whose `count` entries, as in Tree, are in `entries`. `flags` include its kind. */
  addCategories(
    feature: number,
    flags: number,
    { entries, count, othersGoRight, isPooled }: CategoryEntries,
    cuts?: readonly number[],
  ): void {
    const wordsNeeded = (this.#shape.categoryCounts[feature] - UNSEEN + 31) >> 5;
    const words = flags & SUBSET && !cuts && wordsNeeded <= MAX_BITMAP_WORDS ? wordsNeeded : 0;
    let at = this.#tablesLength;
    const table = at;
    this.#tablesLength += TABLE_BITMAP + words + count;
    this.#tables = withRoom(this.#tables, this.#tablesLength);
    const tables = this.#tables;
    tables[at++] = words;
    tables[at++] = count;
    tables[at++] = this.#cuts.length;
    tables[at++] = othersGoRight;
    tables[at++] = isPooled;
    for (let word = 0; word < words; word++) tables[at++] = 0;
    for (let i = 0; i < count; i++) tables[at++] = entries[i];
    if (words > 0) toggleOpposites(tables, table, flags, tables, table + TABLE_BITMAP);
    if (cuts) this.#cuts.push(cuts.length, ...cuts);
    this.addSplit(
      feature,
      cuts ? flags | BINNED : flags,
      table,
      flags & SUBSET ? 2 : count + (flags & GAPS_LAST),
    );
  }

  categories(split: CategorySplit): void {
    const isSubset = split.kind === 'subset';
    const left = isSubset ? split.left : split.categories;
    const right = isSubset ? split.right : [];
    const count = left.length + right.length;
    this.#merged = withRoom(this.#merged, count);
    const entries = this.#merged;
    for (let l = 0, r = 0; l + r < count; ) {
      entries[l + r] = l === left.length || right[r] < left[l] ? (right[r++] << 1) + 1 : left[l++] << 1;
    }
    this.addCategories(
      split.feature,
      (isSubset ? SUBSET : MULTIWAY) | gapFlags(split.gaps),
      {
        entries,
        count,
        othersGoRight: +(isSubset && split.others === 'right'),
        isPooled: +(isSubset && split.pooled),
      },
      split.cuts,
    );
  }

  leaf(entries: Float64Array, count: number): void {
    const end = 2 * count;
    this.#leaves.count(count);
    for (let i = 0; i < end; i++) this.#leaves.number(entries[i]);
    // A lone entry is its own answer, be it a class or a target. An empty leaf's answer is never read.
    const answer = count === 1 ? entries[0] : count === 0 ? 0 : this.#blend(entries, end);
    const node = this.#awaited;
    const links = this.#links;
    this.#awaited = node === 0 ? -1 : links[(node << 2) + 3];
    this.#numbers[node << 1] = answer;
    links[(node << 2) + 2] = 0;
    links[(node << 2) + 3] = node;
    this.#leafCount++;
  }

  #blend(entries: Float64Array, end: number): number {
    let weight = 0;
    let sum = 0;
    for (let i = 0; i < end; i += 2) {
      weight += entries[i + 1];
      sum += entries[i] * entries[i + 1];
    }
    if (this.#shape.classCount <= 2) return sum / weight;
    const mixture = this.#mixtures.push(end / 2) - 1;
    for (let i = 0; i < end; i += 2) this.#mixtures.push(entries[i], entries[i + 1] / weight);
    return ~mixture;
  }

  /** Copies the tree into one buffer of its own, and makes ready for the next. */
  finish(): Tree {
    const nodeCount = this.#nodeCount;
    const leafCount = this.#leafCount;
    const flags = this.#flags;
    const tablesLength = this.#tablesLength;
    const cutsAt = 16 * nodeCount;
    const mixturesAt = cutsAt + 8 * this.#cuts.length;
    const tablesAt = mixturesAt + 8 * this.#mixtures.length;
    const leavesAt = tablesAt + 4 * tablesLength;
    const buffer = sharedBuffer(leavesAt + this.#leaves.length);
    const tree: Tree = {
      nodeCount,
      leafCount,
      flags,
      numbers: new Float64Array(buffer, 0, 2 * nodeCount),
      links: new Int32Array(buffer, 0, 4 * nodeCount),
      cuts: new Float64Array(buffer, cutsAt, this.#cuts.length),
      mixtures: new Float64Array(buffer, mixturesAt, this.#mixtures.length),
      tables: new Int32Array(buffer, tablesAt, tablesLength),
      leaves: new Uint8Array(buffer, leavesAt),
    };
    tree.numbers.set(this.#numbers.subarray(0, 2 * nodeCount));
    tree.cuts.set(this.#cuts);
    tree.mixtures.set(this.#mixtures);
    tree.tables.set(this.#tables.subarray(0, tablesLength));
    tree.leaves.set(this.#leaves.written());
    this.#cuts = [];
    this.#mixtures = [];
    this.#nodeCount = 1;
    this.#awaited = this.#leafCount = this.#flags = this.#tablesLength = this.#leaves.length = 0;
    return tree;
  }
}
