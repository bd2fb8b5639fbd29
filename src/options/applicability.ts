/** Where options apply. One that the algorithm or the task would have to ignore is refused. */
import { type Phrase, phrase, type Statement, setting } from '../core/message.js';
import type { Algorithm, Criterion, Task, TreeKind } from './types.js';

export const TREE_NAMES: Readonly<Record<TreeKind, string>> = { cart: 'CART', id3: 'ID3', c45: 'C4.5' };

interface Shape {
  readonly algorithm?: Algorithm;
  readonly base?: TreeKind;
  readonly task?: Task;
}

export function isForest({ algorithm = 'forest' }: Shape): boolean {
  return !(algorithm in TREE_NAMES);
}

export const isIsolation = ({ algorithm }: Shape): boolean => algorithm === 'isolation-forest';

export function treeKindOf({ algorithm = 'forest', base = 'cart' }: Shape): TreeKind {
  return isForest({ algorithm }) ? base : (algorithm as TreeKind);
}

/** What scopes and defaults go by. Until the task is known, every scope allows any task. */
export type Learner = Shape & Readonly<Record<string, unknown>>;

/** Says why an option does not apply, in words that follow its name. Without `value`, it asks about any. */
export type Scope = (learner: Learner, value?: unknown) => Statement | undefined;

const unless = (holds: boolean, says: Phrase, ...cures: Phrase[]): Statement | undefined =>
  holds ? undefined : { says, cures };

/** The first reason why an option, or one value of it, does not apply. */
export function objection(
  { only = [] }: { only?: readonly Scope[] },
  learner: object,
  value?: unknown,
): Statement | undefined {
  return only.map((scope) => scope(learner as Learner, value)).find(Boolean);
}

/** Holds some of an option's values to a scope. */
export const forValues =
  (values: readonly unknown[], scope: Scope): Scope =>
  (learner, value) =>
    values.includes(value) ? scope(learner, value) : undefined;

/** Lets an option be turned off anywhere. */
export const unlessOff =
  (scope: Scope): Scope =>
  (learner, value) =>
    value === false ? undefined : scope(learner, value);

export const needsTask =
  (wanted: Task): Scope =>
  ({ task = wanted }) =>
    unless(task === wanted, `needs ${wanted}, and this is ${task}.`);

export const withTarget: Scope = (learner) =>
  unless(
    !isIsolation(learner),
    'is not for the isolation forest, which has no target and cuts at random.',
    'leave it out',
  );

export const isolation: Scope = (learner) =>
  unless(isIsolation(learner), phrase`needs ${setting('algorithm', 'isolation-forest')}.`);

export const forests: Scope = (learner) =>
  unless(
    isForest(learner),
    phrase`is for forests, and ${setting('algorithm', learner.algorithm)} grows one tree.`,
    phrase`for a forest of such trees, use ${setting('algorithm', 'forest')} with ${setting('base', learner.algorithm)}`,
  );

export const classesOnly: Scope = ({ task = 'classification' }) =>
  unless(task === 'classification', 'predicts classes only.', `for ${task}, use CART trees`);

export const notExtraTrees: Scope = ({ algorithm }) =>
  unless(
    algorithm !== 'extra-trees',
    'is for random forests. Extra trees are CART trees.',
    phrase`use ${setting('algorithm', 'forest')}`,
  );

const LIMITED_BY = { cart: 'costComplexity', id3: 'maxDepth', c45: 'pruneConfidence' } as const;

export const prunes =
  (wanted: TreeKind): Scope =>
  (learner) => {
    const kind = treeKindOf(learner);
    const says = `prunes ${TREE_NAMES[wanted]} trees, not ${TREE_NAMES[kind]} trees.`;
    return unless(kind === wanted, says, phrase`use ${setting(LIMITED_BY[kind])}`);
  };

export const whenPruned: Scope = ({ prune }) =>
  unless(
    prune === undefined || prune === true,
    phrase`does nothing with ${setting('prune', prune)}.`,
    'leave one of them out',
  );

/** Any single tree can be pruned on validation rows. Only C4.5 has a pruning of its own to turn on or off. */
export const pruning: Scope = (learner, value) => {
  if (typeof value === 'string')
    return unless(
      !isForest(learner),
      'is for a single tree.',
      phrase`use ${setting('algorithm', treeKindOf(learner))}`,
    );
  return value === undefined && !isForest(learner) ? undefined : prunes('c45')(learner);
};

export const whenValidated: Scope = ({ prune }) =>
  unless(
    typeof prune === 'string',
    phrase`is what ${setting('prune', 'pre')} and ${setting('prune', 'post')} judge the splits on.`,
    'add one of them',
  );

/** A goal is met on trees that stand in for the model's own, and those have no validation rows. */
export const goalsUnlessValidated: Scope = ({ prune }, value) =>
  unless(
    typeof prune !== 'string' || value === undefined || typeof value === 'number',
    phrase`cannot be sought for a tree with ${setting('prune', prune)}.`,
    'give a probability',
  );

export const id3Trees: Scope = (learner) =>
  unless(treeKindOf(learner) === 'id3', `is for ID3 trees, not ${TREE_NAMES[treeKindOf(learner)]} trees.`);

export const whenBinned: Scope = ({ numericSplits }) =>
  unless(
    numericSplits !== 'threshold',
    phrase`does nothing with ${setting('numericSplits', 'threshold')}.`,
    'leave one of them out',
  );

/** Bins are split as categories, shrinkage moves a leaf by a path of its own, and kept targets are not clipped. */
export const keepsOrder: Scope = (learner) => {
  const other = ['equalWidthBins', 'shrinkage', 'quantiles'].find((name) => learner[name]);
  return (
    unless(treeKindOf(learner) === 'cart', 'is for CART trees and their forests.') ??
    unless(!other, phrase`cannot be kept with ${setting(other ?? '')}.`, 'leave one of them out')
  );
};

export const softCartForests: Scope = (learner) =>
  unless(
    isForest(learner) && treeKindOf(learner) === 'cart' && learner.voting !== 'hard',
    'needs a forest of CART trees with soft voting.',
  );

/** Each kind of tree's criteria, the default first. */
export const CRITERIA: Readonly<Record<TreeKind, readonly Criterion[]>> = {
  cart: ['gini', 'entropy'],
  id3: ['gain', 'gain-ratio'],
  c45: ['gain-ratio'],
};

export const ownCriteria: Scope = (learner, value) => {
  const kind = treeKindOf(learner);
  return unless(
    value === undefined || CRITERIA[kind].includes(value as Criterion),
    `is not for ${TREE_NAMES[kind]} trees, which take "${CRITERIA[kind].join('" or "')}".`,
  );
};
