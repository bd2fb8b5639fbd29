/** The coordinator's side of a run: it hands tasks to BullMQ, collects the replies, and leaves nothing behind. */
import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Queue, QueueEvents } from 'bullmq';
import { CopseError, type ErrorCode } from '../core/errors.js';
import { phrase, setting } from '../core/message.js';
import { grouped } from '../core/words.js';
import { checkValue } from '../options/option.js';
import { AT_LEAST_ZERO } from '../options/rules.js';
import { cancelled } from '../parallel/failure.js';
import type { ClusterOptions } from './cluster-options.js';
import {
  contextName,
  malformed,
  REPLY,
  replyName,
  type TaskKind,
  type Ticket,
  taskName,
  verified,
} from './messages.js';
import { Parcels } from './parcels.js';
import { listWorkers } from './presence.js';
import {
  type Connection,
  connect,
  isFull,
  queueName,
  renewKeys,
  runKey,
  TASK_SIZES,
  type TaskSize,
  tidy,
  VERSION,
} from './redis.js';

const DEFAULT_WAIT_SECONDS = 5;
/** When the last worker goes in the middle of a run, it is probably being restarted. */
const LEAST_WAIT_SECONDS_LATER = 30;
const BEAT_MILLISECONDS = 500;
const BEATS_DISCONNECTED = 10;
const BEATS_UNANSWERED = 120;
/** A task that fails for a reason outside it, such as a worker that stops, is tried again. */
const JOB_OPTIONS = { attempts: 10, removeOnComplete: true, removeOnFail: true };
const ALIVE = 'alive';

/** One of the two queues, and the tasks on their way through it. */
interface Line {
  readonly queue: Queue<Ticket>;
  readonly events: QueueEvents;
  /** By job id: what to call when BullMQ is done with the job. */
  readonly queued: Map<string, (failure?: string) => void>;
  /** Tasks that wait for a place in the queue. */
  readonly waiting: (() => void)[];
  /** How many tasks the workers can run at once, and how many places are taken. */
  capacity: number;
  taken: number;
}

export class Cluster {
  private readonly run = randomUUID();
  private readonly connection: Connection;
  private readonly parcels: Parcels;
  private readonly lines = new Map<TaskSize, Line>();
  private readonly contexts = new WeakMap<object, Promise<number>>();
  /** Aborted, with the error as its reason, when the run cannot go on. */
  private readonly ending = new AbortController();
  /** Redis had no room even to start. That is reported with the first context, whose size the user needs to know. */
  private wasFull: CopseError | undefined;
  private lastId = 0;
  private timer: NodeJS.Timeout | undefined;

  private constructor(connection: Connection) {
    this.connection = connection;
    this.parcels = new Parcels(connection.client, this.run);
    setMaxListeners(0, this.ending.signal);
  }

  /** Runs `work` once a worker is there, and then removes the run from Redis, however it ended. */
  static async use<Result>(
    options: ClusterOptions & { signal?: AbortSignal },
    work: (cluster: Cluster) => Promise<Result>,
  ): Promise<Result> {
    const { redis, signal, waitForWorkers = DEFAULT_WAIT_SECONDS } = options;
    checkValue('waitForWorkers', AT_LEAST_ZERO, waitForWorkers);
    const cluster = new Cluster(await connect(redis));
    try {
      await cluster.guarded(cluster.open(waitForWorkers), signal);
      return await work(cluster);
    } catch (error) {
      throw isFull(error) ? await cluster.noRoom() : error;
    } finally {
      await cluster.close();
    }
  }

  private async noRoom(): Promise<CopseError> {
    const bytes = Math.max(this.parcels.offeredBytes, await this.parcels.heldBytes());
    const size = `${grouped(Math.ceil(bytes / 1e5) / 10)} MB`;
    return new CopseError(
      'IO',
      `Redis at ${this.connection.address} is out of memory. This run needs at least ${size} there, and room for the workers' replies.`,
      { cures: ["raise the server's maxmemory", 'use fewer rows or columns'] },
    );
  }

  /** Settles as `work` does, or sooner if the run ends or `signal` aborts. */
  private guarded<Result>(work: Promise<Result>, signal?: AbortSignal): Promise<Result> {
    const either = AbortSignal.any(signal ? [signal, this.ending.signal] : [this.ending.signal]);
    return new Promise((resolve, reject) => {
      const onAbort = (): void => reject(signal?.aborted ? cancelled(signal) : this.ending.signal.reason);
      if (either.aborted) onAbort();
      either.addEventListener('abort', onAbort);
      work
        .then(resolve, (error) => reject(this.connection.failure(error)))
        .finally(() => either.removeEventListener('abort', onAbort));
    });
  }

  private async open(waitSeconds: number): Promise<void> {
    const { client, bullmq, queueOptions: options, failure } = this.connection;
    const [now] = await client.time();
    for (const size of TASK_SIZES) {
      const queue = new bullmq.Queue<Ticket>(queueName(size), { ...options, defaultJobOptions: JOB_OPTIONS });
      // From a fixed point, so that no job can end unnoticed while the listener connects.
      const events = new bullmq.QueueEvents(queueName(size), {
        ...options,
        lastEventId: `${1000 * Number(now)}-0`,
      });
      const line: Line = { queue, events, queued: new Map(), waiting: [], capacity: 0, taken: 0 };
      events.on('completed', ({ jobId }) => line.queued.get(jobId)?.());
      events.on('failed', ({ jobId, failedReason }) => line.queued.get(jobId)?.(failedReason));
      // The heartbeat reports a lost connection.
      for (const emitter of [queue, events]) (emitter as Queue).on('error', () => {});
      this.lines.set(size, line);
    }
    try {
      await this.parcels.put(ALIVE, true);
    } catch (error) {
      if (!isFull(failure(error))) throw error;
      this.wasFull = failure(error);
      return;
    }
    const deadline = performance.now() + 1000 * waitSeconds;
    let hasWorkers = false;
    this.startHeartbeat(() => (hasWorkers ? Math.max(waitSeconds, LEAST_WAIT_SECONDS_LATER) : Infinity));
    for (let absence = await this.countWorkers(); absence; absence = await this.countWorkers()) {
      if (performance.now() >= deadline) throw absence;
      await sleep(BEAT_MILLISECONDS / 5, undefined, { signal: this.ending.signal });
    }
    hasWorkers = true;
  }

  /** Notes the workers' capacity. If there is none, returns the error that says so. */
  private async countWorkers(): Promise<CopseError | undefined> {
    const { client, address } = this.connection;
    const all = await listWorkers(client);
    const workers = all.filter(({ version }) => version === VERSION);
    for (const [size, line] of this.lines) {
      line.capacity =
        size === 'machine' ? workers.length : workers.reduce((sum, { threads }) => sum + threads, 0);
      admit(line);
    }
    if (workers.length > 0) return undefined;
    const versions = [...new Set(all.map(({ version }) => version))].join(', ');
    if (versions) {
      const says = `The workers at ${address} run copse version ${versions}, and this is ${VERSION}.`;
      return new CopseError('WORKER_FAILED', says, { cures: ['install the same version on every machine'] });
    }
    return new CopseError('WORKER_FAILED', `No worker is connected to Redis at ${address}.`, {
      cures: ['start one with "copse worker --redis URL"', phrase`raise ${setting('waitForWorkers')}`],
    });
  }

  /** Keeps the keys from expiring, and ends the run if Redis or the workers are gone. It counts beats, as this thread may be busy between them. */
  private startHeartbeat(secondsWithoutWorkers: () => number): void {
    const { client, failure } = this.connection;
    const end = (error: unknown): void => this.ending.abort(failure(error));
    let unanswered = 0;
    let deserted = 0;
    const beat = async (): Promise<void> => {
      if (!(await this.parcels.has(ALIVE)))
        throw new Error("it lost the run's data, by a restart or for lack of memory.");
      // A server that has filled up may leave the workers unable to take or to finish a task, or to say so.
      await this.parcels.put(ALIVE, true, this.ending.signal);
      await this.renewKeys();
      const absence = await this.countWorkers();
      deserted = absence ? deserted + 1 : 0;
      if (deserted * BEAT_MILLISECONDS > 1000 * secondsWithoutWorkers()) throw absence;
      unanswered = 0;
    };
    this.timer = setInterval(() => {
      if (unanswered++ === 0) beat().catch(end);
      if (unanswered > (client.status === 'ready' ? BEATS_UNANSWERED : BEATS_DISCONNECTED))
        end(new Error('the connection was lost.'));
    }, BEAT_MILLISECONDS);
  }

  private renewKeys(): Promise<unknown> {
    const lines = [...this.lines.values()];
    const jobKeys = lines.flatMap(({ queue, queued }) => [...queued.keys()].map(queue.toKey));
    return renewKeys(
      this.connection.client,
      lines.map(({ queue }) => queue),
      [runKey(this.run), ...jobKeys],
    );
  }

  private share(context: object): Promise<number> {
    const id = ++this.lastId;
    const shared =
      this.contexts.get(context) ??
      this.parcels.put(contextName(id), context, this.ending.signal).then(() => id);
    this.contexts.set(context, shared);
    return shared;
  }

  /** Has a worker run a task. A `context` travels once, however many tasks have it. The output is not yet checked. */
  async ask(
    size: TaskSize,
    kind: TaskKind,
    context: object,
    input: unknown,
    signal?: AbortSignal,
  ): Promise<unknown> {
    const line = this.lines.get(size) as Line;
    const task = ++this.lastId;
    const jobId = `${this.run}-${task}`;
    const step = <Result>(work: Promise<Result>): Promise<Result> => this.guarded(work, signal);
    const contextId = await step(this.share(context));
    if (this.wasFull) throw this.wasFull;
    const place = new Promise<void>((resolve) => line.waiting.push(resolve));
    admit(line);
    try {
      await step(place);
      const ended = new Promise<string | undefined>((resolve) => line.queued.set(jobId, resolve));
      await step(this.parcels.put(taskName(task), { kind, context: contextId, input }));
      await step(line.queue.add(kind, { run: this.run, task }, { jobId }));
      const failure = await step(ended);
      line.queued.delete(jobId);
      if (failure !== undefined)
        throw new CopseError('WORKER_FAILED', `A task failed on every try: ${failure}`);
      const reply = await step(this.parcels.get(replyName(task)));
      if (reply === undefined) throw malformed('a reply is missing');
      const outcome = verified(REPLY, reply);
      if ('code' in outcome)
        throw new CopseError(outcome.code as ErrorCode, outcome.says, {
          ...outcome.details,
          cures: outcome.cures,
        });
      return outcome.output;
    } finally {
      // A worker that finds its task gone stops, and takes back its reply.
      this.parcels
        .remove(taskName(task))
        .then(() => this.parcels.remove(replyName(task)))
        .catch(() => {});
      place.then(() => {
        line.taken--;
        admit(line);
      });
    }
  }

  private async close(): Promise<void> {
    const { client } = this.connection;
    const lines = [...this.lines.values()];
    clearInterval(this.timer);
    this.ending.abort(new CopseError('CANCELLED', 'The run has ended.'));
    if (client.status === 'ready') {
      const removals = lines.flatMap(({ queue, queued }) =>
        [...queued.keys()].map((jobId) => queue.remove(jobId)),
      );
      await tidy([
        client.unlink(runKey(this.run)),
        Promise.allSettled(removals).then(() => this.renewKeys()),
      ]);
    }
    await tidy(lines.flatMap(({ queue, events }) => [queue.close(), events.close()]));
    client.disconnect();
  }
}

/** A short queue keeps the workers fed, yet bounds the replies that Redis holds and the work that a dead run leaves. */
function admit(line: Line): void {
  for (; line.waiting.length > 0 && line.taken < 2 * line.capacity + 2; line.taken++)
    line.waiting.shift()?.();
}
