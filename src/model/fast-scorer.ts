import { forEachBlockOfAnswers } from '../predict/answers.js';
import type { Forest } from '../predict/forest.js';
import type { Scorer } from '../predict/scorer.js';
import { Tally } from '../predict/tally.js';
import type { ModelParts } from './format/file.js';
import { type Model, modelScoredBy } from './model.js';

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
