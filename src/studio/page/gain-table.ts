import { bits, rowsText } from '../../core/words.js';
import { valueText } from '../../describe/bounds.js';
import { labelText } from '../../describe/condition-text.js';
import type { StepGain, TreeStep } from '../../index.js';
import { element, table } from '../../report/view/dom.js';
import { weight } from '../../report/view/numbers.js';
import type { ModelSummary } from '../engine/workshop.js';

const MOST_FEATURES = 30;
const MOST_CLASSES = 10;

function ruleOf({ averageGain }: TreeStep, { options }: ModelSummary): string {
  if (averageGain === undefined) {
    return `The highest ${options.criterion === 'gain' ? 'gain' : 'gain ratio'} wins.`;
  }
  const rule = `The highest gain ratio wins, among features with at least the average gain, ${bits(averageGain)}.`;
  return options.prune ? `${rule} Pruning may have raised a split from where it was chosen.` : rule;
}

/** What one node of an ID3 or C4.5 tree held, and what each feature would have gained there. */
export function gainTable(step: TreeStep, model: ModelSummary): HTMLElement {
  const { gains, chosen, classWeights } = step;
  const classes = model.targetFeature.categories ?? [];
  const counts = classWeights.flatMap((count, k) =>
    count > 0 ? `${labelText(classes[k])}: ${weight(count)}` : [],
  );
  const listed = counts.slice(0, MOST_CLASSES).join(', ') + (counts.length > MOST_CLASSES ? ', …' : '');
  const facts = element(
    'p',
    `${rowsText(step.weight)}${listed && ` (${listed})`}, entropy ${bits(step.entropy)} bits.`,
  );
  if (gains.length === 0) return element('div.gains', facts);

  const types = new Map(model.features.map(({ name, type }) => [name, type]));
  const thresholdText = ({ feature, threshold }: StepGain): string =>
    threshold === undefined ? '' : valueText(types.get(feature), threshold);
  const hasNumbers = gains.some(({ threshold }) => threshold !== undefined);
  const rows = gains
    .filter(({ feature }, place) => place < MOST_FEATURES || feature === chosen)
    .map((row) => [
      row.feature === chosen ? element('strong', `${row.feature} (chosen)`) : row.feature,
      ...[row.gain, row.splitInfo, row.gainRatio].map(bits),
      ...(hasNumbers ? [thresholdText(row), row.penalty === undefined ? '' : bits(row.penalty)] : []),
    ]);
  const head = [
    'feature',
    'gain',
    'split info',
    'gain ratio',
    ...(hasNumbers ? ['threshold', 'penalty'] : []),
  ];
  const isDrawn = model.treeCount > 1 && model.options.featuresPerSplit !== 'all';
  const remarks = [
    ruleOf(step, model),
    hasNumbers && "A number's gain is after its penalty for the choice of threshold.",
    isDrawn && 'In this forest, each node chose among a random few of these.',
  ];
  return element(
    'div.gains.sheet',
    facts,
    table([head, ...rows]),
    element('p.soft', remarks.filter(Boolean).join(' ')),
  );
}
