/** The report's costly parts, each on as many rows as its budget allows. */
import { mean } from '../core/arrays.js';
import { dependencePlan, gridOf } from '../explain/dependence/dependence.js';
import { impurityPlan, ranked } from '../explain/importance/importance.js';
import { judgedOn } from '../explain/importance/judged.js';
import { permutationPlan, usedColumns } from '../explain/importance/permutation.js';
import { shapPlan } from '../explain/shap/shap.js';
import { withParts } from '../features/columns.js';
import { treeFeatures, valueNamesOf } from '../features/sources.js';
import type { Model } from '../model/model.js';
import type { Plan } from '../parallel/plan.js';
import { type Feature, type FeatureColumns, type FeatureValues, MISSING } from '../table/column.js';
import { pickRows } from '../table/feature-column.js';
import type { Data } from '../table/table.js';
import { squaredErrorMetric } from '../tasks/metrics/metric.js';
import { FEWEST_GROUP_ROWS, type ReportData } from './data.js';
import { summarizeShap } from './shap-summary.js';

interface Subject {
  readonly model: Model;
  readonly rows: FeatureColumns;
  /** The rows that have a target, shuffled: any first so many are a sample. */
  readonly order: Int32Array;
  readonly output: number;
}

/** In nodes × rows for SHAP, and in trees × rows for the others. Each is a second or two of work. */
const BUDGETS = { shap: 40e6, permutation: 4e6, dependence: 2e6 };
const FEWEST_ROWS = 200;
const MOST_REPEATS = 5;
const SHUFFLED_FEATURES = 60;
const VARIED_FEATURES = 6;
const GRID_POINTS = { numbers: 16, categories: 10 };

function sample({ order }: Subject, affordable: number, most: number): Int32Array {
  return order.subarray(0, Math.max(FEWEST_ROWS, Math.min(most, 100 * Math.floor(affordable / 100))));
}

export function* shapSummary(subject: Subject, { importance }: ReportImportance): Plan<ReportData['shap']> {
  const { forest, nodeCount, treeCount } = subject.model;
  const rows = pickRows(subject.rows, sample(subject, BUDGETS.shap / nodeCount, 2000));
  const trees = forest.trees.slice(0, Math.ceil((treeCount * BUDGETS.shap) / (nodeCount * rows.rowCount)));
  const { values } = yield* shapPlan({ ...forest, trees }, rows, subject.output);
  return {
    rows: rows.rowCount,
    trees: trees.length,
    features: summarizeShap(subject.model, rows, values, positionsOf(subject.model, importance)),
  };
}

type ReportImportance = Pick<ReportData, 'importance' | 'permutation'>;

/** The model's held-out gains or, where it has none, permutation importance. Neither is fooled by noise. */
export function* rankingOf(subject: Subject, data: Data): Plan<ReportImportance> {
  const { model } = subject;
  const { features, header } = model;
  if (header.heldOutGains) return { importance: ranked(features, header.heldOutGains), permutation: null };
  const used = new Set(usedColumns(model.forest));
  const leaders = positionsOf(model, yield* impurityPlan(model)).filter((column) => used.has(column));
  const shuffled = leaders.slice(0, SHUFFLED_FEATURES);
  const affordable = BUDGETS.permutation / (model.treeCount * shuffled.length);
  const judged = yield* judgedOn(model, data, subject.rows, sample(subject, affordable, 10_000).length);
  const { rowCount } = judged.rows;
  // More rows tell more than more shuffles of the same ones.
  const repeats = Math.max(1, Math.min(MOST_REPEATS, Math.floor(affordable / rowCount)));
  const losses = yield* permutationPlan(
    { ...judged, metric: squaredErrorMetric(model.task), seed: 0 },
    shuffled,
    repeats,
  );
  return {
    importance: ranked(
      shuffled.map((column) => features[column]),
      losses,
    ),
    permutation: { rows: rowCount, isHeldOut: judged.bags !== null },
  };
}

/** Of the features that a ranking names, in its order. */
function positionsOf({ features }: Model, ranking: readonly { feature: string }[]): number[] {
  const positions = new Map(features.map(({ name }, index) => [name, index]));
  return ranking.map(({ feature }) => positions.get(feature) as number);
}

/** As `gridOf`, but without values that few rows have. Such a number gives way to a mean around it. */
function discreetGrid(feature: Feature, column: FeatureValues): number[] {
  if (feature.categories) {
    const isCommon = (code: number): boolean =>
      column.filter((cell) => cell === code).length >= FEWEST_GROUP_ROWS;
    const gaps = feature.hasGaps ? [MISSING] : [];
    return [...gridOf(feature, column, GRID_POINTS.categories), ...gaps].filter(isCommon);
  }
  const sorted = Float64Array.from(column).filter(Number.isFinite).sort();
  const blurred = gridOf(feature, column, GRID_POINTS.numbers).map((value) => {
    const first = sorted.indexOf(value);
    if (sorted[first + FEWEST_GROUP_ROWS - 1] === value) return value;
    const start = Math.max(0, Math.min(first - 1, sorted.length - FEWEST_GROUP_ROWS));
    return mean(sorted.subarray(start, start + FEWEST_GROUP_ROWS));
  });
  return [...new Set(blurred)].filter(Number.isFinite).sort((a, b) => a - b);
}

/** `leaders` are features as trees split them, so that a date is varied by one part and shows its cycle. */
export function* dependenceSummary(subject: Subject, leaders: number[]): Plan<ReportData['dependence']> {
  const { model, output } = subject;
  const varied = leaders.slice(0, VARIED_FEATURES);
  const walks = model.treeCount * varied.length * GRID_POINTS.numbers;
  const rows = withParts(
    model.forest,
    pickRows(subject.rows, sample(subject, BUDGETS.dependence / walks, 1000)),
  );
  const forest = { ...model.forest, sources: undefined };
  const described = treeFeatures(model);
  const variations = varied.flatMap((feature) =>
    discreetGrid(described[feature], rows.columns[feature]).map((cell) => ({ feature, cell })),
  );
  const averages = yield* dependencePlan({ forest, rows, output }, variations);
  const features = varied.map((index) => {
    const { name, type, categories } = described[index];
    const names = valueNamesOf(described[index]);
    const shown = (cell: number) =>
      categories ? String(categories[cell] ?? 'missing') : (names?.[Math.round(cell) - 1] ?? cell);
    const points = variations.flatMap(({ feature, cell }, at) =>
      feature === index ? [{ value: shown(cell), average: averages[at] }] : [],
    );
    return { feature: name, type: names ? 'categorical' : type, points };
  });
  return { rows: rows.rowCount, features: features.filter(({ points }) => points.length > 1) };
}
