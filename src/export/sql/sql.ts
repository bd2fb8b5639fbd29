/**
 * A model as one query: a chain of subqueries that each pass over the rows once. The first reads the
 * columns, the next add the trees' answers in batches and in tree order, and the last decides.
 */
import { indices } from '../../core/arrays.js';
import { CopseError } from '../../core/errors.js';
import { phrase, setting } from '../../core/message.js';
import { grouped } from '../../core/words.js';
import type { Model } from '../../model/model.js';
import { answerWidth } from '../../tree/layout.js';
import { fractionsOf } from '../fractions.js';
import { checkExport, EXPORT_OPTION_NAMES, type ExportOptions, lengthGuard } from '../options.js';
import { CaseWriter } from './case.js';
import { DECIDERS, decidedTree, type Query } from './decision.js';
import { type Dialect, dialectOf, type SqlDialect, sqlName } from './dialect.js';
import { Inputs } from './inputs/inputs.js';
import { checkDistinct, distinctProbabilityNames } from './names.js';
import { leafTerms, type Term, treeTerms } from './terms.js';
import { WalkWriter } from './walk.js';

export interface SqlOptions extends ExportOptions {
  /** The table or view to read; `data` by default. */
  table?: string;
  /** The schema that the table is in. */
  schema?: string;
  /** `'postgresql'` by default. */
  dialect?: SqlDialect;
  /** Columns to return before `prediction`, such as a key. */
  keep?: readonly string[];
  /** Add a column `probability_<class>` for each class. */
  probabilities?: boolean;
}

export const SQL_OPTION_NAMES = [
  'table',
  'schema',
  'dialect',
  'keep',
  'probabilities',
  ...EXPORT_OPTION_NAMES,
];

/** A sum is an expression as deep as it is long, and SQLite and DuckDB stop at a depth of 1,000. */
const TERMS_PER_BATCH = 250;
const DUCKDB_BATCH_LENGTH = 500_000;
const MOST_DUCKDB_BATCHES = 30;
/** PostgreSQL's planner copies a subquery for each one around it, unless its rows are to be stored. */
const LONGEST_COPIED = 1e6;
/** CASE is quicker for each row, but beyond this it takes PostgreSQL and DuckDB gigabytes to plan. */
const MOST_NODES_AS_CASES = 100_000;

const numbered = (prefix: string, count: number): string[] => Array.from(indices(count), (k) => prefix + k);

/** DuckDB's planning time is a subquery's length times its columns, so there the terms share one column. */
function termColumns(
  terms: readonly Term[],
  first: number,
  dialect: Dialect,
): { columns: string[]; names: string[] } {
  const names = terms.map((_, at) => `t${first + at}`);
  if (dialect.name !== 'duckdb' || terms.length === 0) {
    return { columns: terms.map(({ expression }, at) => `${expression} AS ${names[at]}`), names };
  }
  const fields = terms.map(({ expression }, at) => `\n      ${names[at]} := ${expression}`);
  return {
    columns: [`struct_pack(${fields.join(',')}) AS terms`],
    names: names.map((name) => `terms.${name}`),
  };
}

/** DuckDB's planner goes over a whole batch again for each use of it, so long terms get small batches. */
function batchSize(terms: readonly Term[], { name }: Dialect): number {
  const length = terms.reduce((sum, { expression }) => sum + expression.length, 0);
  const batches = name === 'duckdb' ? Math.min(MOST_DUCKDB_BATCHES, length / DUCKDB_BATCH_LENGTH) : 0;
  return batches > 1 ? Math.min(TERMS_PER_BATCH, Math.ceil(terms.length / batches)) : TERMS_PER_BATCH;
}

/** Ends with the sums s0, s1, … `inputs` are passed along for as long as a later batch needs them. */
function sumStages(
  terms: readonly Term[],
  sums: string[],
  inputs: string[],
  dialect: Dialect,
  room: number,
): string[][] {
  const size = Math.min(batchSize(terms, dialect), room - inputs.length - sums.length);
  if (size < 1) {
    const limit = `${dialect.title} allows a query ${grouped(dialect.mostColumns)} columns`;
    throw new CopseError('LIMIT', `${limit}, too few for this model's features and classes.`, {
      cures: [phrase`use ${setting('dialect', 'duckdb')}, which has no such limit`],
    });
  }
  const stages: string[][] = [];
  for (let start = 0; start === 0 || start < terms.length; start += size) {
    const batch = terms.slice(start, start + size);
    const passed = start + size < terms.length ? inputs : [];
    const earlier = start > 0 ? sums : sums.map((sum) => `CAST(0 AS ${dialect.double}) AS ${sum}`);
    const { columns, names } = termColumns(batch, start, dialect);
    const added = sums.map((sum, k) => {
      const addends = batch.map((term, at) => term.addend(names[at], k));
      return `${[sum, ...addends.filter(Boolean)].join(' + ')} AS ${sum}`;
    });
    stages.push([...passed, ...earlier, ...columns]);
    stages.push([...passed, ...added]);
  }
  return stages;
}

function scoring(model: Model, dialect: Dialect, read: Inputs, options: SqlOptions): Query {
  const { forest } = model;
  const { threshold, probabilities, keep = [] } = options;
  const fractions = fractionsOf(forest, 'SQL');
  const isSingle = model.treeCount === 1 && !fractions;
  const walks = !isSingle && !fractions && dialect.name !== 'sqlite' && model.nodeCount > MOST_NODES_AS_CASES;
  const writer = walks ? new WalkWriter(dialect, read) : new CaseWriter(dialect, read, isSingle);
  if (isSingle && !probabilities) return decidedTree(model, dialect, writer, threshold);

  const guard = lengthGuard('SQL');
  const terms = Array.from(
    fractions ? leafTerms(fractions, dialect, writer) : treeTerms(forest, dialect, writer),
    (term) => ({ ...term, expression: guard(term.expression) }),
  );
  const sums = numbered('s', answerWidth(forest));
  const inputs = writer.inputs();
  const summing = sumStages(terms, sums, inputs.names, dialect, dialect.mostColumns - keep.length);
  const { stages, prediction } = DECIDERS[model.task](model, dialect, threshold);
  return { stages: [...inputs.stages, ...summing, ...stages], prediction };
}

function checkSqlOptions(model: Model, options: SqlOptions): void {
  checkExport(model, options, SQL_OPTION_NAMES);
  const { table = 'data', schema = 'any', keep = [], probabilities } = options;
  const refusal = (option: string, says: string) =>
    new CopseError('BAD_OPTION', phrase`${setting(option)} ${says}.`);
  const isName = (name: unknown): boolean => typeof name === 'string' && name !== '';
  if (!isName(table)) throw refusal('table', 'must be a name');
  if (!isName(schema)) throw refusal('schema', 'must be a name');
  if (!Array.isArray(keep) || !keep.every(isName)) throw refusal('keep', 'must be a list of column names');
  if (keep.some((name) => name.toLowerCase() === 'prediction'))
    throw refusal('keep', 'cannot name a column "prediction": the query adds its own');
  if (probabilities && !model.classes)
    throw refusal('probabilities', 'is for classifiers, and this model has no classes');
}

/** One SELECT over a table that has the model's features, with a column `prediction`. */
export function toSql(model: Model, options: SqlOptions = {}): string {
  checkSqlOptions(model, options);
  const { table = 'data', schema, keep = [] } = options;
  const dialect = dialectOf(options.dialect ?? 'postgresql');
  const read = new Inputs();
  const { stages, prediction } = scoring(model, dialect, read, options);
  checkDistinct(
    dialect,
    read.columns(model.forest).map((at) => model.features[at].name),
  );

  const kept = numbered('k', keep.length);
  const [cells, ...parts] = read.stages(dialect, model, 'source');
  const inputs = [...keep.map((name, at) => `source.${sqlName(name)} AS ${kept[at]}`), ...cells];
  const classes = (options.probabilities && model.classes) || [];
  const results = [
    ...keep.map((name, at) => `${kept[at]} AS ${sqlName(name)}`),
    `${prediction} AS prediction`,
    ...distinctProbabilityNames(dialect, classes, keep).map((name, k) => `p${k} AS ${sqlName(name)}`),
  ];

  const source = `${schema ? `${sqlName(schema)}.` : ''}${sqlName(table)} AS source`;
  const from = (stage: number): string => (stage === 0 ? source : `copse_step_${stage}`);
  const select = (columns: readonly string[], stage: number): string =>
    `SELECT\n    ${columns.join(',\n    ') || '0 AS nothing_read'}\n  FROM ${from(stage)}`;
  const subqueries = [inputs, ...[...parts, ...stages].map((stage) => [...kept, ...stage])].map(
    (columns, stage) => {
      const body = select(columns, stage);
      const isStored = dialect.name === 'postgresql' && body.length > LONGEST_COPIED;
      return `${from(stage + 1)} AS ${isStored ? 'MATERIALIZED ' : ''}(\n  ${body}${dialect.fence}\n)`;
    },
  );
  return `WITH ${subqueries.join(', ')}\n${select(results, subqueries.length)}\n`;
}
