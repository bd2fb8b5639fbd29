import { paragraph } from '../markdown.js';
import { comparePerRow } from '../per-row.js';

export const title = 'Predicting one record';

const ROWS = 3000;

export function run(context) {
  paragraph(
    `\`predictOne\` on a plain object against one call a row to ONNX Runtime from Python, over up to ${ROWS} different rows, each with its library's default forest.`,
  );
  return comparePerRow(context, {
    sets: ['spam', 'magic', 'adult', 'flights', 'mixed'],
    usesDefaults: true,
    rows: ROWS,
    unit: 'µs',
    perSecond: 1e6,
    peerLabel: 'ONNX Runtime',
    ours: (model, records) => () => records.map((record) => model.predictOne(record)),
    async theirs(python, rows) {
      await python.ask('start_onnx');
      return () => python.ask('onnx_rows', { rows });
    },
  });
}
