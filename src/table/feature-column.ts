import { pick } from '../core/arrays.js';
import type { Column, Feature, FeatureColumns, FeatureValues } from './column.js';
import type { Data } from './data.js';
import { matchFeatures } from './match/match.js';

/** Cells that were matched to a model's feature, as a column again. */
export function columnOf({ name, type, categories = [] }: Feature, cells: FeatureValues): Column {
  return cells instanceof Int32Array
    ? { name, type: 'categorical', codes: cells, categories, listed: true }
    : { name, type: type === 'date' ? type : 'numeric', values: cells };
}

/** One column of `data`, read as a model reads `feature`. A record may lack it. */
export const cellsFor = (data: Data, feature: Feature): FeatureValues =>
  matchFeatures(data, [{ ...feature, hasGaps: true }]).columns[0];

export function pickRows({ columns }: FeatureColumns, positions: Int32Array): FeatureColumns {
  return { rowCount: positions.length, columns: columns.map((column) => pick(column, positions)) };
}
