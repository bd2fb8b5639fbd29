/** Takes out of a report the nodes, categories and classes of a row or two, and the cells that notices quote. */
import { type Message, noticesOf, type Phrase, setting } from '../../core/message.js';
import { quote } from '../../core/words.js';
import { UNNAMED } from '../../describe/conditions/condition-text.js';
import { branchCondition } from '../../describe/conditions/conditions.js';
import { decisionText } from '../../describe/model-text.js';
import { readTargets } from '../../evaluate/targets.js';
import { columnOfFeature } from '../../features/sources.js';
import { createModel } from '../../model/load.js';
import { type Model, rowsFor } from '../../model/model.js';
import { countByCode } from '../../table/categories.js';
import type { Feature, FeatureColumns, FeatureValues, Label } from '../../table/column.js';
import type { Data } from '../../table/table.js';
import { type NodeView, viewTree } from '../../tree/view.js';
import { FEWEST_GROUP_ROWS, type ReportData } from '../data.js';
import { treeOfNodes } from '../tree.js';
import { isEnoughWeight, shownNodes } from './large-nodes.js';

const commonIn = ({ categories = [] }: Feature, codes: FeatureValues): boolean[] =>
  Array.from(countByCode(codes, categories.length), (rows) => rows >= FEWEST_GROUP_ROWS);

/** A category is named if the data has enough rows of it, or if a node that is shown has no other. */
function withoutRareCategories(
  model: Model,
  { columns }: FeatureColumns,
  shown: NodeView[],
  nodes: NodeView[],
): Feature[] {
  const isCommon = model.features.map((feature, index) =>
    feature.categories ? commonIn(feature, columns[index]) : [],
  );
  for (const { id, parent } of shown) {
    const split = nodes[parent]?.split;
    const branch = split && branchCondition(split, id - nodes[parent].children[0]);
    if (branch?.kind === 'category' && !branch.negated && !branch.gaps && branch.codes.length === 1)
      isCommon[columnOfFeature(model.forest, branch.feature)][branch.codes[0]] = true;
  }
  return model.features.map((feature, index) => ({
    ...feature,
    categories: feature.categories?.map((label, code) => (isCommon[index][code] ? label : UNNAMED)),
  }));
}

/** Stand-ins for the classes that neither the data nor the tree has enough rows of. */
function rareClassNames(model: Model, targets: FeatureValues, root: NodeView): Map<string, string> {
  const isCommon = commonIn(model.targetFeature, targets);
  const rare = (model.classes ?? []).filter(
    (_, k) => !isCommon[k] && !isEnoughWeight(model, root.classWeights[k]),
  );
  return new Map(rare.map((label, at) => [String(label), `(rare class ${at + 1})`]));
}

/** Every score names its classes under one of these keys. */
const LABEL_KEYS = new Set(['label', 'positive', 'classes']);

function withClassesRenamed(report: ReportData, rename: (label: Label) => Label): ReportData {
  return JSON.parse(JSON.stringify(report), (key, value) => {
    if (key === 'classWeights' && typeof value === 'object')
      return Object.fromEntries(Object.entries(value).map(([label, weight]) => [rename(label), weight]));
    if (!LABEL_KEYS.has(key) || value === null) return value;
    return Array.isArray(value) ? value.map(rename) : rename(value);
  });
}

/** Notices quote names of columns, and cells. Whatever is not `allowed` may be a cell. */
function withoutCells(message: Message, allowed: ReadonlySet<string>): Message {
  const inText = (text: string): string =>
    text.replace(/"(?:[^"\\]|\\.)*"/g, (quoted) => (allowed.has(quoted) ? quoted : '"…"'));
  const inPhrase = (part: Phrase): Phrase => {
    if (Array.isArray(part)) return part.map(inPhrase);
    if (typeof part === 'string') return inText(part);
    // A cure may offer a cell as a word for a missing value.
    return typeof part === 'object' && 'option' in part && part.option === 'missing'
      ? setting('missing')
      : part;
  };
  if (typeof message === 'string') return inText(message);
  return { ...message, says: inPhrase(message.says), cures: message.cures?.map(inPhrase) };
}

/** `data` is what the report is of. */
export function withoutSmallGroups(report: ReportData, model: Model, data: Data): ReportData {
  const rows = rowsFor(model, data);
  const { header, forest } = model;
  const nodes = viewTree(forest.trees[0], forest);
  const isShown = shownNodes(model, nodes);
  const features = withoutRareCategories(
    model,
    rows,
    nodes.filter(({ id }) => isShown[id]),
    nodes,
  );
  const standIns = rareClassNames(model, readTargets(model, data), nodes[0]);
  // Labels that only the data has are in its scores, with their rows.
  if (report.scores.task === 'classification') {
    for (const { label, support } of report.scores.perClass.slice(model.classes?.length))
      if (report.scores.weighted || support < FEWEST_GROUP_ROWS)
        standIns.set(String(label), `(rare class ${standIns.size + 1})`);
  }
  const rename = (label: Label): Label => standIns.get(String(label)) ?? label;
  const { positive, weightColumn = '', ignore = [] } = header.options;
  const target = { ...header.target, categories: header.target.categories?.map(rename) };
  const options = { ...header.options, positive: positive === undefined ? positive : rename(positive) };
  const discreet = createModel({ header: { ...header, features, target, options }, trees: forest.trees });

  const words = [...features, target].flatMap(({ name, categories = [], spelling }) => [
    name,
    ...categories,
    ...(spelling?.units ?? []),
  ]);
  const allowed = new Set(
    [...words, weightColumn, ...ignore, ...header.leftOut.map(({ name }) => name)].map(quote),
  );
  const whole: ReportData = {
    ...report,
    ...noticesOf(report.messages.map((message) => withoutCells(message, allowed))),
    decision: report.decision && { ...report.decision, text: decisionText(discreet) ?? '' },
    tree: treeOfNodes(discreet, 0, nodes, undefined, isShown),
  };
  return standIns.size > 0 ? withClassesRenamed(whole, rename) : whole;
}
