/** Tables of gains in words, for the terminal and for pages alike. */
import { bits, grouped, numberText, rowsText } from '../../core/words.js';
import { isForest, treeKindOf } from '../../options/applicability.js';
import type { LearnerOptions } from '../../options/types.js';
import type { Feature, Label } from '../../table/column.js';
import { valueText } from '../conditions/bounds.js';
import { labelText } from '../conditions/condition-text.js';
import type { StepGain, TreeStep } from './tree-steps.js';

const MOST_CLASSES = 10;

type TreeSettings = Omit<LearnerOptions, 'target'>;
type TableColumn = [heading: string, cellOf: (row: StepGain) => string | false];

/** Splits that were drawn at random cannot be retraced, nor can leaves that a constraint has moved. */
export const hasSteps = (options: TreeSettings): boolean =>
  (!isForest(options) || options.algorithm === 'forest') && options.monotonic === undefined;

/** What a tree's criterion is called, and how its figures are written. */
function impurityWords({ task, criterion }: TreeSettings): [name: string, textOf: (value: number) => string] {
  return task === 'regression'
    ? ['variance', numberText]
    : [criterion === 'gini' ? 'Gini index' : 'entropy', bits];
}

function cartColumns(options: TreeSettings): TableColumn[] {
  const [name, textOf] = impurityWords(options);
  return [
    ['best split', ({ test = '' }) => test],
    [name, ({ impurity = 0 }) => textOf(impurity)],
    ['gain', ({ gain }) => textOf(gain)],
  ];
}

function gainColumns(features: readonly Feature[]): TableColumn[] {
  const types = new Map(features.map(({ name, type }) => [name, type]));
  return [
    ['gain', ({ gain }) => bits(gain)],
    ['split info', ({ splitInfo }) => bits(splitInfo)],
    ['gain ratio', ({ gainRatio }) => bits(gainRatio)],
    [
      'threshold',
      ({ feature, threshold }) => threshold !== undefined && valueText(types.get(feature), threshold),
    ],
    ['penalty', ({ penalty }) => penalty !== undefined && bits(penalty)],
  ];
}

/** A heading, then a row for each gain. Thresholds and penalties have a column only where there are some. */
export function gainRows(
  gains: readonly StepGain[],
  features: readonly Feature[],
  options: TreeSettings = {},
): string[][] {
  const columns: TableColumn[] = [
    ['feature', ({ feature }) => feature],
    ...(gains[0]?.test === undefined ? gainColumns(features) : cartColumns(options)),
  ];
  const filled = columns.filter(([, cellOf]) => gains.some((row) => cellOf(row) !== false));
  return [
    filled.map(([heading]) => heading),
    ...gains.map((row) => filled.map(([, cellOf]) => cellOf(row) || '')),
  ];
}

/** "14 rows (false 5, true 9), entropy 0.9403". */
export function stepFacts(step: TreeStep, classes: readonly Label[], options: TreeSettings): string {
  const counts = step.classWeights.flatMap((count, k) =>
    count > 0 ? `${labelText(classes[k])} ${grouped(Number(count.toFixed(2)))}` : [],
  );
  const more = counts.splice(MOST_CLASSES).length;
  const listed = counts.join(', ') + (more > 0 ? `, and ${grouped(more)} more` : '');
  const [name, textOf] = impurityWords(options);
  const average = step.averageGain === undefined ? '' : `, average gain ${bits(step.averageGain)}`;
  return `${rowsText(step.weight)}${listed && ` (${listed})`}, ${name} ${textOf(step.impurity ?? step.entropy)}${average}`;
}

/** "validation accuracy 42.9% without the split and 71.4% with it, so it is made", with digits enough to differ. */
export function validationFacts(
  { validation, chosen }: TreeStep,
  { prune }: TreeSettings,
): string | undefined {
  if (!validation) return undefined;
  const { metric, withoutSplit, withSplit } = validation;
  const step = Math.abs(withSplit - withoutSplit) || 1;
  const decimals = Math.min(5, Math.max(1, Math.ceil(-Math.log10(100 * step))));
  const textOf = (score: number): string =>
    metric === 'rmse' ? numberText(score, 100 * step) : `${(100 * score).toFixed(decimals)}%`;
  const [kept, lost] = prune === 'pre' ? ['made', 'not made'] : ['kept', 'removed'];
  const scores = `${textOf(withoutSplit)} without the split and ${textOf(withSplit)} with it`;
  return `validation ${metric === 'rmse' ? 'RMSE' : metric} ${scores}, so it is ${chosen === null ? lost : kept}`;
}

function splitRules(options: TreeSettings): string[] {
  const kind = treeKindOf(options);
  if (kind === 'cart')
    return [`CART takes the two-way split that leaves the lowest ${impurityWords(options)[0]}.`];
  if (kind === 'id3')
    return [
      `ID3 splits on the feature with the highest ${options.criterion === 'gain' ? 'gain' : 'gain ratio'}.`,
    ];
  return [
    'C4.5 takes the highest gain ratio among features with at least the average gain.',
    "A number's gain is after a penalty of log2(possible thresholds) / rows.",
  ];
}

const PRUNING_RULES: Readonly<Record<string, string>> = {
  true: 'The tree is pruned, so a split may have been raised from where it was chosen.',
  pre: 'From the root down, a split is made only if the tree does better with it on the validation rows.',
  post: 'From the last node back, a split is removed only if the tree does better without it on the validation rows.',
};

/** How to get from a table to its choice, in sentences. */
export function choiceRules(options: TreeSettings): string[] {
  const { featuresPerSplit, prune } = options;
  const rules = splitRules(options);
  if (prune) rules.push(PRUNING_RULES[String(prune)]);
  if (isForest(options) && featuresPerSplit !== 'all') {
    rules.push('In this forest, each node chose among a random few of the features listed.');
  }
  if (isForest(options) && treeKindOf(options) === 'cart')
    rules.push("A forest's search is quicker, and may have missed a feature's best split.");
  return rules;
}
