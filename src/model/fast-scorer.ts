import type { Forest } from './forest.js';
import { forEachBlockOfAnswers } from './predict.js';
import type { Scorer } from './scorer.js';
import { Tally } from './tally.js';

/** A scorer for the model whose forest is `own`. */
export function fastScorer(own: Forest): Scorer {
  // Made once, because allocating costs as much as predicting a record.
  const usual = new Tally(own, 1, false);
  return {
    scoreRows: forEachBlockOfAnswers,
    scoreRow(forest, cells, abstains, answer) {
      const tally = abstains || forest !== own ? new Tally(forest, 1, abstains) : usual;
      tally.countOneRow({ cells, stride: 0, hasGaps: true });
      tally.averages(answer);
      return tally.voters[0];
    },
  };
}
