import { countByCode } from '../../table/categories.js';
import type { CategoricalColumn, Column, NumericColumn } from '../../table/column.js';

/** Fewer rows than this say too little about whether a column's values repeat. */
const MANY_ROWS = 30;
/** Fewer different words than this may well be a feature's categories, with one row each. */
const FEWEST_NAMES = 6;
/** Text is mostly unique above this many distinct values a row. Titanic's tickets have 0.76. */
const MOSTLY_UNIQUE = 0.6;

/** The weakest of the reasons, which only small tables get. */
export const ALL_DIFFERENT = 'every row has a different value';

const COUNTER_NAME =
  /^(|#|index|idx|unnamed:? ?[\d.]*|__index_level_\d+__|row ?(names?|id|no|num|number)|s ?no|编号|序号)$/;
const ID_NAME = /(^| )(id|uuid|guid)$|^id /;
/** "Ac No" and "order number" name a thing, whereas "cell number" may count something. */
const SERIAL_NAME =
  /(^| )(no|nr|nbr)$|(^| )(account|acct?|case|code|customer|employee|id|invoice|order|patient|phone|policy|record|ref|serial|ticket) ?(no|num|number)$/;
const PERSON_NAME =
  /^(account|client|cust(omer)?|employee|household|member|participant|patient|person|respondent|student|subject|user) ?(#|code|id|key|nbr|no|nr|num|number)?$/;

/** `customerID` and `Customer_Id` as "customer id". */
const wordsOf = (name: string): string =>
  name
    .replace(/([a-z])(I[dD]|N[a-z]+)$/, '$1 $2')
    .replace(/(?<=[a-z])[ ._-]+(?=[a-z]|$)/gi, ' ')
    .trim()
    .toLowerCase();

export const isNamedLikePerson = ({ name }: Column): boolean => PERSON_NAME.test(wordsOf(name));

export function isNamedLikeIdentifier({ name }: Column): boolean {
  const words = wordsOf(name);
  return (
    COUNTER_NAME.test(name) || [COUNTER_NAME, ID_NAME, SERIAL_NAME].some((pattern) => pattern.test(words))
  );
}

/** Why the column names rows instead of describing them, if it does. A tree could only memorise it. */
export function identifierReason(column: Column): string | undefined {
  if (column.type === 'categorical') return textIdentifierReason(column);
  if (column.type === 'date') return undefined;
  const { values, name, spelling } = column;
  const isNamed = isNamedLikeIdentifier(column);
  // A file with no header has no names to go by.
  const leadsUnnamedColumns = name === 'x0' && spelling?.columns && values.length >= MANY_ROWS;
  if ((isNamed || leadsUnnamedColumns) && countsRows(column)) return 'it counts the rows';
  if (!isNamed || values.length <= 2 || !values.every(Number.isInteger)) return undefined;
  // A shuffled or filtered counter no longer counts, and is no more of a feature for that.
  return uniquenessReason(countDistinct(values), values.length, true);
}

/** 0, 1, 2, … or 1, 2, 3, … */
export function countsRows({ values }: NumericColumn): boolean {
  const first = values[0];
  return (
    values.length > 2 && (first === 0 || first === 1) && values.every((value, row) => value === first + row)
  );
}

function countDistinct(values: NumericColumn['values']): number {
  return values.toSorted().filter((value, at, sorted) => value !== sorted[at - 1]).length;
}

function uniquenessReason(distinct: number, rowCount: number, isNamed: boolean): string | undefined {
  if (isNamed && distinct === rowCount) return 'it identifies the rows';
  return rowCount >= MANY_ROWS && distinct > MOSTLY_UNIQUE * rowCount
    ? 'its values are mostly unique'
    : undefined;
}

function textIdentifierReason(column: CategoricalColumn): string | undefined {
  const { codes, categories } = column;
  if (categories.length <= MOSTLY_UNIQUE * codes.length || codes.length <= 2) return undefined;
  const counts = countByCode(codes, categories.length).filter((rows) => rows > 0);
  const reason = uniquenessReason(counts.length, codes.length, isNamedLikeIdentifier(column));
  const isNames =
    counts.length >= Math.max(FEWEST_NAMES, MOSTLY_UNIQUE * codes.length) &&
    typeof categories[0] === 'string' &&
    counts.every((rows) => rows === 1);
  return reason ?? (isNames ? ALL_DIFFERENT : undefined);
}
