/** What is known of a table's source and of each column before any cell is seen. */
import type { ColumnType, DateOrder, DecimalMark, Feature, Spelling } from '../column.js';

/** Rows and lines are counted from 1. */
export interface Place {
  readonly row: number;
  readonly line?: number;
}

/** What all columns of one table share while they are read. */
export interface SourceFacts {
  /** Text files merge spellings of a category; in memory, only blanks are missing in text. */
  readonly kind: 'memory' | 'text-file' | 'typed-file';
  readonly delimiter?: string;
  /** A CSV file or a worksheet. */
  readonly isGrid?: boolean;
  readonly missing?: readonly string[];
  readonly usualMissing?: boolean;
  readonly decimal?: DecimalMark;
  readonly dateOrder?: DateOrder;
  /** Where a row, counted from 0, lies in the data. */
  locate(row: number): Place;
}

/** What a file says about one of its columns. */
export interface Declaration {
  readonly type?: ColumnType;
  readonly declared?: 'user' | 'file';
  /** The only categories allowed, in their order. */
  readonly listed?: readonly string[];
  /** The file could have stored numbers, and stored strings. */
  readonly isText?: boolean;
  /** Added to the column's spelling. */
  readonly spelling?: Spelling;
  /** Turns a stored cell that is not null into the number that it stands for. */
  readonly convert?: (cell: unknown) => unknown;
}

export interface ColumnPlan extends Declaration {
  readonly name: string;
  /** The model's feature that this column is read for. */
  readonly feature?: Feature;
  /** The model does not use this column, so what does not fit a type makes it text instead of an error. */
  readonly lenient?: boolean;
  /** The decimal mark that earlier chunks of the file were assumed to have. */
  readonly assumedDecimal?: string;
}

/** Times of day and durations are numbers of seconds, whatever unit a file stores them in. */
export const IN_SECONDS: Spelling = { units: ['s'] };

/** Of a column of whole ticks, where `unit` is 0 for seconds, 1 for milliseconds, and so on. */
export const storedTimes = (unit: number): Declaration => ({
  spelling: IN_SECONDS,
  convert: (ticks) => Number(`${ticks}e${-3 * unit}`),
});
