/** A class label or a category, in the type that it was given. */
export type Label = string | number | boolean;

export type ColumnType = 'numeric' | 'categorical' | 'date';

/** The code of a missing value in a categorical column. In numeric and date columns a missing value is NaN. */
export const MISSING = -1;
/** At prediction, the code of a category that training never saw. */
export const UNSEEN = -2;

export type DecimalMark = '.' | ',';

/** The order of a date's three fields. Only an ARFF file's pattern can give `ydm`. */
export type DateOrder = 'dmy' | 'mdy' | 'ymd' | 'ydm';

/** How a file spelled a column, so that later files and records are read the same way. Plain JSON. */
export type Spelling = {
  /** Exact texts for a missing value, which in a text column replace the usual ones. */
  readonly missing?: readonly string[];
  /** Further texts for a missing value, as `foldCategory` gives them. */
  readonly alsoMissing?: readonly string[];
  readonly decimal?: DecimalMark;
  readonly dateOrder?: DateOrder;
  /** The spellings of the one unit that follows the numbers, longest first. Stored times have `s`. */
  readonly units?: readonly string[];
  /** The numbers had a percent sign, and some were above 1. */
  readonly percent?: boolean;
  /** A worksheet's numbers were all from -1 to 1, as it stores percentages. */
  readonly shares?: boolean;
  /** The number of columns of a file that had no header. */
  readonly columns?: string;
};

/** Dates are UTC epoch milliseconds. */
export interface NumericColumn {
  readonly name: string;
  readonly type: 'numeric' | 'date';
  readonly values: Float64Array | Float32Array;
  readonly spelling?: Spelling;
  /** Who set the type, where it was not inferred. */
  readonly declared?: 'user' | 'file';
  readonly origin?: TextOrigin;
}

/** What a column that was parsed from text keeps of it, in case it is wanted as labels after all. */
export interface TextOrigin {
  /** The cells were strings in memory, so as labels they are strings. */
  readonly strings: boolean;
  /** The text of each value that `String` would write differently; null where that was lost. */
  readonly texts: ReadonlyMap<number, string> | null;
  /** The decimal mark, where the cells would have fitted either. */
  readonly assumedDecimal?: string;
}

export interface CategoricalColumn {
  readonly name: string;
  readonly type: 'categorical';
  /** Positions in `categories`, or MISSING. */
  readonly codes: Int32Array;
  /** Sorted (text by code unit), or in the order that an ARFF file declares. */
  readonly categories: readonly Label[];
  readonly spelling?: Spelling;
  readonly declared?: 'user' | 'file';
  /** The file listed the categories, so they stand even where no row has them. */
  readonly listed?: boolean;
  /** Words such as NA that were read as missing values. */
  readonly gapWords?: readonly string[];
}

export type Column = NumericColumn | CategoricalColumn;

/** What a model remembers of a column that it was trained on. */
export interface Feature {
  readonly name: string;
  readonly type: ColumnType;
  readonly categories?: readonly Label[];
  /** Training saw missing values here, so a record may leave the key out. */
  readonly hasGaps?: boolean;
  readonly spelling?: Spelling;
}

/** One feature's cells: numbers with NaN for missing values, or category codes with MISSING and UNSEEN. */
export type FeatureValues = Float64Array | Float32Array | Int32Array;

/** Rows as a model reads them, one array for each of its features and in their order. */
export interface FeatureColumns {
  readonly rowCount: number;
  readonly columns: readonly FeatureValues[];
}

export function isGap(column: Column, row: number): boolean {
  return column.type === 'categorical' ? column.codes[row] === MISSING : Number.isNaN(column.values[row]);
}

export function countGaps(column: Column): number {
  const { length } = column.type === 'categorical' ? column.codes : column.values;
  let gaps = 0;
  for (let row = 0; row < length; row++) if (isGap(column, row)) gaps++;
  return gaps;
}
