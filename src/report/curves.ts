/** Predictions against the truth, summed up so that no row can be read back. */
import { indices, pick, sum } from '../core/arrays.js';
import { countBelow } from '../core/search.js';
import type { FeatureValues } from '../table/column.js';
import {
  FEWEST_GROUP_ROWS,
  type PrecisionRecall,
  type ReportData,
  type Residuals,
  type RocCurve,
} from './data.js';

/** Rows that have both a target and an answer. */
export interface Outcomes {
  readonly targets: FeatureValues;
  /** Rows × classes, or one number a row. */
  readonly answers: Float64Array;
  /** Above 0. */
  readonly weights: Float64Array;
}

const ROC_STEPS = 100;
const THRESHOLD_STEPS = 100;
const MOST_BANDS = 20;
const ROWS_PER_BAND = 10;
const TENTHS = 10;
const MOST_BINS = 40;
const TAIL = 0.005;

/** One class against the rest, as a regression: its probability beside a 1 or a 0. */
function ofClass({ targets, answers, weights }: Outcomes, classIndex: number): Outcomes {
  const width = answers.length / targets.length;
  return {
    targets: targets.map((target) => Number(target === classIndex)),
    answers: new Float64Array(targets.length).map((_, row) => answers[row * width + classIndex]),
    weights,
  };
}

/** Some rows' probabilities. */
class Probabilities {
  readonly total: number;
  private readonly sorted: Float64Array;
  /** The weight of the rows before each, and then of all. */
  private readonly before: Float64Array;

  constructor({ answers, weights }: Outcomes, rows: Int32Array) {
    rows.sort((a, b) => answers[a] - answers[b]);
    this.sorted = pick(answers, rows);
    this.before = new Float64Array(rows.length + 1);
    for (const [at, row] of rows.entries()) this.before[at + 1] = this.before[at] + weights[row];
    this.total = this.before[rows.length];
  }

  weightFrom(threshold: number): number {
    return this.total - this.before[countBelow(this.sorted, 0, this.sorted.length, threshold)];
  }

  /** The probability that a share of the weight lies below. */
  quantile(share: number): number {
    return this.sorted[countBelow(this.before, 1, this.sorted.length, share * this.total)];
  }
}

/** The class's probabilities in its own rows and in the others; null where the rows are all of the class, or none is. */
function parted(answered: Outcomes, classIndex: number): Probabilities[] | null {
  const own = ofClass(answered, classIndex);
  const rows = indices(own.targets.length);
  const parts = [1, 0].map(
    (isMember) =>
      new Probabilities(
        own,
        rows.filter((row) => own.targets[row] === isMember),
      ),
  );
  return parts.every(({ total }) => total > 0) ? parts : null;
}

export function rocCurve(answered: Outcomes, classIndex: number): RocCurve | null {
  const parts = parted(answered, classIndex);
  if (!parts) return null;
  const [members, others] = parts;
  // Thresholds at equal steps along both axes, and at both ends of a run of tied rows.
  const stepsOf = (part: Probabilities): number[] =>
    Array.from(indices(ROC_STEPS + 1), (step) => part.quantile(step / ROC_STEPS));
  const levels = [...new Set(parts.flatMap(stepsOf))];
  const thresholds = levels.flatMap((level) => [level, level + Number.EPSILON]).sort((a, b) => b - a);
  const rate = (part: Probabilities, threshold: number): number =>
    Math.round((1e4 * part.weightFrom(threshold)) / part.total) / 1e4;
  const points = thresholds.map((threshold) => [rate(others, threshold), rate(members, threshold)] as const);
  return { classIndex, points: points.filter((point, at) => `${point}` !== `${points[at - 1]}`) };
}

export function precisionRecall(answered: Outcomes, classIndex: number, cutOff = 0): PrecisionRecall[] {
  const parts = parted(answered, classIndex);
  if (!parts) return [];
  const [members, others] = parts;
  const steps = Array.from(indices(THRESHOLD_STEPS + 1), (step) => step / THRESHOLD_STEPS);
  return [...new Set([...steps, cutOff])]
    .sort((a, b) => a - b)
    .map((threshold) => {
      const found = members.weightFrom(threshold);
      return {
        threshold,
        precision: found / (found + others.weightFrom(threshold)),
        recall: found / members.total,
      };
    })
    .filter(({ precision }) => !Number.isNaN(precision));
}

/** By tenths of probability rather than by equal numbers of rows, of which a rare class would fill only the last. */
export function reliability(answered: Outcomes, classIndex: number): ReportData['reliability'] {
  const { targets, answers, weights } = ofClass(answered, classIndex);
  const tenths = Array.from(indices(TENTHS), () => ({ rows: 0, weight: 0, predicted: 0, actual: 0 }));
  for (const [row, probability] of answers.entries()) {
    const tenth = tenths[Math.min(TENTHS - 1, Math.floor(TENTHS * probability))];
    tenth.rows++;
    tenth.weight += weights[row];
    tenth.predicted += weights[row] * probability;
    tenth.actual += weights[row] * targets[row];
  }
  return tenths
    .filter(({ rows }) => rows >= ROWS_PER_BAND)
    .map(({ weight, predicted, actual }) => ({ predicted: predicted / weight, actual: actual / weight }));
}

function bandsOf({ targets, answers, weights }: Outcomes): Residuals['bands'] {
  const order = indices(answers.length).sort((a, b) => answers[a] - answers[b]);
  const size = Math.max(ROWS_PER_BAND, order.length / MOST_BANDS);
  const bands = [];
  for (let start = 0; order.length - start >= FEWEST_GROUP_ROWS; ) {
    let end = Math.ceil(start + size);
    while (end < order.length && answers[order[end]] === answers[order[end - 1]]) end++;
    if (order.length - end < size / 2) end = order.length;
    const rows = [...order.subarray(start, end)];
    const meanOf = (amount: (row: number) => number): number =>
      sum(rows.map((row) => weights[row] * amount(row))) / sum(rows.map((row) => weights[row]));
    const actual = meanOf((row) => targets[row]);
    const spread = Math.sqrt(meanOf((row) => (targets[row] - actual) ** 2));
    const predicted = meanOf((row) => answers[row]);
    bands.push({ predicted, actual, low: actual - spread, high: actual + spread });
    start = end;
  }
  return bands.filter(({ high }) => Number.isFinite(high));
}

function histogramOf({ targets, answers }: Outcomes): Residuals['histogram'] {
  const errors = answers
    .map((answer, row) => targets[row] - answer)
    .filter(Number.isFinite)
    .sort();
  if (errors.length === 0) return [];
  const tail = Math.floor(TAIL * errors.length);
  const [lowest, highest] = [errors[tail], errors[errors.length - 1 - tail]];
  const roughWidth = (highest - lowest) / Math.min(MOST_BINS, Math.ceil(2 * Math.sqrt(errors.length)));
  const width = Number(roughWidth.toPrecision(1)) || 1;
  const [first, last] = [Math.round(lowest / width), Math.round(highest / width)];
  const counts = new Int32Array(last - first + 1);
  for (const error of errors) counts[Math.min(last, Math.max(first, Math.round(error / width))) - first]++;
  return Array.from(counts, (rows, bin) => ({
    from: (first + bin - 0.5) * width,
    to: (first + bin + 0.5) * width,
    rows,
  }));
}

export function residualsOf(answered: Outcomes): Residuals {
  return { bands: bandsOf(answered), histogram: histogramOf(answered) };
}
