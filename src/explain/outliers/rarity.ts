/** How one cell stands among the others of its column, in words. */
import { countBelow } from '../../core/search.js';
import { counted, grouped, percentText } from '../../core/words.js';
import { valueText } from '../../describe/conditions/bounds.js';
import { partsOf } from '../../features/columns.js';
import { columnOfFeature, type TreeFeature, treeFeatures } from '../../features/sources.js';
import type { Model } from '../../model/model.js';
import { type FeatureColumns, type FeatureValues, UNSEEN } from '../../table/column.js';
import { formatDate } from '../../table/format-date.js';
import { factText } from '../facts.js';

/** A value that more of the rows have, or lie beyond, is strange only beside the row's other values. */
const COMMON_SHARE = 0.2;
const COMMON = 'common, but not with the rest of this row';
/** A number that takes no more values than this, such as a flag or a grade, is counted like a category. */
const FEW_VALUES = 7;

interface Rarity {
  readonly rows: number;
  readonly words: string;
}

/** A feature's cells. The missing numbers are not among the `sorted`. */
interface Distribution {
  readonly cells: FeatureValues;
  readonly sorted: FeatureValues;
  readonly hasFewValues: boolean;
}

function distributionOf(cells: FeatureValues): Distribution {
  const all = cells.toSorted();
  const sorted = all.subarray(0, all.findLastIndex((cell) => !Number.isNaN(cell)) + 1);
  let valueCount = 0;
  for (let at = 0; at < sorted.length && valueCount <= FEW_VALUES; valueCount++)
    at = countUpTo(sorted, sorted[at]);
  return { cells, sorted, hasFewValues: valueCount <= FEW_VALUES && sorted.length > 4 * valueCount };
}

function countUpTo(sorted: FeatureValues, value: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}

function rarityIn(feature: TreeFeature, { cells, sorted, hasFewValues }: Distribution, cell: number): Rarity {
  const isMissing = Number.isNaN(cell);
  const below = countBelow(sorted, 0, sorted.length, cell);
  const upTo = countUpTo(sorted, cell);
  if (isMissing || feature.categories || feature.part || hasFewValues) {
    const rows = isMissing ? cells.length - sorted.length : upTo - below;
    const isFew = rows < cells.length / 100 || rows < 10;
    return {
      rows,
      words: `${isFew ? `${grouped(rows)} of ${grouped(cells.length)}` : `${percentText(rows / cells.length)} of`} rows`,
    };
  }
  const isHigh = sorted.length - below <= upTo;
  const rows = isHigh ? sorted.length - below : upTo;
  const ends = feature.type === 'date' ? ['earliest', 'latest'] : ['lowest', 'highest'];
  const isExtreme = cell === sorted[isHigh ? sorted.length - 1 : 0];
  const extent =
    rows < sorted.length / 100 ? counted(rows, 'row') : `${Math.ceil((100 * rows) / sorted.length)}%`;
  const place = isExtreme ? `the ${ends[+isHigh]}` : `in the ${ends[+isHigh]} ${extent}`;
  const median = sorted[sorted.length >> 1];
  return {
    rows,
    words: `${place}; median ${feature.type === 'date' ? formatDate(median) : valueText('numeric', median)}`,
  };
}

/** Gives "fare is 512 (the highest; median 14.5)", or "port is missing (2 of 891 rows)", for a cell of `rows`. */
export function rarityTeller(model: Model, rows: FeatureColumns): (column: number, row: number) => string {
  const features = treeFeatures(model);
  const distributions: Distribution[] = [];
  return (column, row) => {
    // A date is told by whichever of its parts is the rarest.
    const told = [...features.keys()]
      .filter((index) => columnOfFeature(model.forest, index) === column)
      .map((index) => {
        const feature = features[index];
        distributions[index] ??= distributionOf(partsOf(rows.columns[column], feature.part));
        const cell = distributions[index].cells[row];
        return { feature, cell, ...rarityIn(feature, distributions[index], cell) };
      });
    const { feature, cell, words, rows: alike } = told.reduce((a, b) => (b.rows < a.rows ? b : a));
    const fact = factText(feature, cell);
    if (feature.categories && cell === UNSEEN) return fact;
    return `${fact} (${alike > 1 && alike > COMMON_SHARE * rows.rowCount ? COMMON : words})`;
  };
}
