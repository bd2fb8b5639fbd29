import type { Random } from '../core/random.js';
import type { TreeSink } from '../model/split.js';
import type { Rows } from './rows.js';

/** What differs between CART, ID3 and C4.5 in the node loop. Each call is about the node that is open. */
export interface Splitter {
  startTree(root: Rows, random: Random): void;
  /** False if the node is a leaf by this algorithm's own stopping rules. */
  startNode(): boolean;
  /** False if the feature can split neither this node nor any below it. */
  consider(feature: number): boolean;
  /** Whether a feature considered so far can split the node. */
  hasSplit(): boolean;
  /** Whether no other feature could do better. */
  isUnbeatable(): boolean;
  /** What the chosen split gains for each unit of weight, in the units of `minGain`. */
  gain(): number;
  /** Sends the chosen split to `sink`, and pushes the children's rows on `pending`, the first child's last. */
  split(sink: TreeSink, pending: Rows[]): void;
}
