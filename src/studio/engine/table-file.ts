import { proxy } from 'comlink';
import type { Message, Statement } from '../../core/message.js';
import { type ColumnSummary, summarizeColumn } from '../../describe/column-summary.js';
import {
  type ColumnType,
  type LearnerOptions,
  parseTable,
  type ReadOptions,
  type RunOptions,
  type Table,
  train,
} from '../../index.js';
import { statementOf } from '../bridge.js';
import { HeldModel } from './held-model.js';

/** By the column's name. */
export type Corrections = ReadonlyMap<string, ColumnType | 'ignore'>;

export interface TableSummary {
  /** Every column, in the file's order. They can be listed even where their cells cannot be read. */
  readonly names: readonly string[];
  readonly failure?: Statement;
  readonly table?: {
    /** The file's options, with the corrections that concern its columns. */
    readonly reading: ReadOptions;
    readonly rowCount: number;
    readonly columns: readonly ColumnSummary[];
    readonly notices: readonly Message[];
  };
}

/** In the file's order, whatever order they were made in, so that the model is the same too. */
function asOptions(
  corrections: Corrections,
  names: readonly string[],
): Pick<ReadOptions, 'types' | 'ignore'> {
  const corrected = names.filter((name) => corrections.has(name));
  const ignore = corrected.filter((name) => corrections.get(name) === 'ignore');
  const types = corrected
    .filter((name) => !ignore.includes(name))
    .map((name) => [name, corrections.get(name)]);
  return {
    ...(types.length > 0 && { types: Object.fromEntries(types) }),
    ...(ignore.length > 0 && { ignore }),
  };
}

/** A file's bytes, and the table that they were last read as. */
export class TableFile {
  readonly #bytes: ArrayBuffer;
  #last: { readonly key: string; readonly table: Promise<Table> } | undefined;

  constructor(bytes: ArrayBuffer) {
    this.#bytes = bytes;
  }

  #table(reading: ReadOptions): Promise<Table> {
    const key = JSON.stringify(reading);
    if (this.#last?.key !== key) this.#last = { key, table: parseTable(this.#bytes, reading) };
    return this.#last.table;
  }

  async #names(options: ReadOptions): Promise<readonly string[]> {
    return (await parseTable(this.#bytes, { ...options, features: [] })).skipped;
  }

  async read(options: ReadOptions, corrections: Corrections): Promise<TableSummary> {
    const known = corrections.size > 0 ? await this.#names(options) : undefined;
    const reading = { ...options, ...asOptions(corrections, known ?? []) };
    try {
      const { rowCount, contents, messages } = await this.#table(reading);
      const table = { reading, rowCount, columns: contents.map(summarizeColumn), notices: messages };
      const listed = new Set([...contents.map(({ name }) => name), ...(reading.ignore ?? [])]);
      return { names: known?.filter((name) => listed.has(name)) ?? [...listed], table };
    } catch (error) {
      return { names: known ?? (await this.#names(options).catch(() => [])), failure: statementOf(error) };
    }
  }

  async train(reading: ReadOptions, learner: LearnerOptions, run: RunOptions) {
    const table = await this.#table(reading);
    const start = performance.now();
    const model = await train(table, { ...learner, ...run });
    return proxy(new HeldModel(model, { table, seconds: (performance.now() - start) / 1000 }));
  }
}
