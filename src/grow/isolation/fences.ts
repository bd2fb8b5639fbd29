/**
 * A sample lacks the table's rarest values, which are the ones sought, and a tree would take each for its nearest
 * neighbour in the sample. So a tree starts with fences: splits that send such values straight to a leaf.
 */
import { MISSING } from '../../table/column.js';
import type { Split } from '../../tree/split.js';
import { type Profile, profileOf, RARE_SHARE } from './cells.js';

/** A number this many of the sample's ranges beyond it would be isolated by nearly any cut. */
const FAR = 3;

export interface Fence {
  readonly split: Split;
  /** The side of the leaf. The tree is grown on the other, from the whole sample. */
  readonly outside: 'left' | 'right';
}

function categoryFences(feature: number, table: Profile, sample: Float64Array): Fence[] {
  const seen = new Set(sample);
  // A category of one row counts as new. Such rows tell how often a new one turns up (Good and Turing).
  const lacksGaps = !seen.delete(MISSING) || table.gapCount === 1;
  let strangers = lacksGaps ? table.gapCount : 0;
  for (const [code, rows] of (table.rowsByCategory as Int32Array).entries()) {
    if (rows === 1) seen.delete(code);
    if (!seen.has(code)) strangers += rows;
  }
  if (strangers > Math.max(1, RARE_SHARE * table.rowCount) || seen.size === 0) return [];
  const left = [...seen].sort((a, b) => a - b);
  const gaps = lacksGaps ? 'right' : 'left';
  const split: Split = { kind: 'subset', feature, left, right: [], gaps, others: 'right', pooled: true };
  return [{ split, outside: 'right' }];
}

/** Only where the table has something to keep out, since every fence is a step for every row. */
function numberFences(feature: number, table: Profile, sample: Float64Array): Fence[] {
  const { lowest, highest, gapCount } = profileOf(sample, -1);
  const margin = table.hasFewSteps ? 0.5 : FAR * (highest - lowest);
  const fencesGaps = gapCount === 0 && table.gapCount > 0 && table.gapCount <= RARE_SHARE * table.rowCount;
  const fence = (threshold: number, outside: Fence['outside']): Fence => {
    const inside = outside === 'left' ? 'right' : 'left';
    return { split: { kind: 'threshold', feature, threshold, gaps: fencesGaps ? outside : inside }, outside };
  };
  const fences: Fence[] = [];
  if (!(margin >= 0 && margin < Infinity)) return fences;
  if (table.highest > highest + margin) fences.push(fence(highest + margin, 'right'));
  // A threshold itself goes left, so it must stay below a sample of one value.
  const below = margin > 0 ? lowest - margin : lowest / 2 + table.lowest / 2;
  if (table.lowest <= below && below < lowest) fences.push(fence(below, 'left'));
  return fences.length === 0 && fencesGaps ? [fence(Infinity, 'right')] : fences;
}

/** `sample` holds the feature's cells in a tree's rows. */
export function fencesOf(feature: number, table: Profile, sample: Float64Array): Fence[] {
  return (table.rowsByCategory ? categoryFences : numberFences)(feature, table, sample);
}
