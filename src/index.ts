export { CopseError, type ErrorCode } from './core/errors.js';
export type { FeatureGain } from './describe/gains/gain-table.js';
export { entropy, type RankOptions, rankFeatures } from './describe/gains/rank-features.js';
export { type StepGain, type StepValidation, type TreeStep, treeSteps } from './describe/gains/tree-steps.js';
export type { TreeOptions } from './describe/outline.js';
export { checkData } from './evaluate/check/check-data.js';
export { type EvaluateOptions, evaluate } from './evaluate/evaluate.js';
export {
  type CrossValidateOptions,
  type CrossValidation,
  crossValidate,
} from './evaluate/folds/cross-validate.js';
export { type SplitOptions, splitTable } from './evaluate/folds/split-table.js';
export { type OutOfBagPredictions, outOfBagPredictions } from './evaluate/out-of-bag.js';
export type { Grid } from './evaluate/tune/grid.js';
export { type Trial, type TuneOptions, type Tuning, tune } from './evaluate/tune/tune.js';
export type { Contribution } from './explain/contributions.js';
export {
  type DependenceOptions,
  type DependencePoint,
  partialDependence,
} from './explain/dependence/dependence.js';
export { type ExplainOptions, type Explanation, explain } from './explain/explain.js';
export { type Importance, type ImportanceOptions, importance } from './explain/importance/importance.js';
export { type PermutationOptions, permutationImportance } from './explain/importance/permutation.js';
export { type Outlier, type OutlierOptions, outliers } from './explain/outliers/outliers.js';
export type { PathStep } from './explain/path.js';
export { type Reasons, type ReasonsOptions, reasons } from './explain/reasons.js';
export { type ShapValues, shap } from './explain/shap/shap.js';
export {
  leaves,
  leavesAsync,
  type SimilarOptions,
  type SimilarRow,
  similarRows,
  similarRowsAsync,
} from './explain/similar/similar.js';
export { toJavaScript } from './export/javascript/javascript.js';
export { toOnnx } from './export/onnx/onnx.js';
export type { ExportOptions } from './export/options.js';
export { toDot } from './export/pictures/dot.js';
export { toSvg } from './export/pictures/svg.js';
export { toRules } from './export/rules.js';
export type { SqlDialect } from './export/sql/dialect.js';
export { type SqlOptions, toSql } from './export/sql/sql.js';
export { toText } from './export/text.js';
export { toTypes } from './export/typescript.js';
export { type CompactOptions, compact, compactAsync } from './learn/compact/compact.js';
export { type TrainOptions, train, trainSync } from './learn/train.js';
export type { ModelJson } from './model/format/file.js';
export { loadModel } from './model/load.js';
export type { AnomalyDetector, Classifier, Model, ModelTypes, Regressor, Vote } from './model/model.js';
export { predictAsync } from './model/predict-async.js';
export { predictQuantiles } from './model/predict-quantiles.js';
export type { Algorithm, IsolationOptions, LearnerOptions, PredictOptions, Task } from './options/types.js';
export type { Progress, RunOptions } from './parallel/plan.js';
export { setWorkerUrl } from './parallel/thread.js';
export type { Format, ReadOptions } from './read/options.js';
export { parseTable } from './read/read.js';
export type { ReportData, ReportNode, ReportTree } from './report/data.js';
export { type ReportOptions, reportData, toReport } from './report/report.js';
export { reportTree } from './report/tree.js';
export type { Column, ColumnType, Feature, Label } from './table/column.js';
export { tableFromMatrix } from './table/from-data.js';
export { type Cell, type Data, Table } from './table/table.js';
export type { ClassificationScores, ClassScores, RegressionScores, Scores } from './tasks/scores.js';
