/** The open node as a leaf: see TreeSink.leaf. */
import type { TreeSink } from '../tree/split.js';
import type { Node } from './node.js';
import { MAX_CLASSES, type TrainingSet } from './recipe.js';
import { type Bounds, clip, drawsOf, ROW_MASK, type Rows } from './rows/rows.js';
import { workspace } from './rows/workspace.js';

const entries = new Float64Array(2 * MAX_CLASSES);

/** Lists the classes that have weight, ascending, and returns their count. */
function listClasses({ classes, classWeights, classCount }: Node): number {
  let length = 0;
  for (let k = 0; k < classCount; k++) {
    if (classWeights[k] === 0) continue;
    let at = length;
    for (; at > 0 && entries[at - 2] > classes[k]; at -= 2) {
      entries[at] = entries[at - 2];
      entries[at + 1] = entries[at - 1];
    }
    entries[at] = classes[k];
    entries[at + 1] = classWeights[k];
    length += 2;
  }
  return length >> 1;
}

/** Under monotonic constraints, two classes share the leaf's weight as its clipped answer says. */
function listClippedPair({ weight, mean }: Node, bounds: Bounds): number {
  entries[0] = 0;
  entries[2] = 1;
  entries[3] = weight * clip(bounds, mean);
  entries[1] = weight - entries[3];
  return 2;
}

function listMean({ start, count, weight, isPure, set, bounds }: Node): number {
  const { words, weights, rowTargets } = workspace;
  let mean = rowTargets[words[start] & ROW_MASK];
  if (isPure === false) {
    let sum = 0;
    for (let i = 0; i < count; i++) sum += weights[i] * rowTargets[words[start + i] & ROW_MASK];
    mean = sum / weight;
  }
  entries[0] = (bounds === null ? mean : clip(bounds, mean)) / set.targetScale;
  entries[1] = weight;
  return 1;
}

function everyTarget({ start, count, set }: Node): Float64Array {
  const pairs = new Float64Array(2 * count);
  for (let i = 0; i < count; i++) {
    pairs[2 * i] = set.targets[workspace.words[start + i] & ROW_MASK];
    pairs[2 * i + 1] = workspace.weights[i];
  }
  return pairs;
}

/** Most leaves are a single row, or known from their parent's split to have one class. They need no opening. */
export function sendEvidentLeaf(rows: Rows, set: TrainingSet, sink: Pick<TreeSink, 'leaf'>): boolean {
  const { words, rowTargets } = workspace;
  const { pair, start, firstDraws, secondDraws } = rows;
  if (rows.bounds !== null) return false;
  if (start === rows.end) {
    // C4.5 has a branch for every category, present or not.
    sink.leaf(entries, 0);
    return true;
  }
  if (pair !== null) {
    // Draws that are not known are -1. Which class is absent is a toss-up, so it is computed, not branched on.
    if (firstDraws * secondDraws !== 0) return false;
    entries[0] = pair[+(firstDraws === 0)];
    entries[1] = firstDraws + secondDraws;
  } else {
    if (rows.end - start !== 1 || set.classCount > 0 || set.weights !== null) return false;
    entries[0] = rowTargets[words[start] & ROW_MASK] / set.targetScale;
    entries[1] = drawsOf(words[start]);
  }
  sink.leaf(entries, 1);
  return true;
}

export function sendLeaf(node: Node, sink: Pick<TreeSink, 'leaf'>, keepsTargets: boolean): void {
  if (keepsTargets === true && node.isPure === false) sink.leaf(everyTarget(node), node.count);
  else if (node.set.classCount === 0) sink.leaf(entries, listMean(node));
  else {
    const { bounds, mean } = node;
    const isClipped = bounds !== null && node.isScalar === true && clip(bounds, mean) !== mean;
    sink.leaf(entries, isClipped ? listClippedPair(node, bounds) : listClasses(node));
  }
}
