/** The coordinator's side of a run: it hands tasks to BullMQ, collects the replies, and leaves nothing behind. */
import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Queue, QueueEvents } from 'bullmq';
import { CopseError, type ErrorCode } from '../core/errors.js';
import { cancelled } from '../parallel/failure.js';
import {
  checked,
  contextName,
  malformed,
  REPLY,
  replyName,
  type Task,
  type Ticket,
  taskName,
} from './messages.js';
import { Parcels } from './parcels.js';
import { listWorkers } from './presence.js';
import {
  type Connection,
  connect,
  KEY_MILLISECONDS,
  PREFIX,
  queueName,
  runKey,
  TASK_SIZES,
  type TaskSize,
  tidy,
  VERSION,
} from './redis.js';

export interface ClusterOptions {
  /** `redis://host:6379`, or `rediss://` for TLS. */
  redis: string;
  /** Seconds to wait for the first worker: 5 by default. */
  waitForWorkers?: number;
}

const DEFAULT_WAIT_SECONDS = 5;
/** When the last worker goes in the middle of a run, it is probably being restarted. */
const LEAST_WAIT_SECONDS_LATER = 30;
const BEAT_MILLISECONDS = 500;
const BEATS_DISCONNECTED = 10;
const BEATS_UNANSWERED = 120;
/** A task that fails for a reason outside it, such as a worker that stops, is tried again. */
const JOB_OPTIONS = { attempts: 10, removeOnComplete: true, removeOnFail: true };
const ALIVE = 'alive';

interface Lane {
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
  private readonly lanes = new Map<TaskSize, Lane>();
  private readonly contexts = new WeakMap<object, Promise<number>>();
  /** Aborted, with the error as its reason, when the run cannot go on. */
  private readonly ending = new AbortController();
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
    if (!(typeof waitForWorkers === 'number' && waitForWorkers >= 0)) {
      throw new CopseError('BAD_OPTION', '`waitForWorkers` must be a number of seconds, 0 or more.');
    }
    const cluster = new Cluster(await connect(redis));
    try {
      await cluster.guarded(cluster.open(waitForWorkers), signal);
      return await work(cluster);
    } finally {
      await cluster.close();
    }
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
    const { client, bullmq } = this.connection;
    const [now] = await client.time();
    for (const size of TASK_SIZES) {
      const options = { connection: client, prefix: PREFIX };
      const queue = new bullmq.Queue<Ticket>(queueName(size), { ...options, defaultJobOptions: JOB_OPTIONS });
      // From a fixed point, so that no job can end unnoticed while the listener connects.
      const events = new bullmq.QueueEvents(queueName(size), {
        ...options,
        lastEventId: `${1000 * Number(now)}-0`,
      });
      const lane: Lane = { queue, events, queued: new Map(), waiting: [], capacity: 0, taken: 0 };
      events.on('completed', ({ jobId }) => lane.queued.get(jobId)?.());
      events.on('failed', ({ jobId, failedReason }) => lane.queued.get(jobId)?.(failedReason));
      // The heartbeat reports a lost connection.
      for (const emitter of [queue, events]) (emitter as Queue).on('error', () => {});
      this.lanes.set(size, lane);
    }
    await this.parcels.put(ALIVE, true);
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
    for (const [size, lane] of this.lanes) {
      lane.capacity =
        size === 'machine' ? workers.length : workers.reduce((sum, { threads }) => sum + threads, 0);
      admit(lane);
    }
    if (workers.length > 0) return undefined;
    const versions = [...new Set(all.map(({ version }) => version))].join(', ');
    const message = versions
      ? `The workers at ${address} run copse version ${versions}, and this is ${VERSION}. Install the same version on every machine.`
      : `No worker is connected to Redis at ${address}. Start one with \`copse worker --redis URL\`, or raise \`waitForWorkers\`.`;
    return new CopseError('WORKER_FAILED', message);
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

  /** BullMQ's own keys get an expiry too, so that a server that no run uses ends up empty. */
  private renewKeys(): Promise<unknown> {
    const keys = [...this.lanes.values()].flatMap(({ queue, queued }) => [
      ...Object.values(queue.keys),
      ...[...queued.keys()].map(queue.toKey),
    ]);
    const pipeline = this.connection.client.pipeline();
    // The expiry of `stalled-check` is BullMQ's timer for finding lost jobs.
    for (const key of [runKey(this.run), ...keys])
      if (!key.endsWith(':stalled-check')) pipeline.pexpire(key, KEY_MILLISECONDS);
    return pipeline.exec();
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
    kind: Task['kind'],
    context: object,
    input: unknown,
    signal?: AbortSignal,
  ): Promise<unknown> {
    const lane = this.lanes.get(size) as Lane;
    const task = ++this.lastId;
    const jobId = `${this.run}-${task}`;
    const step = <Result>(work: Promise<Result>): Promise<Result> => this.guarded(work, signal);
    const contextId = await step(this.share(context));
    const place = new Promise<void>((resolve) => lane.waiting.push(resolve));
    admit(lane);
    try {
      await step(place);
      const ended = new Promise<string | undefined>((resolve) => lane.queued.set(jobId, resolve));
      await step(this.parcels.put(taskName(task), { kind, context: contextId, input }));
      await step(lane.queue.add(kind, { run: this.run, task }, { jobId }));
      const failure = await step(ended);
      lane.queued.delete(jobId);
      if (failure !== undefined)
        throw new CopseError('WORKER_FAILED', `A task failed on every try: ${failure}`);
      const reply = await step(this.parcels.get(replyName(task)));
      if (reply === undefined) throw malformed('a reply is missing');
      const outcome = checked(REPLY, reply);
      if ('code' in outcome) throw new CopseError(outcome.code as ErrorCode, outcome.message);
      return outcome.output;
    } finally {
      // A worker that finds its task gone stops, and takes back its reply.
      this.parcels
        .remove(taskName(task))
        .then(() => this.parcels.remove(replyName(task)))
        .catch(() => {});
      place.then(() => {
        lane.taken--;
        admit(lane);
      });
    }
  }

  private async close(): Promise<void> {
    const { client } = this.connection;
    const lanes = [...this.lanes.values()];
    clearInterval(this.timer);
    this.ending.abort(new CopseError('CANCELLED', 'The run has ended.'));
    if (client.status === 'ready') {
      const removals = lanes.flatMap(({ queue, queued }) =>
        [...queued.keys()].map((jobId) => queue.remove(jobId)),
      );
      await tidy([
        client.unlink(runKey(this.run)),
        Promise.allSettled(removals).then(() => this.renewKeys()),
      ]);
    }
    await tidy(lanes.flatMap(({ queue, events }) => [queue.close(), events.close()]));
    client.disconnect();
  }
}

/** A short queue keeps the workers fed, yet bounds the replies that Redis holds and the work that a dead run leaves. */
function admit(lane: Lane): void {
  for (; lane.waiting.length > 0 && lane.taken < 2 * lane.capacity + 2; lane.taken++)
    lane.waiting.shift()?.();
}
