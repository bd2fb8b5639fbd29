import { pick } from '../../core/arrays.js';
import { log } from '../../core/math.js';
import { Random } from '../../core/random.js';
import type { TreeBuilder } from '../../tree/builder.js';
import { type Split, sendSplit, type TreeSink } from '../../tree/split.js';
import { otherHalf, partByKey } from '../cart/partition.js';
import type { FeatureDraw } from '../feature-draw.js';
import type { Node } from '../node.js';
import type { Recipe } from '../recipe.js';
import { chained, ROW_MASK, Rows } from '../rows/rows.js';
import { workspace } from '../rows/workspace.js';
import type { Splitter } from '../splitter.js';
import type { RawCells } from './cells.js';
import { cutCategories, cutNumbers } from './cuts.js';
import { fencesOf } from './fences.js';

const EULER_GAMMA = 0.5772156649015329;
/** The features that a tree may fence: about as many as an odd row meets before a cut could isolate it. */
const FENCED_FEATURES = 4;
/** A fence's leaf takes none of the sample, but a leaf without weight would have its parent's answer. */
const FENCE_WEIGHT = 0.01;

/** The cuts that a random tree takes, on average, to isolate one of so many rows: c(n) of Liu, Ting and Zhou. */
function usualPathLength(rows: number): number {
  return rows <= 2 ? Math.max(0, rows - 1) : 2 * (log(rows - 1) + EULER_GAMMA) - (2 * (rows - 1)) / rows;
}

/**
 * Cuts a random feature at random. The set's rows are only the places in a sample, which each tree fills anew from
 * the raw cells. A leaf's number is its path length, as a multiple of the usual one.
 */
export class IsolationSplitter implements Splitter {
  private readonly node: Node;
  private readonly builder: TreeBuilder;
  private readonly raw: RawCells;
  private readonly usualLength: number;
  /** By place, the row of the raw cells that fills it. */
  private readonly sample: Int32Array;
  private readonly isDrawn: Uint8Array;
  private readonly cells: Float64Array;
  private readonly sideOfCode: Uint8Array;
  private readonly entry = new Float64Array(2);
  /** Of the nodes that are still to be sent, the next one last. */
  private readonly depths: number[] = [];
  /** Fences' leaves that come after all the other nodes. */
  private lastLeafCount = 0;
  private random = new Random(0);
  private chosen: Split | null = null;

  constructor(node: Node, { sampleRows }: Recipe, builder: TreeBuilder) {
    this.node = node;
    this.builder = builder;
    this.raw = node.set.raw as RawCells;
    this.usualLength = usualPathLength(sampleRows);
    this.sample = new Int32Array(sampleRows);
    this.isDrawn = new Uint8Array(this.raw.columns[0].length);
    this.cells = new Float64Array(sampleRows);
    this.sideOfCode = new Uint8Array(node.set.categoryCounts.reduce((a, b) => Math.max(a, b), 0) + 1);
  }

  startTree(_: Rows, random: Random, features: Int32Array): void {
    const { raw, sample, builder } = this;
    this.random = random;
    this.depths.push(0);
    random.distinct(sample, this.isDrawn);
    const fencedCount = Math.min(FENCED_FEATURES, features.length);
    for (const feature of random.shuffle(features.slice(), fencedCount).subarray(0, fencedCount)) {
      for (const fence of fencesOf(feature, raw.profiles[feature], pick(raw.columns[feature], sample))) {
        sendSplit(builder, fence.split);
        if (fence.outside === 'left') this.sendLeaf(1, FENCE_WEIGHT);
        else this.lastLeafCount++;
      }
    }
  }

  findSplit(draw: FeatureDraw): boolean {
    this.chosen = null;
    return draw.dealTo(this);
  }

  consider(feature: number): boolean {
    const { words, keys: sides } = workspace;
    const { sample, cells, sideOfCode, random } = this;
    const { start, count } = this.node;
    const column = this.raw.columns[feature];
    const profile = this.raw.profiles[feature];
    for (let i = 0; i < count; i++) cells[i] = column[sample[words[start + i] & ROW_MASK]];
    const cut = profile.rowsByCategory ? cutCategories : cutNumbers;
    this.chosen = cut(feature, profile, { cells, count, sides, sideOfCode, random });
    return this.chosen !== null;
  }

  hasSplit(): boolean {
    return this.chosen !== null;
  }

  gain(): number {
    return 0;
  }

  split(builder: TreeBuilder): Rows {
    const { node, depths } = this;
    const depth = (depths.pop() as number) + 1;
    depths.push(depth, depth);
    sendSplit(builder, this.chosen as Split);
    const into = otherHalf(node);
    const middle = partByKey(node, 0, 2, 0, into);
    return chained([new Rows(null, into, middle, null), new Rows(null, middle, into + node.count, null)]);
  }

  readonly leafSink: Pick<TreeSink, 'leaf'> = {
    leaf: (entries) => {
      const rows = entries[1];
      this.sendLeaf((this.depths.pop() as number) + usualPathLength(rows), rows);
      if (this.depths.length > 0) return;
      for (; this.lastLeafCount > 0; this.lastLeafCount--) this.sendLeaf(1, FENCE_WEIGHT);
    },
  };

  private sendLeaf(pathLength: number, weight: number): void {
    const { entry } = this;
    entry[0] = pathLength / this.usualLength;
    entry[1] = weight;
    this.builder.leaf(entry, 1);
  }
}
