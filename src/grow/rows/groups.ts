import { withRoom } from '../../core/arrays.js';
import type { Node } from '../node.js';
import { workspace } from './workspace.js';

function addClasses({ count, weights, draws, sums, width }: Groups, rowCount: number): void {
  const { keys, groupOfKey, weights: rowWeights, draws: rowDraws, labels } = workspace;
  const end = rowCount | 0;
  for (let i = 0; i < end; i++) {
    const group = groupOfKey[keys[i]];
    draws[group] += rowDraws[i];
    sums[(Math.imul(group, width) + labels[i]) | 0] += rowWeights[i];
  }
  for (let group = 0, at = 0; group < count; group++) {
    for (let k = 0; k < width; k++) weights[group] += sums[at++];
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

  private listKeys(rowCount: number, levelCount: number): void {
    const { keys: rowKeys, groupOfKey } = workspace;
    if (this.keys.length <= levelCount + 1) {
      this.keys = new Int32Array(levelCount + 2);
      this.weights = new Float64Array(levelCount + 2);
      this.draws = new Int32Array(levelCount + 2);
    }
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
    this.count = count;
  }

  /** From the keys that were last gathered. */
  fill(node: Node, levelCount: number): void {
    this.listKeys(node.count, levelCount);
    const width = node.classCount;
    this.width = width;
    this.sums = withRoom(this.sums, this.count * width);
    const { count, keys, weights, draws, sums } = this;
    const { groupOfKey } = workspace;
    for (let group = 0; group < count; group++) {
      groupOfKey[keys[group]] = group;
      weights[group] = draws[group] = 0;
    }
    for (let at = 0; at < count * width; at++) sums[at] = 0;
    addClasses(this, node.withItems().count);
    for (let group = 0; group < count; group++) groupOfKey[keys[group]] = 0;
  }
}
