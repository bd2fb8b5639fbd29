/** Copied rows. One that is held out while its copy is learned from is no test of a model. */
import { pick } from '../../../core/arrays.js';
import { fixedSample } from '../../../core/sample.js';
import { grouped } from '../../../core/words.js';
import { cellsOf } from '../../../encode/encode.js';
import type { Copies } from '../../../grow/recipe.js';
import type { Column, FeatureValues } from '../../../table/column.js';
import { isBeyondChance, LEAST_COPIED_SHARE } from './chance.js';
import { withoutCrowds } from './crowds.js';
import { equalRows } from './equal-rows.js';

/** A sample of this many times √rows can expect 18 repeats from the least share of copies, whatever the table's size. */
const SAMPLE_FACTOR = 14;
/** With fewer distinct rows, the table is a tally of cases to look up, and a tree that lacks one cannot make up for it. */
const FEWEST_ORIGINALS = 20;
const FEWEST_ORIGINALS_PER_CLASS = 3;

/** Null unless rows repeat far more than chance allows. Most tables are cleared by a small sample. */
export function findCopies(
  features: readonly Column[],
  target: Column | null,
  rowCount: number,
): Copies | null {
  const cells = (target ? [...features, target] : features).map(cellsOf);
  const sample = fixedSample(rowCount, SAMPLE_FACTOR * Math.sqrt(rowCount));
  const repeats = sample.length - equalRows(cells.map((column) => pick(column, sample))).originalCount;
  const leastExpected = (LEAST_COPIED_SHARE * sample.length ** 2) / rowCount;
  if (repeats < leastExpected / 2) return null;
  const equal = equalRows(cells);
  const classCount = target?.type === 'categorical' ? target.categories.length : 0;
  if (equal.originalCount < Math.max(FEWEST_ORIGINALS, FEWEST_ORIGINALS_PER_CLASS * classCount)) return null;
  const copies = withoutCrowds(equal);
  return isBeyondChance(cells, copies) ? copies : null;
}

/** What `findCopies` gave for a table that is known to have copies. `cells` are its features and its target. */
export const knownCopies = (cells: readonly FeatureValues[]): Copies => withoutCrowds(equalRows(cells));

const copiedRowCount = ({ originals, originalCount }: Copies): number => originals.length - originalCount;

export const copiesText = (copies: Copies): string =>
  `${grouped(copiedRowCount(copies))} of the ${grouped(copies.originals.length)} rows are copies of other rows`;
