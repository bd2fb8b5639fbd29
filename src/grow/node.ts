import { MAX_CLASSES, type TrainingSet } from './recipe.js';
import { type Bounds, drawsOf, type Pair, ROW_MASK, type Rows } from './rows/rows.js';
import { workspace } from './rows/workspace.js';

/**
 * A node with under the first share of the rows wastes most of each cache line that it reads from a column,
 * and reads by row if its rows fit the cache. Under the second, no two of them share a line, and it always does.
 */
const SPARSE_SHARE = 1 / 16;
const SCATTERED_SHARE = 1 / 96;
const CACHE_BYTES = 2 ** 19;
const CACHE_LINE_BYTES = 64;

const classScratch = {
  /** Zero between uses. */
  drawsOfClass: new Int32Array(MAX_CLASSES),
  placeOfClass: new Int32Array(MAX_CLASSES),
  listedClasses: new Int32Array(MAX_CLASSES + 1),
  listedDraws: new Int32Array(MAX_CLASSES + 1),
} as const;

/**
 * The node being split: its totals, and its rows' weights and targets side by side. The Gini impurity of
 * two classes is twice the variance of the class bit, so such a node is treated like one in regression.
 */
export class Node {
  readonly set: TrainingSet;
  /** Its words are the workspace's from `start` up to `end`. */
  start = 0;
  end = 0;
  count = 0;
  /** Where to read the buckets: feature f of row r is at `cellStart + f * featureStride + r * rowStride`. */
  cellStart = 0;
  featureStride = 0;
  rowStride = 0;
  pair: Pair | null = null;
  /** From the first word on; see StoredWords. */
  fractions: Float64Array | null = null;
  drawCount = 0;
  weight = 0.5;
  isPure = false;
  /** Whether `mean` and the items' `sums` describe the target: in regression, and with a pair of classes. */
  isScalar = false;
  /** In classification: every weight is a count of draws, so the loops can read it from the word. */
  isCounted = false;
  /** In regression, the target that `mean` and `sums` are measured from; otherwise 0. */
  origin = 0.5;
  mean = 0.5;
  bounds: Bounds | null = null;
  /** Weight times variance; with more than two classes, times half the Gini impurity. */
  impurity = 0.5;
  /** The classes here, and their weights. Of a pair, one may have no weight. */
  classCount = 0;
  readonly classes: Int32Array;
  readonly classWeights: Float64Array;
  /** Nodes of up to this many rows read the table's row-major copy. */
  private readonly rowMajorLimit: number;
  private hasItems = false;
  private isWeighted = false;

  constructor(set: TrainingSet) {
    const { rowCount, features, rowMajorStart } = set.table;
    const fitsCache = CACHE_BYTES / Math.max(CACHE_LINE_BYTES, features.length);
    const limit = Math.max(rowCount * SCATTERED_SHARE, Math.min(rowCount * SPARSE_SHARE, fitsCache));
    this.rowMajorLimit = rowMajorStart > 0 ? Math.floor(limit) : 0;
    this.set = set;
    this.origin = 0;
    this.classes = new Int32Array(set.classCount);
    this.classWeights = new Float64Array(set.classCount);
  }

  open(rows: Rows): void {
    const { stored, start, end, pair } = rows;
    this.count = end - start;
    this.start = stored === null ? start : 0;
    this.end = this.start + this.count;
    this.pair = pair;
    this.bounds = rows.bounds;
    const { table } = this.set;
    const isRowMajor = this.count <= this.rowMajorLimit;
    this.cellStart = isRowMajor ? table.rowMajorStart | 0 : 0;
    this.featureStride = isRowMajor ? 1 : table.rowCount | 0;
    this.rowStride = isRowMajor ? table.features.length : 1;
    if (stored !== null) {
      const { words } = workspace;
      for (let at = start; at < end; at++) words[at - start] = stored.words[at];
      this.fractions = stored.fractions?.subarray(start, end) ?? null;
    }
    this.isWeighted = this.set.weights !== null || this.fractions !== null;
    this.isCounted = false;
    this.hasItems = true;
    if (this.set.classCount === 0) this.openNumbers();
    else if (pair === null) this.openClasses();
    else this.openPair(pair, rows.firstDraws, rows.secondDraws);
  }

  firstCellOf(feature: number): number {
    return (this.cellStart + Math.imul(feature, this.featureStride)) | 0;
  }

  /** Fills in the workspace's weights, draws, labels and sums, of which `open` fills only what histograms need. */
  withItems(): this {
    if (this.hasItems) return this;
    if (this.pair !== null) this.gatherPair();
    else this.gatherWeights();
    return this;
  }

  /** In a node of many classes, makes the rows' sums those of one class against the rest. */
  singleOut(label: number): void {
    const { weights, labels, sums } = workspace;
    const { count } = this.withItems();
    for (let i = 0; i < count; i++) sums[i] = weights[i] * +(labels[i] === label);
  }

  private openNumbers(): void {
    const { words, rowTargets, weights, sums } = workspace;
    const { isWeighted } = this;
    const start = this.start | 0;
    const count = this.count | 0;
    if (isWeighted === true) this.gatherWeights();
    // Measuring from one of the node's own targets keeps a small step visible beside a large offset.
    const origin = rowTargets[words[start] & ROW_MASK];
    let drawCount = 0;
    let total = 0;
    let sum = 0;
    let squares = 0;
    let i = 0;
    do {
      const word = words[(start + i) | 0];
      const weight = isWeighted === true ? weights[i] : drawsOf(word);
      const target = rowTargets[word & ROW_MASK] - origin;
      weights[i] = weight;
      sums[i] = weight * target;
      drawCount = (drawCount + drawsOf(word)) | 0;
      total += weight;
      sum += weight * target;
      squares += weight * target * target;
    } while (++i < count);
    this.drawCount = drawCount;
    this.weight = total;
    this.origin = origin;
    this.mean = sum / total;
    this.impurity = squares - sum * this.mean;
    this.isPure = squares === 0;
    this.hasItems = isWeighted;
    this.isScalar = true;
  }

  private openPair(pair: Pair, firstDraws: number, secondDraws: number): void {
    const { classes, classWeights } = this;
    this.isCounted = this.isWeighted === false;
    if (this.isWeighted === true) this.gatherPair();
    else if (firstDraws < 0) this.countPair();
    else {
      classWeights[0] = firstDraws;
      classWeights[1] = secondDraws;
      this.drawCount = firstDraws + secondDraws;
      this.hasItems = false;
    }
    const first = classWeights[0];
    const second = classWeights[1];
    this.classCount = 2;
    classes[0] = pair[0];
    classes[1] = pair[1];
    this.weight = first + second;
    this.mean = second / (first + second);
    this.impurity = first * this.mean;
    this.isPure = first === 0 || second === 0;
    this.isScalar = true;
  }

  private countPair(): void {
    const { words } = workspace;
    const end = this.end | 0;
    let drawCount = 0;
    let seconds = 0;
    for (let at = this.start | 0; at < end; at++) {
      const word = words[at];
      drawCount = (drawCount + drawsOf(word)) | 0;
      seconds = (seconds + (drawsOf(word) & (word >> 31))) | 0;
    }
    this.classWeights[0] = drawCount - seconds;
    this.classWeights[1] = seconds;
    this.drawCount = drawCount;
    this.hasItems = false;
  }

  private gatherPair(): void {
    const { words, weights, labels, sums } = workspace;
    const start = this.start | 0;
    const count = this.count | 0;
    let firsts = 0;
    let seconds = 0;
    this.drawCount = this.gatherWeights();
    for (let i = 0; i < count; i++) {
      const label = words[(start + i) | 0] >>> 31;
      const sum = weights[i] * label;
      labels[i] = label;
      sums[i] = sum;
      firsts += weights[i] - sum;
      seconds += sum;
    }
    this.classWeights[0] = firsts;
    this.classWeights[1] = seconds;
  }

  /** Lists the classes with their draws, and gives each row its class's position. Returns their count. */
  private listClasses(): number {
    const { placeOfClass, drawsOfClass, listedClasses, listedDraws } = classScratch;
    const { words, rowLabels, labels } = workspace;
    const { classes, classWeights } = this;
    const start = this.start | 0;
    const count = this.count | 0;
    let i = 0;
    do {
      const word = words[(start + i) | 0];
      const label = rowLabels[word & ROW_MASK];
      labels[i] = label;
      drawsOfClass[label] += drawsOf(word);
    } while (++i < count);
    // The classes are sought among the table's or among the rows, whichever are fewer.
    const isByRow = count < classes.length;
    const candidates = isByRow ? count : classes.length;
    let classCount = 0;
    for (let at = 0; at < candidates; at++) {
      const label = isByRow ? labels[at] : at;
      const draws = drawsOfClass[label];
      drawsOfClass[label] = 0;
      listedClasses[classCount] = label;
      listedDraws[classCount] = draws;
      classCount = (classCount + ((0 - draws) >>> 31)) | 0;
    }
    for (let k = 0; k < classCount; k++) {
      classes[k] = listedClasses[k];
      classWeights[k] = listedDraws[k];
      placeOfClass[listedClasses[k]] = k;
    }
    i = 0;
    do labels[i] = placeOfClass[labels[i]];
    while (++i < count);
    return classCount;
  }

  private openClasses(): void {
    const { labels, weights } = workspace;
    const { count, classWeights } = this;
    const classCount = count > 0 ? this.listClasses() : 0;
    let drawCount = 0;
    for (let k = 0; k < classCount; k++) drawCount += classWeights[k];
    this.hasItems = false;
    if (this.isWeighted) {
      this.gatherWeights();
      classWeights.fill(0, 0, classCount);
      for (let i = 0; i < count; i++) classWeights[labels[i]] += weights[i];
    }
    let total = 0;
    let squares = 0;
    for (let k = 0; k < classCount; k++) {
      total += classWeights[k];
      squares += classWeights[k] * classWeights[k];
    }
    this.classCount = classCount;
    this.drawCount = drawCount | 0;
    this.weight = total;
    this.impurity = (total - squares / total) / 2;
    this.isPure = classCount <= 1;
    this.isScalar = false;
    this.isCounted = this.isWeighted === false;
    if (classCount === 2) this.becomePair();
  }

  /** Returns the node's count of draws. */
  private gatherWeights(): number {
    const { words, rowWeights, weights, draws } = workspace;
    const { fractions } = this;
    const hasWeights = this.set.weights !== null;
    const start = this.start | 0;
    const count = this.count | 0;
    let drawCount = 0;
    for (let i = 0; i < count; i++) {
      const word = words[(start + i) | 0];
      let factor = hasWeights ? rowWeights[word & ROW_MASK] : 1;
      if (fractions !== null) factor *= fractions[i];
      draws[i] = drawsOf(word);
      weights[i] = drawsOf(word) * factor;
      drawCount = (drawCount + drawsOf(word)) | 0;
    }
    this.hasItems = true;
    return drawCount;
  }

  /** From here down, the quicker code for two classes applies. */
  private becomePair(): void {
    const { words, labels } = workspace;
    const { start, count, classes, classWeights } = this;
    for (let i = 0; i < count; i++) words[(start + i) | 0] |= labels[i] << 31;
    this.pair = [classes[0], classes[1]];
    this.openPair(this.pair, classWeights[0] | 0, classWeights[1] | 0);
  }
}
