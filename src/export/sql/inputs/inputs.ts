/** The start of a query: each column read as the model reads a cell, into a double or a category's code, or NULL. */

import type { Sourced } from '../../../features/parts.js';
import { columnOfFeature, sourceOf } from '../../../features/sources.js';
import type { Model } from '../../../model/model.js';
import type { Fork } from '../../steps.js';
import { type Dialect, sqlName } from '../dialect.js';
import { categoryInput } from './categories.js';
import { datePart } from './dates.js';
import { engineOf } from './engine.js';
import { numberInput } from './numbers.js';

const inputName = (feature: number): string => `x${feature}`;

const bits = new DataView(new ArrayBuffer(8));

/** A 32-bit float, or the mean of two, leaves a double's last bits empty. A decimal such as 0.1 does not. */
function couldBeOfFloats(threshold: number): boolean {
  bits.setFloat64(0, threshold);
  return (bits.getUint16(6) & 0xfff) === 0;
}

/** The features that a query's trees test. No other column is read. */
export class Inputs {
  /** For each, whether all its thresholds could have come from 32-bit floats. */
  private readonly tested = new Map<number, boolean>();

  /** The name of the input that a test reads. */
  nameFor(test: Fork['test']): string {
    const thresholds = 'threshold' in test ? [test.threshold] : (test.cuts ?? []);
    this.tested.set(
      test.feature,
      this.tested.get(test.feature) !== false && thresholds.every(couldBeOfFloats),
    );
    return inputName(test.feature);
  }

  private get positions(): number[] {
    return [...this.tested.keys()].sort((a, b) => a - b);
  }

  get names(): string[] {
    return this.positions.map(inputName);
  }

  /** The positions of the model's columns that are read. */
  columns(forest: Sourced): number[] {
    return [...new Set(this.positions.map((at) => columnOfFeature(forest, at)))];
  }

  /**
   * The subqueries that end with the inputs. `table` is an alias: SQLite would read a quoted name without one as
   * text, if no column had that name.
   */
  stages(dialect: Dialect, { features, forest }: Model, table: string): string[][] {
    const engine = engineOf(dialect);
    const read = (column: number, feature?: number): string => {
      const cell = `${table}.${sqlName(features[column].name)}`;
      return features[column].categories
        ? categoryInput(engine, features[column], cell)
        : numberInput(engine, features[column], cell, this.tested.get(feature ?? -1) === true);
    };
    const tested = this.positions.map((at) => ({ at, name: inputName(at), ...sourceOf(forest, at) }));
    // A date is read once for all its parts.
    const dates = new Set(tested.filter(({ part }) => part).map(({ column }) => column));
    const plain = tested.filter(({ column }) => !dates.has(column));
    const first = [
      ...plain.map(({ at, column, name }) => `${read(column, at)} AS ${name}`),
      ...[...dates].map((column) => `${read(column)} AS d${column}`),
    ];
    const second = tested.map(({ column, part, name }) =>
      dates.has(column) ? `${part ? datePart(engine, `d${column}`, part) : `d${column}`} AS ${name}` : name,
    );
    return dates.size > 0 ? [first, second] : [first];
  }
}
