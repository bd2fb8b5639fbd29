/** 1234567 as "1,234,567". `toLocaleString` would spend 15 ms of start-up on loading locale data. */
export function grouped(count: number | string): string {
  return String(count).replace(/^-?\d+/, (digits) => digits.replace(/\B(?=(\d{3})+$)/g, ','));
}

/** "1 row", "1,200 rows". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${grouped(count)} ${count === 1 ? noun : plural}`;
}

/** Four digits, or more before the point; with `spread`, enough to resolve differences of that size. */
export function numberText(value: number, spread = Math.abs(value)): string {
  const magnitude = (size: number): number => Math.floor(Math.log10(size));
  if (value === 0 || !Number.isFinite(value)) return String(value);
  const own = magnitude(Math.abs(value));
  const digits = Math.max(4, own < 15 ? own + 1 : 0, spread > 0 ? 3 + own - magnitude(spread) : 0);
  return String(Number(value.toPrecision(Math.min(17, digits))));
}

/** Whole percent, but never 0% or 100% unless it is so. */
export function percentText(share: number): string {
  const percent = Math.round(100 * share);
  if (percent === 100 && share < 1 - 1e-12) return '>99%';
  return percent === 0 && share > 0 ? '<1%' : `${percent}%`;
}

/** "12 rows", "3.4 rows". */
export function rowsText(weight: number): string {
  return counted(Number(weight < 1 ? weight.toPrecision(2) : weight.toFixed(2)), 'row');
}

/** "12.5%". */
export const finePercentText = (share: number): string => `${(100 * share).toFixed(1)}%`;

/** An entropy or a gain, to the four decimals that textbooks give. */
export const bits = (value: number): string => value.toFixed(4);

/** The first `most` characters, with an ellipsis if there were more. */
export function clipped(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most)}…` : text;
}

export const kebabCase = (name: string): string =>
  name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

export const camelCase = (flag: string): string =>
  flag.replace(/-(\w)/g, (_, letter) => letter.toUpperCase());

/** Text for a message: quoted, on one line and short. */
export const quote = (value: unknown): string => JSON.stringify(String(value).slice(0, 80));

export function listNames(names: readonly string[]): string {
  return names.slice(0, 30).map(quote).join(', ') + (names.length > 30 ? ', …' : '');
}

/**
 * Shows control characters as escapes, so that a table's text cannot command a terminal, break a line or
 * reverse the text after it. What is left is also valid in XML.
 */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069\ufffe\uffff]/gu, (mark) =>
    mark < ' ' ? JSON.stringify(mark).slice(1, -1) : `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
