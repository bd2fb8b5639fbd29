/** Predicts a second file: its own cells as they were written, and what the model adds. */

import type { Message } from '../../core/message.js';
import { type CsvDialect, csvLine } from '../../describe/csv-cells.js';
import { InputCheck } from '../../evaluate/check/input-check.js';
import {
  freeNames,
  type PredictionColumnOptions,
  predictedCells,
  predictionNames,
} from '../../explain/prediction-columns.js';
import type { Cell, Data, Model, ReadOptions, RunOptions, Scores } from '../../index.js';
import { isIsolation } from '../../options/applicability.js';
import { chunksOf } from '../../read/input/bytes.js';
import { readInputChunks, type TableChunk } from '../../read/read.js';
import { findColumn } from '../../table/cells.js';
import type { DecimalMark } from '../../table/column.js';
import { matchFeatures } from '../../table/match/match.js';
import { cellAt } from '../../table/table.js';
import { judge } from './judging.js';

export interface Scored {
  readonly rowCount: number;
  readonly notices: readonly Message[];
  /** Null where no row has a target that the model could have answered. */
  readonly scores: Scores | null;
  /** The names, then the first rows, with the predictions first. */
  readonly preview: readonly (readonly Cell[])[];
  readonly predictions: Blob;
  readonly extension: 'csv' | 'tsv';
}

export type Explaining = Pick<PredictionColumnOptions, 'reasons' | 'shap'>;

const PREVIEW = { rows: 8, columns: 30 };
const BYTE_ORDER_MARK = '\ufeff';

/** The mark in the first cell that shows one. Before three digits it may only be grouping them. */
function decimalIn(columns: readonly (readonly string[])[]): DecimalMark | undefined {
  const markOf = (cell: string) => /^-?\d+([.,])(?!\d{3}$)\d+$/.exec(cell.trim())?.[1];
  return markOf(columns.flat().find(markOf) ?? '') as DecimalMark | undefined;
}

/** The decimal mark of the columns that the model takes for numbers. */
function decimalOf(
  { features, targetFeature }: Model,
  { kept, keptNames }: TableChunk,
): DecimalMark | undefined {
  const numbers = [targetFeature, ...features].filter(({ type }) => type === 'numeric');
  return decimalIn(numbers.map(({ name }) => kept[findColumn(keptNames, name)] ?? []));
}

/** The file's own way of writing, which is the one that its owner's spreadsheet expects. */
function dialectOf({ delimiter = ',', kept }: TableChunk, decimal: string | undefined): CsvDialect {
  return { delimiter, decimal: decimal ?? (delimiter === ';' ? (decimalIn(kept) ?? ',') : '.') };
}

export async function scoreFile(
  model: Model,
  file: File,
  reading: ReadOptions,
  asked: Explaining,
  run: RunOptions,
): Promise<{ data: Data; scored: Scored }> {
  const input = { chunks: chunksOf(new Uint8Array(await file.arrayBuffer())) };
  const options = { probabilities: Boolean(model.classes), ...asked };
  const check = new InputCheck(model);
  const notices: Message[] = [];
  const parts: string[] = [];
  const preview: Cell[][] = [];
  const features = new Map<string, Cell[]>();
  const targets: string[] = [];
  const weights: string[] = [];
  const { weightColumn } = model.options;
  let dialect: CsvDialect | undefined;
  let decimal: DecimalMark | undefined = reading.decimal;
  let rowCount = 0;
  for await (const chunk of readInputChunks(input, {
    ...reading,
    schema: model,
    keep: 'all',
  })) {
    const { table, kept, keptNames, firstRow } = chunk;
    const rows = matchFeatures(table, model.features, { firstRow });
    const cellsOf = await predictedCells(
      model,
      { rows, kept },
      options,
      asked.reasons || asked.shap ? run : { signal: run.signal },
    );
    const lines = Array.from({ length: rows.rowCount }, (_, row) => cellsOf(row));
    if (!dialect) {
      decimal ??= decimalOf(model, chunk);
      dialect = dialectOf(chunk, decimal);
      lines.unshift([...keptNames, ...freeNames(predictionNames(model, options), keptNames)]);
      const shown = (cells: Cell[]) => [cells.slice(kept.length), cells.slice(0, kept.length)];
      for (const cells of lines.slice(0, PREVIEW.rows + 1))
        preview.push(shown(cells).flatMap((part) => part.slice(0, PREVIEW.columns)));
    }
    parts.push(lines.map((cells) => csvLine(cells, dialect)).join(''));
    notices.push(...table.messages);
    check.add(rows);
    rowCount += rows.rowCount;

    // Rows are gathered only where they have targets, for the scores and the report.
    const written = isIsolation(model.options) ? undefined : kept[findColumn(keptNames, model.target)];
    for (const cell of written ?? []) targets.push(cell);
    if (weightColumn !== undefined)
      for (const cell of kept[findColumn(keptNames, weightColumn)] ?? []) weights.push(cell);
    for (const column of written ? table.contents : []) {
      const cells = features.get(column.name) ?? [];
      features.set(column.name, cells);
      for (let row = 0; row < rows.rowCount; row++) cells.push(cellAt(column, row));
    }
  }
  if (rowCount === 0) throw new Error('The file has no rows to predict.');
  const { data, scores, doubts } = await judge(model, features, { targets, weights }, decimal, run);
  // Without the mark, Excel takes UTF-8 for the computer's own code page.
  if (parts.some((part) => /\P{ASCII}/u.test(part))) parts.unshift(BYTE_ORDER_MARK);
  const extension = dialect?.delimiter === '\t' ? 'tsv' : 'csv';
  notices.push(...check.notices(), ...doubts);
  return { data, scored: { rowCount, notices, scores, preview, predictions: new Blob(parts), extension } };
}
