import type { Column, Feature, FeatureValues } from './column.js';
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
