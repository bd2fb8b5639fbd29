/** A row's cells as the user wrote them. */
import { labelText } from '../describe/conditions/condition-text.js';
import type { TreeFeature } from '../features/sources.js';
import { valueNamesOf } from '../features/sources.js';
import type { Feature } from '../table/column.js';
import { UNSEEN } from '../table/column.js';
import { formatDate } from '../table/format-date.js';
import type { Cell } from '../table/table.js';

/** A cell as the user writes it; null for a missing value, and for a category that training never saw. */
export function valueOfCell({ categories }: Feature, cell: number): Cell {
  if (categories) return categories[cell] ?? null;
  return Number.isNaN(cell) ? null : cell;
}

/** "age is 31", "age is missing". */
export function factText(feature: TreeFeature, cell: number): string {
  const value = valueOfCell(feature, cell);
  if (value !== null)
    return `${feature.name} is ${feature.type === 'date' ? formatDate(cell) : (valueNamesOf(feature)?.[cell - 1] ?? labelText(value))}`;
  return `${feature.name} is ${cell === UNSEEN ? 'a category that training never saw' : 'missing'}`;
}
