/**
 * Features that let a model score well without learning anything of use. Both kinds show when a sample is sorted by
 * the feature, and each row's target is compared with its neighbour's.
 */
import { pick } from '../../core/arrays.js';
import { type Message, phrase, setting } from '../../core/message.js';
import { fixedSample } from '../../core/sample.js';
import { fleetingOrder } from '../../core/sort.js';
import { listNames, quote } from '../../core/words.js';
import { cellsOf } from '../../encode/encode.js';
import type { Column } from '../../table/column.js';
import { isGap } from '../../table/column.js';
import { firstRows } from './copies/equal-rows.js';
import { isNamedLikeIdentifier, isNamedLikePerson } from './identifiers.js';
import type { Problem } from './problem.js';

/** A feature gets a larger sample only while it is suspect, and the first clears nearly all. */
const FIRST_SAMPLE = 128;
const LAST_SAMPLE = 8192;
/** Of the error of a guess. A mushroom's odour, about as good as an honest feature gets, leaves 0.06. */
const MOST_ERROR_OF_LEAK = 0.03;
const MOST_ERROR_OF_SUSPECT = 0.25;
/** A smaller table may be split cleanly by chance, or by a textbook's design. */
const FEWEST_ROWS = 30;
const LEAST_GUESSING_ERRORS = 10;
const MOST_TIE_ERROR_OF_CODE = { named: 0.75, unnamed: 0.4 };
const LEAST_STEP_ERROR_OF_CODE = 0.7;
const FEWEST_GROUPS = 20;
const FEWEST_PEOPLE = 10;
const FEWEST_PAIRS = 30;

interface Sample {
  readonly rows: Int32Array;
  /** The table has no more. */
  readonly isWhole: boolean;
  /** As ranks, so that a few extreme amounts do not outweigh the rest. */
  readonly targets: Float64Array;
  /** Room for one feature's cells. */
  readonly values: Float64Array;
  /** How many classes occur; 0 for amounts. */
  readonly classCount: number;
  /** The mean error of taking one row's target for another's. */
  readonly guessError: number;
}

type SampleAt = (size: number) => Sample;

function sampleOf(target: Column, rows: Int32Array, isWhole: boolean): Sample {
  const targets = new Float64Array(pick(cellsOf(target), rows));
  const order = fleetingOrder(targets);
  const size = rows.length;
  let [runCount, equalPairs, rankSquares] = [0, 0, 0];
  for (let start = 0, end = 0; start < size; start = end, runCount++) {
    while (end < size && targets[order[end]] === targets[order[start]]) end++;
    const rank = (start + end - size) / (2 * size);
    for (let at = start; at < end; at++) targets[order[at]] = rank;
    equalPairs += (end - start) ** 2;
    rankSquares += (end - start) * rank * rank;
  }
  const drawn = { rows, isWhole, targets, values: new Float64Array(size) };
  return target.type === 'categorical'
    ? { ...drawn, classCount: runCount, guessError: 1 - equalPairs / size ** 2 }
    : { ...drawn, classCount: 0, guessError: (2 * rankSquares) / size };
}

/** Pairs of neighbours in a feature's order: those with the same value, and those with a step between them. */
interface Neighbours extends Record<'ties' | 'tieErrors' | 'steps' | 'stepErrors', number> {
  readonly sample: Sample;
}

function compareNeighbours(column: Column, sample: Sample): Neighbours {
  const { rows, targets, classCount, values } = sample;
  const cells = cellsOf(column);
  for (let i = 0; i < rows.length; i++) values[i] = cells[rows[i]];
  const order = fleetingOrder(values);
  let [ties, tieErrors, stepErrors] = [0, 0, 0];
  for (let at = 1; at < order.length; at++) {
    const difference = targets[order[at]] - targets[order[at - 1]];
    const error = classCount > 0 ? Math.sign(difference * difference) : difference * difference;
    // Missing values come last, and are one value.
    if (values[order[at]] === values[order[at - 1]] || Number.isNaN(values[order[at - 1]])) {
      ties++;
      tieErrors += error;
    } else stepErrors += error;
  }
  return { sample, ties, tieErrors, steps: order.length - 1 - ties, stepErrors };
}

/** The errors of predicting rows by their neighbours, and those of guessing for the same rows. */
function errorsOf({ type }: Column, { sample, ties, tieErrors, steps, stepErrors }: Neighbours) {
  // Categories have no order, and neither need a few numbers have.
  const isUnordered = type === 'categorical' || steps < Math.min(FEWEST_GROUPS, ties / 4);
  // Even a perfect feature has to step from each class to the next.
  const borders = Math.max(0, sample.classCount - 1);
  const pairs = isUnordered ? ties : ties + steps - borders;
  const errors = isUnordered ? tieErrors : tieErrors + Math.max(0, stepErrors - borders);
  return { errors, guessing: pairs * sample.guessError, pairs };
}

/** The error of one wrong neighbour. */
const oneErrorOf = ({ classCount, guessError }: Sample): number => (classCount > 0 ? 1 : guessError);

function givesTargetAway(
  column: Column,
  first: Neighbours,
  sampleAt: SampleAt,
  size = FIRST_SAMPLE,
): boolean {
  const { errors, guessing, pairs } = errorsOf(column, first);
  const { sample } = first;
  if (errors > MOST_ERROR_OF_SUSPECT * guessing + 2 * oneErrorOf(sample)) return false;
  if (!sample.isWhole && size < LAST_SAMPLE)
    return givesTargetAway(column, compareNeighbours(column, sampleAt(8 * size)), sampleAt, 8 * size);
  const isTested = 2 * pairs >= sample.rows.length && guessing > LEAST_GUESSING_ERRORS * oneErrorOf(sample);
  return isTested && errors <= MOST_ERROR_OF_LEAK * guessing;
}

/**
 * A number that measures something says as much of the next value as of its own. A code does not. `slack` is the
 * benefit of the doubt, in errors.
 */
function isLikeCode(
  column: Column,
  { sample, ties, tieErrors, steps, stepErrors }: Neighbours,
  slack: number,
): boolean {
  const leeway = slack * oneErrorOf(sample);
  return (
    steps + 1 >= FEWEST_GROUPS &&
    stepErrors + leeway > LEAST_STEP_ERROR_OF_CODE * steps * sample.guessError &&
    tieErrors - leeway <
      MOST_TIE_ERROR_OF_CODE[isNamedLikeIdentifier(column) ? 'named' : 'unnamed'] * ties * sample.guessError
  );
}

/** `size` is of a sample in which rows of one group meet. */
function namesGroups(column: Column, first: Neighbours, sampleAt: SampleAt, size: number): boolean {
  const isPerson = first.steps + 1 >= FEWEST_PEOPLE && isNamedLikePerson(column);
  if (!isPerson) {
    if (column.type !== 'numeric' || !isLikeCode(column, first, 2)) return false;
    if (first.sample.rows.some((row) => column.values[row] % 1)) return false;
  }
  const closer = compareNeighbours(column, sampleAt(size));
  if (closer.ties < FEWEST_PAIRS) return false;
  return isPerson || (isLikeCode(column, closer, -2) && !hasCommonValue(column, closer.sample));
}

/** Such as the 0 of an amount that most rows lack, whose rows would be most of the ties. */
function hasCommonValue(column: Column, { rows }: Sample): boolean {
  const sorted = pick(cellsOf(column), rows).sort();
  const reach = Math.ceil(sorted.length / 10);
  return sorted.some((value, at) => at >= reach && Object.is(value, sorted[at - reach]));
}

function groupNotice({ name, type }: Column): Message {
  const role =
    type === 'categorical' ? 'names groups of rows' : 'is a code for groups of rows, used as a number';
  return {
    says:
      `${quote(name)} ${role}. Trees can memorise each group, ` +
      'so scores on rows that are held out at random are too good for new groups.',
    cures: [
      phrase`cross-validate with ${setting('groupBy', name)}`,
      phrase`leave it out with ${setting('ignore', [name])}`,
    ],
    details: { column: name },
  };
}

function leakNotice(names: string[], target: string): Message {
  const [each, it, is] = names.length > 1 ? ['Each of ', 'them', 'they are'] : ['', 'it', 'it is'];
  return {
    says: `${each}${listNames(names)} alone gives the target ${quote(target)} away, which usually means a leak.`,
    cures: [
      phrase`unless ${is} known before the target is, leave ${it} out with ${setting('ignore', names)}`,
    ],
    details: { column: names[0] },
  };
}

export function leakNotices({ features, target, rowCount, copies }: Omit<Problem, 'notices'>): Message[] {
  // A row's copy would be its perfect neighbour.
  const distinct = copies && firstRows(copies);
  const count = distinct?.length ?? rowCount;
  if (count < FEWEST_ROWS || features.length < 2) return [];
  const samples = new Map<number, Sample>();
  function sampleAt(size: number): Sample {
    let sample = samples.get(size);
    if (sample) return sample;
    const drawn = fixedSample(count, size);
    sample = sampleOf(
      target,
      (distinct ? pick(distinct, drawn) : drawn).filter((row) => !isGap(target, row)),
      size >= count,
    );
    samples.set(size, sample);
    return sample;
  }
  // Enough for two rows of a group to meet some thirty times, even if groups have only two.
  const groupSample = Math.max(512, 8 * Math.sqrt(count));
  const groups: Column[] = [];
  const names: string[] = [];
  for (const column of features) {
    // Any amount that changes smoothly is like its neighbours in time.
    if (column.type === 'date' && target.type !== 'categorical') continue;
    const first = compareNeighbours(column, sampleAt(FIRST_SAMPLE));
    if (namesGroups(column, first, sampleAt, groupSample)) groups.push(column);
    else if (givesTargetAway(column, first, sampleAt)) names.push(column.name);
  }
  return [...(names.length > 0 ? [leakNotice(names, target.name)] : []), ...groups.map(groupNotice)];
}
