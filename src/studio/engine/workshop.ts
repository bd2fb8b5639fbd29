import {
  type Cell,
  crossValidate,
  type Explanation,
  explain,
  importance,
  type LearnerOptions,
  type Model,
  type Progress,
  type ReadOptions,
  type ReportData,
  type ReportTree,
  type RunOptions,
  reportData,
  reportTree,
  type Scores,
  type Table,
  type TreeOptions,
  type TreeStep,
  train,
  treeSteps,
} from '../../index.js';
import { treeKindOf } from '../../options/applicability.js';
import { cellAt } from '../../table/table.js';
import { type ColumnSummary, summarize } from './columns.js';
import { type Ending, WRITERS } from './downloads.js';
import { type Scored, scoreFile } from './scoring.js';
import { TableFile } from './table-file.js';

export interface TableSummary {
  readonly rowCount: number;
  /** Those that were left unread too, in the file's order. */
  readonly names: readonly string[];
  readonly columns: readonly ColumnSummary[];
  readonly notices: readonly string[];
}

/** What the page knows of the model, whose trees stay here. */
export interface ModelSummary
  extends Pick<Model, 'target' | 'targetFeature' | 'features' | 'options' | 'notices'>,
    Pick<Model, 'treeCount' | 'leafCount' | 'outOfBag'> {
  /** The table's, with or without a target. */
  readonly rowCount: number;
  readonly seconds: number;
}

export interface Prediction {
  readonly prediction: Cell;
  /** In the order of the classes; empty in regression. */
  readonly probabilities: readonly number[];
}

/** The page's hold on work that takes a while. `cancel` takes the `id`. */
export type Watcher = readonly [id: number, onProgress: (progress: Progress) => void];

interface Training {
  readonly model: Model;
  readonly table: Table;
  readonly learner: LearnerOptions;
}

/** All that the page asks of the library. */
export class Workshop {
  #file!: TableFile;
  #trained!: Training;
  #latest!: Training;
  #scoredTable!: Table;
  readonly #running = new Map<number, AbortController>();

  #run([id, onProgress]: Watcher): RunOptions {
    const controller = new AbortController();
    this.#running.set(id, controller);
    return { signal: controller.signal, onProgress };
  }

  cancel(id: number): void {
    this.#running.get(id)?.abort();
    this.#running.delete(id);
  }

  open(file: Blob): void {
    this.#file = new TableFile(file);
  }

  names(reading: ReadOptions): Promise<readonly string[]> {
    return this.#file.names(reading);
  }

  async read(reading: ReadOptions): Promise<TableSummary> {
    const { rowCount, columns, contents, notices, skipped } = await this.#file.read(reading);
    const names = skipped.length > 0 ? await this.names(reading) : columns.map(({ name }) => name);
    return { rowCount, names, columns: contents.map(summarize), notices };
  }

  async train(reading: ReadOptions, learner: LearnerOptions, ...watcher: Watcher): Promise<ModelSummary> {
    const run = this.#run(watcher);
    const table = await this.#file.read(reading);
    const start = performance.now();
    const model = await train(table, { ...learner, ...run });
    const seconds = (performance.now() - start) / 1000;
    run.signal?.throwIfAborted();
    this.#latest = { model, table, learner };
    return { ...model, targetFeature: model.targetFeature, rowCount: table.rowCount, seconds };
  }

  /** The earlier model stands until the page says so, since a cancellation may cross with a result. */
  useLatestModel(): void {
    this.#trained = this.#latest;
  }

  async crossValidate(folds: number, ...watcher: Watcher): Promise<Scores> {
    const { table, learner } = this.#trained;
    return (await crossValidate(table, learner, { folds, ...this.#run(watcher) })).pooled;
  }

  report(rows: 'training' | 'scored', ...watcher: Watcher): Promise<ReportData> {
    const { model, table } = this.#trained;
    return reportData(model, rows === 'scored' ? this.#scoredTable : table, this.#run(watcher));
  }

  /** `steps` is empty for CART trees, which have no gain tables. */
  tree(options: TreeOptions): { tree: ReportTree; steps: TreeStep[] } {
    const { model, table } = this.#trained;
    const tree = reportTree(model, options);
    const listed = new Set(tree.nodes.map(({ id }) => id));
    const steps = treeKindOf(model.options) === 'cart' ? [] : treeSteps(model, table, { tree: options.tree });
    return { tree, steps: steps.filter(({ node }) => listed.has(node)) };
  }

  featuresByImportance(): string[] {
    return importance(this.#trained.model).map(({ feature }) => feature);
  }

  row(index: number): Map<string, Cell> {
    return new Map(this.#trained.table.contents.map((column) => [column.name, cellAt(column, index)]));
  }

  /** `cells` are in the order of the features. */
  predict(cells: readonly Cell[]): Prediction {
    const { model } = this.#trained;
    const [probabilities = []] = model.classes ? model.probabilities([cells]) : [];
    return { prediction: model.predictOne(cells), probabilities };
  }

  explain(cells: readonly Cell[]): Explanation {
    return explain(this.#trained.model, cells);
  }

  async score(file: Blob, reading: ReadOptions, ...watcher: Watcher): Promise<Scored> {
    const run = this.#run(watcher);
    const { table, scored } = await scoreFile(this.#trained.model, new TableFile(file), reading, run);
    run.signal?.throwIfAborted();
    this.#scoredTable = table;
    return scored;
  }

  async write(ending: Ending, ...watcher: Watcher): Promise<Blob> {
    const { model, table } = this.#trained;
    return new Blob([await WRITERS[ending](model, table, this.#run(watcher))]);
  }
}
