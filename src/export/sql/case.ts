/** A tree as one CASE expression over the columns x0, x1, … */
import { binIntervals } from '../../describe/conditions/conditions.js';
import type { End, Fork, Step } from '../steps.js';
import { type Dialect, sqlNumber } from './dialect.js';
import type { Inputs } from './inputs/inputs.js';

/** DuckDB plans a join for each longer IN list, and cannot plan the thousands in a forest. */
const LONGEST_DUCKDB_IN = 4;

/** Writes the trees of one query. */
export interface TreeWriter {
  /** `leafValue` gives a number or a text literal. */
  write(root: Step, leafValue: (end: End) => string): string;
  /** The columns that the trees written so far need, and any subqueries that make them from x0, x1, … */
  inputs(): { stages: string[][]; names: string[] };
}

export class CaseWriter implements TreeWriter {
  private readonly read: Inputs;
  private readonly dialect: Dialect;
  private readonly indents: boolean;

  constructor(dialect: Dialect, read: Inputs, indents: boolean) {
    this.read = read;
    this.dialect = dialect;
    this.indents = indents;
  }

  inputs(): { stages: string[][]; names: string[] } {
    return { stages: [], names: this.read.names };
  }

  /** A single tree is written for reading. In a forest, the many thresholds must be cheap to plan. */
  private threshold(value: number): string {
    const { name } = this.dialect;
    const plain = sqlNumber(this.dialect, value);
    if (this.indents || name === 'duckdb') return plain;
    // SQLite compares each bare constant with all the earlier ones. PostgreSQL plans a cast for each.
    return name === 'sqlite' ? `ifnull(${plain},0)` : `'${value}'`;
  }

  /** True for the values that pass the fork, or for those that fail it; empty if no value does. */
  private valueTest({ test }: Fork, passes: boolean): string {
    const x = this.read.nameFor(test);
    if ('threshold' in test) {
      if (test.threshold === Number.POSITIVE_INFINITY) return passes ? `${x} IS NOT NULL` : '';
      return `${x} ${passes ? '<=' : '>'} ${this.threshold(test.threshold)}`;
    }
    const { codes, cuts } = test;
    if (!cuts && codes.length === 1) return `${x} ${passes ? '=' : '<>'} ${codes[0]}`;
    if (!cuts && this.dialect.name === 'duckdb' && codes.length > LONGEST_DUCKDB_IN) {
      const position = `list_position([${codes}], ${x})`;
      return passes ? `${position} > 0` : `${x} IS NOT NULL AND COALESCE(${position}, 0) = 0`;
    }
    if (!cuts) return `${x} ${passes ? 'IN' : 'NOT IN'} (${codes})`;
    const intervals = binIntervals(codes, cuts).map(({ above, upTo }) => {
      const ends = [
        above !== null && `${x} > ${this.threshold(above)}`,
        upTo !== null && `${x} <= ${this.threshold(upTo)}`,
      ];
      return ends.filter(Boolean).join(' AND ') || `${x} = ${x}`;
    });
    return passes ? intervals.join(' OR ') : `NOT (${intervals.join(' OR ')})`;
  }

  private condition(fork: Fork, passes: boolean): string {
    const gaps = fork.gapsPass === passes && `${this.read.nameFor(fork.test)} IS NULL`;
    return [this.valueTest(fork, passes), gaps].filter(Boolean).join(' OR ') || '1 = 0';
  }

  /**
   * Of a fork's two sides, the one that nests less goes inside a WHEN, and the other continues the same
   * CASE. So the nesting is at most the logarithm of the leaves, however deep the tree, and fits any parser.
   */
  write(root: Step, leafValue: (end: End) => string): string {
    const nesting = nestingOf(root);
    const write = (first: Step, indent: string): string => {
      if (first.kind !== 'fork') return leafValue(first as End);
      const inner = this.indents ? `${indent}  ` : indent;
      const parts = ['CASE'];
      let step: Step = first;
      while (step.kind === 'fork') {
        const passes: boolean = (nesting.get(step.pass) ?? 0) <= (nesting.get(step.fail) ?? 0);
        parts.push(
          `${inner}WHEN ${this.condition(step, passes)} THEN ${write(passes ? step.pass : step.fail, inner)}`,
        );
        step = passes ? step.fail : step.pass;
      }
      parts.push(`${inner}ELSE ${leafValue(step as End)}${indent}END`);
      return parts.join('');
    };
    return write(root, this.indents ? '\n    ' : ' ');
  }
}

/** Every step below `root`, each before those that follow it. */
export function allSteps(root: Step): Step[] {
  const steps = [root];
  for (const step of steps) if (step.kind === 'fork') steps.push(step.pass, step.fail);
  return steps;
}

/** How deep each fork's CASE nests: its Strahler number. */
function nestingOf(root: Step): Map<Step, number> {
  const nesting = new Map<Step, number>();
  for (const step of allSteps(root).reverse()) {
    if (step.kind !== 'fork') continue;
    const [pass, fail] = [nesting.get(step.pass) ?? 0, nesting.get(step.fail) ?? 0];
    nesting.set(step, pass === fail ? pass + 1 : Math.max(pass, fail));
  }
  return nesting;
}
