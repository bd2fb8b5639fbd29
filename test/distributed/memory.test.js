import os from 'node:os';
import { expect, onTestFinished, test, vi } from 'vitest';
import { onCluster } from '../../src/distributed/remote.js';
import { growPackedJob } from '../../src/distributed/tree-jobs.js';
import { fitProblem } from '../../src/learn/fit.js';
import { frameProblem } from '../../src/learn/problem/problem.js';
import { runOnPool } from '../../src/parallel/pool.js';
import { refusal } from '../support/learners.js';
import { mixedRecords, OF_AMOUNT } from '../support/mixed-records.js';

test('a forest from other machines that cannot fit on this one is refused at its first trees', async () => {
  const totalmem = vi.spyOn(os, 'totalmem').mockReturnValue(1e7);
  onTestFinished(() => totalmem.mockRestore());
  let asked = 0;
  const cluster = {
    async ask(_size, _kind, context, range, signal) {
      if (asked++ === 0) return growPackedJob.run({ ...context, key: 'run' }, range);
      // The other tasks end only with the run.
      await new Promise((resolve) => signal.addEventListener('abort', resolve));
    },
  };
  const options = { ...OF_AMOUNT, trees: 10_000, minRowsPerSplit: 2 };
  const plan = fitProblem(frameProblem(mixedRecords(1000), options), options);
  const training = runOnPool(plan, { threads: 1 }, onCluster(cluster).runBatch);
  await expect(training).rejects.toEqual(refusal('OUT_OF_MEMORY', /the forest would take/));
});
