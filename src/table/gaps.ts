import { type Column, MISSING } from './column.js';

export function isGap(column: Column, row: number): boolean {
  return column.type === 'categorical' ? column.codes[row] === MISSING : Number.isNaN(column.values[row]);
}

export function countGaps(column: Column): number {
  const { length } = column.type === 'categorical' ? column.codes : column.values;
  let gaps = 0;
  for (let row = 0; row < length; row++) if (isGap(column, row)) gaps++;
  return gaps;
}
