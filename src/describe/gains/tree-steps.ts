import { CopseError } from '../../core/errors.js';
import { phrase, setting } from '../../core/message.js';
import { recalledProblem } from '../../evaluate/training.js';
import { treeFeatures } from '../../features/sources.js';
import { information } from '../../grow/information.js';
import type { Node } from '../../grow/node.js';
import { childRows } from '../../grow/rows/partition.js';
import { ROW_MASK } from '../../grow/rows/rows.js';
import { workspace } from '../../grow/rows/workspace.js';
import { fingerprintOf } from '../../learn/fit.js';
import type { Problem } from '../../learn/problem/problem.js';
import { withoutIdleRows } from '../../learn/training-set.js';
import { checkModel } from '../../model/check-model.js';
import type { SplitTrial } from '../../model/header.js';
import type { Model } from '../../model/model.js';
import { treeKindOf } from '../../options/applicability.js';
import { checkCount, checkOptionNames } from '../../options/option.js';
import { type Column, type Feature, type Label, UNSEEN } from '../../table/column.js';
import { matchFeatures } from '../../table/match/match.js';
import type { Data } from '../../table/table.js';
import { type NodeView, viewTree } from '../../tree/view.js';
import { summarizeNode } from '../node-summary.js';
import { CANDIDATE_LISTERS, type Candidates, impurityOf } from './candidates.js';
import { openRoot } from './gain-table.js';
import { hasSteps } from './gain-text.js';

export type { StepGain } from './candidates.js';

/** How the whole tree did on the validation rows when pruning came to a node. */
export interface StepValidation {
  /** The feature whose split was judged. It was kept if it is the step's `chosen`. */
  readonly feature: string;
  readonly metric: 'accuracy' | 'rmse';
  readonly withoutSplit: number;
  readonly withSplit: number;
}

/** One node of a tree, with the table from which its split was chosen. Plain JSON. */
export interface TreeStep extends Candidates {
  /** The node's number in its tree; the root is 0. */
  readonly node: number;
  /** Null for the root. */
  readonly parent: number | null;
  /** Which of the parent's branches leads here, from 0. */
  readonly branch: number | null;
  readonly depth: number;
  /** The rows that arrive, or their weight. */
  readonly weight: number;
  /** In the order of the model's `classes`; empty in regression. */
  readonly classWeights: readonly number[];
  /** Of the classes, in bits; 0 in regression. */
  readonly entropy: number;
  /** CART: the Gini index, entropy or variance that its candidates' gains are taken from. */
  readonly impurity?: number;
  /** What the tree answers for a row that ends here. */
  readonly label: Label;
  /** The feature that is split on; null in a leaf. */
  readonly chosen: string | null;
  /** Only for a tree that was pruned on validation rows. */
  readonly validation?: StepValidation;
}

/**
 * Retraces a tree over its training data, each node before its children. `tree` picks one of a forest's, from 0.
 * The nodes are those of the finished tree, so what pruning removed is not among them.
 */
export function treeSteps(model: Model, data: Data, options: { tree?: number } = {}): TreeStep[] {
  checkModel(model);
  const { tree = 0 } = options ?? {};
  checkOptionNames(options, ['tree']);
  return retrace(model, data, tree);
}

/** As `treeSteps`. With `only`, it spares itself the searches at all other nodes. */
export function retrace(model: Model, data: Data, tree: number, only?: readonly number[]): TreeStep[] {
  if (!hasSteps(model.options)) {
    throw new CopseError(
      'UNSUPPORTED',
      'Steps are for trees that take the split of highest gain, not for random or constrained ones.',
      {
        cures: [
          phrase`train with ${setting('algorithm', 'cart')} or ${setting('algorithm', 'forest')}, and without ${setting('monotonic')}`,
        ],
      },
    );
  }
  checkCount('tree', tree, 0, model.treeCount - 1);
  const start = openRoot(trainingProblem(model, data), model.options, tree, model.forest, weighingOf(model));
  const features = treeFeatures(model);
  const { node, keys, recipe } = start;
  const listCandidates = CANDIDATE_LISTERS[treeKindOf(model.options)](start, features);
  const trials = new Map(model.header.pruning?.trials.map((trial) => [trial[0], trial]));
  const views = viewTree(model.forest.trees[tree], model.forest);
  const wanted = only && new Set(only);
  const leadsToWanted = new Set<number>();
  for (const id of only ?? [])
    for (let at = id; at >= 0 && !leadsToWanted.has(at); at = views[at].parent) leadsToWanted.add(at);
  const steps: TreeStep[] = [];
  const pending = [{ view: views[0], rows: start.root, branch: null as number | null }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { view, rows, branch } = next;
    const { id, parent, depth, weight, split, children, classWeights } = view;
    if (wanted && !leadsToWanted.has(id)) continue;
    const trial = trials.get(id);
    node.open(rows);
    checkSameRows(node, view);
    if (!wanted || wanted.has(id))
      steps.push({
        node: id,
        parent: parent < 0 ? null : parent,
        branch,
        depth,
        weight,
        classWeights: [...classWeights],
        entropy: weight > 0 ? Math.max(0, information(classWeights)) / weight : 0,
        ...(recipe.kind === 'cart' && { impurity: impurityOf(node, recipe) }),
        label: summarizeNode(model, view).prediction,
        chosen: split && features[split.feature].name,
        ...(split || trial ? listCandidates(rows) : { gains: [] }),
        ...(trial && { validation: validationOf(model, trial) }),
      });
    const parts = split ? childRows(node, split, keys) : [];
    for (let at = parts.length - 1; at >= 0; at--) {
      pending.push({ view: views[children[at]], rows: parts[at], branch: at });
    }
  }
  return steps;
}

/** A forest of format 1, which has no `inputs`, weighed its rows as a single tree does. */
const weighingOf = ({ options, header }: Model): Model['options'] =>
  header.inputs ? options : { ...options, algorithm: treeKindOf(options) };

function validationOf(model: Model, [, index, without, withSplit]: SplitTrial): StepValidation {
  const feature = treeFeatures(model)[index].name;
  return model.classes
    ? { feature, metric: 'accuracy', withoutSplit: 1 - without, withSplit: 1 - withSplit }
    : { feature, metric: 'rmse', withoutSplit: without, withSplit };
}

function otherData(): CopseError {
  return new CopseError(
    'BAD_DATA',
    'These are not the rows that the model learned from. Steps need the training data, in its order.',
  );
}

function meanTarget({ set, start, count, weight }: Node): number {
  const { words, weights } = workspace;
  let mean = 0;
  for (let i = 0; i < count; i++) mean += (weights[i] / weight) * set.targets[words[start + i] & ROW_MASK];
  return mean;
}

function checkSameRows(node: Node, { classWeights, weight, mean }: NodeView): void {
  const tolerance = 1e-4 * Math.max(1, weight);
  const agrees = (own: number, at: number) => Math.abs(own - classWeights[node.classes[at]]) <= tolerance;
  const own = node.classWeights.subarray(0, node.classCount);
  if (Math.abs(node.weight - weight) > tolerance || !own.every(agrees)) throw otherData();
  // Targets are scaled to at most 1.
  if (classWeights.length === 0 && Math.abs(meanTarget(node) - mean) * node.set.targetScale > 1e-4)
    throw otherData();
}

/** The problem that the model was trained on, read from `data` by the model's own schema. */
function trainingProblem(model: Model, data: Data): Problem {
  const { weightColumn } = model.options;
  const weights: Feature[] = weightColumn === undefined ? [] : [{ name: weightColumn, type: 'numeric' }];
  const wanted = [...model.features, model.targetFeature, ...weights].map((feature) => ({
    ...feature,
    hasGaps: true,
  }));
  const columns = [...matchFeatures(data, wanted).columns];
  const [targets, rowWeights] = columns.splice(model.features.length);
  const whole = recalledProblem(model, columns, targets, rowWeights ? Float64Array.from(rowWeights) : null);
  const problem = withoutIdleRows(whole, model.options);
  const hasUnseen = (column: Column) => column.type === 'categorical' && column.codes.includes(UNSEEN);
  const digest = fingerprintOf(problem);
  if (digest !== model.header.fingerprint || [...problem.features, problem.target].some(hasUnseen))
    throw otherData();
  return problem;
}
