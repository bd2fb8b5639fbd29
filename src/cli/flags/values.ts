/** Parsers for the flags that are one command's own, and so have no entry among the options. */
import { InvalidArgumentError } from 'commander';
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
