import { CopseError } from '../core/errors.js';
import { phrase, setting } from '../core/message.js';
import { cancelled, isOutOfMemory, outOfMemory } from './failure.js';
import { coreCount } from './machine.js';
import { type Batch, type Plan, progressCounter, type RunOptions, runInput } from './plan.js';
import { hasWorkers, runOnWorkers, startWorkers } from './workers.js';

/** In nanoseconds of work: below these, starting workers, or messaging them, costs more than it saves. */
const WORTH_STARTING_WORKERS = 30e6;
const WORTH_A_MESSAGE = 0.5e6;
const MILLISECONDS_BETWEEN_PAUSES = 10;
const MAX_THREADS = 256;

let cores: number | undefined;

export function threadCount(given?: number): number {
  cores ??= Math.min(MAX_THREADS, coreCount());
  const threads = given === undefined ? cores : given;
  if (Number.isInteger(threads) && threads >= 1 && threads <= MAX_THREADS) return threads;
  throw new CopseError(
    'BAD_OPTION',
    phrase`${setting('threads')} must be a whole number from 1 to ${MAX_THREADS}, not ${String(threads)}.`,
  );
}

let lastPause = 0;

/** Tiny jobs, and all where there can be no workers, run on the calling thread. It still gets to serve its timers, input and signals. */
async function runHere(
  batch: Batch,
  finished: (input: unknown) => void,
  signal?: AbortSignal,
): Promise<unknown[]> {
  const outputs = [];
  for (const input of batch.inputs) {
    if (performance.now() - lastPause > MILLISECONDS_BETWEEN_PAUSES) {
      await new Promise((resume) => setTimeout(resume));
      lastPause = performance.now();
    }
    outputs.push(runInput(batch, input, finished, signal));
  }
  return outputs;
}

export function runBatch(batch: Batch, { threads, onProgress, signal }: RunOptions): Promise<unknown[]> {
  const workers = threadCount(threads);
  const finished = progressCounter(batch, onProgress);
  const isTiny =
    batch.inputs.length === 0 || batch.cost < (hasWorkers() ? WORTH_A_MESSAGE : WORTH_STARTING_WORKERS);
  const isHere = isTiny || !startWorkers(Math.min(workers, batch.inputs.length));
  return isHere ? runHere(batch, finished, signal) : runOnWorkers(batch, workers, finished, signal);
}

/** Lets the workers start while this thread prepares so many jobs, which take roughly `cost` nanoseconds in all. */
export function expectWork(jobCount: number, cost: number, { threads }: RunOptions): void {
  if (cost >= WORTH_STARTING_WORKERS) startWorkers(Math.min(jobCount, threadCount(threads)));
}

export type BatchRunner = typeof runBatch;

/** Runs a plan on worker threads. Plans that run at once share them. `run` may place batches elsewhere. */
export async function runOnPool<Result>(
  plan: Plan<Result>,
  options: RunOptions = {},
  run: BatchRunner = runBatch,
): Promise<Result> {
  try {
    for (let outputs: unknown[] = []; ; ) {
      if (options.signal?.aborted) throw cancelled(options.signal);
      const step = plan.next(outputs);
      if (step.done) return step.value;
      outputs = await run(step.value, options);
    }
  } catch (error) {
    throw isOutOfMemory(error) ? outOfMemory(error) : error;
  }
}
