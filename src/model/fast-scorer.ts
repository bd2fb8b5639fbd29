import type { ModelParts } from './file.js';
import type { Forest } from './forest.js';
import { type Model, modelScoredBy } from './model.js';
import { forEachBlockOfAnswers } from './predict.js';
import type { Scorer } from './scorer.js';
import { Tally } from './tally.js';

/** A scorer for the model whose forest is `own`. */
function fastScorer(own: Forest): Scorer {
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

export const createModel = (parts: ModelParts): Model => modelScoredBy(fastScorer, parts);
