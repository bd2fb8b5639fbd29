import type { Column, Feature, FeatureValues } from './column.js';

/** Cells that were matched to a model's feature, as a column again. */
export function columnOf({ name, type, categories = [] }: Feature, cells: FeatureValues): Column {
  return cells instanceof Int32Array
    ? { name, type: 'categorical', codes: cells, categories, listed: true }
    : { name, type: type === 'date' ? type : 'numeric', values: cells };
}
