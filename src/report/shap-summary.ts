import { numberText } from '../core/words.js';
import { type Feature, type FeatureColumns, type FeatureValues, UNSEEN } from '../table/column.js';
import { formatDate } from '../table/format-date.js';
import { mean } from './curves.js';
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

/** Averages over rows with like values stand in for the usual dot for each row, which would disclose it. */
export function summarizeShap(
  features: readonly Feature[],
  { columns }: FeatureColumns,
  values: readonly number[][],
): ShapSummary['features'] {
  return features
    .map((feature, index) => ({
      feature,
      index,
      meanAbsolute: mean(values.map((row) => Math.abs(row[index]))),
    }))
    .filter(({ meanAbsolute }) => meanAbsolute > 0)
    .sort((a, b) => b.meanAbsolute - a.meanAbsolute)
    .slice(0, MOST_FEATURES)
    .map(({ feature, index, meanAbsolute }) => ({
      feature: feature.name,
      meanAbsolute,
      groups: (feature.categories ? categoryGroups : numberGroups)(feature, columns[index])
        .filter(({ members }) => members.length >= FEWEST_GROUP_ROWS)
        .map(({ members, ...group }) => ({
          ...group,
          rows: members.length,
          mean: mean(members.map((row) => values[row][index])),
        })),
    }));
}
