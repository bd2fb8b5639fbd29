/** The rows that a model is judged on, and the trees that may answer for each. */
import { pick, sharedArray, sharedCopies, sharedCopy } from '../../core/arrays.js';
import { fixedSample } from '../../core/sample.js';
import { heldOutForest } from '../../evaluate/out-of-bag.js';
import { readTargets, readWeights, usableRows } from '../../evaluate/targets.js';
import { isTrainingData } from '../../evaluate/training.js';
import { type Bag, ROWS_PER_WORD } from '../../grow/rows/sample.js';
import type { Model } from '../../model/model.js';
import type { Plan } from '../../parallel/plan.js';
import type { Forest } from '../../predict/forest.js';
import type { FeatureColumns, FeatureValues } from '../../table/column.js';
import { pickRows } from '../../table/feature-column.js';
import type { Data } from '../../table/table.js';

/** In shared memory, as it is sent to every worker. */
export interface Judged {
  readonly forest: Forest;
  readonly rows: FeatureColumns;
  readonly targets: FeatureValues;
  readonly weights: Float64Array | null;
  /** For training rows: by tree, those that it left out. Otherwise every tree answers for every row. */
  readonly bags: readonly Bag[] | null;
}

function pickBag(bag: Bag, positions: Int32Array): Bag {
  const picked = sharedArray(Int32Array, Math.ceil(positions.length / ROWS_PER_WORD));
  for (let at = 0; at < positions.length; at++)
    picked[at >> 5] |= ((bag[positions[at] >> 5] >>> positions[at]) & 1) << at;
  return picked;
}

/** `all` are the features of `data`, of whose rows a sample of at most `most` is taken. */
export function* judgedOn(model: Model, data: Data, all: FeatureColumns, most = Infinity): Plan<Judged> {
  const heldOut = isTrainingData(model, data, all) ? yield* heldOutForest(model, data, all) : null;
  const usable = heldOut ? pick(heldOut.used, heldOut.set.rows) : usableRows(model, data);
  const sample = fixedSample(usable.length, most).sort();
  const chosen = pick(usable, sample);
  const weights = readWeights(model, data);
  return {
    forest: heldOut?.forest ?? model.forest,
    rows: { rowCount: chosen.length, columns: sharedCopies(pickRows(all, chosen).columns) },
    targets: sharedCopy(pick(readTargets(model, data), chosen)),
    weights: weights && sharedCopy(pick(weights, chosen)),
    bags: heldOut?.bags.map((bag) => pickBag(bag, sample)) ?? null,
  };
}
