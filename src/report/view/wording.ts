import { counted } from '../../core/words.js';
import { TREE_NAMES } from '../../options/applicability.js';
import type { ColumnType } from '../../table/column.js';
import type { ReportData } from '../data.js';
import { duration, figure, percent, percentTick, tick, timeUnitOf } from './numbers.js';

export const capitalised = (text: string): string => text.replace(/^./, (first) => first.toUpperCase());

/** How to write a difference between two values of a numeric or date target. */
export const differenceIn = (type: ColumnType) => (type === 'date' ? duration : figure);

/**
 * How to name the explained number, a probability or a prediction, and to write differences in it. Charts
 * divide differences by `unit`, so that their ticks are round numbers of days rather than of milliseconds.
 */
export function unitsOf({ label, target, targetType, scores }: ReportData) {
  const plain = { unit: 1, titled: (title: string) => title };
  if (label !== null)
    return { ...plain, subject: `the probability of “${label}”`, format: percent, tickFormat: percentTick };
  const words = { subject: `the predicted ${target}`, format: differenceIn(targetType), tickFormat: tick };
  if (targetType !== 'date' || scores.task !== 'regression') return { ...plain, ...words };
  const [unit, name] = timeUnitOf(scores.baseline.mae ?? 0);
  return { ...words, unit, titled: (title: string) => `${title}, in ${name}` };
}

export function rowsUsed(count: number, { rows }: ReportData): string {
  return count < rows ? `a sample of ${counted(count, 'row')}` : counted(count, 'row');
}

export function learnerText({ options, treeCount }: Pick<ReportData, 'options' | 'treeCount'>): string {
  const { algorithm = 'forest', base = 'cart' } = options;
  if (algorithm === 'extra-trees') return `A forest of ${counted(treeCount, 'extra tree')}`;
  if (algorithm === 'isolation-forest') return `An isolation forest of ${counted(treeCount, 'tree')}`;
  if (algorithm === 'forest') return `A random forest of ${counted(treeCount, `${TREE_NAMES[base]} tree`)}`;
  return `One ${TREE_NAMES[algorithm]} tree`;
}

export const RESAMPLED =
  'A tree of a forest learns from resampled rows, and counts a row as often as it was drawn.';
