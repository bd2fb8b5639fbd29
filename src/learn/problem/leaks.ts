/**
 * Features that let a model score well without learning anything of use. Both kinds show when a sample is sorted by
 * the feature, and each row's target is compared with its neighbour's.
 */
import { pick } from '../../core/arrays.js';
import { type Message, phrase, setting } from '../../core/message.js';
import { fleetingOrder } from '../../core/sort.js';
import { cellsOf } from '../../encode/encode.js';
import { quote } from '../../table/cells.js';
import { listNames } from '../../table/choose-columns.js';
import type { Column } from '../../table/column.js';
import { isGap } from '../../table/gaps.js';
import { firstRows } from './copies/equal-rows.js';
import { isNamedLikeIdentifier, isNamedLikePerson } from './identifiers.js';
import type { Problem } from './problem.js';
import { sampleRows } from './sample-rows.js';

/** A feature goes on to the next size only while it may be a leak, which clears nearly all at the first. */
const SAMPLE_SIZES = [128, 1024, 8192];
/** Of the error of a guess. A mushroom's odour, about as good as an honest feature gets, leaves 0.06. */
const MOST_ERROR_OF_LEAK = 0.03;
const MOST_ERROR_OF_SUSPECT = 0.25;
/** A smaller table may be split cleanly by chance, or by a textbook's design. */
const FEWEST_ROWS = 30;
const LEAST_GUESSING_ERRORS = 10;
const FEWEST_GROUPS = 20;
const FEWEST_PAIRS = 30;

interface Sample {
  readonly rows: Int32Array;
  /** The table has no more. */
  readonly isWhole: boolean;
  /** As ranks, so that a few extreme amounts do not outweigh the rest. */
  readonly targets: Float64Array;
  /** How many classes occur; 0 for amounts. */
  readonly classCount: number;
  /** The mean error of taking one row's target for another's. */
  readonly guessError: number;
}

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
  return target.type === 'categorical'
    ? { rows, isWhole, targets, classCount: runCount, guessError: 1 - equalPairs / size ** 2 }
    : { rows, isWhole, targets, classCount: 0, guessError: (2 * rankSquares) / size };
}

/** Pairs of neighbours in a feature's order: those with the same value, and those with a step between them. */
type Neighbours = Record<'ties' | 'tieErrors' | 'steps' | 'stepErrors', number>;

function compareNeighbours(column: Column, { rows, targets, classCount }: Sample): Neighbours {
  const cells = cellsOf(column);
  const values = new Float64Array(rows.length);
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
  return { ties, tieErrors, steps: order.length - 1 - ties, stepErrors };
}

/** The errors of predicting rows by their neighbours, and those of guessing for the same rows. */
function errorsOf(column: Column, sample: Sample): { errors: number; guessing: number; pairs: number } {
  const { ties, tieErrors, steps, stepErrors } = compareNeighbours(column, sample);
  // Categories have no order, and neither need a few numbers have.
  const isUnordered = column.type === 'categorical' || steps < Math.min(FEWEST_GROUPS, ties / 4);
  // Even a perfect feature has to step from each class to the next.
  const borders = Math.max(0, sample.classCount - 1);
  const pairs = isUnordered ? ties : ties + steps - borders;
  const errors = isUnordered ? tieErrors : tieErrors + Math.max(0, stepErrors - borders);
  return { errors, guessing: pairs * sample.guessError, pairs };
}

function givesTargetAway(column: Column, sampleAt: (size: number) => Sample): boolean {
  for (const size of SAMPLE_SIZES) {
    const sample = sampleAt(size);
    const { errors, guessing, pairs } = errorsOf(column, sample);
    const oneError = sample.classCount > 0 ? 1 : sample.guessError;
    if (errors > MOST_ERROR_OF_SUSPECT * guessing + 2 * oneError) return false;
    if (!sample.isWhole && size !== SAMPLE_SIZES.at(-1)) continue;
    const isTested = 2 * pairs >= sample.rows.length && guessing > LEAST_GUESSING_ERRORS * oneError;
    return isTested && errors <= MOST_ERROR_OF_LEAK * guessing;
  }
  return false;
}

/** A number that measures something says as much of the next value as of its own. A code does not. */
function namesGroups(column: Column, sampleAt: (size: number) => Sample, size: number): boolean {
  const isPerson = isNamedLikePerson(column);
  if (!isPerson) {
    if (column.type !== 'numeric') return false;
    const few = pick(column.values, sampleAt(SAMPLE_SIZES[0]).rows);
    const distinct = new Set(few);
    if (distinct.size < FEWEST_GROUPS || ![...distinct].every((value) => !(value % 1))) return false;
  }
  const sample = sampleAt(size);
  const { ties, tieErrors, steps, stepErrors } = compareNeighbours(column, sample);
  if (ties < FEWEST_PAIRS || steps + 1 < (isPerson ? FEWEST_GROUPS / 2 : FEWEST_GROUPS)) return false;
  if (isPerson) return true;
  const isStepBlind = stepErrors > 0.7 * steps * sample.guessError;
  const isTieTelling = tieErrors < (isNamedLikeIdentifier(column) ? 0.7 : 0.4) * ties * sample.guessError;
  return isStepBlind && isTieTelling && !hasCommonValue(column, sample);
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
      phrase`leave it out with ${setting('ignore', [name])}, and cross-validate with ${setting('groupBy', name)}`,
    ],
    details: { column: name },
  };
}

function leakNotice(names: string[], target: string): Message {
  const [gives, it, is] = names.length > 1 ? ['each give', 'them', 'they are'] : ['gives', 'it', 'it is'];
  return {
    says: `${listNames(names)} alone ${gives} the target ${quote(target)} away, which usually means a leak.`,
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
    const drawn = sampleRows(count, size);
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
  const groups = features.filter((column) => namesGroups(column, sampleAt, groupSample));
  const leaks = features.filter((column) => !groups.includes(column) && givesTargetAway(column, sampleAt));
  const names = leaks.map(({ name }) => name);
  return [...(names.length > 0 ? [leakNotice(names, target.name)] : []), ...groups.map(groupNotice)];
}
