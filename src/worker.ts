/** The script of every worker thread. */
import { growPackedJob, unpackJob } from './distributed/tree-jobs.js';
import { encodeJob } from './encode/encode.js';
import { selectJob } from './encode/select.js';
import { fitFoldJob } from './evaluate/folds/fit-fold.js';
import { dependenceJob } from './explain/dependence/job.js';
import { heldOutJob } from './explain/held-out-job.js';
import { importanceJob } from './explain/importance/impurity-job.js';
import { permutationJob } from './explain/importance/permutation-job.js';
import { shapJob } from './explain/shap/job.js';
import { shrinkageTrialJob, shrinkJob } from './learn/choose-shrinkage.js';
import { growJob } from './learn/grow-job.js';
import { outOfBagJob } from './learn/out-of-bag.js';
import { serveJobs } from './parallel/serve.js';
import { predictJob } from './predict/job.js';

serveJobs([
  encodeJob,
  growJob,
  shrinkageTrialJob,
  shrinkJob,
  outOfBagJob,
  predictJob,
  selectJob,
  fitFoldJob,
  growPackedJob,
  unpackJob,
  shapJob,
  permutationJob,
  dependenceJob,
  heldOutJob,
  importanceJob,
]);
