import type { LEARNER_OPTIONS } from './learner-options.js';
import type { OptionsOf } from './option.js';
import type { PREDICT_OPTIONS } from './run.js';

export type Task = 'classification' | 'regression';
export type TreeKind = 'cart' | 'id3' | 'c45';
export type Algorithm = 'forest' | 'extra-trees' | TreeKind;
export type Criterion = 'gini' | 'entropy' | 'gain' | 'gain-ratio';

/** A learner, as plain JSON. A model records these with every default filled in. */
export interface LearnerOptions extends OptionsOf<typeof LEARNER_OPTIONS> {
  /** The column to predict. */
  target: string;
}

export interface PredictOptions extends OptionsOf<typeof PREDICT_OPTIONS> {}
