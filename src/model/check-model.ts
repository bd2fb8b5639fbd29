import { CopseError } from '../core/errors.js';
import { verifyHeader } from './format/verify-header.js';
import { verifyTrees } from './format/verify-trees.js';
import type { Model } from './types.js';

const verified = new WeakSet<Model['forest']>();

/** For a model that the library has made or verified itself. */
export function trusted(model: Model): Model {
  verified.add(model.forest);
  return model;
}

/**
 * For functions that take a model: refuses its JSON, a promise of it, or arguments in the wrong order. A model from
 * `copse/predict` has had only the checks that prediction needs, and gets the rest here, once.
 */
export function checkModel(model: Model): void {
  if (!model?.forest) {
    throw new CopseError(
      'BAD_MODEL',
      'This is not a model. Pass what loadModel or an awaited train returned.',
    );
  }
  if (verified.has(model.forest)) return;
  verifyHeader(model.header);
  verifyTrees(model.forest.trees, model.forest);
  trusted(model);
}
