/** A tree as an exported module holds it, and the loop that walks it. */

/** A fork's first number is its feature, shifted left to make room for these flags. */
export const FLAG_BITS = 2;
export const MISSING_PASSES = 1;
export const TESTS_SET = 2;

interface CodeSet {
  readonly codes: ReadonlySet<number>;
  /** The codes are bins: the count of these cuts that lie below the value. */
  readonly cuts?: readonly number[];
}

/** The branches that share a fractional row, last first. */
interface Spread {
  readonly weight: number;
  readonly parts: readonly (readonly [place: number, weight: number])[];
}

/** A place is a position in `forks` or, if it is negative, the complement of one in `ends`. */
export interface FlatTree {
  readonly root: number;
  /** Four numbers each: feature and flags; the threshold or a position in `sets`; the places to pass and to fail to. */
  readonly forks: readonly number[];
  readonly sets: readonly CodeSet[];
  /** A list holds pairs of a class and its probability. */
  readonly ends: readonly (number | number[] | Spread)[];
}

function isAmong(value: number, { codes, cuts }: CodeSet): boolean {
  if (!cuts) return codes.has(value);
  let bin = 0;
  while (cuts[bin] < value) bin++;
  return codes.has(bin);
}

function endOf({ forks, sets, ends }: FlatTree, row: Float64Array, from: number): FlatTree['ends'][number] {
  let place = from;
  while (place >= 0) {
    const kind = forks[place];
    const test = forks[place + 1];
    const value = row[kind >> FLAG_BITS];
    let passes: boolean;
    if (Number.isNaN(value)) passes = (kind & MISSING_PASSES) !== 0;
    else passes = kind & TESTS_SET ? isAmong(value, sets[test]) : value <= test;
    place = forks[passes ? place + 2 : place + 3];
  }
  return ends[~place];
}

/** Multiplies and adds in the order that the library does, so that the last bit agrees. */
export function addAnswer(tree: FlatTree, row: Float64Array, answer: Float64Array): void {
  const pending = [tree.root, 1];
  while (pending.length > 0) {
    const share = pending.pop() as number;
    const end = endOf(tree, row, pending.pop() as number);
    if (typeof end === 'number') answer[0] += share * end;
    else if (Array.isArray(end)) for (let i = 0; i < end.length; i += 2) answer[end[i]] += share * end[i + 1];
    else for (const [place, weight] of end.parts) pending.push(place, (share * weight) / end.weight);
  }
}
