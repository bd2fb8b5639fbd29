/** Parsers for the flags that are one command's own, and so have no entry among the options. */
import { InvalidArgumentError } from 'commander';
import { CopseError } from '../../core/errors.js';
import { counted } from '../../core/words.js';
import { itemsOf } from '../../options/rules.js';

export function number(text: string): number {
  if (text.trim() === '' || Number.isNaN(Number(text))) throw new InvalidArgumentError('Give a number.');
  return Number(text);
}

/** Adds to the items of the same flag's earlier uses. */
export const list = (text: string, earlier: readonly string[] = []): string[] => [
  ...earlier,
  ...itemsOf(text),
];

export const numbers = (text: string): number[] => list(text).map(number);

/** For `--row`. */
export const noSuchRow = (row: number, rowCount: number): CopseError =>
  new CopseError(
    'BAD_OPTION',
    `There is no row ${row}. The data has ${counted(rowCount, 'row')}, counted from 1.`,
  );
