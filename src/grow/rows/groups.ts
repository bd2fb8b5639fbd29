import { withRoom } from '../../core/arrays.js';
import type { Node } from '../node.js';
import { drawsOf } from './rows.js';
import { workspace } from './workspace.js';

/** A sum is kept for every category and class, present or not, while there are no more than this many for each row. */
const SUMS_PER_ROW = 4;

/** Adds each row to the group that `keys` gives it. */
function addRows(rowCount: number, draws: Int32Array, sums: Float64Array, classCount: number): void {
  const { keys, weights: rowWeights, draws: rowDraws, labels } = workspace;
  const end = rowCount | 0;
  const width = classCount | 0;
  for (let i = 0; i < end; i++) {
    const group = keys[i];
    draws[group] += rowDraws[i];
    sums[(Math.imul(group, width) + labels[i]) | 0] += rowWeights[i];
  }
}

/** As `addRows`, where weights are draws and a word has all that there is to know of its row. */
function addCountedPairs({ start, count }: Node, sums: Float64Array): void {
  const { keys, words } = workspace;
  const first = start | 0;
  const end = count | 0;
  for (let i = 0; i < end; i++) {
    const word = words[(first + i) | 0];
    sums[(keys[i] << 1) | (word >>> 31)] += drawsOf(word);
  }
}

/** A node's rows summed by category. Groups are the categories present, gaps included, in ascending order. */
export class Groups {
  count = 0;
  keys: Int32Array = new Int32Array(0);
  weights: Float64Array = new Float64Array(0);
  draws: Int32Array = new Int32Array(0);
  /** For each group, `width` numbers: its class weights in the node's order. */
  sums: Float64Array = new Float64Array(0);
  width = 1;

  /** Lists the keys that occur, and gives each row its key's position among them. */
  private numberKeys(rowCount: number, levelCount: number): number {
    const { keys: rowKeys, groupOfKey } = workspace;
    const { keys } = this;
    let count = 0;
    if (levelCount <= 64 + 16 * rowCount) {
      for (let i = 0; i < rowCount; i++) groupOfKey[rowKeys[i]] = 1;
      for (let key = 0; key <= levelCount; key++) {
        keys[count] = key;
        count += groupOfKey[key];
      }
    } else {
      for (let i = 0; i < rowCount; i++) {
        keys[count] = rowKeys[i];
        count += 1 - groupOfKey[rowKeys[i]];
        groupOfKey[rowKeys[i]] = 1;
      }
      keys.subarray(0, count).sort();
    }
    for (let group = 0; group < count; group++) groupOfKey[keys[group]] = group;
    for (let i = 0; i < rowCount; i++) rowKeys[i] = groupOfKey[rowKeys[i]];
    for (let group = 0; group < count; group++) groupOfKey[keys[group]] = 0;
    return count;
  }

  /** From the keys that were last gathered, which it may overwrite. */
  fill(node: Node, levelCount: number): void {
    if (this.keys.length <= levelCount + 1) {
      this.keys = new Int32Array(levelCount + 2);
      this.weights = new Float64Array(levelCount + 2);
      this.draws = new Int32Array(levelCount + 2);
    }
    const { count: rowCount, classCount: width } = node;
    const isDense = levelCount * width <= SUMS_PER_ROW * rowCount;
    const slotCount = isDense ? levelCount + 1 : this.numberKeys(rowCount, levelCount);
    this.width = width;
    this.sums = withRoom(this.sums, slotCount * width);
    const { keys, weights, draws, sums } = this;
    for (let slot = 0; slot < slotCount; slot++) draws[slot] = 0;
    for (let at = 0; at < slotCount * width; at++) sums[at] = 0;
    if (node.isCounted === true && node.pair !== null) {
      addCountedPairs(node, sums);
      for (let slot = 0; slot < slotCount; slot++) draws[slot] = sums[2 * slot] + sums[2 * slot + 1];
    } else addRows(node.withItems().count, draws, sums, width);

    let count = 0;
    for (let slot = 0; slot < slotCount; slot++) {
      if (draws[slot] === 0) continue;
      let weight = 0;
      for (let k = 0; k < width; k++) {
        sums[count * width + k] = sums[slot * width + k];
        weight += sums[count * width + k];
      }
      if (isDense) keys[count] = slot;
      draws[count] = draws[slot];
      weights[count++] = weight;
    }
    this.count = count;
  }
}
