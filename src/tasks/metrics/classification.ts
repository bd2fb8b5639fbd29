import { log } from '../../core/math.js';
import type { Label } from '../../table/column.js';
import type { ClassificationScores, ClassScores } from '../scores.js';
import { type Areas, Ranking } from './auc.js';
import { meanOfDefined, metric, sum } from './metric.js';

export interface ClassPredictions {
  /** May end in labels that the model does not know, which have no column in `probabilities`. */
  readonly classes: readonly Label[];
  /** A position in `classes`, or −1. */
  readonly positive: number;
  /** −1: the row has no target and is passed over. */
  readonly actual: Int32Array;
  /** −1: the row has no answer and is not scored. */
  readonly predicted: Int32Array;
  /** Rows × the model's classes. */
  readonly probabilities: Float64Array;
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
  const { classes, positive, actual, probabilities } = predictions;
  const width = actual.length > 0 ? probabilities.length / actual.length : classes.length;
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
  const { logLoss, squaredError } = probabilityLosses(predictions, rows, width);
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
    const answer = predicted[row];
    if (truth < 0) continue;
    if (answer < 0) {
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

/** Weighted sums over the rows. */
function probabilityLosses(
  { actual, probabilities, weights }: ClassPredictions,
  rows: Int32Array,
  width: number,
): { logLoss: number; squaredError: number } {
  let logLoss = 0;
  let squaredError = 0;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    const truth = actual[row];
    const weight = weights ? weights[row] : 1;
    const ofTruth = truth < width ? probabilities[row * width + truth] : 0;
    let squares = (1 - ofTruth) * (1 - ofTruth);
    for (let k = 0; k < width; k++) {
      const probability = probabilities[row * width + k];
      if (k !== truth) squares += probability * probability;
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
  // Two classes have the same AUC, and only the positive one's average precision is asked for.
  const isPair = classes.length === 2 && width === 2;
  const first = isPair ? (positive < 0 ? 1 : positive) : 0;
  const end = isPair ? first + 1 : width;
  const members = memberProbabilities(predictions, rows, width);
  const curves = members.slice(first, end).map((values) => new Ranking(values));
  const floors = Float64Array.from(curves, ({ floor }) => floor);
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    const truth = actual[row];
    const weight = weights ? weights[row] : 1;
    for (let k = first; k < end; k++) {
      const probability = probabilities[row * width + k];
      if (probability >= floors[k - first] || k === truth)
        curves[k - first].add(probability, k === truth, weight);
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
    if (truth < width) members[truth][--remaining[truth]] = probabilities[rows[i] * width + truth];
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
