import type { Random } from '../core/random.js';
import type { TreeBuilder } from '../tree/builder.js';
import type { FeatureDraw } from './feature-draw.js';
import type { Rows } from './rows/rows.js';

/** What differs between CART, ID3 and C4.5 in the node loop. Each call is about the node that is open. */
export interface Splitter {
  startTree(root: Rows, random: Random): void;
  /** Chooses among the features that it draws. False if the node is a leaf by this algorithm's own rules. */
  findSplit(draw: FeatureDraw): boolean;
  /** What the chosen split gains for each unit of weight, in the units of `minGain`. */
  gain(): number;
  /** Sends the chosen split to `builder`, and returns the first child's rows, which lead to the others'. */
  split(builder: TreeBuilder): Rows;
}
