import { parseNumber } from '../cells.js';
import type { NumericColumn, Spelling, TextOrigin } from '../column.js';
import type { ColumnPlan, SourceFacts } from '../infer/column-plan.js';
import type { Fault } from '../infer/faults.js';
import type { Notation } from '../infer/notation.js';
import type { Survey } from '../infer/survey.js';
import { namedMissing } from '../match/match-cell.js';

/** A column whose notation is fixed: a cell that does not fit it is a fault. */
export interface SettledValues {
  values: Float64Array;
  readonly notation: Notation;
  readonly survey: Survey;
  readonly texts: TextOrigin['texts'];
  readonly hasNumbers: boolean;
}

const hasFraction = (value: number): boolean => Math.abs(value % 1) > 0;
const exceedsOne = (values: Float64Array): boolean => values.some((value) => Math.abs(value) > 1);

/** A spreadsheet stores 45% as 0.45, whereas the text `45%` is read as 45. A model knows only one of the two. */
export function scaleFault(
  { values, survey }: SettledValues,
  { name, feature }: ColumnPlan,
): Fault | undefined {
  const isPercent = survey.signs.has('%');
  const fault = (row: number, problem: string, cure: string): Fault | undefined =>
    row < 0
      ? undefined
      : { code: 'AMBIGUOUS_DATA', column: name, row, says: `${values[row]}${problem}`, cures: [cure] };
  if (feature?.spelling?.shares && isPercent) {
    const row = values.findIndex((value) => !Number.isNaN(value));
    return fault(row, '% is a percentage, but the model learned from shares', 'write 45% as 0.45');
  }
  if (!feature?.spelling?.percent || isPercent || exceedsOne(values)) return undefined;
  const problem = ' could be a share or a percentage, and the model learned from percentages';
  return fault(values.findIndex(hasFraction), problem, 'write them with a % sign, in a CSV file');
}

/** Finishes a column of numbers or dates, reusing its array. */
export function valueColumn(
  { values, notation, survey, texts, hasNumbers }: SettledValues,
  name: string,
  source: SourceFacts,
  missing: Spelling,
): NumericColumn {
  const { type, decimal, dateOrder, units, assumed } = notation;
  for (const gap of namedMissing(missing).map((text) => parseNumber(text, decimal))) {
    for (let row = values.indexOf(gap); row >= 0; row = values.indexOf(gap, row)) values[row] = NaN;
  }
  const isPercent = survey.signs.has('%');
  const isWorksheet = source.isGrid && !source.delimiter;
  const spelling = {
    ...(decimal && (decimal === ',' || survey.hasComma) && { decimal }),
    ...(dateOrder && { dateOrder }),
    ...(units && { units }),
    ...(isPercent && exceedsOne(values) && { percent: true }),
    ...(isWorksheet && !isPercent && !exceedsOne(values) && values.some(hasFraction) && { shares: true }),
  };
  // Numbers alone would not give back labels such as "36 months".
  const strings = source.kind === 'memory' || (!!units && !!texts);
  const origin = { strings, texts, ...(assumed && { assumedDecimal: decimal }) };
  return { name, type, values, spelling, ...(!hasNumbers && { origin }) };
}
