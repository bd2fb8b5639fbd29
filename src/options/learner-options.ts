/** The learner's options. A model stores them in this order, and each default may go by those before it. */

import {
  CRITERIA,
  classesOnly,
  forests,
  forValues,
  goalsUnlessValidated,
  id3Trees,
  isForest,
  isolation,
  keepsOrder,
  needsTask,
  notExtraTrees,
  ownCriteria,
  prunes,
  pruning,
  softCartForests,
  TREE_NAMES,
  treeKindOf,
  unlessOff,
  whenBinned,
  whenPruned,
  whenValidated,
  withTarget,
} from './applicability.js';
import { SEED } from './folds.js';
import { type OptionTable, option } from './option.js';
import {
  AT_LEAST_ZERO,
  BOOLEAN,
  COLUMN,
  COLUMNS,
  COUNT,
  dictionaryOf,
  either,
  LABEL,
  listOf,
  number,
  oneOf,
  share,
  whole,
} from './rules.js';
import { THRESHOLD } from './threshold.js';
import { VALIDATION } from './validation.js';

export const DEFAULT_SEED = 1;

export const DATE_PARTS = ['year', 'month', 'dayOfYear', 'day', 'weekday', 'hour', 'instant'] as const;

const classification = needsTask('classification');
const MULTIWAY = ['id3', 'c45'];
const A_COUNT = { ...COUNT, expected: 'a count' };
const FEATURE_AMOUNT = either('amount', A_COUNT, share(), oneOf('sqrt', 'all'));

/** What is to be learned from what. All the trials of a search share these, so that their scores compare. */
export const PROBLEM_OPTIONS = {
  target: option(COLUMN, {
    label: 'Column to predict',
    help: 'the column to predict',
    shortFlag: 't',
    aliases: ['y', 'label', 'className'],
  }),
  /** Inferred from the target by default. */
  task: option(oneOf('classification', 'regression', 'anomaly'), {
    label: 'Kind of answer',
    help: 'the kind of answer',
    choiceLabels: { classification: 'A class', regression: 'A number', anomaly: 'An anomaly score' },
    only: [forValues(['anomaly'], isolation), forValues(['classification', 'regression'], withTarget)],
    usual: 'inferred',
    aliases: ['isClassifier'],
  }),
  /** Use only these columns, in this order. */
  features: option(COLUMNS, { label: 'Features', help: 'use only these columns' }),
  /** Columns to leave out. */
  ignore: option(COLUMNS, { label: 'Leave out', help: 'leave these columns out' }),
  /** Overrides the inferred types, such as `{ zip: 'categorical' }`. */
  types: option(
    dictionaryOf(
      oneOf('numeric', 'categorical', 'date'),
      '"numeric", "categorical" or "date" for each column that it names',
      'zip=categorical,age=numeric,born=date',
    ),
    { label: 'Type', help: "columns' types" },
  ),
  /** The class that thresholds, precision, recall and explanations are about. */
  positive: option(LABEL, {
    label: 'Class of interest',
    help: 'the class of interest',
    usual: 'the rarer of two',
    only: [classification],
  }),
  /** A column of row weights, each 0 or more. */
  weightColumn: option(COLUMN, {
    label: 'Row weights',
    help: 'a column of row weights',
    aliases: ['sample_weight', 'case.weights', 'weights'],
  }),
};

const GENERAL_OPTIONS = {
  ...PROBLEM_OPTIONS,
  /** A random forest by default; `'id3'`, `'c45'` and `'cart'` grow one tree, and `'isolation-forest'` finds outliers. */
  algorithm: option(oneOf('forest', 'extra-trees', 'id3', 'c45', 'cart', 'isolation-forest'), {
    label: 'Learner',
    help: 'the learner',
    choiceLabels: {
      forest: 'Random forest',
      'extra-trees': 'Extra trees',
      ...TREE_NAMES,
      'isolation-forest': 'Isolation forest',
    },
    shortFlag: 'a',
    default: 'forest',
    only: [forValues(MULTIWAY, classesOnly)],
  }),
  /** `'balanced'`, or a weight by class such as `{ yes: 5 }`. */
  classWeights: option(
    either(
      'weights',
      oneOf('balanced'),
      dictionaryOf(AT_LEAST_ZERO, 'a weight of 0 or more for each class that it names', 'yes=5,no=1'),
    ),
    {
      label: 'Class weights',
      help: 'how much each class counts',
      only: [classification],
      aliases: ['class_weight'],
    },
  ),
  /** Two classes: answer `positive` from this probability up, or from one that is chosen to meet this goal. */
  threshold: option(THRESHOLD, {
    label: 'Threshold',
    help: 'from what probability to answer the class of interest',
    usual: 'the likelier class',
    only: [classification, goalsUnlessValidated],
    aliases: ['cutoff'],
  }),
  /** What trees may ask of a date. `'instant'` is the date itself, which is all that ID3 and C4.5 ask by default. */
  dateParts: option(
    either(
      'parts',
      oneOf('auto'),
      listOf(oneOf(...DATE_PARTS), `an array of any of ${DATE_PARTS.join(', ')}`, DATE_PARTS.join(',')),
    ),
    {
      label: 'Parts of dates',
      help: `what trees may ask of a date: ${DATE_PARTS.join(', ')}`,
      default: (learner) => (treeKindOf(learner) === 'cart' ? 'auto' : (['instant'] as const)),
      usual: 'auto; ID3 and C4.5 instant',
    },
  ),
  /** The same data, options and seed give the same model. */
  seed: option(SEED, { label: 'Seed', help: 'the same seed gives the same model', default: DEFAULT_SEED }),
};

const FOREST_OPTIONS = {
  /** How many; 100 by default. */
  trees: option(whole(1, 1_000_000), {
    label: 'Trees',
    help: 'how many trees',
    default: 100,
    only: [forests],
    aliases: ['n_estimators', 'num.trees', 'ntree', 'ntrees', 'numEstimators'],
  }),
  /** The kind of tree in a forest. */
  base: option(oneOf('cart', 'id3', 'c45'), {
    label: 'Kind of tree',
    help: 'the kind of tree',
    choiceLabels: TREE_NAMES,
    default: 'cart',
    only: [forests, forValues(MULTIWAY, notExtraTrees), forValues(MULTIWAY, classesOnly)],
  }),
  /** The rows drawn for each tree. */
  sampleRows: option(either('amount', A_COUNT, share(Infinity)), {
    label: 'Rows for each tree',
    help: 'rows drawn for each tree',
    default: { fraction: 1 },
    usual: '100%; isolation forest 256',
    only: [forests],
    aliases: ['max_samples', 'sample.fraction', 'subsample'],
  }),
  /** Whether a tree may draw a row more than once. */
  withReplacement: option(BOOLEAN, {
    label: 'Draw with replacement',
    help: 'a row may be drawn more than once',
    off: { flag: 'without-replacement', help: 'a row is drawn at most once for each tree' },
    // Extra trees leave no row out, unless the user asks for a sample.
    default: ({ algorithm }) => algorithm !== 'extra-trees',
    only: [forests],
    aliases: ['bootstrap', 'replacement', 'replace', 'useSampleBagging'],
  }),
  /** The features drawn at each node. */
  featuresPerSplit: option(FEATURE_AMOUNT, {
    label: 'Features for each split',
    help: 'drawn at each node',
    default({ task, featuresPerTree = 'all' }) {
      // A subset for each tree is randomness enough: such trees may use all of theirs.
      if (featuresPerTree !== 'all') return 'all';
      return task === 'regression' ? { fraction: 0.5 } : 'sqrt';
    },
    usual: 'sqrt; regression 50%',
    only: [forests],
    aliases: ['max_features', 'mtry'],
  }),
  /** The features drawn once for each tree. */
  featuresPerTree: option(FEATURE_AMOUNT, {
    label: 'Features for each tree',
    help: 'drawn once for each tree',
    default: 'all',
    only: [forests],
    aliases: ['maxFeatures'],
  }),
  /** `'soft'` averages probabilities, and `'hard'` counts one vote a tree. */
  voting: option(oneOf('soft', 'hard'), {
    label: 'Voting',
    help: 'average probabilities, or count votes',
    choiceLabels: { soft: 'By probabilities', hard: 'One vote a tree' },
    default: 'soft',
    only: [forests, forValues(['hard'], classification)],
    aliases: ['selectionMethod'],
  }),
  /** Forests of CART trees: how far each node's answer is pulled toward its parent's, in rows. */
  shrinkage: option(AT_LEAST_ZERO, {
    label: 'Shrinkage',
    help: "pull each node's answer toward its parent's, by so many rows",
    default: 0,
    only: [softCartForests],
  }),
  /** Regression forests: keep each leaf's targets, for `predictQuantiles`. */
  quantiles: option(BOOLEAN, {
    label: 'Prediction intervals',
    help: 'keep what prediction intervals need',
    only: [unlessOff(forests), unlessOff(needsTask('regression'))],
  }),
  /** Compute out-of-bag scores; true by default. */
  outOfBag: option(BOOLEAN, {
    label: 'Out-of-bag scores',
    help: 'compute out-of-bag scores',
    off: { help: 'skip them, and what is tuned on them' },
    default: true,
    only: [unlessOff(forests)],
    aliases: ['oob_score', 'noOOB', 'oob'],
  }),
};

const TREE_OPTIONS = {
  /** The root has depth 0. */
  maxDepth: option(whole(0), {
    label: 'Greatest depth',
    help: 'the root has depth 0',
    usual: 'no limit; isolation forest 8',
    aliases: ['max_leaf_nodes'],
  }),
  /** The smallest leaf. */
  minRowsPerLeaf: option(COUNT, {
    label: 'Fewest rows in a leaf',
    help: 'the smallest leaf',
    default: (learner) => (treeKindOf(learner) === 'c45' ? 2 : 1),
    usual: '1; C4.5 2',
    aliases: ['min_samples_leaf', 'minbucket', 'minNumObj', 'min_weight_fraction_leaf', 'max_leaf_nodes'],
  }),
  /** Smaller nodes are leaves. */
  minRowsPerSplit: option(COUNT, {
    label: 'Fewest rows to split',
    help: 'the smallest node that is split',
    default: 2,
    usual: '2; chosen out of bag in a forest of CART trees',
    aliases: ['min_samples_split', 'minNumSamples', 'min.node.size'],
  }),
  /** The least drop in a node's impurity that is worth a split. */
  minGain: option(AT_LEAST_ZERO, {
    label: 'Least gain',
    help: 'the least gain worth a split',
    default: 0,
    aliases: ['min_impurity_decrease', 'gainThreshold'],
  }),
  /** CART: `'gini'` or `'entropy'`. ID3: `'gain'` or `'gain-ratio'`. */
  criterion: option(oneOf('gini', 'entropy', 'gain', 'gain-ratio'), {
    label: 'Split by',
    help: 'what a split is judged by',
    choiceLabels: {
      gini: 'Gini impurity',
      entropy: 'Entropy',
      gain: 'Information gain',
      'gain-ratio': 'Gain ratio',
    },
    default: (learner) => CRITERIA[treeKindOf(learner)][0],
    usual: 'CART gini; ID3 gain',
    only: [classification, ownCriteria],
    aliases: ['gainFunction', 'splitrule'],
  }),
  /** ID3: `'bins'` cuts a number into equal intervals, and `'threshold'` in two where that gains most. */
  numericSplits: option(oneOf('bins', 'threshold'), {
    label: 'Split numbers',
    help: 'how ID3 splits a number',
    choiceLabels: { bins: 'Into equal bins', threshold: 'At the best threshold' },
    default: 'bins',
    only: [id3Trees],
  }),
  /** Cut each numeric column into this many equal intervals, and treat them as categories. */
  equalWidthBins: option(whole(2, 10_000), {
    label: 'Bins for numbers',
    help: 'cut numeric columns into equal intervals',
    default: (learner) => (treeKindOf(learner) === 'id3' ? 5 : undefined),
    usual: 'none; ID3 5',
    only: [whenBinned],
  }),
  /** ID3: share a row with a missing value among the branches, as C4.5 does. */
  spreadMissing: option(BOOLEAN, {
    label: 'Spread missing values',
    help: 'ID3: share a row with a missing value among the branches',
    only: [unlessOff(id3Trees)],
  }),
  /**
   * `'pre'` or `'post'` prunes any single tree on `validation`. `true` is C4.5's own pruning, which a single
   * C4.5 tree has by default.
   */
  prune: option(oneOf<boolean | 'pre' | 'post'>(true, false, 'pre', 'post'), {
    label: 'Pruning',
    help: "prune by C4.5's estimate or, given a value, on validation rows",
    choiceLabels: { pre: 'While growing, on validation rows', post: 'After growing, on validation rows' },
    off: { help: 'leave C4.5 trees unpruned' },
    default: (learner) =>
      treeKindOf(learner) === 'c45' ? !isForest(learner) || learner.pruneConfidence !== undefined : undefined,
    usual: 'for a single C4.5 tree',
    only: [pruning],
  }),
  /** What `prune: 'pre'` and `'post'` judge splits on: data, or a share that is held out of the training rows. */
  validation: option(VALIDATION, {
    label: 'Rows held out for pruning',
    help: 'the rows to prune on',
    usual: 'none',
    only: [whenValidated],
  }),
  /** C4.5 only. Lower prunes more. */
  pruneConfidence: option(
    number('above 0 and at most 0.5', (value) => value > 0 && value <= 0.5, 'p'),
    {
      label: 'Pruning confidence',
      help: 'C4.5: lower prunes more',
      default: 0.25,
      only: [prunes('c45'), whenPruned],
      aliases: ['confidenceFactor'],
    },
  ),
  /** CART only. Higher prunes more. */
  costComplexity: option(AT_LEAST_ZERO, {
    label: 'Cost of a leaf',
    help: 'CART: higher prunes more',
    default: 0,
    only: [prunes('cart')],
    aliases: ['ccp_alpha'],
  }),
  /** Columns with which the prediction, or the positive class's probability, may only go `'up'` or `'down'`. */
  monotonic: option(
    dictionaryOf(oneOf('up', 'down'), '"up" or "down" for each column that it names', 'area=up,age=down'),
    {
      label: 'One-way columns',
      help: 'as these columns rise, the answer may only go up, or down',
      only: [keepsOrder],
      aliases: ['monotonic_cst', 'monotone_constraints'],
    },
  ),
};

/** The options that the isolation forest takes. It refuses every other, so that a new one cannot be ignored by it. */
export const TARGETLESS_OPTIONS = [
  'algorithm',
  'task',
  'features',
  'ignore',
  'types',
  'dateParts',
  'seed',
  'trees',
  'sampleRows',
  'featuresPerTree',
  'maxDepth',
] as const;
export type TargetlessOption = (typeof TARGETLESS_OPTIONS)[number];

const scoped = <Table extends OptionTable>(table: Table): Table =>
  Object.fromEntries(
    Object.entries(table).map(([name, entry]) => [
      name,
      TARGETLESS_OPTIONS.includes(name as TargetlessOption)
        ? entry
        : { ...entry, only: [withTarget, ...(entry.only ?? [])] },
    ]),
  ) as Table;

/** By the headings that help, forms and docs/options.md show. */
export const LEARNER_GROUPS = {
  'What to learn': scoped(GENERAL_OPTIONS),
  Forests: scoped(FOREST_OPTIONS),
  Trees: scoped(TREE_OPTIONS),
};
export const LEARNER_OPTIONS = scoped({ ...GENERAL_OPTIONS, ...FOREST_OPTIONS, ...TREE_OPTIONS });
