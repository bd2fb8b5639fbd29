/** Scoring alone: no trainer, parser or worker pool. */
export { CopseError, type ErrorCode } from './core/errors.js';
export { loadModel } from './model/load.js';
export type { Classifier, Model, Regressor } from './model/model.js';
export type { PredictOptions } from './model/options.js';
