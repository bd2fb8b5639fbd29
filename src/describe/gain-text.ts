/** Tables of gains in words, for the terminal and for pages alike. */
import { bits, grouped, rowsText } from '../core/words.js';
import { isForest, treeKindOf } from '../options/applicability.js';
import type { LearnerOptions } from '../options/types.js';
import type { Feature, Label } from '../table/column.js';
import { valueText } from './bounds.js';
import { labelText } from './condition-text.js';
import type { StepGain, TreeStep } from './tree-steps.js';

const MOST_CLASSES = 10;

/** A heading, then a row for each gain. Thresholds and penalties have a column only where there are some. */
export function gainRows(gains: readonly StepGain[], features: readonly Feature[]): string[][] {
  const types = new Map(features.map(({ name, type }) => [name, type]));
  const columns: [heading: string, cellOf: (row: StepGain) => string | false][] = [
    ['feature', ({ feature }) => feature],
    ['gain', ({ gain }) => bits(gain)],
    ['split info', ({ splitInfo }) => bits(splitInfo)],
    ['gain ratio', ({ gainRatio }) => bits(gainRatio)],
    [
      'threshold',
      ({ feature, threshold }) => threshold !== undefined && valueText(types.get(feature), threshold),
    ],
    ['penalty', ({ penalty }) => penalty !== undefined && bits(penalty)],
  ];
  const filled = columns.filter(([, cellOf]) => gains.some((row) => cellOf(row) !== false));
  return [
    filled.map(([heading]) => heading),
    ...gains.map((row) => filled.map(([, cellOf]) => cellOf(row) || '')),
  ];
}

/** "14 rows (false 5, true 9), entropy 0.9403". */
export function stepFacts(step: TreeStep, classes: readonly Label[]): string {
  const counts = step.classWeights.flatMap((count, k) =>
    count > 0 ? `${labelText(classes[k])} ${grouped(Number(count.toFixed(2)))}` : [],
  );
  const more = counts.splice(MOST_CLASSES).length;
  const listed = counts.join(', ') + (more > 0 ? `, and ${grouped(more)} more` : '');
  const average = step.averageGain === undefined ? '' : `, average gain ${bits(step.averageGain)}`;
  return `${rowsText(step.weight)}${listed && ` (${listed})`}, entropy ${bits(step.entropy)}${average}`;
}

/** How to get from a table to its choice, in sentences. */
export function choiceRules(options: LearnerOptions): string[] {
  const { criterion, featuresPerSplit, prune } = options;
  const rules =
    treeKindOf(options) === 'id3'
      ? [`ID3 splits on the feature with the highest ${criterion === 'gain' ? 'gain' : 'gain ratio'}.`]
      : [
          'C4.5 takes the highest gain ratio among features with at least the average gain.',
          "A number's gain is after a penalty of log2(possible thresholds) / rows.",
        ];
  if (prune) rules.push('The tree is pruned, so a split may have been raised from where it was chosen.');
  if (isForest(options) && featuresPerSplit !== 'all') {
    rules.push('In this forest, each node chose among a random few of the features listed.');
  }
  return rules;
}
