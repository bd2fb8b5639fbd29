import { InvalidArgumentError } from 'commander';
import type { Amount } from '../../options/types.js';

// Parsers for commander. They only give a value its shape: the library checks its range.

export function number(text: string): number {
  if (text.trim() === '' || Number.isNaN(Number(text))) throw new InvalidArgumentError('Give a number.');
  return Number(text);
}

/** `a,b`, added to the items of the same flag's earlier uses. `\,` is a comma inside an item. */
export function list(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, ...text.split(/(?<!\\),/).map((item) => item.replaceAll('\\,', ',').trim())];
}

export const numbers = (text: string): number[] => list(text).map(number);

/** `a=1,b=2`. A name may hold `=`, as the label `<=50K` does. */
export function pairs<Value>(parse: (text: string) => Value, example: string) {
  return (text: string, earlier: unknown = {}): Record<string, Value> => {
    const entries = list(text).map((item) => {
      const at = item.lastIndexOf('=');
      if (at < 0) throw new InvalidArgumentError(`Write it as ${example}.`);
      return [item.slice(0, at).trim(), parse(item.slice(at + 1).trim())];
    });
    return { ...(typeof earlier === 'object' ? earlier : {}), ...Object.fromEntries(entries) };
  };
}

/** `200` is a count; `30%` and `0.3` are shares. */
export function amount(text: string): Amount {
  // Shifting the exponent gives the double that the fraction itself would be typed as.
  if (text.endsWith('%')) return { fraction: number(`${text.slice(0, -1)}e-2`) };
  return text.includes('.') ? { fraction: number(text) } : number(text);
}
