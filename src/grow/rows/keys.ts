import { countBelow } from '../../core/search.js';
import type { EncodedFeature, EncodedTable } from '../../encode/encoded.js';
import { FIRST_BIT, markSlot } from '../cart/histogram/sum-rows.js';
import type { Node } from '../node.js';
import { ROW_MASK, type Rows } from './rows.js';
import { FIRST_KEY_SLOT, loadedTable, workspace } from './workspace.js';

const FEW_KEYS = 8;

interface Bins {
  readonly cuts: number[];
  /** The gaps' rank has the last entry. */
  readonly binOfRank: Int32Array;
}

/**
 * One feature of a node's rows, exactly: each row's rank, or with equal-width bins its bin.
 * A gap has the key `levelCount`.
 */
export class Keys {
  readonly table: EncodedTable;
  levelCount = 0;
  private readonly binCount: number;
  private binsOfFeature: (Bins | undefined)[] = [];
  private treeWords: Int32Array = new Int32Array(0);

  constructor(table: EncodedTable, binCount: number) {
    this.table = table;
    this.binCount = binCount;
  }

  startTree({ stored, start, end }: Rows): void {
    if (this.binCount === 0) return;
    this.binsOfFeature = this.table.features.map(() => undefined);
    this.treeWords = (stored ?? workspace).words.slice(start, end);
  }

  isCategorical(feature: number): boolean {
    return this.binCount > 0 || this.table.features[feature].isCategorical;
  }

  /** The cuts between a numeric feature's bins, which divide its finite range over this tree's rows. */
  cutsOf(feature: number): number[] | undefined {
    return this.binsOf(feature)?.cuts;
  }

  private binsOf(feature: number): Bins | undefined {
    if (this.binCount === 0 || this.table.features[feature].isCategorical) return undefined;
    this.binsOfFeature[feature] ??= this.cutIntoBins(feature);
    return this.binsOfFeature[feature];
  }

  private cutIntoBins(feature: number): Bins {
    const { binCount, table, treeWords } = this;
    const { values, ranks, levelCount } = table.features[feature];
    let min = Number.POSITIVE_INFINITY;
    let max = Number.NEGATIVE_INFINITY;
    for (let at = 0; at < treeWords.length; at++) {
      const row = treeWords[at] & ROW_MASK;
      const rank = ranks ? ranks[row] : table.buckets[feature * table.rowCount + row];
      if (rank >= levelCount || !Number.isFinite(values[rank])) continue;
      if (values[rank] < min) min = values[rank];
      if (values[rank] > max) max = values[rank];
    }
    const cuts = Array.from({ length: binCount - 1 }, (_, i) => {
      if (min > max) return 0;
      const cut = min + ((i + 1) * (max - min)) / binCount;
      return Number.isFinite(cut) ? cut : (min / binCount) * (binCount - i - 1) + (max / binCount) * (i + 1);
    });
    const binOfRank = new Int32Array(levelCount + 1).fill(binCount, levelCount);
    for (let rank = 0, bin = 0; rank < levelCount; rank++) {
      while (bin < cuts.length && cuts[bin] < values[rank]) bin++;
      binOfRank[rank] = bin;
    }
    return { cuts, binOfRank };
  }

  /** Fills the workspace's `keys`, in the order of the node's words. */
  gather(feature: number, node: Node): void {
    const encoded = this.table.features[feature];
    if (encoded.ranks !== null) this.gatherRanks(encoded, node);
    else this.gatherBuckets(feature, node);
    const bins = this.binsOf(feature);
    if (bins !== undefined) this.renumber(node.count, this.binCount, bins.binOfRank);
  }

  /** For a feature that has more levels than buckets. */
  gatherRanks(encoded: EncodedFeature, node: Node): void {
    const { words, keys } = workspace;
    const ranks = encoded.ranks as Int32Array;
    const start = node.start | 0;
    const count = node.count | 0;
    this.levelCount = encoded.levelCount;
    for (let i = 0; i < count; i++) keys[i] = ranks[words[(start + i) | 0] & ROW_MASK];
  }

  /** Buckets as the keys, which are exact only where they are ranks. */
  gatherBuckets(feature: number, node: Node): void {
    const { words, keys } = workspace;
    const { buckets } = loadedTable;
    const first = node.firstCellOf(feature);
    const stride = node.rowStride | 0;
    const start = node.start | 0;
    const count = node.count | 0;
    const gapKey = this.table.features[feature].bucketCount | 0;
    this.levelCount = gapKey;
    for (let i = 0; i < count; i++) {
      const pastGapKey =
        (buckets[(first + Math.imul(words[(start + i) | 0] & ROW_MASK, stride)) | 0] - gapKey) | 0;
      // The lesser of the bucket and the gaps' key.
      keys[i] = gapKey + (pastGapKey & (pastGapKey >> 31));
    }
  }

  /** Replaces each of the gathered keys by its entry in `newKeys`, which is below `levelCount`. */
  renumber(count: number, levelCount: number, newKeys: Int32Array): void {
    const { keys } = workspace;
    this.levelCount = levelCount;
    for (let i = 0; i < count; i++) keys[i] = newKeys[keys[i]];
  }

  /** Sorts the gathered keys into the workspace's `sortedKeys`, and returns how many are not gaps. */
  sort(count: number): number {
    const { sortedKeys } = workspace;
    const { levelCount } = this;
    // Counting takes a step for each 1,024 levels.
    if (count * count > FEW_KEYS ** 2 + (levelCount >> 8)) sortByCounting(count, levelCount);
    else sortByInsertion(count);
    return sortedKeys[count - 1] < levelCount ? count : countBelow(sortedKeys, 0, count, levelCount);
  }

  /** After `sort`. */
  vary(count: number): boolean {
    return workspace.sortedKeys[0] !== workspace.sortedKeys[count - 1];
  }
}

function sortByInsertion(count: number): void {
  const { keys, sortedKeys, sortedRows } = workspace;
  for (let i = 0; i < count; i++) {
    let at = i;
    for (; at > 0 && sortedKeys[at - 1] > keys[i]; at--) {
      sortedKeys[at] = sortedKeys[at - 1];
      sortedRows[at] = sortedRows[at - 1];
    }
    sortedKeys[at] = keys[i];
    sortedRows[at] = i;
  }
}

/** A stable counting sort that borrows the histogram's arrays, and so visits only the keys that occur. */
function sortByCounting(rowCount: number, levelCount: number): void {
  const count = rowCount | 0;
  const {
    keys,
    sortedKeys,
    sortedRows,
    byKey: places,
    pairCounts: counts,
    occupancy,
    touchedWords,
  } = workspace;
  let i = 0;
  do {
    const slot = (FIRST_KEY_SLOT + keys[i]) | 0;
    counts[slot << 1]++;
    touchedWords[slot >> 10] |= markSlot(occupancy, slot);
  } while (++i < count);
  const last = (FIRST_KEY_SLOT + levelCount) >> 10;
  for (let at = FIRST_KEY_SLOT >> 10, place = 0; at <= last; touchedWords[at++] = 0) {
    for (let left = touchedWords[at]; left !== 0; left ^= FIRST_BIT >>> Math.clz32(left)) {
      const word = (at << 5) | Math.clz32(left);
      for (let bits = occupancy[word]; bits !== 0; bits ^= FIRST_BIT >>> Math.clz32(bits)) {
        const slot = (word << 5) | Math.clz32(bits);
        places[slot - FIRST_KEY_SLOT] = place;
        place = (place + counts[slot << 1]) | 0;
        counts[slot << 1] = 0;
      }
      occupancy[word] = 0;
    }
  }
  i = 0;
  do {
    const place = places[keys[i]]++;
    sortedKeys[place] = keys[i];
    sortedRows[place] = i;
  } while (++i < count);
}

/** The highest rank whose value is at most `threshold`, or -1. */
export function lastRankUpTo(values: ArrayLike<number>, threshold: number): number {
  const below = countBelow(values, 0, values.length, threshold);
  return values[below] === threshold ? below : below - 1;
}

/** A threshold that `low` is at most and `high` exceeds: halfway, wherever doubles allow it. */
export function midpoint(low: number, high: number): number {
  const halfway = (low + high) * 0.5;
  return halfway > low && halfway < high ? halfway : crampedMidpoint(low, high);
}

function crampedMidpoint(low: number, high: number): number {
  const halfway = Number.isFinite(low + high) ? (low + high) / 2 : low / 2 + high / 2;
  if (Number.isNaN(halfway)) return 0;
  return halfway < high ? halfway : low;
}
