import { type Model, type ReportNode, type Table, type TreeStep, treeSteps } from '../../index.js';
import { lazyTree } from '../../report/tree.js';

/** The tree that is being browsed. Its words and its gains are worked out when they are first asked for. */
export class HeldTree {
  readonly index: number;
  readonly #model: Model;
  readonly #tree: ReturnType<typeof lazyTree>;
  #steps: Map<number, TreeStep> | undefined;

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
    this.#steps ??= new Map(
      treeSteps(this.#model, table, { tree: this.index }).map((step) => [step.node, step]),
    );
    return this.#steps.get(id);
  }
}
