/** The script of every worker thread. */

import { skipSmallScratch } from './core/scratch.js';
import { growPackedJob, unpackJob } from './distributed/tree-jobs.js';
import { encodeJob } from './encode/encode.js';
import { selectJob } from './encode/select.js';
import { fitFoldJob } from './evaluate/folds/fit-fold.js';
import { dependenceJob } from './explain/dependence/job.js';
import { importanceJob } from './explain/importance/impurity-job.js';
import { permutationJob } from './explain/importance/permutation-job.js';
import { shapJob } from './explain/shap/job.js';
import { leavesJob, sharedLeavesJob } from './explain/similar/jobs.js';
import { measureJob, pruneJob, splitGainsJob } from './learn/compact/jobs.js';
import { growJob } from './learn/grow-job.js';
import { outOfBagJob } from './learn/out-of-bag/answers.js';
import { sizeTrialJob } from './learn/out-of-bag/stopping-size.js';
import { serveJobs } from './parallel/serve.js';
import { predictJob } from './predict/answers.js';

skipSmallScratch();
serveJobs([
  encodeJob,
  growJob,
  sizeTrialJob,
  outOfBagJob,
  predictJob,
  selectJob,
  fitFoldJob,
  growPackedJob,
  unpackJob,
  shapJob,
  leavesJob,
  sharedLeavesJob,
  measureJob,
  splitGainsJob,
  pruneJob,
  permutationJob,
  dependenceJob,
  importanceJob,
]);
