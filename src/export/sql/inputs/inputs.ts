/** The start of a query: each column read as the model reads a cell, into a double or a category's code, or NULL. */
import type { Feature } from '../../../table/column.js';
import type { Fork } from '../../steps.js';
import { type Dialect, sqlName } from '../dialect.js';
import { categoryInput } from './categories.js';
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

  get positions(): number[] {
    return [...this.tested.keys()].sort((a, b) => a - b);
  }

  get names(): string[] {
    return this.positions.map(inputName);
  }

  /** `table` is an alias. SQLite would read a quoted name without one as text, if no column had that name. */
  columns(dialect: Dialect, features: readonly Feature[], table: string): string[] {
    const engine = engineOf(dialect);
    return this.positions.map((at) => {
      const feature = features[at];
      const column = `${table}.${sqlName(feature.name)}`;
      const value = feature.categories
        ? categoryInput(engine, feature, column)
        : numberInput(engine, feature, column, this.tested.get(at) === true);
      return `${value} AS ${inputName(at)}`;
    });
  }
}
