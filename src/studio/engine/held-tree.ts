import { retrace } from '../../describe/gains/tree-steps.js';
import type { Model, ReportNode, Table, TreeStep } from '../../index.js';
import { lazyTree } from '../../report/tree.js';

/** The tree that is being browsed. Its words and its gains are worked out when they are asked for. */
export class HeldTree {
  readonly index: number;
  readonly #model: Model;
  readonly #tree: ReturnType<typeof lazyTree>;

  constructor(model: Model, index: number) {
    this.index = index;
    this.#model = model;
    this.#tree = lazyTree(model, { tree: index });
  }

  shape() {
    return { depths: this.#tree.depths, leafCount: this.#model.forest.trees[this.index].leafCount };
  }

  nodesAt(positions: readonly number[]): ReportNode[] {
    return positions.map(this.#tree.nodeAt);
  }

  stepAt(id: number, table: Table): TreeStep | undefined {
    return retrace(this.#model, table, this.index, [id])[0];
  }
}
