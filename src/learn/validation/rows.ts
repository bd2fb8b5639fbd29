/** The rows that a single tree is pruned on: other data, or a share of its own that it does not learn from. */
import { pick, sharedCopy } from '../../core/arrays.js';
import { CopseError, prefixed } from '../../core/errors.js';
import { phrase, setting } from '../../core/message.js';
import { Random } from '../../core/random.js';
import { STREAMS, stratifiedOrder } from '../../core/sample.js';
import { quote } from '../../core/words.js';
import { decodeRows } from '../../encode/decode.js';
import { withParts } from '../../features/columns.js';
import type { TrainingSet } from '../../grow/recipe.js';
import { DEFAULT_SEED } from '../../options/learner-options.js';
import type { LearnerOptions } from '../../options/types.js';
import { validationData, validationShare } from '../../options/validation.js';
import { cellsFor, columnOf } from '../../table/feature-column.js';
import { matchFeatures } from '../../table/match/match.js';
import type { Data } from '../../table/table.js';
import { taskOf } from '../../tasks/task.js';
import { checkedWeights } from '../../tasks/weights.js';
import type { Fitted } from '../fit.js';
import { firstRows } from '../problem/copies/equal-rows.js';
import { growingWeights } from '../weights.js';
import { pruneOnValidation, type ValidationRows } from './prune.js';

/** The set without its validation share, which has each class, or each range of amounts, in proportion. */
export function withoutValidationRows(set: TrainingSet, options: LearnerOptions): TrainingSet {
  const fraction = validationShare(options);
  if (fraction === undefined) return set;
  const { copies } = set;
  // Copies follow the first of them.
  const dealt = copies ? pick(set.rows, firstRows(copies)) : set.rows;
  const { length } = dealt;
  if (length < 2)
    throw new CopseError('BAD_DATA', phrase`One row cannot be shared with ${setting('validation')}.`);
  const heldCount = Math.min(Math.max(Math.round(fraction * length), 1), length - 1);
  const random = new Random(options.seed ?? DEFAULT_SEED, STREAMS.validation);
  const order = stratifiedOrder(dealt, set.classCount > 0 ? set.labels : set.targets, random);
  const heldBefore = (at: number): number => Math.round((at * heldCount) / length);
  const rows = order.filter((_, at) => heldBefore(at + 1) === heldBefore(at));
  const isLearned = new Uint8Array(set.table.rowCount);
  for (const row of rows) isLearned[row] = 1;
  const learned = set.rows.filter((row, at) => isLearned[copies ? dealt[copies.originals[at]] : row]);
  return { ...set, rows: sharedCopy(learned), copies: null };
}

function heldOutRows(whole: TrainingSet, learned: TrainingSet): ValidationRows {
  const isLearned = new Uint8Array(whole.table.rowCount);
  for (const row of learned.rows) isLearned[row] = 1;
  const rows = whole.rows.filter((row) => !isLearned[row]);
  return {
    cells: { rowCount: rows.length, columns: decodeRows(whole.table, rows) },
    truths: pick(whole.classCount > 0 ? whole.labels : whole.targets, rows),
    weights: Float64Array.from(rows, (row) => whole.weights?.[row] ?? 1),
  };
}

/** Read as the model will read any data, and weighted as the training rows were. */
function givenRows({ schema, forest }: Fitted, data: Data): ValidationRows {
  const { features, target, options } = schema;
  const cells = withParts(forest, matchFeatures(data, features));
  const truths = cellsFor(data, target);
  const { isKnown } = taskOf(forest);
  const hasTarget = (truth: number): boolean => isKnown(truth) && (!target.categories || truth >= 0);
  if (!truths.some(hasTarget)) {
    const wanted = target.categories ? 'one of the training classes' : 'a value';
    throw new CopseError('BAD_DATA', `No row has ${wanted} for ${quote(target.name)}.`, {
      column: target.name,
    });
  }
  const name = options.weightColumn;
  const rowWeights =
    name === undefined
      ? null
      : checkedWeights(name, cellsFor(data, { name, type: 'numeric' }), (row) => isKnown(truths[row]));
  const weights = growingWeights({ target: columnOf(target, truths), rowWeights }, options);
  return {
    cells,
    truths,
    weights: Float64Array.from(truths, (truth, row) => (isKnown(truth) ? (weights?.[row] ?? 1) : 0)),
  };
}

/** The fit with its tree pruned, where the options ask for that. `whole` is the set before rows were held out. */
export function validated(fitted: Fitted, whole: TrainingSet, given: LearnerOptions): Fitted {
  const { prune } = given;
  if (typeof prune !== 'string') return fitted;
  const { schema, set, forest } = fitted;
  const data = validationData(given);
  const rows = data ? aboutValidation(() => givenRows(fitted, data)) : heldOutRows(whole, set);
  const rowCount = rows.weights.filter((weight) => weight > 0).length;
  if (rowCount === 0)
    throw new CopseError('BAD_DATA', phrase`No row of ${setting('validation')} has any weight.`);
  const { tree, trials } = pruneOnValidation(forest, prune, rows, set.targetScale);
  // A model holds none of the user's rows.
  const { validation: _, ...withoutData } = schema.options;
  return {
    ...fitted,
    forest: { ...forest, trees: [tree] },
    schema: { ...schema, options: data ? withoutData : schema.options, pruning: { rowCount, trials } },
  };
}

/** Says which of the two tables an error is about. */
function aboutValidation<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw error instanceof CopseError ? prefixed(phrase`In ${setting('validation')}: `, error) : error;
  }
}
