import type { LearnerOptions, ReadOptions } from '../../index.js';
import type { ModelSummary, TableSummary } from '../engine/workshop.js';
import type { Example } from './examples.js';

/** A file that has been read without an error. */
export interface Loaded {
  readonly file: File;
  readonly example?: Example;
  readonly reading: ReadOptions;
  readonly table: TableSummary;
}

/** A model, and all that it takes to make it again. */
export interface Trained {
  readonly loaded: Loaded;
  readonly learner: LearnerOptions;
  readonly model: ModelSummary;
}

export interface PageStep {
  readonly element: HTMLElement;
  /** Takes a file that is dropped anywhere on the page while this step is shown. */
  drop?(file: File): void;
}

export type StepName = 'Table' | 'Train' | 'Report' | 'Tree' | 'What if' | 'Score' | 'Download';
