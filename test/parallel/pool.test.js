import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { describe, expect, it } from 'vitest';
import { train, trainSync } from '../../src/index.js';
import { refusal } from '../support/learners.js';
import { mixedRecords } from '../support/mixed-records.js';

const records = mixedRecords(3000);
const options = { target: 'kind', ignore: ['amount'] };

/** Runs a script on the built library in a process of its own, which has to exit by itself. */
async function runScript(body, nodeFlags = []) {
  const script = `
    const { train, trainSync, predictAsync } = await import(${JSON.stringify(new URL('../../dist/index.js', import.meta.url))});
    const column = (rows, step) => Float64Array.from({ length: rows }, (_, row) => Math.sin(row * row * step));
    const table = (rows) => ({ a: column(rows, 1), b: column(rows, 2), y: column(rows, 3) });
    const workers = [];
    process.on('worker', (worker) => workers.push(worker));
    console.log(JSON.stringify(await (async () => { ${body} })()));`;
  const flags = [...nodeFlags, '--expose-gc', '--input-type=module', '--eval', script];
  return JSON.parse((await promisify(execFile)(process.execPath, flags, { timeout: 110_000 })).stdout);
}

describe('training on the pool', () => {
  it('reports progress up to the last tree, and leaves the event loop free', async () => {
    const done = [];
    let ticks = 0;
    const timer = setInterval(() => ticks++, 1);
    const onProgress = (progress) => progress.stage === 'growing' && done.push(progress.done);
    await train(records, { ...options, onProgress });
    clearInterval(timer);
    expect(done).toEqual(done.toSorted((a, b) => a - b));
    expect(done.at(-1)).toBe(100);
    expect(ticks).toBeGreaterThan(5);
  });

  it('can be cancelled before or while it runs, without harm to a training beside it', async () => {
    const cancelled = refusal('CANCELLED', /cancelled/);
    await expect(train(records, { ...options, signal: AbortSignal.abort() })).rejects.toEqual(cancelled);
    const controller = new AbortController();
    const onProgress = ({ done }) => done > 0 && controller.abort();
    const endless = train(records, { ...options, trees: 50_000, signal: controller.signal, onProgress });
    const beside = train(records, { ...options, trees: 20 });
    await expect(endless).rejects.toEqual(cancelled);
    expect((await beside).toBytes()).toEqual(trainSync(records, { ...options, trees: 20 }).toBytes());
  });

  it('passes on what a progress callback throws', async () => {
    const onProgress = ({ done }) => {
      if (done > 0) throw new RangeError('mine');
    };
    await expect(train(records, { ...options, onProgress })).rejects.toThrow('mine');
  });

  it('gives the same model and predictions without shared memory', async () => {
    const result = await runScript(
      `const options = { target: 'y', trees: 30 };
       const model = await train(table(8000), options);
       const predictions = await predictAsync(model, table(8000));
       return [
         workers.length > 0 && typeof SharedArrayBuffer === 'undefined',
         Buffer.compare(model.toBytes(), trainSync(table(8000), options).toBytes()),
         String(predictions) === String(model.predict(table(8000))),
       ];`,
      ['--enable-sharedarraybuffer-per-context'],
    );
    expect(result).toEqual([true, 0, true]);
  });

  it('runs on the calling thread where workers are forbidden', async () => {
    const permission = process.allowedNodeEnvironmentFlags.has('--permission')
      ? '--permission'
      : '--experimental-permission';
    const result = await runScript(
      `const options = { target: 'y', trees: 30 };
       const model = await train(table(8000), options);
       return [
         workers.length,
         Buffer.compare(model.toBytes(), trainSync(table(8000), options).toBytes()),
         (await predictAsync(model, table(80000))).length,
       ];`,
      [permission, '--allow-fs-read=*'],
    );
    expect(result).toEqual([0, 0, 80_000]);
  });

  it('allocates under 5 MB on import, and under 30 MB for a small table', async () => {
    const [imported, trained] = await runScript(`
      const imported = process.memoryUsage().arrayBuffers;
      (await train(table(200), { target: 'y' })).predict(table(200));
      return [imported, process.memoryUsage().arrayBuffers];`);
    expect(imported).toBeLessThan(5e6);
    expect(trained).toBeLessThan(30e6);
  });

  it('stops the workers of a cancelled training, which gives their memory back', async () => {
    const result = await runScript(`
      const controller = new AbortController();
      const onProgress = ({ stage, done }) => stage === 'growing' && done > 20 && controller.abort();
      const exits = [];
      process.on('worker', (worker) => exits.push(new Promise((ended) => worker.on('exit', ended))));
      const options = { target: 'y', trees: 2000, onProgress, signal: controller.signal };
      const { code } = await train(table(20000), options).catch((error) => error);
      const late = new Promise((ended) => setTimeout(ended, 5000, 'late').unref());
      return [code, await Promise.race([Promise.all(exits).then(() => 'stopped'), late])];`);
    expect(result).toEqual(['CANCELLED', 'stopped']);
  });

  it('ends in a clear error if a worker dies, and works again afterwards', async () => {
    const result = await runScript(`
      const onProgress = ({ stage, done }) => stage === 'growing' && done > 0 && workers[0].terminate();
      const error = await train(table(20000), { target: 'y', trees: 2000, onProgress }).catch((error) => error);
      return [error.code, (await train(table(20000), { target: 'y', trees: 10 })).treeCount];`);
    expect(result).toEqual(['WORKER_FAILED', 10]);
  });

  it('refuses, from its first trees, a forest that cannot fit in memory', async () => {
    const result = await runScript(
      `return train(table(200000), { target: 'y', trees: 1e6 }).catch(({ code, message }) => [code, message]);`,
    );
    expect(result).toEqual(['OUT_OF_MEMORY', expect.stringMatching(/would take [\d.]+ GB.*fewer trees/)]);
  });

  it('keeps neither threads nor models of a thousand trainings, some at once and some cancelled', async () => {
    const result = await runScript(`
      await train(table(20000), { target: 'y', trees: 10, threads: 2 });
      const trained = [];
      for (let round = 0; round < 250; round++) {
        await Promise.all([0, 1, 2, 3].map(async (at) => {
          const controller = new AbortController();
          const onProgress = ({ done }) => at === 0 && done > 0 && controller.abort();
          const options = { target: 'y', trees: 6, threads: 2, signal: controller.signal, onProgress };
          const model = await train(table(500), options).catch(() => null);
          if (model) trained.push(new WeakRef(model.forest.trees[0]));
        }));
      }
      await new Promise((resume) => setTimeout(resume));
      gc();
      const running = workers.filter(({ threadId }) => threadId >= 0);
      return { trained: trained.length, kept: trained.filter((tree) => tree.deref()).length, threads: running.length };`);
    expect(result.trained).toBe(750);
    expect(result.kept).toBeLessThan(4);
    expect(result.threads).toBeLessThanOrEqual(2);
  });
});
