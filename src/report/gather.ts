import { pick } from '../core/arrays.js';
import { noticesOf } from '../core/message.js';
import { Random } from '../core/random.js';
import { cutOffOf, decisionText } from '../describe/model-text.js';
import { scoreAnswers } from '../evaluate/evaluate.js';
import { scoreLatest } from '../evaluate/latest.js';
import { outOfBagAnswers } from '../evaluate/out-of-bag.js';
import { readTargets, readWeights, rowsWithTarget, usableRows } from '../evaluate/targets.js';
import { isTrainingData } from '../evaluate/training.js';
import { outputIndexOf } from '../explain/output.js';
import { type Model, rowsFor } from '../model/model.js';
import { answersAsync } from '../model/predict-async.js';
import type { RunOptions } from '../parallel/plan.js';
import { runOnPool } from '../parallel/pool.js';
import type { FeatureValues, Label } from '../table/column.js';
import { pickRows } from '../table/feature-column.js';
import type { Data } from '../table/table.js';
import { unpacked, unpackedAs } from '../tasks/packed-answers.js';
import type { Scores } from '../tasks/scores.js';
import { taskOf } from '../tasks/task.js';
import { unitWeights } from '../tasks/weights.js';
import { type CrossValidated, crossValidated } from './cross-validated.js';
import { type Outcomes, precisionRecall, reliability, residualsOf, rocCurve } from './curves.js';
import type { ReportData } from './data.js';
import { dependenceSummary, rankingOf, shapSummary } from './reasons.js';
import { reportTree } from './tree.js';

const MOST_TRAINING_ROWS = 10_000;
const MOST_ROC_CURVES = 8;
/** A larger confusion matrix cannot be read. */
const MOST_CONFUSED_CLASSES = 30;

/** The model's classes, the commonest in the data first. */
function classesBySupport({ classes = [] }: Model, targets: FeatureValues): number[] {
  const support = classes.map(() => 0);
  for (const target of targets) if (target in support) support[target]++;
  return [...classes.keys()].sort((a, b) => support[b] - support[a]);
}

function answeredOf(
  model: Model,
  targets: FeatureValues,
  answers: Float64Array,
  weights: Float64Array | null,
): Outcomes {
  const { width } = taskOf(model.forest);
  const rows = rowsWithTarget(model, targets).filter(
    (row) => !Number.isNaN(answers[row * width]) && weights?.[row] !== 0,
  );
  const cells = new Float64Array(rows.length * width);
  return {
    targets: pick(targets, rows),
    weights: weights ? unitWeights(pick(weights, rows)) : new Float64Array(rows.length).fill(1),
    answers: cells.map((_, at) => answers[rows[Math.floor(at / width)] * width + (at % width)]),
  };
}

function legible<S extends Scores | null>(scores: S): S {
  const isLarge = scores?.task === 'classification' && scores.classes.length > MOST_CONFUSED_CLASSES;
  return isLarge ? { ...scores, confusion: null } : scores;
}

/** `validated` is a cross-validation of the model on this data, where the caller has made one. */
export async function gatherReport(
  model: Model,
  data: Data,
  label: Label | undefined,
  run: RunOptions,
  validated?: CrossValidated | null,
): Promise<ReportData> {
  const { forest, header, features, classes } = model;
  const rows = rowsFor(model, data);
  const targets = readTargets(model, data);
  const order = new Random(0).shuffle(usableRows(model, data));
  const isTraining = isTrainingData(model, data, rows);
  const heldOut = isTraining ? await runOnPool(outOfBagAnswers(model, data, rows), run) : null;
  const validation =
    validated ?? (isTraining && !model.outOfBag ? await crossValidated(model, data, run) : null);
  // Beside out-of-bag scores, those on the training rows are a footnote, and a sample will do.
  const scored = order.slice(0, heldOut ? MOST_TRAINING_ROWS : order.length).sort();
  const { width } = taskOf(forest);
  const ofScored = await answersAsync(forest, pickRows(rows, scored), {}, run);
  const answers = unpacked(unpackedAs(ofScored, width), scored, rows.rowCount);
  const scores = { ...scoreAnswers(model, data, answers), unanswered: 0 };
  const commonest = classesBySupport(model, targets);
  const output = outputIndexOf(model, label ?? model.options.positive ?? classes?.[commonest[0]]);

  const answered = answeredOf(
    model,
    targets,
    heldOut ?? validation?.answers ?? answers,
    readWeights(model, data, targets),
  );
  const curved = classes?.length === 2 ? [output] : commonest.slice(0, MOST_ROC_CURVES).sort((a, b) => a - b);

  const subject = { model, rows, order, output };
  const ranking = await runOnPool(rankingOf(subject, data), run);
  const shap = await runOnPool(shapSummary(subject, ranking), run);
  const decision = decisionText(model);
  const latest = isTraining ? await runOnPool(scoreLatest(model, data), run) : null;
  return {
    target: model.target,
    targetType: model.targetFeature.type,
    options: model.options,
    decision: decision ? { text: decision, cutOff: cutOffOf(forest) ?? null } : null,
    ...noticesOf(header.notices),
    treeCount: model.treeCount,
    featureCount: features.length,
    trainingRows: header.rowCount,
    rows: order.length,
    isTrainingData: isTraining,
    scores: legible(scores),
    outOfBag: legible(header.outOfBag),
    outOfBagCurve: header.outOfBagCurve,
    crossValidation: validation && { ...validation.summary, scores: legible(validation.summary.scores) },
    latest: latest && { ...latest, scores: legible(latest.scores) },
    curvesAreOutOfBag: heldOut !== null,
    roc: curved.flatMap((classIndex) => rocCurve(answered, classIndex) ?? []),
    precisionRecall: classes
      ? precisionRecall(answered, output, output === forest.positive ? cutOffOf(forest) : undefined)
      : [],
    reliability: classes ? reliability(answered, output) : [],
    residuals: classes ? null : residualsOf(answered),
    ...ranking,
    label: classes ? String(classes[output]) : null,
    shap,
    dependence: await runOnPool(
      dependenceSummary(
        subject,
        shap.features.map(({ groupedBy }) => groupedBy),
      ),
      run,
    ),
    tree: reportTree(model),
  };
}
