import { computed, signal } from '@preact/signals';
import type { Remote } from 'comlink';
import type { ColumnType, LearnerOptions, ReadOptions, RunOptions } from '../../../index.js';
import { LEARNER_OPTIONS } from '../../../options/learner-options.js';
import { FILE_OPTIONS } from '../../../read/options.js';
import type { Corrections, TableFile, TableSummary } from '../../engine/table-file.js';
import type { Example } from '../examples.js';
import { Form } from './form.js';
import { Work } from './work.js';

/** The table's step settles which columns are used, and as what. The learner comes first, as it may take no target. */
const { features: _, ignore: __, types: ___, algorithm, ...OTHER_FIELDS } = LEARNER_OPTIONS;
const LEARNER_FIELDS = { algorithm, ...OTHER_FIELDS };

/** What is true of one target, and must not pass to the next. */
const NO_TARGET_SETTINGS = { task: '', positive: '', threshold: '' };

/** All that it takes to make a model again. */
export interface Setup {
  readonly source: Source;
  readonly reading: ReadOptions;
  readonly learner: LearnerOptions;
}

/** A file to learn from, with every choice that the user has made about it. */
export class Source {
  readonly file: File;
  readonly example: Example | undefined;
  readonly held: Remote<TableFile>;
  readonly fileForm = new Form(FILE_OPTIONS);
  readonly learnerForm = new Form(LEARNER_FIELDS);
  /** Kept when the file is read in another way, even while no column has their names. */
  readonly corrections = signal<Corrections>(new Map());
  readonly reading = new Work<TableSummary>();

  readonly failure = computed(() => this.reading.failure.value ?? this.#summary()?.failure);
  /** Undefined while the file is being read, and where it cannot be. */
  readonly table = computed(() => this.#summary()?.table);
  /** The last column that is read, until the user has seen to the form. From then on it never moves by itself. */
  readonly target = computed(
    () => this.learnerForm.texts.value.target ?? this.table.value?.columns.at(-1)?.name ?? '',
  );

  constructor(file: File, held: Remote<TableFile>, example?: Example) {
    this.file = file;
    this.held = held;
    this.example = example;
    this.learnerForm.set({ ...example?.learner });
    this.read();
  }

  #summary(): TableSummary | undefined {
    return this.reading.status.value === 'done' ? this.reading.result.value : undefined;
  }

  read(): void {
    this.reading.start(() => this.held.read(this.fileForm.options(), this.corrections.value));
  }

  /** An empty `correction` leaves the column's type to be detected. */
  correct(name: string, correction: ColumnType | 'ignore' | ''): void {
    const corrections = new Map(this.corrections.value);
    if (correction) corrections.set(name, correction);
    else corrections.delete(name);
    this.corrections.value = corrections;
    this.read();
  }

  setLearner(name: string, text: string): void {
    const isNewTarget =
      name === 'target' ? text !== this.target.value : name === 'algorithm' && text === 'isolation-forest';
    this.learnerForm.set({ target: this.target.value, ...(isNewTarget && NO_TARGET_SETTINGS), [name]: text });
  }

  async train(run: RunOptions) {
    this.setLearner('target', this.target.value);
    const { reading = {} } = this.table.value ?? {};
    const { types, ignore } = reading;
    const chosen = this.learnerForm.options() as LearnerOptions;
    const learner = { ...chosen, ...(types && { types }), ...(ignore && { ignore }) };
    const held = await this.held.train(reading, learner, run);
    const setup: Setup = { source: this, reading, learner };
    return { held, setup };
  }
}
