import type { Random } from '../core/random.js';
import type { TreeSink } from '../model/split.js';
import type { Rows } from './rows.js';

/** The feature can split neither this node nor any below it. */
export const SPENT = 0;
export const VARIES = 1;
/** No other feature could do better. */
export const UNBEATABLE = 2;

/** What differs between CART, ID3 and C4.5 in the node loop. Each call is about the node that is open. */
export interface Splitter {
  startTree(root: Rows, random: Random): void;
  /** False if the node is a leaf by this algorithm's own stopping rules. */
  startNode(): boolean;
  /** Returns what is now known: see the constants above. */
  consider(feature: number): number;
  /** Whether a feature considered so far can split the node. */
  hasSplit(): boolean;
  /** What the chosen split gains for each unit of weight, in the units of `minGain`. */
  gain(): number;
  /** Sends the chosen split to `sink`, and pushes the children's rows on `pending`, the first child's last. */
  split(sink: TreeSink, pending: Rows[]): void;
}
