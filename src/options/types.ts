import type { LEARNER_OPTIONS, TargetlessOption } from './learner-options.js';
import type { OptionsOf } from './option.js';
import type { PREDICT_OPTIONS } from './run.js';

/** The tasks that are learned from a target. */
export type TargetTask = 'classification' | 'regression';
export type Task = TargetTask | 'anomaly';
export type TreeKind = 'cart' | 'id3' | 'c45';
export type Algorithm = 'forest' | 'extra-trees' | 'isolation-forest' | TreeKind;
export type Criterion = 'gini' | 'entropy' | 'gain' | 'gain-ratio';

/** A learner, as plain JSON. A model records these with every default filled in. */
export interface LearnerOptions extends OptionsOf<typeof LEARNER_OPTIONS> {
  /** The column to predict. */
  target: string;
}

/** The isolation forest takes no target, and only these options. */
export interface IsolationOptions
  extends Pick<LearnerOptions, Exclude<TargetlessOption, 'algorithm' | 'task'>> {
  algorithm: 'isolation-forest';
  task?: 'anomaly';
}

export interface PredictOptions extends OptionsOf<typeof PREDICT_OPTIONS> {}
