import { decisionText } from '../../describe/model-text.js';
import { answerSpread, chosenTree } from '../../describe/outline.js';
import { type LatestScores, scoreLatest } from '../../evaluate/latest.js';
import { EXPORT_FORMATS, type FormatOptions } from '../../export/formats.js';
import {
  type Cell,
  type Data,
  explain,
  importance,
  type Model,
  outliers,
  type ReadOptions,
  type ReportData,
  type RunOptions,
  type Table,
} from '../../index.js';
import type { ModelHeader } from '../../model/header.js';
import { runOnPool } from '../../parallel/pool.js';
import { type CrossValidated, crossValidated } from '../../report/cross-validated.js';
import { cellAt } from '../../table/table.js';
import { HeldTree } from './held-tree.js';
import { type Explaining, type Scored, scoreFile } from './scoring.js';

/** What the page knows of a model, whose trees stay here. */
export interface ModelSummary extends ModelHeader, Pick<Model, 'treeCount' | 'leafCount'> {
  /** See `decisionText`. */
  readonly answers: string | undefined;
  /** Absent for a model that was opened. `tableRows` counts the rows without a target too. */
  readonly training?: { readonly tableRows: number; readonly seconds: number };
}

export type RowsName = 'training' | 'scored';

interface Rows {
  readonly data: Data;
  /** By the class that they explain. */
  readonly reports: Map<string | undefined, ReportData>;
}

interface Training {
  readonly table: Table;
  readonly seconds: number;
}

/** All that the page asks of one model. */
export class HeldModel {
  readonly #model: Model;
  readonly #training: Training | undefined;
  readonly #rows = new Map<RowsName, Rows>();
  #validation: CrossValidated | null | undefined;
  #tree: HeldTree | undefined;

  constructor(model: Model, training?: Training) {
    this.#model = model;
    this.#training = training;
    if (training) this.#rows.set('training', { data: training.table, reports: new Map() });
  }

  get #table(): Table {
    return (this.#training as Training).table;
  }

  summary(): ModelSummary {
    const { header, treeCount, leafCount } = this.#model;
    const training = this.#training && { tableRows: this.#table.rowCount, seconds: this.#training.seconds };
    return { ...header, treeCount, leafCount, answers: decisionText(this.#model), training };
  }

  async crossValidate(run: RunOptions): Promise<CrossValidated['summary'] | null> {
    this.#validation ??= await crossValidated(this.#model, this.#table, run);
    return this.#validation?.summary ?? null;
  }

  scoreLatest(run: RunOptions): Promise<LatestScores | null> {
    return runOnPool(scoreLatest(this.#model, this.#table), run);
  }

  outliers(top: number, run: RunOptions) {
    return outliers(this.#model, this.#table, { top, ...run });
  }

  async report(name: RowsName, label: string | undefined, run: RunOptions): Promise<ReportData> {
    const { data, reports } = this.#rows.get(name) as Rows;
    const { gatherReport } = await import('../../report/gather.js');
    if (name === 'training' && !this.#model.outOfBag) await this.crossValidate(run);
    const validation = name === 'training' ? this.#validation : undefined;
    const report = reports.get(label) ?? (await gatherReport(this.#model, data, label, run, validation));
    reports.set(label, report);
    return report;
  }

  /** Unlike the report on the screen, the page may leave this machine. */
  async reportPage(name: RowsName, label: string | undefined, run: RunOptions): Promise<Blob> {
    const { pageOf } = await import('../../report/html.js');
    const { withoutSmallGroups } = await import('../../report/privacy/privacy.js');
    const { data } = this.#rows.get(name) as Rows;
    return new Blob([pageOf(withoutSmallGroups(await this.report(name, label, run), this.#model, data))]);
  }

  #treeAt(index: number): HeldTree {
    if (this.#tree?.index !== index) this.#tree = new HeldTree(this.#model, index);
    return this.#tree;
  }

  treeShape(tree: number) {
    return this.#treeAt(tree).shape();
  }

  treeNodes(tree: number, positions: readonly number[]) {
    return this.#treeAt(tree).nodesAt(positions);
  }

  treeStep(tree: number, id: number) {
    return this.#treeAt(tree).stepAt(id, this.#table);
  }

  importance() {
    return importance(this.#model);
  }

  /** How far apart a regressor's answers lie, which decides how many digits they need. */
  spread(): number {
    return answerSpread(chosenTree(this.#model, {}));
  }

  row(index: number): Map<string, Cell> {
    return new Map(this.#table.contents.map((column) => [column.name, cellAt(column, index)]));
  }

  /** `cells` are in the order of the features. */
  predict(cells: readonly Cell[]): { prediction: Cell; probabilities: readonly number[] } {
    const model = this.#model;
    const [probabilities = []] = model.classes ? model.probabilities([cells]) : [];
    return { prediction: model.predictOne(cells), probabilities };
  }

  explain(cells: readonly Cell[]) {
    return explain(this.#model, cells);
  }

  async score(file: File, reading: ReadOptions, asked: Explaining, run: RunOptions): Promise<Scored> {
    const { data, scored } = await scoreFile(this.#model, file, reading, asked, run);
    run.signal?.throwIfAborted();
    this.#rows.set('scored', { data, reports: new Map() });
    return scored;
  }

  /** Without a format, the model file. */
  write(format?: string, options?: FormatOptions): Blob {
    const writer = EXPORT_FORMATS.find(({ name }) => name === format);
    return new Blob([writer ? writer.write(this.#model, options) : this.#model.toBytes()]);
  }

  formats() {
    return EXPORT_FORMATS.map(({ write: _, ...format }) => format);
  }
}
