import { InputCheck } from '../evaluate/check/input-check.js';
import { type ChunkOptions, readTableChunks } from '../files/read-table.js';
import type { Model } from '../model/model.js';
import type { PredictOptions } from '../options/types.js';
import type { FeatureColumns, FeatureValues } from '../table/column.js';
import { matchFeatures } from '../table/match/match.js';
import { printNotices } from './output/terminal.js';

export interface RowGroup {
  readonly rows: FeatureColumns;
  /** For each kept column, its cells as they were written. */
  readonly kept: readonly (readonly string[])[];
  readonly keptNames: readonly string[];
}

/** Each tree is fetched into the cache once a group, so larger groups are quicker; the caps bound memory. */
const GROUP_ROWS = 1 << 15;
const GROUP_CELLS = 1 << 20;

/** Streams a file as the model's features, in groups of bounded size, and prints the notices on the way. */
export async function* readRowGroups(
  path: string,
  model: Model,
  options: Omit<ChunkOptions, 'schema'>,
  { unseen, enoughRows = GROUP_ROWS }: Pick<PredictOptions, 'unseen'> & { enoughRows?: number } = {},
): AsyncGenerator<RowGroup> {
  const modelWidth = model.features.length + (model.classes?.length ?? 0);
  const check = new InputCheck(model);
  const chunks: RowGroup[] = [];
  let rowCount = 0;
  for await (const { table, kept, keptNames, firstRow } of readTableChunks(path, {
    ...options,
    schema: model,
  })) {
    printNotices(table.messages);
    const rows = matchFeatures(table, model.features, { rejectUnseen: unseen === 'error', firstRow });
    check.add(rows);
    chunks.push({ rows, kept, keptNames });
    rowCount += rows.rowCount;
    if (rowCount < Math.min(enoughRows, GROUP_CELLS / (modelWidth + kept.length))) continue;
    yield joined(chunks.splice(0), rowCount);
    rowCount = 0;
  }
  if (chunks.length > 0) yield joined(chunks, rowCount);
  printNotices(check.notices());
}

function joined(chunks: readonly RowGroup[], rowCount: number): RowGroup {
  const columns = chunks[0].rows.columns.map((first, index): FeatureValues => {
    const all = first instanceof Int32Array ? new Int32Array(rowCount) : new Float64Array(rowCount);
    let at = 0;
    for (const { rows } of chunks) {
      all.set(rows.columns[index], at);
      at += rows.rowCount;
    }
    return all;
  });
  const kept = chunks[0].kept.map((_, index) => chunks.flatMap((chunk) => chunk.kept[index]));
  return { rows: { rowCount, columns }, kept, keptNames: chunks[0].keptNames };
}
