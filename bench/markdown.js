import { mean } from './scores.js';

const orBlank = (format) => (value) => (Number.isFinite(value) ? format(value) : '');
const digits = (count) =>
  orBlank(
    new Intl.NumberFormat('en', { minimumSignificantDigits: count, maximumSignificantDigits: count }).format,
  );

/** Formats for cells. Each leaves the cell blank where a figure was not measured. */
export const figure = digits(3);
export const score = digits(4);
export const whole = orBlank((value) => Math.round(value).toLocaleString('en'));
export const ratio = orBlank((value) => `${value.toFixed(2)}×`);
export const percent = orBlank((value) => `${(100 * value).toFixed(1)}%`);
export const megabytes = (bytes) => whole(bytes / 1e6);
export const size = (table) => `${whole(table.rows)} × ${whole(table.features.length)}`;

export const paragraph = (text) => console.log(`${text}\n`);

/** Prints the header at once and each row as it comes, so that an interrupted run keeps its figures. */
export function startTable(header) {
  const row = (cells) => console.log(`| ${header.map((_, index) => cells[index] ?? '').join(' | ')} |`);
  row(header);
  row(header.map((_, index) => (index ? '---:' : '---')));
  return { row, end: () => console.log() };
}

export function printTable(header, rows) {
  const table = startTable(header);
  for (const row of rows) table.row(row);
  table.end();
}

export function printMeanRatio(label, ratios) {
  const known = ratios.filter(Number.isFinite);
  if (known.length === 0) return;
  const geometricMean = Math.exp(mean(known.map(Math.log)));
  const range = `${ratio(Math.min(...known))} to ${ratio(Math.max(...known))}`;
  paragraph(`${label}: **${ratio(geometricMean)}** (geometric mean of ${known.length}; ${range}).`);
}
