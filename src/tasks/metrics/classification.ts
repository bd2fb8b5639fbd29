import { sum } from '../../core/arrays.js';
import { log } from '../../core/math.js';
import type { Label } from '../../table/column.js';
import type { PackedAnswers } from '../packed-answers.js';
import type { ClassificationScores, ClassScores } from '../scores.js';
import { type Areas, ClassCurves } from './auc.js';
import { meanOfDefined, metric } from './metric.js';

interface ClassPredictions {
  /** May end in labels that the model does not know, which have no column in `probabilities`. */
  readonly classes: readonly Label[];
  /** A position in `classes`, or −1. */
  readonly positive: number;
  /** −1: the row has no target and is passed over. */
  readonly actual: Int32Array;
  /** NaN: the row has no answer and is not scored. */
  readonly predicted: Float64Array;
  /** Of the model's classes. */
  readonly probabilities: PackedAnswers;
  readonly weights?: Float64Array | null;
  /** The confusion matrix is left out above this many classes. The default suits a model's header. */
  readonly confusionLimit?: number;
}

/** Weights by class, over the scored rows. */
interface ClassCounts {
  /** The scored rows' numbers. */
  readonly rows: Int32Array;
  readonly unanswered: number;
  readonly support: Float64Array;
  readonly answered: Float64Array;
  readonly correct: Float64Array;
  readonly confusion: number[][] | null;
}

export function scoreClassification(predictions: ClassPredictions): ClassificationScores {
  const { classes, positive } = predictions;
  const { width } = predictions.probabilities;
  const { rows, unanswered, support, answered, correct, confusion } = tally(predictions);
  const total = sum(support);
  const areas = curveAreas(predictions, { rows, support }, width);
  const perClass = classes.map(
    (label, k): ClassScores => ({
      label,
      support: support[k],
      precision: metric(correct[k] / answered[k]),
      recall: metric(correct[k] / support[k]),
      f1: metric((2 * correct[k]) / (support[k] + answered[k])),
      auc: areas[k]?.auc ?? null,
    }),
  );
  // A class that occurs but is never answered must lower the mean, not drop out of it.
  const involved = perClass.filter(({ f1 }) => f1 !== null);
  const headline = (name: 'precision' | 'recall' | 'f1') =>
    positive >= 0 ? perClass[positive][name] : meanOfDefined(involved.map((scores) => scores[name] ?? 0));
  const isAboutPositive = width === 2 && positive >= 0;
  const area = (name: keyof Areas) =>
    isAboutPositive ? areas[positive][name] : meanOfDefined(areas.map((ofClass) => ofClass[name]));
  const { logLoss, squaredError } = probabilityLosses(predictions, rows);
  const brierScale = width === 2 ? 0.5 : 1;
  return {
    task: 'classification',
    rows: rows.length,
    unanswered,
    accuracy: metric(sum(correct) / total),
    balancedAccuracy: meanOfDefined(perClass.map(({ recall }) => recall)),
    auc: area('auc'),
    averagePrecision: area('averagePrecision'),
    logLoss: metric(logLoss / total),
    brier: metric((brierScale * squaredError) / total),
    positive: positive >= 0 ? classes[positive] : null,
    precision: headline('precision'),
    recall: headline('recall'),
    f1: headline('f1'),
    classes: [...classes],
    perClass,
    confusion,
    baseline: constantAnswer(classes, support, brierScale, isAboutPositive ? positive : -1),
  };
}

function tally({ classes, actual, predicted, weights, confusionLimit = 100 }: ClassPredictions): ClassCounts {
  const [support, answered, correct] = [0, 1, 2].map(() => new Float64Array(classes.length));
  const confusion = classes.length > confusionLimit ? null : classes.map(() => classes.map(() => 0));
  const rows = new Int32Array(actual.length);
  let count = 0;
  let unanswered = 0;
  for (let row = 0; row < actual.length; row++) {
    const truth = actual[row];
    const answer = predicted[row] | 0;
    if (truth < 0) continue;
    if (Number.isNaN(predicted[row])) {
      unanswered++;
      continue;
    }
    const weight = weights ? weights[row] : 1;
    rows[count++] = row;
    support[truth] += weight;
    answered[answer] += weight;
    if (answer === truth) correct[truth] += weight;
    if (confusion) confusion[truth][answer] += weight;
  }
  return { rows: rows.subarray(0, count), unanswered, support, answered, correct, confusion };
}

function probabilityOf({ width, slots, values, places }: PackedAnswers, row: number, k: number): number {
  if (k >= width) return 0;
  const slot = places ? places.subarray(row * slots, (row + 1) * slots).indexOf(k) : k;
  return slot < 0 ? 0 : values[row * slots + slot];
}

/** Weighted sums over the rows. */
function probabilityLosses(
  { actual, probabilities, weights }: ClassPredictions,
  rows: Int32Array,
): { logLoss: number; squaredError: number } {
  const { slots, values, places } = probabilities;
  let logLoss = 0;
  let squaredError = 0;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    const truth = actual[row];
    const weight = weights ? weights[row] : 1;
    const ofTruth = probabilityOf(probabilities, row, truth);
    let squares = (1 - ofTruth) * (1 - ofTruth);
    for (let slot = 0, at = row * slots; slot < slots; slot++, at++) {
      if ((places ? places[at] : slot) !== truth) squares += values[at] * values[at];
    }
    logLoss -= weight * log(Math.min(Math.max(ofTruth, Number.EPSILON), 1 - Number.EPSILON));
    squaredError += weight * squares;
  }
  return { logLoss, squaredError };
}

function curveAreas(
  predictions: ClassPredictions,
  { rows, support }: Pick<ClassCounts, 'rows' | 'support'>,
  width: number,
): Areas[] {
  const { classes, positive, actual, probabilities, weights } = predictions;
  const { slots, values, places } = probabilities;
  // Two classes have the same AUC, and only the positive one's average precision is asked for.
  const isPair = classes.length === 2 && width === 2;
  const first = isPair ? (positive < 0 ? 1 : positive) : 0;
  const end = isPair ? first + 1 : width;
  const members = memberProbabilities(predictions, rows, width);
  const curves = members.slice(first, end).map((ofMembers) => new ClassCurves(ofMembers));
  const floors = Float64Array.from(curves, ({ floor }) => floor);
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    const truth = actual[row];
    const weight = weights ? weights[row] : 1;
    if (truth >= first && truth < end)
      curves[truth - first].add(probabilityOf(probabilities, row, truth), true, weight);
    for (let slot = first, at = row * slots + first; slot < Math.min(end, slots); slot++, at++) {
      const k = places ? places[at] : slot;
      if (values[at] >= floors[k - first] && k !== truth) curves[k - first].add(values[at], false, weight);
    }
  }
  const total = sum(support);
  const areas = curves.map((curve, at) => curve.areas(total - support[first + at]));
  return isPair ? [areas[0], areas[0]] : areas;
}

/** For each class, the probability that its own rows were given of it. */
function memberProbabilities(
  { classes, actual, probabilities }: ClassPredictions,
  rows: Int32Array,
  width: number,
): Float64Array[] {
  const remaining = new Int32Array(classes.length);
  for (let i = 0; i < rows.length; i++) remaining[actual[rows[i]]]++;
  const members = Array.from({ length: width }, (_, k) => new Float64Array(remaining[k]));
  for (let i = 0; i < rows.length; i++) {
    const truth = actual[rows[i]];
    if (truth < width) members[truth][--remaining[truth]] = probabilityOf(probabilities, rows[i], truth);
  }
  return members;
}

function constantAnswer(
  classes: readonly Label[],
  support: Float64Array,
  brierScale: number,
  positive: number,
): ClassificationScores['baseline'] {
  const total = sum(support);
  if (!(total > 0)) {
    return {
      label: null,
      accuracy: null,
      balancedAccuracy: null,
      auc: null,
      averagePrecision: null,
      logLoss: null,
      brier: null,
    };
  }
  const largest = support.reduce((a, b) => Math.max(a, b));
  const shares = support.filter((weight) => weight > 0).map((weight) => weight / total);
  return {
    label: classes[support.indexOf(largest)],
    accuracy: largest / total,
    balancedAccuracy: 1 / shares.length,
    auc: shares.length > 1 ? 0.5 : null,
    averagePrecision: positive < 0 ? 1 / shares.length : support[positive] / total || null,
    logLoss: metric(-sum(shares.map((share) => share * log(share)))),
    brier: brierScale * sum(shares.map((share) => share * (1 - share))),
  };
}
