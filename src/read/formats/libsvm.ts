/** LIBSVM and SVMlight text: a label and then `index:value` pairs, with zeros left out. */
import { checkDensity, checkLimit, LIMITS } from '../../table/limits.js';
import type { Chunks } from '../input/bytes.js';
import { readLines } from '../input/text.js';
import type { ReadOptions } from '../options.js';
import { cellBatches, lineError, type Sheet } from '../sheet.js';

const PAIR = /^(\d+|qid):([-+]?[\d.]+(?:e[-+]?\d+)?)$/i;

/** The columns are `label`, `x1`, `x2` and so on. Any line may bring a new index, so all are held. */
export async function openLibsvm(chunks: Chunks, { schema }: ReadOptions): Promise<Sheet> {
  const labels: string[] = [];
  const lines: number[] = [];
  const stored = new Map<string, { rows: number[]; values: number[] }>();
  // A model's features are zero in a file that never has them.
  const modelIndices = (schema?.features ?? [])
    .flatMap(({ name }) => /^x(\d+)$/.exec(name)?.[1] ?? [])
    .map(Number);
  let first = modelIndices.includes(0) ? 0 : 1;
  let last = modelIndices.reduce((a, b) => Math.max(a, b), 0);
  let valueCount = 0;
  for await (const { texts, firstLine } of readLines(chunks)) {
    for (const [at, text] of texts.entries()) {
      const [label, ...pairs] = text.split('#')[0].trim().split(/\s+/);
      if (!label) continue;
      for (const pair of pairs) {
        const [, key, value] = PAIR.exec(pair) ?? [];
        if (Number.isNaN(+value))
          throw lineError(firstLine + at, 'must hold a label and then pairs such as 3:0.5');
        const isIndex = !Number.isNaN(+key);
        if (isIndex) [first, last] = [Math.min(first, +key), Math.max(last, +key)];
        const name = isIndex ? `x${+key}` : 'qid';
        const column = stored.get(name) ?? { rows: [], values: [] };
        if (column.rows.length === 0) stored.set(name, column);
        column.rows.push(labels.length);
        column.values.push(+value);
      }
      checkLimit(last, LIMITS.columns, 'columns', { line: firstLine + at });
      valueCount += 1 + pairs.length;
      labels.push(label);
      lines.push(firstLine + at);
    }
    checkLimit(valueCount, LIMITS.heldValues, 'values in a LIBSVM file');
  }
  const features = Array.from({ length: last - first + 1 }, (_, at) => `x${first + at}`);
  const names = ['label', ...(stored.has('qid') ? ['qid'] : []), ...features];
  checkDensity(labels.length, names.length, valueCount, 'value');
  const cellsOf = (column: number): ArrayLike<unknown> => {
    if (column === 0) return labels;
    const cells = new Float64Array(labels.length);
    const { rows = [], values = [] } = stored.get(names[column]) ?? {};
    for (const [at, row] of rows.entries()) cells[row] = values[at];
    return cells;
  };
  const notices = [
    'Read as LIBSVM: the columns are label, x1, x2 and so on, and a value that is left out is 0.',
  ];
  return {
    names,
    kind: 'typed-file',
    notices,
    batches: () => cellBatches(labels.length, cellsOf, { lines }),
  };
}
