import { counted, printable, quote } from '../../core/words.js';
import { decisionText, featureText, latestText } from '../../describe/model-text.js';
import type { LatestScores } from '../../evaluate/latest.js';
import type { Model } from '../../model/model.js';
import { isForest, isIsolation, TREE_NAMES, treeKindOf } from '../../options/applicability.js';
import type { ColumnType } from '../../table/column.js';
import { lists, shortened } from './layout.js';
import { scoreLines } from './scores.js';
import { bold } from './terminal.js';

function learnerName({ options, treeCount }: Model): string {
  if (isIsolation(options)) return `Isolation forest of ${counted(treeCount, 'tree')}`;
  const tree = `${TREE_NAMES[treeKindOf(options)]} tree`;
  if (!isForest(options)) return tree;
  return `Forest of ${counted(treeCount, options.algorithm === 'extra-trees' ? 'extra tree' : tree)}`;
}

/** What the model predicts, what it took each column for, and what it left out. */
export function summaryLines(model: Model): string[] {
  const { rowCount, leftOut, pruning } = model.header;
  const ofType = (wanted: ColumnType) =>
    model.features.flatMap(({ type }, column) => (type === wanted ? featureText(model.header, column) : []));
  const aim = isIsolation(model.options) ? '' : ` for ${quote(model.target)}: ${model.task}`;
  const title = `${learnerName(model)}${aim}, from ${counted(rowCount, 'row')}`;
  return [
    bold(printable(title)),
    ...lists([
      ['classes', shortened(model.classes?.map(String) ?? [], 30)],
      ['answers', [decisionText(model) ?? []].flat()],
      ['numeric', ofType('numeric')],
      ['categorical', ofType('categorical')],
      ['date', ofType('date')],
      ['left out', [...leftOut.map(({ name }) => name), ...(model.options.ignore ?? [])]],
      ['pruned on', pruning ? [counted(pruning.rowCount, 'validation row')] : []],
      ['size', [counted(model.nodeCount, 'node'), counted(model.leafCount, 'leaf', 'leaves')]],
    ]),
  ];
}

export function outOfBagLines({ outOfBag, header }: Model): string[] {
  return outOfBag ? scoreLines('Out-of-bag scores', outOfBag, { isTilted: !!header.decision }) : [];
}

export function latestLines({ treeCount, header }: Model, latest: LatestScores | null): string[] {
  if (!latest) return [];
  const scores = scoreLines('Scores for the latest fifth,', latest.scores, { isTilted: !!header.decision });
  return [...scores, printable(`  ${latestText(latest, treeCount)}`)];
}

/** The summary for `--json`. */
export function summaryOf(model: Model): object {
  const { task, target, classes, options, notices, treeCount, nodeCount, leafCount, outOfBag } = model;
  const { rowCount, leftOut } = model.header;
  const features = model.features.map(({ name, type, categories }) => ({ name, type, categories }));
  const sizes = { rowCount, treeCount, nodeCount, leafCount };
  const { threshold } = model.forest;
  return { task, target, classes, threshold, features, leftOut, ...sizes, options, notices, outOfBag };
}
