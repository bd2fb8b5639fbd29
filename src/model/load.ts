import { sharedCopies } from '../core/arrays.js';
import type { Task } from '../options/types.js';
import { countRowQuickly } from '../predict/kernels/joined.js';
import { countQuickly } from '../predict/quick.js';
import type { Tree } from '../tree/layout.js';
import { trusted } from './check-model.js';
import { buildTrees } from './format/build-trees.js';
import { nodesOf } from './format/tree-nodes.js';
import { verifyHeader } from './format/verify-header.js';
import { verifyTrees } from './format/verify-trees.js';
import { type ModelHeader, shapeOf } from './header.js';
import { type Loaded, type LoadOptions, type Model, type ModelTypes, modelWith } from './model.js';
import { type ModelSource, openModel } from './open.js';

export interface ModelParts {
  readonly header: ModelHeader;
  readonly trees: readonly Tree[];
}

export const createModel = ({ header, trees }: ModelParts): Model =>
  trusted(modelWith(countQuickly, countRowQuickly, nodesOf, header, trees));

function createVerified(header: ModelHeader, sections: readonly Uint8Array[]): Model {
  verifyHeader(header);
  const shape = shapeOf(header);
  const trees = buildTrees(shape, header.shrinkageWeight, sections, sharedCopies);
  verifyTrees(trees, shape);
  return createModel({ header, trees });
}

/** Opens what `toBytes()` or `toJSON()` gave, or that JSON's text. `task` is checked and narrows the type. */
export function loadModel<T extends Task | ModelTypes = Task>(
  source: ModelSource,
  options?: LoadOptions<T>,
): Loaded<T> {
  return openModel(createVerified, source, options);
}
