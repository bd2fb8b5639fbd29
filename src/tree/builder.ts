import { type Copier, ownCopies, withRoom } from '../core/arrays.js';
import { ByteWriter } from '../core/bytes.js';
import { MISSING } from '../table/column.js';
import {
  BINNED,
  FLAG_BITS,
  GAPS_LAST,
  GAPS_SPREAD,
  MULTIWAY,
  SUBSET,
  sideBit,
  TABLE_ENTRIES,
  type Tree,
  type TreeShape,
} from './layout.js';
import { type CategorySplit, entriesOf, type GapRule, type ThresholdSplit, type TreeSink } from './split.js';

function gapFlags(gaps: GapRule): number {
  return gaps === 'spread' ? GAPS_SPREAD : gaps === 'right' || gaps === 'branch' ? GAPS_LAST : 0;
}

/** The two flags are 0 or 1: see SubsetSplit. */
export interface CategoryEntries {
  readonly entries: ArrayLike<number>;
  readonly count: number;
  readonly othersGoRight: number;
  readonly isPooled: number;
}

/** Lays out the nodes that it is sent as a Tree. One builder serves any number of trees in turn. */
export class TreeBuilder implements TreeSink {
  readonly #classCount: number;
  #numbers: Float64Array = new Float64Array(1024);
  #links: Int32Array = new Int32Array(this.#numbers.buffer);
  #tables: Int32Array = new Int32Array(1024);
  #tablesLength = 0;
  #cuts: (readonly number[])[] = [];
  #mixtures: number[] = [];
  readonly #leaves = new ByteWriter();
  /** The next node to be sent, or -1. Each that has a place and has not been sent names the next as its child. */
  #awaited = 0;
  #nodeCount = 1;
  #leafCount = 0;
  #flags = 0;

  constructor({ classCount }: TreeShape) {
    this.#classCount = classCount;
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
    let next = node ? links[(node << 2) + 3] : -1;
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
    const node = this.#awaited;
    const table = this.#tablesLength;
    this.#tablesLength += TABLE_ENTRIES + count;
    this.#tables = withRoom(this.#tables, this.#tablesLength);
    const tables = this.#tables;
    let at = table;
    tables[at++] = count;
    tables[at++] = this.#cuts.length;
    tables[at++] = othersGoRight;
    tables[at++] = isPooled;
    let opposites = ((flags & GAPS_LAST) ^ othersGoRight) << sideBit(MISSING);
    for (let i = 0; i < count; i++) {
      const bit = sideBit(entries[i] >> 1);
      tables[at++] = entries[i];
      opposites |= ((entries[i] ^ othersGoRight) & +(bit < 32)) << bit;
    }
    if (cuts) this.#cuts.push(cuts);
    this.addSplit(
      feature,
      cuts ? flags | BINNED : flags,
      0,
      flags & SUBSET ? 2 : count + (flags & GAPS_LAST),
    );
    this.#links[node << 2] = opposites ^ (0 - othersGoRight);
    this.#links[(node << 2) + 1] = table;
  }

  categories(split: CategorySplit, entries = entriesOf(split)): void {
    const isSubset = split.kind === 'subset';
    this.addCategories(
      split.feature,
      (isSubset ? SUBSET : MULTIWAY) | gapFlags(split.gaps),
      {
        entries,
        count: entries.length,
        othersGoRight: +(isSubset && split.others === 'right'),
        isPooled: +(isSubset && split.pooled),
      },
      split.cuts,
    );
  }

  leaf(entries: ArrayLike<number>, count: number): void {
    const end = 2 * count;
    this.#leaves.count(count);
    for (let i = 0; i < end; i++) this.#leaves.number(entries[i]);
    // A lone entry is its own answer, be it a class or a target. An empty leaf's answer is never read.
    const answer = count > 1 ? this.#blend(entries, end) : count && entries[0];
    const node = this.#awaited;
    const links = this.#links;
    this.#awaited = node ? links[(node << 2) + 3] : -1;
    this.#numbers[node << 1] = answer;
    links[(node << 2) + 2] = 0;
    links[(node << 2) + 3] = node;
    this.#leafCount++;
  }

  #blend(entries: ArrayLike<number>, end: number): number {
    let weight = 0;
    let sum = 0;
    for (let i = 0; i < end; i += 2) {
      weight += entries[i + 1];
      sum += entries[i] * entries[i + 1];
    }
    if (this.#classCount <= 2) return sum / weight;
    const mixture = this.#mixtures.push(end / 2) - 1;
    for (let i = 0; i < end; i += 2) this.#mixtures.push(entries[i], entries[i + 1] / weight);
    return ~mixture;
  }

  /** Copies the tree out, and makes ready for the next. With `sharedCopies`, it reaches workers without a copy. */
  finish(copies: Copier = ownCopies): Tree {
    const nodeCount = this.#nodeCount;
    const [numbers, mixtures, tables, leaves] = copies([
      this.#numbers.subarray(0, 2 * nodeCount),
      new Float64Array(this.#mixtures),
      this.#tables.subarray(0, this.#tablesLength),
      this.#leaves.written(),
    ]) as [Float64Array, Float64Array, Int32Array, Uint8Array];
    const tree: Tree = {
      nodeCount,
      leafCount: this.#leafCount,
      flags: this.#flags,
      numbers,
      links: new Int32Array(numbers.buffer, 0, 4 * nodeCount),
      cuts: this.#cuts,
      mixtures,
      tables,
      leaves,
    };
    this.#cuts = [];
    this.#mixtures = [];
    this.#nodeCount = 1;
    this.#awaited = this.#leafCount = this.#flags = this.#tablesLength = this.#leaves.length = 0;
    return tree;
  }
}
