import { answerWidth } from '../tree/layout.js';
import { likeliestClass } from './forest.js';
import type { Scorer } from './scorer.js';
import { walkerOf } from './walk.js';

/** For `copse/predict`, which has no room for the lockstep kernels: one row and one tree at a time. */
export const smallScorer: Scorer = {
  scoreRows(forest, { rowCount, columns }, { unseen }, use) {
    const answer = new Float64Array(forest.classCount || 1);
    const cells = new Float64Array(columns.length + 1);
    for (let row = 0; row < rowCount; row++) {
      for (let index = 0; index < columns.length; index++) cells[index + 1] = columns[index][row];
      smallScorer.scoreRow(forest, cells, unseen === 'abstain', answer);
      use(answer);
    }
  },

  scoreRow(forest, cells, abstains, answer) {
    const width = answerWidth(forest);
    const sums = new Float64Array(width);
    const ofTree = new Float64Array(width);
    let voters = 0;
    for (const tree of forest.trees) {
      if (!walkerOf(tree).answer(cells, 1, abstains, ofTree)) continue;
      voters++;
      if (!forest.hardVoting) for (let k = 0; k < width; k++) sums[k] += ofTree[k];
      else if (width > 1) sums[likeliestClass(forest, ofTree, 0)]++;
      else if (2 * ofTree[0] - 1 > forest.tieMargin) sums[0]++;
    }
    // With one or two classes, the one sum is that of the second class.
    const totals = width === 1 && forest.classCount > 0 ? [voters - sums[0], sums[0]] : sums;
    for (let k = 0; k < answer.length; k++) answer[k] = totals[k] / voters;
    return voters;
  },
};
