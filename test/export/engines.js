/** Runs an export in the real engine. Each runner returns `{ prediction, probabilities? }` for every record. */
import { toJavaScript, toOnnx, toSql } from '../../src/index.js';
import { noPostgres, startPostgres } from './postgres.js';

const quote = (name) => `"${name.replaceAll('"', '""')}"`;

/** Each opens a database as a function from a statement and its parameters to rows of values. */
const DATABASES = {
  async sqlite() {
    const { Database } = await (await import('sql.js')).default();
    const database = new Database();
    return {
      query: async (sql, values) => database.exec(sql, values)[0]?.values ?? [],
      close: () => database.close(),
    };
  },
  async postgresql() {
    const { client, stop } = await startPostgres();
    await client.query("SET TIME ZONE 'Asia/Tokyo'");
    return {
      query: async (text, values) => (await client.query({ text, values, rowMode: 'array' })).rows,
      close: stop,
    };
  },
  async duckdb() {
    const { DuckDBInstance } = await import('@duckdb/node-api');
    const instance = await DuckDBInstance.create(':memory:', { autoinstall_known_extensions: 'false' });
    const connection = await instance.connect();
    await connection.run("SET TimeZone = 'Asia/Tokyo'");
    return {
      query: async (sql, values) => (await connection.runAndReadAll(sql, values)).getRows(),
      close: () => instance.closeSync(),
    };
  },
};

export const DIALECTS = Object.keys(DATABASES).filter((name) => name !== 'postgresql' || !noPostgres);
const opened = new Map();

export function databaseOf(dialect) {
  if (!opened.has(dialect)) opened.set(dialect, DATABASES[dialect]());
  return opened.get(dialect);
}

export async function closeDatabases() {
  for (const database of opened.values()) await (await database).close();
}

function columnType({ name, type }, records) {
  const sample = records.map((record) => record[name]).find((cell) => cell !== null);
  if (type === 'date') return 'TIMESTAMPTZ';
  return typeof sample === 'boolean' ? 'BOOLEAN' : typeof sample === 'string' ? 'TEXT' : 'DOUBLE PRECISION';
}

/** Values go in as parameters, so that the table owes nothing to the quoting under test. */
async function load(dialect, features, records) {
  const { query } = await databaseOf(dialect);
  const bound = (cell) =>
    cell instanceof Date
      ? cell.toJSON()
      : typeof cell === 'number' && dialect === 'duckdb'
        ? `${cell}`
        : cell;
  await query('DROP TABLE IF EXISTS t');
  await query(
    `CREATE TABLE t (${features.map((feature) => `${quote(feature.name)} ${columnType(feature, records)}`)})`,
  );
  for (let start = 0; start < records.length; start += 200) {
    const values = [];
    const mark = (cell) => `${dialect === 'sqlite' ? '?' : '$'}${values.push(bound(cell))}`;
    const rows = records
      .slice(start, start + 200)
      .map((record) => `(${features.map(({ name }) => mark(record[name]))})`);
    await query(`INSERT INTO t VALUES ${rows}`, values);
  }
}

const sqlRunner = (dialect) => async (model, records, options) => {
  await load(dialect, model.features, records);
  const { query } = await databaseOf(dialect);
  // A single tree is written differently when no probabilities are wanted.
  const variants = !model.classes ? [false] : model.treeCount > 1 ? [true] : [false, true];
  const results = [];
  for (const probabilities of variants) {
    results.push(await query(toSql(model, { table: 't', dialect, probabilities, ...options })));
  }
  const label = (value) => (typeof model.classes?.[0] === 'boolean' ? Boolean(value) : value);
  return results[0].map(([prediction], row) => ({
    prediction: label(prediction),
    probabilities: results.at(-1)[row].slice(1),
  }));
};

export function importModule(source) {
  return import(/* @vite-ignore */ `data:text/javascript;base64,${Buffer.from(source).toString('base64')}`);
}

async function javascript(model, records, options) {
  const { predict, probabilities } = await importModule(toJavaScript(model, options));
  return records.map((record) => ({ prediction: predict(record), probabilities: probabilities?.(record) }));
}

/** The encoding as docs/exports.md gives it. */
function encode(cell, { categories }) {
  return cell === null ? NaN : categories ? categories.indexOf(cell) : Number(cell);
}

async function onnx(model, records, options) {
  const { env, InferenceSession, Tensor } = await import('onnxruntime-web');
  env.wasm.numThreads = 1;
  const session = await InferenceSession.create(toOnnx(model, options));
  const cells = records.flatMap((record) =>
    model.features.map((feature) => encode(record[feature.name], feature)),
  );
  const features = new Tensor('float64', Float64Array.from(cells), [records.length, model.features.length]);
  const { prediction, probabilities } = await session.run({ features });
  await session.release();
  const label = { bool: Boolean, string: String }[prediction.type] ?? Number;
  const width = model.classes?.length;
  return records.map((_, row) => ({
    prediction: label(prediction.data[row]),
    probabilities: probabilities && [...probabilities.data.subarray(row * width, (row + 1) * width)],
  }));
}

export const ENGINES = {
  javascript,
  onnx,
  ...Object.fromEntries(DIALECTS.map((dialect) => [dialect, sqlRunner(dialect)])),
};
