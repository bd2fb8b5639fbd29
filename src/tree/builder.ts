import { sharedBuffer, withRoom } from '../core/arrays.js';
import { ByteWriter } from '../core/bytes.js';
import { MISSING, UNSEEN } from '../table/column.js';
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
} from './layout.js';
import {
  branchCount,
  type CategorySplit,
  type GapRule,
  type SubsetSplit,
  type ThresholdSplit,
  type TreeSink,
} from './split.js';

/** Codes past this many words are looked up among the entries, so memory follows rows, not categories. */
const MAX_BITMAP_WORDS = 16;

function gapFlags(gaps: GapRule): number {
  return gaps === 'left' || gaps === 'none' ? 0 : gaps === 'spread' ? GAPS_SPREAD : GAPS_LAST;
}

/** Lays out the nodes that it is sent as a Tree. One builder serves any number of trees in turn. */
export class TreeBuilder implements TreeSink {
  readonly #shape: TreeShape;
  #numbers: Float64Array = new Float64Array(1024);
  #links: Int32Array = new Int32Array(this.#numbers.buffer);
  #tables: Int32Array = new Int32Array(256);
  #tablesLength = 0;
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

  categories(split: CategorySplit): void {
    const isSubset = split.kind === 'subset';
    const entryCount = isSubset ? split.left.length + split.right.length : split.categories.length;
    const codeCount = this.#shape.categoryCounts[split.feature] - UNSEEN;
    const words = isSubset && !split.cuts ? Math.min(MAX_BITMAP_WORDS, (codeCount + 31) >> 5) : 0;
    const table = this.#tablesLength;
    const entries = table + TABLE_BITMAP + words;
    this.#tablesLength = entries + entryCount;
    this.#tables = withRoom(this.#tables, this.#tablesLength);
    const tables = this.#tables;
    let field = table;
    tables[field++] = words;
    tables[field++] = entryCount;
    tables[field++] = this.#cuts.length;
    tables[field++] = Number(isSubset && split.others === 'right');
    tables[field++] = Number(isSubset && split.pooled);
    if (split.cuts) this.#cuts.push(split.cuts.length, ...split.cuts);
    if (isSubset) this.#writeSubset(split, field, words);
    else for (let i = 0; i < entryCount; i++) tables[entries + i] = split.categories[i] << 1;
    const flags = (isSubset ? SUBSET : MULTIWAY) | (split.cuts ? BINNED : 0) | gapFlags(split.gaps);
    this.addSplit(split.feature, flags, table, branchCount(split));
  }

  #writeSubset({ left, right, others, gaps }: SubsetSplit, bitmap: number, words: number): void {
    const tables = this.#tables;
    const othersRight = Number(others === 'right');
    for (let word = 0; word < words; word++) tables[bitmap + word] = -othersRight;
    if (gaps !== others && words > 0) tables[bitmap] ^= 1 << (MISSING - UNSEEN);
    for (let l = 0, r = 0; l + r < left.length + right.length; ) {
      const entry = bitmap + words + l + r;
      const isRight = Number(l === left.length || (r < right.length && right[r] < left[l]));
      const category = isRight ? right[r++] : left[l++];
      tables[entry] = (category << 1) | isRight;
      const bit = category - UNSEEN;
      if (bit >> 5 < words) tables[bitmap + (bit >> 5)] ^= (isRight ^ othersRight) << bit;
    }
  }

  leaf(entries: Float64Array, first: number, count: number): void {
    const start = 2 * first;
    const end = start + 2 * count;
    this.#leaves.count(count);
    for (let i = start; i < end; i++) this.#leaves.number(entries[i]);
    // A lone entry is its own answer, be it a class or a target. An empty leaf's answer is never read.
    const answer = count === 1 ? entries[start] : count === 0 ? 0 : this.#blend(entries, start, end);
    const node = this.#awaited;
    const links = this.#links;
    this.#awaited = node === 0 ? -1 : links[(node << 2) + 3];
    this.#numbers[node << 1] = answer;
    links[(node << 2) + 2] = 0;
    links[(node << 2) + 3] = node;
    this.#leafCount++;
  }

  #blend(entries: Float64Array, start: number, end: number): number {
    let weight = 0;
    let sum = 0;
    for (let i = start; i < end; i += 2) {
      weight += entries[i + 1];
      sum += entries[i] * entries[i + 1];
    }
    if (this.#shape.classCount <= 2) return sum / weight;
    const mixture = this.#mixtures.push((end - start) / 2) - 1;
    for (let i = start; i < end; i += 2) this.#mixtures.push(entries[i], entries[i + 1] / weight);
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
