/** Compares rows, a chunk at a time, with what a model remembers of its inputs. */
import type { Message } from '../../core/message.js';
import { counted, grouped, percentText, quote } from '../../core/words.js';
import type { InputSummary, ModelHeader } from '../../model/header.js';
import {
  type Feature,
  type FeatureColumns,
  type FeatureValues,
  MISSING,
  UNSEEN,
} from '../../table/column.js';

/** The share of missing values may move this far, beyond what chance gives so few rows. */
const MISSING_MARGIN = 0.1;
const MOST_OUTSIDE = 0.1;
/** A value is far outside when it is this many widths from the range, and a heavy tail gives few such. */
const FAR_WIDTHS = 3;
const MOST_FAR = 0.01;
/** Half of the training values or more lie in the middle. */
const LEAST_IN_MIDDLE = 0.1;
const FEWEST_ROWS = 30;

type Counts = Record<'missing' | 'unseen' | 'outside' | 'far' | 'middle' | 'lowest' | 'highest', number>;

function countCategories(counts: Counts, codes: FeatureValues): void {
  for (let row = 0; row < codes.length; row++) {
    if (codes[row] === MISSING) counts.missing++;
    else if (codes[row] === UNSEEN) counts.unseen++;
  }
}

function countNumbers(counts: Counts, values: FeatureValues, { range, middle }: InputSummary): void {
  const [low, high] = [range?.[0] ?? -Infinity, range?.[1] ?? Infinity];
  const [from, to] = [middle?.[0] ?? low, middle?.[1] ?? high];
  const reach = FAR_WIDTHS * (high - low);
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (Number.isNaN(value)) counts.missing++;
    if (value < counts.lowest) counts.lowest = value;
    if (value > counts.highest) counts.highest = value;
    if (value >= from && value <= to) counts.middle++;
    if (value < low || value > high) {
      counts.outside++;
      if (value < low - reach || value > high + reach) counts.far++;
    }
  }
}

/** `before` is the share in training; undefined where a format 1 model knows only that there were some. */
function missingFinding(missing: number, rowCount: number, before: number | undefined): string | undefined {
  const share = missing / rowCount;
  const now = missing === rowCount ? 'missing in every row' : `missing in ${percentText(share)} of the rows`;
  if (before === undefined) return missing === rowCount && rowCount >= FEWEST_ROWS ? now : undefined;
  const chance = 4 * Math.sqrt((before * (1 - before)) / rowCount);
  const isBlank = missing === rowCount && before ** rowCount < 1e-4;
  if (!isBlank && Math.abs(share - before) <= MISSING_MARGIN + chance) return undefined;
  const then = before > 0 ? `about ${percentText(before)}` : 'none';
  return `${missing === 0 ? 'never missing' : now}, against ${then} in training`;
}

const spanText = (low: number, high: number): string =>
  [...new Set([low, high].map((end) => grouped(Number(end.toPrecision(12)))))].join(' to ');

function rangeFinding(
  counts: Counts,
  known: number,
  { range, middle }: InputSummary,
  trainingRows: number,
): string | undefined {
  const { outside, far, lowest, highest } = counts;
  // About two in every so many new rows fall outside a range that so many rows have set.
  const isOutside = outside >= 3 && outside > known * (MOST_OUTSIDE + 6 / trainingRows);
  const values = `its values are ${spanText(lowest, highest)}`;
  if (range && (isOutside || far > MOST_FAR * known))
    return `outside training's range, about ${spanText(range[0], range[1])}, in ${counted(outside, 'row')}; ${values}`;
  if (middle && known >= FEWEST_ROWS && counts.middle < LEAST_IN_MIDDLE * known)
    return `${values}, and ${counts.middle > 0 ? 'few' : 'none'} are where half of training's were, at ${spanText(middle[0], middle[1])}`;
  return undefined;
}

export class InputCheck {
  private readonly header: ModelHeader;
  private readonly counts: Counts[];
  private rowCount = 0;

  constructor({ header }: { readonly header: ModelHeader }) {
    this.header = header;
    this.counts = header.features.map(() => ({
      missing: 0,
      unseen: 0,
      outside: 0,
      far: 0,
      middle: 0,
      lowest: Infinity,
      highest: -Infinity,
    }));
  }

  add({ rowCount, columns }: FeatureColumns): this {
    const { features, inputs } = this.header;
    this.rowCount += rowCount;
    for (const [index, cells] of columns.entries()) {
      if (features[index].categories) countCategories(this.counts[index], cells);
      else countNumbers(this.counts[index], cells, inputs?.[index] ?? {});
    }
    return this;
  }

  notices(): Message[] {
    return this.rowCount > 0
      ? this.header.features.flatMap((feature, index) => this.about(feature, index))
      : [];
  }

  private about({ name, hasGaps }: Feature, index: number): Message[] {
    const { rowCount, header } = this;
    const counts = this.counts[index];
    const summary = header.inputs?.[index] ?? {};
    const notice = (finding: string | false | undefined, cure?: string): Message[] =>
      finding
        ? [
            {
              says: `Column ${quote(name)}: ${finding}.`,
              cures: cure ? [cure] : undefined,
              details: { column: name },
            },
          ]
        : [];
    return [
      ...notice(
        missingFinding(counts.missing, rowCount, hasGaps ? summary.missing : 0),
        'check how the column was filled',
      ),
      ...notice(rangeFinding(counts, rowCount - counts.missing, summary, header.rowCount), 'check its units'),
      ...notice(
        counts.unseen > 0 && `a category that training never saw, in ${counted(counts.unseen, 'row')}`,
      ),
    ];
  }
}
