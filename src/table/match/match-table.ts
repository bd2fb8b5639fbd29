/** Matches typed columns to a model. A `Table` brings this code with it, so `copse/predict` need not. */
import { CopseError } from '../../core/errors.js';
import { phrase, setting } from '../../core/message.js';
import { quote } from '../../core/words.js';
import type { CategoricalColumn, Column, Feature, FeatureValues, NumericColumn } from '../column.js';
import { allocate, cellReader, type MatchOptions, matchCells } from './match.js';

/** Whether a column that was read without the model's schema lost something that the feature needs. */
function isMisread(column: Column, { type, categories, spelling }: Feature): boolean {
  if (column.type === 'categorical') return !!column.gapWords?.some((word) => categories?.includes(word));
  const { texts, assumedDecimal } = column.origin ?? {};
  if (type === 'categorical') return texts === null && typeof categories?.[0] === 'string';
  if (assumedDecimal && assumedDecimal !== (spelling?.decimal ?? assumedDecimal)) return true;
  if (column.spelling?.units?.every((unit) => !spelling?.units?.includes(unit))) return true;
  return column.type !== type && (type !== 'date' || !!column.origin) && column.values.some((value) => value);
}

/** Apart from its caller, so that little has to be compiled for a process's first call. */
function lookUp(codes: Int32Array, valueOfCode: FeatureValues, into: FeatureValues): FeatureValues {
  for (let row = 0; row < codes.length; row++) into[row] = valueOfCode[codes[row] + 1];
  return into;
}

/** Reads each category once, and copies nothing if the codes already are the model's. */
function matchCodes(
  { codes, categories }: CategoricalColumn,
  feature: Feature,
  options?: MatchOptions,
): FeatureValues {
  const known = feature.categories;
  if (known && categories.every((label, code) => label === known[code])) return codes;
  const read = cellReader(feature);
  const valueOfCode = allocate(feature, categories.length + 1);
  valueOfCode[0] = read(null, 0);
  for (let code = 0; code < categories.length; code++) {
    try {
      valueOfCode[code + 1] = read(categories[code], 0, options);
    } catch {
      // The error is for the category's first row, if any has it.
      const row = codes.indexOf(code);
      if (row >= 0) read(categories[code], row, options);
    }
  }
  return lookUp(codes, valueOfCode, allocate(feature, codes.length));
}

/** Numbers and dates as the labels that they were written as. Each is read once. */
function matchLabels(
  { type, values, origin }: NumericColumn,
  feature: Feature,
  options?: MatchOptions,
): FeatureValues {
  const read = cellReader(feature);
  const texts = typeof feature.categories?.[0] === 'string' ? origin?.texts : undefined;
  const codeOfValue = new Map<number, number>();
  const codes = new Int32Array(values.length);
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    let code = codeOfValue.get(value);
    if (code === undefined) {
      const label = texts?.get(value) ?? (type === 'date' && !Number.isNaN(value) ? new Date(value) : value);
      code = read(label, row, options);
      codeOfValue.set(value, code);
    }
    codes[row] = code;
  }
  return codes;
}

export function matchColumn(column: Column, feature: Feature, options?: MatchOptions): FeatureValues {
  if (isMisread(column, feature)) {
    throw new CopseError('AMBIGUOUS_DATA', `Column ${quote(feature.name)} was not read as in training.`, {
      column: feature.name,
      cures: [phrase`read the file with the model as ${setting('schema')}`],
    });
  }
  if (column.type === 'categorical') return matchCodes(column, feature, options);
  if (feature.type === 'categorical') return matchLabels(column, feature, options);
  return matchCells(column.values, feature, options);
}
