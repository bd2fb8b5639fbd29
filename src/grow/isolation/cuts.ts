/** One random cut of a node's cells. Each sets `sides`, 1 for a row that goes right, and is null if all are alike. */
import type { Random } from '../../core/random.js';
import { MISSING } from '../../table/column.js';
import type { Split } from '../../tree/split.js';
import { type Profile, RARE_SHARE } from './cells.js';

export interface Cutting {
  /** The first `count` are the node's cells of one feature. */
  readonly cells: Float64Array;
  readonly count: number;
  readonly sides: Int32Array;
  /** By category, with the missing value first. Zero between uses. */
  readonly sideOfCode: Uint8Array;
  readonly random: Random;
}

/** A threshold is one of about this many in its node's range, which keeps it short to read and to store. */
const STEPS = 1000;

/** Evenly from `lowest` up to, but not including, `highest`. */
function drawThreshold(lowest: number, highest: number, random: Random): number {
  const share = random.fraction();
  const drawn =
    Math.max(lowest, -Number.MAX_VALUE) * (1 - share) + Math.min(highest, Number.MAX_VALUE) * share;
  let scale = 1;
  while ((highest - lowest) * scale < STEPS && scale < 1e22) scale *= 10;
  const rounded = Math.floor(drawn * scale) / scale + 0;
  if (rounded >= lowest && rounded < highest) return rounded;
  return drawn >= lowest && drawn < highest ? drawn : lowest;
}

/** Near 1 where few rows lack the value, or few have it; near 0 where that is nothing to remark on. */
function strangenessOfGaps({ gapCount, rowCount }: Profile): number {
  const ratio = Math.min(gapCount, rowCount - gapCount) / (RARE_SHARE * rowCount);
  return 1 / (1 + ratio * ratio);
}

export function cutNumbers(feature: number, profile: Profile, cutting: Cutting): Split | null {
  const { cells, count, sides, random } = cutting;
  let [lowest, highest, known] = [Infinity, -Infinity, 0];
  for (let i = 0; i < count; i++) {
    const value = cells[i];
    if (value < lowest) lowest = value;
    if (value > highest) highest = value;
    if (!Number.isNaN(value)) known++;
  }
  const areGapsStrange = random.fraction() < strangenessOfGaps(profile);
  const partsGaps = areGapsStrange && known > 0 && known < count;
  if (!partsGaps && !(lowest < highest)) return null;
  const threshold = partsGaps ? Infinity : drawThreshold(lowest, highest, random);
  let above = 0;
  for (let i = 0; i < count; i++) {
    sides[i] = +(cells[i] > threshold);
    above += sides[i];
  }
  // A strange gap takes the way with fewer rows, which is the shorter. An ordinary one follows some row.
  const gapsGoRight = areGapsStrange ? 2 * above <= known : random.below(known) < above;
  if (gapsGoRight && known < count) for (let i = 0; i < count; i++) sides[i] |= +Number.isNaN(cells[i]);
  return { kind: 'threshold', feature, threshold, gaps: gapsGoRight ? 'right' : 'left' };
}

const LEFT = 1;
const RIGHT = 2;

/** A missing value is a category like any other. One that the node lacks goes with the fewer rows. */
export function cutCategories(feature: number, _: Profile, cutting: Cutting): Split | null {
  const { cells, count, sides, sideOfCode, random } = cutting;
  const codes: number[] = [];
  for (let i = 0; i < count; i++) {
    const code = cells[i] | 0;
    if (sideOfCode[code - MISSING] === 0) codes.push(code);
    sideOfCode[code - MISSING] = LEFT;
  }
  const rightCount = 1 + random.below(codes.length - 1);
  random.shuffle(codes, rightCount);
  for (let i = 0; i < rightCount; i++) sideOfCode[codes[i] - MISSING] = RIGHT;
  let rightRows = 0;
  for (let i = 0; i < count; i++) {
    sides[i] = sideOfCode[(cells[i] | 0) - MISSING] - LEFT;
    rightRows += sides[i];
  }
  const others = 2 * rightRows <= count ? 'right' : 'left';
  const gaps = sideOfCode[0] === 0 ? others : sideOfCode[0] === RIGHT ? 'right' : 'left';
  const left: number[] = [];
  const right: number[] = [];
  for (const code of codes) {
    if (code !== MISSING) insertInOrder(sideOfCode[code - MISSING] === RIGHT ? right : left, code);
    sideOfCode[code - MISSING] = 0;
  }
  return codes.length < 2 ? null : { kind: 'subset', feature, left, right, gaps, others, pooled: true };
}

/** For lists so short that `sort` would take longer to start. */
function insertInOrder(list: number[], item: number): void {
  let at = list.length;
  for (; at > 0 && list[at - 1] > item; at--) list[at] = list[at - 1];
  list[at] = item;
}
