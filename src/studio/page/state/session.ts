import { signal } from '@preact/signals';
import { type Remote, releaseProxy } from 'comlink';
import type { Outlier, ReportData, RunOptions } from '../../../index.js';
import { isIsolation } from '../../../options/applicability.js';
import { FILE_OPTIONS } from '../../../read/options.js';
import type { HeldModel, ModelSummary, RowsName } from '../../engine/held-model.js';
import type { Explaining, Scored } from '../../engine/scoring.js';
import { save, stemFor } from '../files.js';
import { Form } from './form.js';
import type { Setup } from './source.js';
import { WhatIf } from './what-if.js';
import { Work } from './work.js';

const LISTED_OUTLIERS = 50;

type Held = Remote<HeldModel>;

/** The report on one set of rows. */
export class Reporting {
  readonly work = new Work<ReportData>();
  /** The class to explain; by default the library's choice. */
  readonly label = signal<string | undefined>(undefined);
  readonly #held: Held;
  readonly #rows: RowsName;

  constructor(held: Held, rows: RowsName) {
    this.#held = held;
    this.#rows = rows;
  }

  make(label?: string): void {
    this.label.value = label;
    this.work.start((run) => this.#held.report(this.#rows, label, run));
  }

  page(run: RunOptions): Promise<Blob> {
    return this.#held.reportPage(this.#rows, this.label.value, run);
  }
}

/** A model, and all that has been done with it. */
export class Session {
  readonly held: Held;
  readonly model: ModelSummary;
  /** The file that it was trained on, or opened from. */
  readonly file: File;
  /** Absent for a model that was opened. */
  readonly setup: Setup | undefined;
  readonly isSaved = signal(false);
  readonly validation = new Work<ReportData['crossValidation']>();
  readonly latest = new Work<ReportData['latest']>();
  /** Without one, the model is an isolation forest: it has outliers in place of scores and a report. */
  readonly hasTarget: boolean;
  readonly outliers = new Work<Outlier[]>();
  readonly report: Reporting;
  readonly tree = { number: signal('0'), levels: signal('') };
  readonly whatIf: WhatIf;
  readonly scoring = {
    file: signal<File | undefined>(undefined),
    form: new Form(FILE_OPTIONS),
    explaining: signal<Explaining>({}),
    work: new Work<Scored>(),
  };
  readonly scoredReport: Reporting;
  readonly sql = { key: signal(''), probabilities: signal(false) };
  /** By the file's name. Each has work of its own, so that none cancels another. */
  readonly downloads = signal<ReadonlyMap<string, Work<Blob>>>(new Map());

  constructor(held: Held, model: ModelSummary, file: File, setup?: Setup) {
    this.held = held;
    this.model = model;
    this.file = file;
    this.setup = setup;
    this.isSaved.value = !setup;
    this.report = new Reporting(held, 'training');
    this.scoredReport = new Reporting(held, 'scored');
    this.whatIf = new WhatIf(held, model);
    this.hasTarget = !isIsolation(model.options);
    if (setup && !this.hasTarget) this.outliers.start((run) => held.outliers(LISTED_OUTLIERS, run));
    if (!setup || !this.hasTarget) return;
    if (!model.outOfBag) this.validation.start((run) => held.crossValidate(run));
    if (model.features.some(({ type }) => type === 'date')) this.latest.start((run) => held.scoreLatest(run));
  }

  /** The start of the names of files made from `file`: its own name, and the target's. */
  stem(file = this.file): string {
    return stemFor(file, this.model.target.name);
  }

  /** Without `file`, scores the last one again. */
  score(file?: File): void {
    const { scoring, held, setup } = this;
    if (file) {
      scoring.file.value = file;
      scoring.form.texts.value = {};
    }
    this.scoredReport.work.reset();
    scoring.work.reset();
    // These decide the columns' names, which must be the model's.
    const { header, numberRepeats } = setup?.reading ?? {};
    const reading = () => ({ header, numberRepeats, ...scoring.form.options() });
    scoring.work.start((run) =>
      held.score(scoring.file.value as File, reading(), scoring.explaining.value, run),
    );
  }

  download(name: string, write: (run: RunOptions) => Promise<Blob>, { keepsModel = false } = {}): void {
    const work = this.downloads.value.get(name) ?? new Work<Blob>();
    this.downloads.value = new Map(this.downloads.value).set(name, work);
    work.start(write, (content) => {
      save(content, name);
      work.reset();
      if (keepsModel) this.isSaved.value = true;
    });
  }

  /** Stops the work on the model, but for downloads that are under way, and lets the worker forget it. */
  close(): void {
    for (const work of [
      this.validation,
      this.latest,
      this.outliers,
      this.report.work,
      this.scoring.work,
      this.scoredReport.work,
    ])
      work.reset();
    const isWriting = [...this.downloads.value.values()].some(({ status }) => status.value === 'running');
    // The page's garbage collector would do it too, but knows nothing of the model's size. The wait lets views end.
    if (!isWriting) setTimeout(() => this.held[releaseProxy](), 1000);
  }
}
