/** The process's one set of workers, and the queue of batches that share it. */

import { CopseError } from '../core/errors.js';
import { asCopseError, cancelled } from './failure.js';
import { roomForWorkers } from './machine.js';
import type { Reply } from './messages.js';
import type { Batch } from './plan.js';
import { startThread, type Thread } from './thread.js';

/** An idle worker never collects its garbage, so stopping it is what gives the memory back. */
const IDLE_MILLISECONDS = 10_000;
/** A cancelled task that ends within this is cheaper to wait for than its worker is to replace. */
const GRACE_MILLISECONDS = 100;

interface Running {
  readonly id: number;
  readonly batch: Batch;
  /** It uses the first so many workers, so that batches at once still keep to that number. */
  readonly threads: number;
  /** Positions of the inputs not yet sent; the next one is last. */
  readonly waiting: number[];
  accept(position: number, output: unknown): void;
  fail(error: unknown): void;
}

interface Worker {
  readonly thread: Thread;
  readonly tasks: { readonly running: Running; readonly position: number }[];
  readonly contexts: Set<number>;
  /** The value that it keeps: see `Batch.lasting`. */
  lastingValue?: unknown;
}

const workers: (Worker | undefined)[] = [];
const queue = new Set<Running>();
let idleTimer: ReturnType<typeof setTimeout> | undefined;
let lastId = 0;

export function hasWorkers(): boolean {
  return workers.some(Boolean);
}

function later(action: () => void, milliseconds: number): ReturnType<typeof setTimeout> {
  const timer = setTimeout(action, milliseconds);
  timer.unref?.();
  return timer;
}

/** Jobs are pure, so the tasks that it still had simply wait for another worker. */
function stopWorker(worker: Worker): void {
  if (!workers.includes(worker)) return;
  workers[workers.indexOf(worker)] = undefined;
  worker.thread.stop();
  for (const { running, position } of worker.tasks.splice(0)) running.waiting.push(position);
}

function stopWorkers(): void {
  for (const worker of workers) if (worker) stopWorker(worker);
}

function startWorker(): Worker {
  const thread = startThread({
    onReply(reply: Reply) {
      const task = worker.tasks.shift();
      if (!task) return;
      if (queue.has(task.running)) {
        if ('output' in reply) task.running.accept(task.position, reply.output);
        else
          task.running.fail(new CopseError(reply.code, reply.says, { ...reply.details, cures: reply.cures }));
      }
      dispatch();
    },
    onFailure(error) {
      const culprit = worker.tasks[0]?.running;
      stopWorker(worker);
      culprit?.fail(asCopseError(error));
      dispatch();
    },
  });
  const worker: Worker = { thread, tasks: [], contexts: new Set() };
  return worker;
}

/** Starts those of the first so many workers that are not running. False if they cannot be had. */
export function startWorkers(count: number): boolean {
  const lacking = count - workers.slice(0, count).filter(Boolean).length;
  if (lacking === 0) return true;
  if (lacking > roomForWorkers()) return false;
  try {
    for (let slot = 0; slot < count; slot++) workers[slot] ??= startWorker();
  } catch {
    return false;
  } finally {
    dispatch();
  }
  return true;
}

function contextFor(worker: Worker, { context, lasting }: Batch): Pick<Batch, 'context' | 'lasting'> {
  const kept = worker.lastingValue;
  worker.lastingValue = lasting && (context as Record<string, unknown>)[lasting];
  const isKept = lasting && worker.lastingValue === kept;
  return { context: isKept ? { ...(context as object), [lasting]: undefined } : context, lasting };
}

function send(running: Running, slot: number): void {
  const { id, batch } = running;
  const worker = workers[slot] ?? startWorker();
  workers[slot] = worker;
  const position = running.waiting.pop() as number;
  const request = { batch: id, job: batch.job.name, input: batch.inputs[position] };
  worker.thread.send(worker.contexts.has(id) ? request : { ...request, ...contextFor(worker, batch) });
  worker.contexts.add(id);
  worker.tasks.push({ running, position });
}

function dispatch(): void {
  for (const backlog of [0, 1]) {
    for (const running of queue) {
      // A second task hides the wait for the next message, but near the end it would unbalance the workers.
      const reserve = backlog * running.threads;
      try {
        for (let slot = 0; slot < running.threads && running.waiting.length > reserve; slot++) {
          if ((workers[slot]?.tasks.length ?? 0) === backlog) send(running, slot);
        }
      } catch (error) {
        running.fail(asCopseError(error));
      }
    }
  }
  for (const worker of workers) worker?.thread.keepProcessAlive(queue.size > 0);
  clearTimeout(idleTimer);
  if (queue.size > 0) return;
  idleTimer = later(stopWorkers, IDLE_MILLISECONDS);
}

function release(running: Running): void {
  queue.delete(running);
  for (const worker of workers) {
    if (worker?.contexts.delete(running.id)) worker.thread.send({ release: running.id });
    const isStillBusy = (): boolean => worker?.tasks.some((task) => task.running === running) ?? false;
    if (!worker || !isStillBusy()) continue;
    later(() => {
      if (!isStillBusy()) return;
      stopWorker(worker);
      dispatch();
    }, GRACE_MILLISECONDS);
  }
}

export async function runOnWorkers(
  batch: Batch,
  threads: number,
  finished: (input: unknown) => void,
  signal?: AbortSignal,
): Promise<unknown[]> {
  if (signal?.aborted) throw cancelled(signal);
  return new Promise((resolve, reject) => {
    const outputs = new Array<unknown>(batch.inputs.length);
    let missing = outputs.length;
    const onAbort = (): void => {
      running.fail(cancelled(signal as AbortSignal));
      // What they made for it would stay in their heaps until they stop.
      if (queue.size === 0) stopWorkers();
      dispatch();
    };
    const end = (): void => {
      signal?.removeEventListener('abort', onAbort);
      release(running);
    };
    const running: Running = {
      id: ++lastId,
      batch,
      threads,
      waiting: batch.inputs.map((_, position) => position).reverse(),
      accept(position, output) {
        outputs[position] = output;
        try {
          batch.watch?.(output);
          finished(batch.inputs[position]);
        } catch (error) {
          running.fail(error);
        }
        if (--missing > 0) return;
        end();
        resolve(outputs);
      },
      fail(error) {
        end();
        reject(error);
      },
    };
    signal?.addEventListener('abort', onAbort);
    queue.add(running);
    dispatch();
  });
}
