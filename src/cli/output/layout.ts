import { eastAsianWidth } from 'get-east-asian-width';
import { grouped, printable } from '../../core/words.js';
import { dim } from './terminal.js';

const INDENT = '  ';
const LONGEST_BAR = 30;
const WIDEST_LINE = 110;

/** Terminal cells: two for a Chinese character, none for an accent. */
function widthOf(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  let width = 0;
  for (const character of text.replace(/\p{M}/gu, '')) width += eastAsianWidth(character.codePointAt(0) ?? 0);
  return width;
}

/** Indented lines in columns, under a heading row. `alignment` has `l` or `r` for each; the rest are `r`. */
export function columns(rows: readonly (readonly string[])[], alignment = 'l'): string[] {
  const cells = rows.map((row) => row.map(printable));
  const widths = cells[0].map((_, at) => cells.reduce((most, row) => Math.max(most, widthOf(row[at])), 0));
  return cells.map((row, index) => {
    const padded = row.map((cell, at) => {
      const space = ' '.repeat(widths[at] - widthOf(cell));
      return alignment[at] === 'l' ? cell + space : space + cell;
    });
    const line = INDENT + padded.join('  ').trimEnd();
    return index === 0 ? dim(line) : line;
  });
}

/** As many of the first columns as the terminal has room for; all of them where the output is no terminal. */
export function fittingColumns(rows: readonly (readonly string[])[]): (readonly string[])[] {
  let room = process.stdout.columns || Number.POSITIVE_INFINITY;
  const firstHidden = rows[0].findIndex((_, at) => {
    room -= INDENT.length + rows.reduce((most, row) => Math.max(most, widthOf(printable(row[at]))), 0);
    return room < 0;
  });
  return rows.map((row) => (firstHidden < 0 ? row : row.slice(0, firstHidden)));
}

/** A bar for a share from 0 to 1, in eighths of a character. */
export function bar(share: number): string {
  const eighths = Math.round(8 * LONGEST_BAR * share) || 0;
  return '█'.repeat(eighths >> 3) + ' ▏▎▍▌▋▊▉'[eighths & 7].trim();
}

/** Labelled lists, wrapped between their items. Empty lists are passed over, and long ones cut short. */
export function lists(entries: readonly (readonly [string, readonly string[]])[], mostItems = 100): string[] {
  const filled = entries.filter(([, items]) => items.length > 0);
  const labelWidth = Math.max(...filled.map(([label]) => label.length)) + 2;
  const room = Math.min(process.stdout.columns || 80, WIDEST_LINE) - INDENT.length - labelWidth - 1;
  return filled.flatMap(([label, items]) => {
    const [first, ...rest] = shortened(items, mostItems).map(printable);
    const lines = [first];
    for (const item of rest) {
      const last = `${lines.pop()},`;
      lines.push(...(widthOf(last) + 1 + widthOf(item) > room ? [last, item] : [`${last} ${item}`]));
    }
    return lines.map((line, index) => INDENT + dim((index === 0 ? label : '').padEnd(labelWidth)) + line);
  });
}

export function shortened(items: readonly string[], most: number): readonly string[] {
  return items.length > most ? [...items.slice(0, most), `and ${grouped(items.length - most)} more`] : items;
}

/** Four decimals, or fewer as the number grows; a dash where it is undefined. */
export function figure(value: number | null | undefined): string {
  if (value === null || value === undefined) return '-';
  const size = Math.abs(value);
  if (size >= 1e15 || (size > 0 && size < 1e-4)) return value.toExponential(2);
  return grouped(value.toFixed(size < 100 ? 4 : size < 10_000 ? 2 : 0));
}

/** A count, or a weight that may have a fraction. */
export const weight = (value: number): string => grouped(Number(value.toFixed(2)));
