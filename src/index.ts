export { CopseError, type ErrorCode } from './core/errors.js';
export type { Format, ReadOptions } from './read/options.js';
export { parseTable } from './read/read.js';
export type { Column, ColumnType, Feature, Label } from './table/column.js';
export { tableFromMatrix } from './table/from-data.js';
export { type Cell, type Data, Table } from './table/table.js';
