import { counted } from '../../core/words.js';
import type { ReportData } from '../data.js';
import { percentTick, tick } from './chart.js';
import { days, figure, percent } from './numbers.js';

/** How to name the explained number, a probability or a prediction, and to write differences in it. */
export function unitsOf({ label, target, targetType }: ReportData) {
  if (label !== null)
    return { subject: `the probability of “${label}”`, format: percent, tickFormat: percentTick };
  const formats =
    targetType === 'date' ? { format: days, tickFormat: days } : { format: figure, tickFormat: tick };
  return { subject: `the predicted ${target}`, ...formats };
}

export function rowsUsed(count: number, { rows }: ReportData): string {
  return count < rows ? `a sample of ${counted(count, 'row')}` : counted(count, 'row');
}
