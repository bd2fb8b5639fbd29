import { mean, sum } from '../core/arrays.js';
import { numberText } from '../core/words.js';
import { withParts } from '../features/columns.js';
import {
  columnOfFeature,
  PART_NAMES,
  type TreeFeature,
  treeFeatures,
  valueNamesOf,
} from '../features/sources.js';
import type { Model } from '../model/model.js';
import { type Feature, type FeatureColumns, type FeatureValues, UNSEEN } from '../table/column.js';
import { formatDate } from '../table/format-date.js';
import { FEWEST_GROUP_ROWS, type ShapGroup, type ShapSummary } from './data.js';

const MOST_FEATURES = 15;
const MOST_GROUPS = 10;

type Group = Omit<ShapGroup, 'rows' | 'mean'> & { readonly members: number[] };

function categoryGroups({ categories = [] }: Feature, codes: FeatureValues): Group[] {
  const groups = new Map<number, Group>();
  for (const [row, code] of codes.entries()) {
    const name = String(categories[code] ?? (code === UNSEEN ? 'unseen' : 'missing'));
    const group = groups.get(code) ?? { name, rank: null, members: [] };
    groups.set(code, group);
    group.members.push(row);
  }
  return [...groups.values()].sort((a, b) => b.members.length - a.members.length).slice(0, MOST_GROUPS);
}

/** One for each month or weekday. */
function namedGroups(feature: TreeFeature, cells: FeatureValues): Group[] {
  return ['missing', ...(valueNamesOf(feature) ?? [])].map((name, value) => ({
    name,
    rank: null,
    members: [...cells.keys()].filter((row) => (cells[row] || 0) === value),
  }));
}

/** Runs of about equal length in the order of the values, which never part equal ones; then the gaps. */
function numberGroups({ type }: Feature, cells: FeatureValues): Group[] {
  const gaps = [...cells.keys()].filter((row) => Number.isNaN(cells[row]));
  const order = [...cells.keys()]
    .filter((row) => !Number.isNaN(cells[row]))
    .sort((a, b) => cells[a] - cells[b]);
  const size = Math.max(FEWEST_GROUP_ROWS, Math.ceil(order.length / MOST_GROUPS));
  const runs: number[][] = [];
  for (const [at, row] of order.entries()) {
    const run = runs.at(-1);
    const mayEnd = cells[row] !== cells[order[at - 1]] && order.length - at >= FEWEST_GROUP_ROWS;
    if (!run || (mayEnd && run.length >= size)) runs.push([row]);
    else run.push(row);
  }
  const groups = runs.map((members, index) => {
    const isConstant = cells[members[0]] === cells[members[members.length - 1]];
    const middle = isConstant ? cells[members[0]] : mean(members.map((row) => cells[row]));
    const text = type === 'date' ? formatDate(middle).slice(0, 10) : numberText(middle);
    const rank = runs.length > 1 ? index / (runs.length - 1) : 0.5;
    return { name: isConstant ? text : `about ${text}`, rank, members };
  });
  return [...groups, { name: 'missing', rank: null, members: gaps }];
}

function groupsOf(feature: TreeFeature, cells: FeatureValues, values: readonly number[]): ShapGroup[] {
  const groups = (feature.categories ? categoryGroups : valueNamesOf(feature) ? namedGroups : numberGroups)(
    feature,
    cells,
  );
  return groups
    .filter(({ members }) => members.length >= FEWEST_GROUP_ROWS)
    .map(({ members, ...group }) => ({
      ...group,
      name: feature.part && !valueNamesOf(feature) ? `${PART_NAMES[feature.part]} ${group.name}` : group.name,
      rows: members.length,
      mean: mean(members.map((row) => values[row])),
    }));
}

const spreadOf = (groups: readonly ShapGroup[]): number =>
  sum(groups.map(({ rows, mean }) => rows * mean * mean));

/**
 * Averages over rows with like values stand in for the usual dot for each row, which would disclose it. Dates are
 * alike by the part that tells their values apart best: over years, a season would average out.
 * `leaders` are columns in the order of the report's ranking, since noise too can have large SHAP values.
 */
export function summarizeShap(
  model: Model,
  rows: FeatureColumns,
  values: readonly number[][],
  leaders: readonly number[],
): ShapSummary['features'] {
  const features = treeFeatures(model);
  const { columns } = withParts(model.forest, rows);
  return leaders
    .map((column) => ({
      name: model.features[column].name,
      column,
      meanAbsolute: mean(values.map((row) => Math.abs(row[column]))),
    }))
    .filter(({ meanAbsolute }) => meanAbsolute > 0)
    .slice(0, MOST_FEATURES)
    .map(({ name, column, meanAbsolute }) => {
      const own = values.map((row) => row[column]);
      const [best] = [...features.keys()]
        .filter((at) => columnOfFeature(model.forest, at) === column)
        .map((at) => ({ groupedBy: at, groups: groupsOf(features[at], columns[at], own) }))
        .sort((a, b) => spreadOf(b.groups) - spreadOf(a.groups));
      return { feature: name, meanAbsolute, ...best };
    });
}
