export { CopseError, type ErrorCode } from './core/errors.js';
export { type CrossValidateOptions, type CrossValidation, crossValidate } from './evaluate/cross-validate.js';
export { type EvaluateOptions, evaluate } from './evaluate/evaluate.js';
export type { Grid } from './evaluate/grid.js';
export { predictQuantiles } from './evaluate/quantiles.js';
export { type SplitOptions, splitTable } from './evaluate/split-table.js';
export { type Trial, type TuneOptions, type Tuning, tune } from './evaluate/tune.js';
export { type DependenceOptions, type DependencePoint, partialDependence } from './explain/dependence.js';
export {
  type Contribution,
  type ExplainOptions,
  type Explanation,
  explain,
  type PathStep,
} from './explain/explain.js';
export type { FeatureGain } from './explain/gain-table.js';
export { type Importance, importance } from './explain/importance.js';
export type { TreeOptions } from './explain/outline.js';
export { type PermutationOptions, permutationImportance } from './explain/permutation.js';
export { entropy, type RankOptions, rankFeatures } from './explain/rank-features.js';
export { type ShapValues, shap } from './explain/shap.js';
export { type StepGain, type TreeStep, treeSteps } from './explain/tree-steps.js';
export { toDot } from './export/dot.js';
export { toJavaScript } from './export/javascript.js';
export { toOnnx } from './export/onnx.js';
export type { ExportOptions } from './export/options.js';
export { toRules } from './export/rules.js';
export { type SqlOptions, toSql } from './export/sql.js';
export type { SqlDialect } from './export/sql-dialect.js';
export { toSvg } from './export/svg.js';
export { toText } from './export/text.js';
export { type TrainOptions, train, trainSync } from './learn/train.js';
export type { ModelJson } from './model/file.js';
export { loadModel } from './model/load.js';
export type { Classifier, Model, Regressor, Vote } from './model/model.js';
export type { Algorithm, LearnerOptions, PredictOptions, Task } from './model/options.js';
export { predictAsync } from './model/predict-async.js';
export type { ClassificationScores, ClassScores, RegressionScores, Scores } from './model/scores.js';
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
