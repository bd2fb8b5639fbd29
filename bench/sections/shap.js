import { shap } from '../../dist/index.js';
import { paragraph } from '../markdown.js';
import { comparePerRow } from '../per-row.js';

export const title = 'SHAP values';

const ROWS = 200;

export function run(context) {
  const { threads } = context;
  paragraph(
    `Time a row to explain ${ROWS} rows under each library's default forest. The shap package has no threads, and building its explainer is not timed.`,
  );
  return comparePerRow(context, {
    sets: ['spam', 'magic', 'adult', 'electricity', 'mixed'],
    usesDefaults: true,
    rows: ROWS,
    unit: 'ms',
    perSecond: 1e3,
    peerLabel: 'shap',
    ours: (model, records) => () =>
      shap(model, records, model.task === 'regression' ? { threads } : { threads, label: model.classes[0] }),
    theirs: (python, rows) => () => python.ask('shap', { rows }),
  });
}
