/** Scores a second file's predictions against its own targets, and says why the scores might mislead. */
import { counted, grouped, quote } from '../../core/words.js';
import { scoreAnswers } from '../../evaluate/evaluate.js';
import { isTrainingData } from '../../evaluate/training.js';
import type { Cell, Data, Model, RunOptions, Scores } from '../../index.js';
import { rowsFor } from '../../model/model.js';
import { answersAsync } from '../../model/predict-async.js';
import type { DecimalMark } from '../../table/column.js';
import { UNSEEN } from '../../table/column.js';
import { cellMatcher } from '../../table/match/match-cell.js';
import { taskOf } from '../../tasks/task.js';

const MOST_EXAMPLES = 3;

function examplesOf(texts: readonly string[]): string {
  const distinct = [...new Set(texts)];
  return (
    distinct.slice(0, MOST_EXAMPLES).map(quote).join(', ') + (distinct.length > MOST_EXAMPLES ? ', …' : '')
  );
}

/** The target's and any weights' cells come as text, so that one such as "TBD" stops nothing but its own row's score. */
export async function judge(
  model: Model,
  features: ReadonlyMap<string, Cell[]>,
  { targets: written, weights: writtenWeights }: Record<'targets' | 'weights', readonly string[]>,
  decimal: DecimalMark | undefined,
  run: RunOptions,
): Promise<{ data: Data; scores: Scores | null; doubts: string[] }> {
  const { targetFeature, classes } = model;
  const spelling = { ...targetFeature.spelling, ...(decimal && { decimal }) };
  const values = written.map(cellMatcher({ ...targetFeature, spelling }));
  const isStrange = (row: number): boolean => values[row] === (classes ? UNSEEN : undefined);
  const { isKnown } = taskOf(model.forest);
  const targets = values.map((value, row): Cell => {
    if (value === undefined || !isKnown(value)) return null;
    return classes ? (classes[value] ?? written[row]) : value;
  });
  const { weightColumn } = model.options;
  const weights = writtenWeights
    .map(cellMatcher({ name: 'weight', type: 'numeric', spelling: { decimal } }))
    .map(Number);
  const known = weights.filter((_, row) => targets[row] !== null);
  const isWeighted =
    known.every((weight) => weight >= 0 && weight < Infinity) && known.some((weight) => weight > 0);
  const data: Data = Object.fromEntries([
    ...features,
    [model.target, targets],
    ...(isWeighted ? [[weightColumn, weights]] : []),
  ]);
  const strange = written.filter((_, row) => isStrange(row));
  const labelled = targets.filter((target) => target !== null).length;
  const isScored = labelled > (classes ? strange.length : 0);

  const name = quote(model.target);
  const doubts: string[] = [];
  if (strange.length > 0) {
    const kind = classes
      ? 'a class that the model knows'
      : targetFeature.type === 'date'
        ? 'a date'
        : 'a number';
    const outcome = !isScored
      ? 'So there are no scores.'
      : classes
        ? 'They count as wrong.'
        : 'They are not scored.';
    doubts.push(
      `In ${counted(strange.length, 'row')}, ${name} is not ${kind}: ${examplesOf(strange)}. ${outcome}`,
    );
  }
  if (!isScored) return { data, scores: null, doubts };
  if (labelled < written.length) {
    doubts.push(
      `Only ${grouped(labelled)} of the ${counted(written.length, 'row')} have a value for ${name}, and the scores are on those alone.`,
    );
  }
  if (weightColumn !== undefined && !isWeighted)
    doubts.push(`Not every row has a weight in ${quote(weightColumn)}, so each row counts once.`);
  const rows = rowsFor(model, data);
  if (isTrainingData(model, data, rows)) {
    doubts.push('This is the training data. Scores on rows that a model has seen flatter it.');
  }
  return { data, scores: scoreAnswers(model, data, await answersAsync(model.forest, rows, {}, run)), doubts };
}
