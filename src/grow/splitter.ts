import type { Random } from '../core/random.js';
import type { TreeBuilder } from '../tree/builder.js';
import type { TreeSink } from '../tree/split.js';
import type { FeatureDraw } from './feature-draw.js';
import type { Rows } from './rows/rows.js';

/** What differs between CART, ID3, C4.5 and isolation trees in the node loop. Each call is about the node that is open. */
export interface Splitter {
  /** Takes the leaves in the builder's place, where they are to hold something other than their rows' targets. */
  readonly leafSink?: Pick<TreeSink, 'leaf'>;
  startTree(root: Rows, random: Random, features: Int32Array): void;
  /** Chooses among the features that it draws. False if the node is a leaf by this algorithm's own rules. */
  findSplit(draw: FeatureDraw): boolean;
  /** What the chosen split gains for each unit of weight, in the units of `minGain`. */
  gain(): number;
  /** Sends the chosen split to `builder`, and returns the first child's rows, which lead to the others'. */
  split(builder: TreeBuilder): Rows;
}
