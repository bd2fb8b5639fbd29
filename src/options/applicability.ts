import { CopseError } from '../core/errors.js';
import type { Criterion, LearnerOptions, Task, TreeKind } from './types.js';

export const TREE_NAMES: Readonly<Record<TreeKind, string>> = { cart: 'CART', id3: 'ID3', c45: 'C4.5' };

const CRITERIA: Readonly<Record<TreeKind, readonly Criterion[]>> = {
  cart: ['gini', 'entropy'],
  id3: ['gain', 'gain-ratio'],
  c45: ['gain-ratio'],
};
const FOREST_OPTIONS = [
  'base',
  'trees',
  'sampleRows',
  'withReplacement',
  'featuresPerSplit',
  'featuresPerTree',
  'voting',
  'quantiles',
  'outOfBag',
] as const;

export function isForest({ algorithm = 'forest' }: LearnerOptions): boolean {
  return algorithm === 'forest' || algorithm === 'extra-trees';
}

export function treeKindOf({ algorithm = 'forest', base = 'cart' }: LearnerOptions): TreeKind {
  return algorithm === 'forest' || algorithm === 'extra-trees' ? base : algorithm;
}

function refuse(message: string): never {
  throw new CopseError('BAD_OPTION', message);
}

/** Refuses an option that the algorithm would otherwise have to ignore. */
export function checkAlgorithmFits(options: LearnerOptions): void {
  const kind = treeKindOf(options);
  const tree = TREE_NAMES[kind];
  const { algorithm, criterion, prune, pruneConfidence, costComplexity, shrinkage } = options;
  if (!isForest(options)) checkSingleTree(options, kind);
  if (algorithm === 'extra-trees' && kind !== 'cart') {
    refuse(`Extra trees are CART trees. For ${tree} trees, use \`algorithm: 'forest'\`.`);
  }
  if (criterion && !CRITERIA[kind].includes(criterion)) {
    refuse(`${tree} takes \`criterion\` "${CRITERIA[kind].join('" or "')}", not "${criterion}".`);
  }
  if (kind !== 'c45' && (prune !== undefined || pruneConfidence !== undefined)) {
    const cure = kind === 'cart' ? 'Prune CART with `costComplexity`.' : 'Limit ID3 with `maxDepth`.';
    refuse(`\`${prune === undefined ? 'pruneConfidence' : 'prune'}\` is for C4.5 trees. ${cure}`);
  }
  if (prune === false && pruneConfidence !== undefined) {
    refuse('`pruneConfidence` does nothing with `prune: false`. Leave one of them out.');
  }
  if (kind !== 'cart' && costComplexity !== undefined) {
    refuse(`\`costComplexity\` prunes CART trees, not ${tree} trees.`);
  }
  if (shrinkage !== undefined && (!isForest(options) || kind !== 'cart' || options.voting === 'hard')) {
    refuse('`shrinkage` needs a forest of CART trees with soft voting.');
  }
}

function checkSingleTree(options: LearnerOptions, kind: TreeKind): void {
  for (const name of FOREST_OPTIONS) {
    const isOff = (name === 'outOfBag' || name === 'quantiles') && options[name] === false;
    if (options[name] === undefined || isOff) continue;
    const shown = options[name] === false ? `${name}: false` : name;
    refuse(
      `\`${shown}\` is for forests, and \`algorithm: '${kind}'\` grows one tree. ` +
        `For a forest of such trees, use \`algorithm: 'forest'\` with \`base: '${kind}'\`.`,
    );
  }
}

/** Refuses an option that the task gives no meaning to. `why` tells how the task was inferred. */
export function checkTaskFits(options: LearnerOptions, task: Task, why = ''): void {
  if (task === 'classification') {
    if (options.quantiles) refuse(`\`quantiles\` needs regression, and this is classification${why}.`);
    return;
  }
  const kind = treeKindOf(options);
  if (kind !== 'cart') refuse(`${TREE_NAMES[kind]} predicts classes only. For regression, use CART trees.`);
  const misfit =
    (['positive', 'classWeights', 'criterion'] as const).find((name) => options[name] !== undefined) ??
    (options.voting === 'hard' ? "voting: 'hard'" : undefined);
  if (misfit) refuse(`\`${misfit}\` needs classification, and this is regression${why}.`);
}
