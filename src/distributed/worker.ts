/** A machine that serves runs. BullMQ hands it tasks, and gives them to another if this one dies. */
import type { Worker } from 'bullmq';
import { sharedBuffer } from '../core/arrays.js';
import { CopseError } from '../core/errors.js';
import { checkOptionNames } from '../options/option.js';
import { asCopseError } from '../parallel/failure.js';
import { threadCount } from '../parallel/pool.js';
import { contextName, replyName, TASK, TICKET, type Ticket, taskName, verified } from './messages.js';
import { Parcels } from './parcels.js';
import { announce } from './presence.js';
import { type Connection, connect, queueName, renewKeys, TASK_SIZES, tidy } from './redis.js';
import { realFolder } from './shards/path.js';
import { TASKS } from './tasks.js';

export interface WorkerOptions {
  /** `redis://host:6379`, or `rediss://` for TLS. */
  redis: string;
  /** All cores by default. */
  threads?: number;
  /** Where the shards are. Without it the worker reads no file. */
  folder?: string;
  /** Gets a line when the worker joins a run, or something goes wrong. */
  onNotice?: (message: string) => void;
}

export interface RunningWorker {
  /** The host and port of Redis. */
  readonly address: string;
  readonly threads: number;
  /** Hands its unfinished tasks back, and disconnects. */
  close(): Promise<void>;
}

/** A dead worker's task is given out again once its lock has lapsed. Reading a shard can hold up a renewal. */
const LOCK_MILLISECONDS = { thread: 8000, machine: 30_000 };
const RECOVERY = { stalledInterval: 1000, maxStalledCount: 5 };
const WATCH_MILLISECONDS = 500;
const RENEW_MILLISECONDS = 2000;

/** Something that this worker keeps up only while a parcel is in Redis. */
interface Watch {
  readonly parcels: Parcels;
  readonly name: string;
  onGone(): void;
}

class TaskServer {
  readonly stopping = new AbortController();
  private readonly connection: Connection;
  private readonly options: WorkerOptions;
  private readonly contexts = new Map<string, Promise<unknown>>();
  private readonly watches = new Set<Watch>();
  private lastRun = '';

  constructor(connection: Connection, options: WorkerOptions) {
    this.connection = connection;
    this.options = options;
  }

  checkWatches(): void {
    if (this.connection.client.status !== 'ready') return;
    for (const watch of this.watches) {
      const settle = (isThere: boolean): unknown => isThere || (this.watches.delete(watch) && watch.onGone());
      watch.parcels.has(watch.name).then(settle, () => {});
    }
  }

  /** Downloaded once, into memory that all threads share, and let go when the run ends. */
  private contextOf(parcels: Parcels, name: string, key: string): Promise<unknown> {
    let context = this.contexts.get(key);
    if (!context) {
      context = parcels.get(name, sharedBuffer);
      this.contexts.set(key, context);
      context.catch(() => this.contexts.delete(key));
      this.watches.add({ parcels, name, onGone: () => this.contexts.delete(key) });
    }
    return context;
  }

  /** What goes wrong in a task is its reply, as it would go wrong again. Anything thrown here is BullMQ's to retry. */
  async serve(ticket: unknown): Promise<void> {
    const { run, task: id } = verified(TICKET, ticket);
    const { threads, folder, onNotice } = this.options;
    const parcels = new Parcels(this.connection.client, run);
    const task = await parcels.get(taskName(id));
    if (task === undefined) return;
    const { kind, context: contextId, input } = verified(TASK, task);
    if (run !== this.lastRun) onNotice?.(`Working on run ${run}.`);
    this.lastRun = run;
    const contextKey = `${run} ${contextId}`;
    const context = await this.contextOf(parcels, contextName(contextId), contextKey);
    if (context === undefined) return;

    const unwanted = new AbortController();
    const watch = { parcels, name: taskName(id), onGone: () => unwanted.abort() };
    const signal = AbortSignal.any([unwanted.signal, this.stopping.signal]);
    let reply: object;
    this.watches.add(watch);
    try {
      reply = { output: await TASKS[kind]({ context, contextKey, input, folder, run: { threads, signal } }) };
    } catch (error) {
      if (this.stopping.signal.aborted) throw new CopseError('WORKER_FAILED', 'the worker was stopped.');
      if (unwanted.signal.aborted) return;
      const { code, message, says, cures, details } = asCopseError(error);
      onNotice?.(`A task failed: ${message}`);
      reply = { code, says, cures, details };
    } finally {
      this.watches.delete(watch);
    }
    await parcels.put(replyName(id), reply).catch((error) => {
      throw this.connection.failure(error);
    });
    if (!(await parcels.has(taskName(id)))) await parcels.remove(replyName(id));
  }
}

/** Serves `train`, `crossValidate`, `tune` and `trainShards` of copse/distributed until it is closed. */
export async function startWorker(options: WorkerOptions): Promise<RunningWorker> {
  checkOptionNames(options as unknown, ['redis', 'threads', 'folder', 'onNotice']);
  const threads = threadCount(options.threads);
  const folder = options.folder === undefined ? undefined : await realFolder(options.folder);
  const connection = await connect(options.redis);
  const { client, bullmq, queueOptions, address, failure } = connection;
  const server = new TaskServer(connection, { ...options, threads, folder });

  let lastProblem = '';
  const report = (error: unknown): void => {
    const { message } = failure(error);
    if (message !== lastProblem && !server.stopping.signal.aborted) options.onNotice?.(message);
    lastProblem = message;
  };
  client.on('ready', () => {
    lastProblem = '';
    options.onNotice?.(`Connected to Redis at ${address} again.`);
  });
  const subscriber = client.duplicate().on('error', report);
  const workers = TASK_SIZES.map((size): Worker<Ticket> => {
    const concurrency = size === 'thread' ? threads : 1;
    const settings = {
      ...queueOptions,
      // A worker that runs on a connection which BullMQ could not set up spins, and hears no signal.
      autorun: false,
      concurrency,
      lockDuration: LOCK_MILLISECONDS[size],
      ...RECOVERY,
    };
    return new bullmq.Worker<Ticket>(queueName(size), ({ data }) => server.serve(data), settings).on(
      'error',
      report,
    );
  });
  const renew = async (): Promise<unknown> =>
    client.status === 'ready' && renewKeys(client, workers).catch(report);
  const timers = [
    setInterval(() => server.checkWatches(), WATCH_MILLISECONDS),
    setInterval(renew, RENEW_MILLISECONDS),
  ];

  async function close(): Promise<void> {
    for (const timer of timers) clearInterval(timer);
    subscriber.disconnect();
    // Closing first keeps the workers from taking again the tasks that they hand back.
    const closings = workers.map((worker) => worker.close(client.status !== 'ready'));
    server.stopping.abort();
    await tidy([Promise.allSettled(closings).then(renew)]);
    client.disconnect();
  }

  try {
    await Promise.all(workers.map((worker) => worker.waitUntilReady()));
    await announce(subscriber, threads);
  } catch (error) {
    await close();
    throw failure(error);
  }
  for (const worker of workers) worker.run().catch(report);
  await renew();
  return { address, threads, close };
}
