import { csvLine } from '../../describe/csv-cells.js';
import {
  type Cell,
  evaluate,
  type Model,
  predictAsync,
  type ReadOptions,
  type RunOptions,
  type Scores,
  type Table,
} from '../../index.js';
import { findColumn } from '../../table/cells.js';
import { formatDate } from '../../table/format-date.js';
import { countGaps } from '../../table/gaps.js';
import { cellAt } from '../../table/table.js';
import type { TableFile } from './table-file.js';

export interface Scored {
  readonly rowCount: number;
  readonly notices: readonly string[];
  /** Null where the file does not hold the target. */
  readonly scores: Scores | null;
  /** The names, then the first rows, with the predictions first. */
  readonly preview: readonly (readonly Cell[])[];
  /** The file's own columns, then the predictions. */
  readonly csv: Blob;
}

interface OutputColumn {
  readonly name: string;
  cell(row: number): Cell;
}

const PREVIEW = { rows: 8, columns: 30 };

/** The columns as text, so that an identifier such as 007 or 1.50 comes back as it was written. */
async function copiedColumns(file: TableFile, reading: ReadOptions, table: Table): Promise<OutputColumn[]> {
  const features = table.columns.map(({ name }) => name);
  const types = Object.fromEntries(features.map((name) => [name, 'categorical' as const]));
  const { contents } = await file.parse({ ...reading, features, types, missing: [] });
  return contents.map((column) => ({ name: column.name, cell: (row) => cellAt(column, row) }));
}

async function predictedColumns(model: Model, table: Table, run: RunOptions): Promise<OutputColumn[]> {
  const predictions = await predictAsync(model, table, run);
  const isDate = model.targetFeature.type === 'date';
  const cell = (row: number): Cell => (isDate ? formatDate(Number(predictions[row])) : predictions[row]);
  const probabilities = model.classes ? model.probabilities(table) : [];
  const ofClasses = (model.classes ?? []).map(
    (label, k): OutputColumn => ({ name: `probability_${label}`, cell: (row) => probabilities[row][k] }),
  );
  return [{ name: 'prediction', cell }, ...ofClasses];
}

function linesOf(columns: readonly OutputColumn[], rowCount: number): Cell[][] {
  const rows = Array.from({ length: rowCount }, (_, row) => columns.map(({ cell }) => cell(row)));
  return [columns.map(({ name }) => name), ...rows];
}

export async function scoreFile(
  model: Model,
  file: TableFile,
  reading: ReadOptions,
  run: RunOptions,
): Promise<{ table: Table; scored: Scored }> {
  const table = await file.parse({ ...reading, schema: model });
  const { rowCount, notices } = table;
  const copied = await copiedColumns(file, reading, table);
  const taken = new Set(copied.map(({ name }) => name));
  const predicted = (await predictedColumns(model, table, run)).map(({ name, cell }) => {
    let free = name;
    while (taken.has(free)) free = `new_${free}`;
    return { name: free, cell };
  });
  const target = table.contents[findColumn([...taken], model.target)];
  const scores = target && countGaps(target) < rowCount ? evaluate(model, table) : null;
  const shown = [...predicted.slice(0, PREVIEW.columns), ...copied.slice(0, PREVIEW.columns)];
  const preview = linesOf(shown, Math.min(rowCount, PREVIEW.rows));
  const csv = new Blob(linesOf([...copied, ...predicted], rowCount).map((cells) => csvLine(cells)));
  return { table, scored: { rowCount, notices, scores, preview, csv } };
}
