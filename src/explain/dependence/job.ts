import type { Job } from '../../parallel/plan.js';
import type { Forest } from '../../predict/forest.js';
import { countQuickly } from '../../predict/quick.js';
import { scoreBlocks } from '../../predict/score-blocks.js';
import type { FeatureColumns } from '../../table/column.js';
import { answeringOf } from '../../tasks/answering.js';

export interface DependenceContext {
  readonly forest: Forest;
  readonly rows: FeatureColumns;
  readonly output: number;
}

/** Every row is given this cell for this feature. */
export interface Variation {
  readonly feature: number;
  readonly cell: number;
}

/** The output's average over the rows. */
export const dependenceJob: Job<DependenceContext, Variation, number> = {
  name: 'dependence',
  run({ forest, rows, output }, { feature, cell }) {
    const columns = rows.columns.with(feature, new Float64Array(rows.rowCount).fill(cell));
    const { width } = answeringOf(forest);
    let sum = 0;
    scoreBlocks(countQuickly, forest, { ...rows, columns }, {}, (answers) => {
      for (let at = output; at < answers.length; at += width) sum += answers[at];
    });
    return sum / rows.rowCount;
  },
};
