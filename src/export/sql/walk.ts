/**
 * A tree as lists of numbers and a loop that walks them. PostgreSQL and DuckDB spend kilobytes of memory
 * on each WHEN, so a large forest has to be data rather than expressions.
 */
import { binIntervals } from '../../describe/conditions/conditions.js';
import { type End, type Fork, fork, type Step } from '../steps.js';
import type { TreeWriter } from './case.js';
import type { Dialect } from './dialect.js';
import type { Inputs } from './inputs/inputs.js';

const CELLS = 'cells';

/** A test of a set as tests of thresholds. Both sides are reached in several ways, but written once. */
function asThresholds(step: Fork): Fork {
  if ('threshold' in step.test) return step;
  const { feature, codes, cuts } = step.test;
  const listed = new Set(codes);
  // Where membership changes. The values up to the first of these fail, and then the sides alternate.
  const changes = cuts
    ? binIntervals(codes, cuts).flatMap(({ above, upTo }) => [above, upTo])
    : codes.flatMap((code) => [code - 1, code].filter((_, end) => !listed.has(code - 1 + 2 * end)));
  const ends = changes.filter((change) => change !== null);
  const sides = changes[0] === null ? [step.pass, step.fail] : [step.fail, step.pass];
  const search = (from: number, to: number): Step => {
    if (from === to) return sides[from % 2];
    const middle = (from + to) >> 1;
    return fork({ feature, threshold: ends[middle] }, search(from, middle), search(middle + 1, to));
  };
  const test = { feature, threshold: Number.POSITIVE_INFINITY };
  return {
    ...step,
    test,
    gapsPass: false,
    pass: search(0, ends.length),
    fail: step.gapsPass ? step.pass : step.fail,
  };
}

export class WalkWriter implements TreeWriter {
  private readonly read: Inputs;
  private readonly dialect: Dialect;
  /** The position in CELLS of each feature with its gaps made to pass, or to fail, every test. */
  private readonly cells = new Map<string, number>();

  constructor(dialect: Dialect, read: Inputs) {
    this.read = read;
    this.dialect = dialect;
  }

  private cellOf({ test, gapsPass }: Fork): number {
    // Both engines hold NaN to be greater than any number.
    const value = `CAST(${this.read.nameFor(test)} AS ${this.dialect.double})`;
    const cell = `COALESCE(${value}, '${gapsPass ? '-Infinity' : 'NaN'}')`;
    if (!this.cells.has(cell)) this.cells.set(cell, this.cells.size + 1);
    return this.cells.get(cell) as number;
  }

  inputs(): { stages: string[][]; names: string[] } {
    if (this.cells.size === 0) return { stages: [], names: [] };
    return { stages: [[`ARRAY[${[...this.cells.keys()].join(', ')}] AS ${CELLS}`]], names: [CELLS] };
  }

  private list(items: readonly (number | string)[], type: string): string {
    return `CAST(${this.dialect.listText(items.map(String))} AS ${type}[])`;
  }

  /** Forks are numbered from 1, and answers from -1 down. */
  write(root: Step, leafValue: (end: End) => string): string {
    if (root.kind !== 'fork') return leafValue(root as End);
    const forks: Fork[] = [];
    const answers: string[] = [];
    const places = new Map<Step | string, number>();
    const placeOf = (step: Step): number => {
      const key = step.kind === 'end' ? leafValue(step) : step;
      const place =
        places.get(key) ??
        (typeof key === 'string' ? -answers.push(key) : forks.push(asThresholds(step as Fork)));
      places.set(key, place);
      return place;
    };
    placeOf(root);
    const next: number[] = [];
    for (const { pass, fail } of forks) next.push(placeOf(pass), placeOf(fail));

    const { double, name } = this.dialect;
    const cell = `${CELLS}[(${this.list(
      forks.map((step) => this.cellOf(step)),
      'INTEGER',
    )})[place]]`;
    const thresholds = this.list(
      forks.map(({ test }) => ('threshold' in test ? test.threshold : Number.NaN)),
      double,
    );
    const following = `(${this.list(next, 'INTEGER')})[2 * place - CAST(${cell} <= (${thresholds})[place] AS INTEGER)]`;
    const values = answers[0].startsWith("'")
      ? `string_to_array('${answers.map((text) => text.slice(1, -1)).join(';')}', ';')`
      : this.list(answers, double);
    const walk =
      name === 'duckdb'
        ? `list_reduce(range(1, ${longestWalk(next) + 2}), lambda place, turn: CASE WHEN place < 0 THEN place ELSE ${following} END)`
        : `(WITH RECURSIVE walk(place) AS (SELECT 1 UNION ALL SELECT ${following} FROM walk WHERE place > 0) SELECT place FROM walk WHERE place < 0)`;
    return `(${values})[-${walk}]`;
  }
}

/** The most forks that a row can meet. */
function longestWalk(next: readonly number[]): number {
  let length = 0;
  for (let level = new Set([1]); level.size > 0; length++) {
    level = new Set(
      [...level].flatMap((place) => next.slice(2 * place - 2, 2 * place)).filter((place) => place > 0),
    );
  }
  return length;
}
