import { counted } from '../../core/words.js';
import type { ReportData } from '../data.js';
import { percentTick, tick } from './chart.js';
import { figure, percent } from './dom.js';

/** How to write the explained number: a probability, or a regressor's prediction. */
export const unitsOf = ({ label, target }: ReportData) =>
  label === null
    ? { subject: `the predicted ${target}`, format: figure, tickFormat: tick }
    : { subject: `the probability of “${label}”`, format: percent, tickFormat: percentTick };

export function rowsUsed(count: number, { scores }: ReportData): string {
  return count < scores.rows ? `a sample of ${counted(count, 'row')}` : counted(count, 'row');
}
