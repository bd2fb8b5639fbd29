import { parseTable, type ReadOptions, type Table } from '../../index.js';

/** A file's bytes, and the table that they were last read as. */
export class TableFile {
  readonly #bytes: Promise<ArrayBuffer>;
  #last: { readonly key: string; readonly table: Promise<Table> } | undefined;

  constructor(file: Blob) {
    this.#bytes = file.arrayBuffer();
  }

  async parse(options: ReadOptions): Promise<Table> {
    return parseTable(await this.#bytes, options);
  }

  /** As `parse`, but the same options give the same table without reading again. */
  read(options: ReadOptions): Promise<Table> {
    const key = JSON.stringify(options);
    if (this.#last?.key !== key) this.#last = { key, table: this.parse(options) };
    return this.#last.table;
  }

  /** The columns' names, which can be had even where their cells cannot be read. */
  async names(options: ReadOptions): Promise<readonly string[]> {
    return (await this.parse({ ...options, features: [] })).skipped;
  }
}
