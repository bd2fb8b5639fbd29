import { cancelled, isOutOfMemory, outOfMemory } from './failure.js';

/** A pure function that a worker can run. src/worker.ts lists every job by its name. */
export interface Job<Context, Input, Output> {
  readonly name: string;
  /** `context` is the same object for every input of a batch, so a job may cache on it in a WeakMap. */
  run(context: Context, input: Input): Output;
}

export interface Progress {
  readonly stage: string;
  readonly done: number;
  readonly total: number;
}

/** How work is run. None of these is stored, and none changes a result. */
export interface RunOptions {
  /** All cores by default. */
  threads?: number;
  onProgress?: (progress: Progress) => void;
  signal?: AbortSignal;
}

/** Independent calls of one job. */
export interface Batch<Context = unknown, Input = unknown, Output = unknown> {
  readonly job: Job<Context, Input, Output>;
  readonly context: Context;
  /** A key of the context. Workers keep its value, and are not sent it again while their batches have the same. */
  readonly lasting?: string;
  readonly inputs: readonly Input[];
  /** Roughly the nanoseconds that the whole batch takes on one thread; tiny batches skip the workers. */
  readonly cost: number;
  /** Batches with a stage report progress, in which an input counts as `size(input)`, or else as 1. */
  readonly stage?: string;
  size?(input: Input): number;
  readonly doneBefore?: number;
  /** Sees each output as it arrives, on the calling thread, and may end the work by throwing. */
  watch?(output: Output): void;
}

/**
 * Work written once for every way of running it: a plan yields batches and is resumed with their
 * outputs, in the order of the inputs, whether this thread, the pool or other machines computed them.
 */
export type Plan<Result> = Generator<Batch, Result, unknown[]>;

/** Within a plan: `const outputs = yield* perform({ … })`. */
export function* perform<Context, Input, Output>(batch: Batch<Context, Input, Output>): Plan<Output[]> {
  return (yield batch) as Output[];
}

export function runSync<Result>(plan: Plan<Result>, { onProgress, signal }: RunOptions = {}): Result {
  try {
    for (let step = plan.next(); ; ) {
      if (step.done) return step.value;
      const batch = step.value;
      const finished = progressCounter(batch, onProgress);
      step = plan.next(batch.inputs.map((input) => runInput(batch, input, finished, signal)));
    }
  } catch (error) {
    throw isOutOfMemory(error) ? outOfMemory(error) : error;
  }
}

/** One of a batch's inputs, on this thread. */
export function runInput(
  batch: Batch,
  input: unknown,
  finished: (input: unknown) => void,
  signal?: AbortSignal,
): unknown {
  if (signal?.aborted) throw cancelled(signal);
  const output = batch.job.run(batch.context, input);
  batch.watch?.(output);
  finished(input);
  return output;
}

/** Reports that the batch has begun, and returns what to call as each input is finished. */
export function progressCounter(
  batch: Batch,
  onProgress: RunOptions['onProgress'],
): (input: unknown) => void {
  const { stage, size = () => 1, doneBefore = 0 } = batch;
  if (!stage || !onProgress) return () => {};
  const total = batch.inputs.reduce((sum: number, input) => sum + size(input), doneBefore);
  let done = doneBefore;
  onProgress({ stage, done, total });
  return (input) => {
    done += size(input);
    onProgress({ stage, done, total });
  };
}

/** Rows, trees or columns from `start` up to, but not including, `end`. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

export function ranges(count: number, size: number, first = 0): Range[] {
  return Array.from({ length: Math.ceil((count - first) / size) }, (_, i) => ({
    start: first + i * size,
    end: Math.min(count, first + (i + 1) * size),
  }));
}

export function groupsOf<Item>(items: readonly Item[], size: number): Item[][] {
  return ranges(items.length, size).map(({ start, end }) => items.slice(start, end));
}
