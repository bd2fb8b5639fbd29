import { countByCode } from '../../table/categories.js';
import type { CategoricalColumn, Column, NumericColumn } from '../../table/column.js';

/** Fewer rows than this say too little about whether a column's values repeat. */
const MANY_ROWS = 30;
/** Text is mostly unique above this many distinct values a row. Titanic's tickets have 0.76. */
const MOSTLY_UNIQUE = 0.6;

const COUNTER_NAME =
  /^(|#|no\.?|nr\.?|s\.? ?no\.?|index|idx|unnamed:? ?\d*|__index_level_\d+__|row[ ._-]?(|names?|id|no|num|number)|编号|序号)$/i;
const ID_WORD = /(^|[ ._-])(id|uuid|guid)$|^id[ ._-]/i;
const ID_SUFFIX = /[a-z]I[dD]$/;

function isNamedLikeIdentifier({ name }: Column): boolean {
  return COUNTER_NAME.test(name.trim()) || ID_WORD.test(name.trim()) || ID_SUFFIX.test(name);
}

/** Why the column names rows instead of describing them, if it does. A tree could only memorise it. */
export function identifierReason(column: Column): string | undefined {
  if (column.type === 'categorical') return textIdentifierReason(column);
  if (column.type === 'date' || !isNamedLikeIdentifier(column)) return undefined;
  if (countsRows(column)) return 'it counts the rows';
  // A shuffled or filtered counter no longer counts, and is no more of a feature for that.
  return column.values.length > 2 && areDistinctIntegers(column.values)
    ? 'it identifies the rows'
    : undefined;
}

/** 0, 1, 2, … or 1, 2, 3, … */
export function countsRows({ values }: NumericColumn): boolean {
  const first = values[0];
  return (
    values.length > 2 && (first === 0 || first === 1) && values.every((value, row) => value === first + row)
  );
}

function areDistinctIntegers(values: NumericColumn['values']): boolean {
  if (!values.every(Number.isInteger)) return false;
  return values.toSorted().every((value, i, sorted) => i === 0 || value !== sorted[i - 1]);
}

function textIdentifierReason(column: CategoricalColumn): string | undefined {
  const { codes, categories } = column;
  const limit = MOSTLY_UNIQUE * codes.length;
  if (categories.length <= limit || codes.length <= 2) return undefined;
  const distinct = countByCode(codes, categories.length).filter((rows) => rows > 0).length;
  if (distinct === codes.length && isNamedLikeIdentifier(column)) return 'it identifies the rows';
  return codes.length >= MANY_ROWS && distinct > limit ? 'its values are mostly unique' : undefined;
}
