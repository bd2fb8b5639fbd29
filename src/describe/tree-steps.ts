import { CopseError } from '../core/errors.js';
import { log2 } from '../core/math.js';
import { phrase, setting } from '../core/message.js';
import { treeFeatures } from '../features/sources.js';
import { information } from '../grow/information.js';
import { C45Splitter } from '../grow/multiway/c45.js';
import type { Node } from '../grow/node.js';
import { lastRankUpTo } from '../grow/rows/keys.js';
import { childRows } from '../grow/rows/partition.js';
import { fingerprintOf } from '../learn/fit.js';
import type { Problem } from '../learn/problem/problem.js';
import { withoutIdleRows } from '../learn/training-set.js';
import { type Classifier, checkModel, type Model } from '../model/model.js';
import { treeKindOf } from '../options/applicability.js';
import { checkCount, checkOptionNames } from '../options/option.js';
import { type Column, type Feature, type FeatureValues, type Label, UNSEEN } from '../table/column.js';
import { matchFeatures } from '../table/match/match.js';
import type { Data } from '../table/table.js';
import { type NodeView, viewTree } from '../tree/view.js';
import { type FeatureGain, featureGain, highestGainFirst, type Named, openRoot } from './gain-table.js';
import { classOfNode } from './node-summary.js';

export interface StepGain extends FeatureGain {
  /** C4.5, numeric features: what was taken off `gain` for the choice among thresholds. */
  readonly penalty?: number;
}

/** One node of a tree, with the table from which its split was chosen. Plain JSON. */
export interface TreeStep {
  /** The node's number in its tree; the root is 0. */
  readonly node: number;
  /** Null for the root. */
  readonly parent: number | null;
  /** Which of the parent's branches leads here, from 0. */
  readonly branch: number | null;
  readonly depth: number;
  /** The rows that arrive, or their weight. */
  readonly weight: number;
  /** In the order of the model's `classes`. */
  readonly classWeights: readonly number[];
  readonly entropy: number;
  /** The class that the tree answers for a row that ends here. */
  readonly label: Label;
  /** The feature that is split on; null in a leaf. */
  readonly chosen: string | null;
  /** The features that could split the node, highest gain first; empty in a leaf. */
  readonly gains: readonly StepGain[];
  /** C4.5: only features with at least this gain compete on gain ratio. */
  readonly averageGain?: number;
}

type Root = ReturnType<typeof openRoot>;
type GainTable = Pick<TreeStep, 'gains' | 'averageGain'>;

/**
 * Retraces an ID3 or C4.5 tree over its training data, each node before its children. `tree` picks one of a
 * forest's, from 0. The nodes are those of the finished tree, so what pruning removed is not among them.
 */
export function treeSteps(model: Model, data: Data, options: { tree?: number } = {}): TreeStep[] {
  checkModel(model);
  const { tree = 0 } = options ?? {};
  checkOptionNames(options, ['tree']);
  const kind = treeKindOf(model.options);
  if (kind === 'cart' || model.task !== 'classification') {
    throw new CopseError('UNSUPPORTED', 'Steps are for ID3 and C4.5 trees.', {
      cures: [phrase`train with ${setting('algorithm', 'id3')} or ${setting('algorithm', 'c45')}`],
    });
  }
  checkCount('tree', tree, 0, model.treeCount - 1);
  const problem = trainingProblem(model, data);
  const start = openRoot(problem, model.options, tree, model.forest);
  const named = { features: treeFeatures(model) };
  const gainTable = kind === 'id3' ? () => id3Table(named, start) : c45Tables(named, start);
  const views = viewTree(model.forest.trees[tree], model.forest);
  const { node, keys } = start;
  const steps: TreeStep[] = [];
  const pending = [{ view: views[0], rows: start.root, branch: null as number | null }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { view, rows, branch } = next;
    const { id, parent, depth, weight, split, children, classWeights } = view;
    node.open(rows);
    checkSameRows(node, view);
    steps.push({
      node: id,
      parent: parent < 0 ? null : parent,
      branch,
      depth,
      weight,
      classWeights: [...classWeights],
      entropy: weight > 0 ? Math.max(0, information(classWeights)) / weight : 0,
      label: model.classes[classOfNode(model, view)],
      chosen: split && named.features[split.feature].name,
      ...(split ? gainTable() : { gains: [] }),
    });
    const parts = split ? childRows(node, split, keys) : [];
    for (let at = parts.length - 1; at >= 0; at--) {
      pending.push({ view: views[children[at]], rows: parts[at], branch: at });
    }
  }
  return steps;
}

function id3Table(named: Named, { features, scorer }: Root): GainTable {
  const gains = features.flatMap((feature) => {
    const score = scorer.scoreCategories(feature, true);
    return scorer.groups.count > 1 ? [featureGain(named, score)] : [];
  });
  return { gains: highestGainFirst(gains) };
}

function c45Tables(named: Named, { features, node, recipe, root }: Root): () => GainTable {
  const splitter = new C45Splitter(node, recipe);
  splitter.startTree(root);
  return () => {
    splitter.startNode();
    for (const feature of features) splitter.consider(feature);
    const gains = splitter.candidates.map((score): StepGain => {
      if (score.threshold === undefined) return featureGain(named, score);
      const { values } = node.set.table.features[score.feature];
      const threshold = values[lastRankUpTo(values, score.threshold)];
      return {
        ...featureGain(named, { ...score, threshold }),
        penalty: log2(score.cutCount ?? 1) / node.weight,
      };
    });
    const averageGain = splitter.averageGain();
    return { gains: highestGainFirst(gains), ...(averageGain >= 0 && { averageGain }) };
  };
}

function otherData(): CopseError {
  return new CopseError(
    'BAD_DATA',
    'These are not the rows that the model learned from. Steps need the training data, in its order.',
  );
}

function checkSameRows(node: Node, { classWeights, weight }: NodeView): void {
  const tolerance = 1e-4 * Math.max(1, weight);
  const agrees = (own: number, at: number) => Math.abs(own - classWeights[node.classes[at]]) <= tolerance;
  const own = node.classWeights.subarray(0, node.classCount);
  if (Math.abs(node.weight - weight) > tolerance || !own.every(agrees)) throw otherData();
}

function columnOf({ name, type, categories = [] }: Feature, cells: FeatureValues): Column {
  return cells instanceof Int32Array
    ? { name, type: 'categorical', codes: cells, categories, listed: true }
    : { name, type: type === 'date' ? type : 'numeric', values: cells };
}

/** The problem that the model was trained on, read from `data` by the model's own schema. */
function trainingProblem(model: Classifier, data: Data): Problem {
  const { weightColumn } = model.options;
  const weights: Feature[] = weightColumn === undefined ? [] : [{ name: weightColumn, type: 'numeric' }];
  const wanted = [...model.features, model.targetFeature, ...weights].map((feature) => ({
    ...feature,
    hasGaps: true,
  }));
  const { rowCount, columns } = matchFeatures(data, wanted);
  const [target, rowWeights] = columns.slice(model.features.length);
  const problem = withoutIdleRows(
    {
      rowCount,
      task: 'classification',
      features: model.features.map((feature, index) => columnOf(feature, columns[index])),
      target: columnOf(model.targetFeature, target),
      rowWeights: rowWeights ? Float64Array.from(rowWeights) : null,
      notices: [],
      leftOut: [],
    },
    model.options,
  );
  const hasUnseen = (column: Column) => column.type === 'categorical' && column.codes.includes(UNSEEN);
  const digest = fingerprintOf(problem);
  if (digest !== model.header.fingerprint || [...problem.features, problem.target].some(hasUnseen))
    throw otherData();
  return problem;
}
