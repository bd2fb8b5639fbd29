import {
  type Model,
  type RunOptions,
  type Table,
  toDot,
  toJavaScript,
  toOnnx,
  toReport,
  toRules,
  toSql,
  toSvg,
  toText,
} from '../../index.js';

type Writer = (model: Model, table: Table, run: RunOptions) => BlobPart | Promise<BlobPart>;

/** By the ending of the file's name. */
export const WRITERS = {
  copse: (model) => model.toBytes(),
  'copse.json': (model) => JSON.stringify(model),
  html: toReport,
  js: (model) => toJavaScript(model),
  'postgresql.sql': (model) => toSql(model, { table: 'data', dialect: 'postgresql' }),
  'sqlite.sql': (model) => toSql(model, { table: 'data', dialect: 'sqlite' }),
  'duckdb.sql': (model) => toSql(model, { table: 'data', dialect: 'duckdb' }),
  onnx: (model) => toOnnx(model),
  svg: (model) => toSvg(model),
  dot: (model) => toDot(model),
  'tree.txt': (model) => toText(model),
  'rules.txt': (model) => toRules(model),
} satisfies Record<string, Writer>;

export type Ending = keyof typeof WRITERS;
