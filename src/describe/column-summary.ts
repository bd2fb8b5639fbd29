/** What a column holds, at a glance. */
import { identifierReason } from '../learn/problem/identifiers.js';
import { countByCode } from '../table/categories.js';
import type { CategoricalColumn, Column, ColumnType, Label, NumericColumn } from '../table/column.js';
import { countGaps } from '../table/column.js';
import { valueText } from './conditions/bounds.js';

/** Plain JSON. */
export interface ColumnSummary {
  readonly name: string;
  readonly type: ColumnType;
  readonly gaps: number;
  readonly distinct: number;
  /** Whether `train` would leave the column out unless it is named. */
  readonly identifier: boolean;
  readonly min?: number;
  readonly max?: number;
  readonly commonest?: readonly { readonly value: Label; readonly rows: number }[];
}

const COMMONEST_COUNT = 5;
const EXAMPLES_WIDTH = 40;

export function summarizeColumn(column: Column): ColumnSummary {
  const { name, type, declared } = column;
  const gaps = countGaps(column);
  const identifier = declared !== 'user' && identifierReason(column) !== undefined;
  const values = column.type === 'categorical' ? categoryFacts(column) : numberFacts(column, gaps);
  return { name, type, gaps, identifier, ...values };
}

function numberFacts({ values }: NumericColumn, gaps: number) {
  // NaN sorts last.
  const sorted = values.toSorted().subarray(0, values.length - gaps);
  let distinct = 0;
  for (let i = 0; i < sorted.length; i++) if (i === 0 || sorted[i] !== sorted[i - 1]) distinct++;
  return { distinct, min: sorted.at(0), max: sorted.at(-1) };
}

function categoryFacts({ codes, categories }: CategoricalColumn) {
  const counts = countByCode(codes, categories.length);
  const present = categories
    .map((value, code) => ({ value, rows: counts[code] }))
    .filter(({ rows }) => rows > 0);
  return {
    distinct: present.length,
    commonest: present.sort((a, b) => b.rows - a.rows).slice(0, COMMONEST_COUNT),
  };
}

/** The range, or the commonest categories. */
export function valuesText({ type, min, max, commonest, distinct }: ColumnSummary): string {
  if (min !== undefined && max !== undefined) return `${valueText(type, min)} to ${valueText(type, max)}`;
  const shown = (commonest ?? []).map(({ value }) => String(value).slice(0, EXAMPLES_WIDTH));
  while (shown.length > 1 && shown.join(', ').length > EXAMPLES_WIDTH) shown.pop();
  return [...shown, ...(shown.length < distinct ? ['…'] : [])].join(', ');
}
