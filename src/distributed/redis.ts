/** Connecting to Redis, and the names that copse uses there. */
import { createRequire } from 'node:module';
import { isIP } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { QueueBase } from 'bullmq';
import type { Redis } from 'ioredis';
import { CopseError } from '../core/errors.js';
import { phrase, setting } from '../core/message.js';

/** Two versions may grow different trees from one seed, so they never share a queue. */
export const VERSION: string = createRequire(import.meta.url)('copse/package.json').version;
export const PREFIX = 'copse';
/** Every key expires this long after it was last needed. */
export const KEY_MILLISECONDS = 600_000;
const CONNECT_MILLISECONDS = 5000;
const RECONNECT_MILLISECONDS = 500;
const CLOSE_MILLISECONDS = 2000;

/** A task takes one thread of a worker, or the whole machine. Each size has its queue. */
export const TASK_SIZES = ['thread', 'machine'] as const;
export type TaskSize = (typeof TASK_SIZES)[number];

export const queueName = (size: TaskSize): string => `${VERSION}-${size}`;

/** The one hash that holds all of a run's data, so that it is removed, or expires, as a whole. */
export const runKey = (run: string): string => `${PREFIX}:run:${run}`;

export interface Connection {
  readonly client: Redis;
  readonly bullmq: typeof import('bullmq');
  /** What every queue, listener and worker of BullMQ is made with. */
  readonly queueOptions: { connection: Redis; prefix: string; skipVersionCheck: boolean };
  /** The host and port: all of the URL that may be shown. */
  readonly address: string;
  /** A client's error as a CopseError without credentials. It has no `cause`, which would hold them. */
  failure(error: unknown): CopseError;
}

async function loadPackages() {
  try {
    return await Promise.all([import('bullmq'), import('ioredis')]);
  } catch (cause) {
    throw new CopseError('UNSUPPORTED', 'Training across machines needs two more packages.', {
      cause,
      cures: ['run "npm install bullmq ioredis" where copse is installed'],
    });
  }
}

function parseUrl(text: unknown): URL {
  const url = typeof text === 'string' && URL.canParse(text) ? new URL(text) : null;
  const isRedis = url?.hostname && /^rediss?:$/.test(url.protocol) && /^\/?\d*$/.test(url.pathname);
  if (isRedis && !url.hash && !/%(?![\da-f]{2})/i.test(url.href)) return url;
  throw new CopseError(
    'BAD_OPTION',
    phrase`${setting('redis')} must be a URL such as redis://localhost:6379, with any special characters in its password percent-encoded.`,
  );
}

/** Hosted services choose the certificate by the server's name, which Node does not send unasked. An address is no name. */
function tlsOf({ protocol, hostname }: URL): { servername?: string } | undefined {
  if (protocol !== 'rediss:') return undefined;
  return isIP(hostname.replace(/^\[|\]$/g, '')) ? {} : { servername: hostname };
}

function cureFor(reason: string): string | undefined {
  if (reason.includes('NOPERM'))
    return `give the user these rights: ~${PREFIX}:* &${PREFIX}:* +@all -@dangerous`;
  if (/WRONGPASS|NOAUTH/.test(reason))
    return 'check the user, and the password in the URL or in COPSE_REDIS_PASSWORD';
  return undefined;
}

/** Fails at once if Redis cannot be reached. A connection that was made is made again whenever it breaks. */
export async function connect(text: string): Promise<Connection> {
  const url = parseUrl(text);
  url.password ||= encodeURIComponent(process.env.COPSE_REDIS_PASSWORD ?? '');
  const address = `${url.hostname}:${url.port || 6379}`;
  const [bullmq, { Redis }] = await loadPackages();
  let hasConnected = false;
  const client = new Redis(url.href, {
    tls: tlsOf(url),
    lazyConnect: true,
    // This check and BullMQ's of the version need INFO, which hosted services often withhold.
    enableReadyCheck: false,
    maxRetriesPerRequest: null,
    retryStrategy: () => (hasConnected ? RECONNECT_MILLISECONDS : null),
  });
  const failure = (error: unknown, usualCure?: string): CopseError => {
    if (error instanceof CopseError) return error;
    // A transaction says only that it was discarded, and keeps the cause in a list.
    const { message, code } = Object(Object(error).previousErrors?.[0] ?? error);
    const { password } = client.options;
    const reason = String(message || code).replace(/\.$/, '');
    const cure = cureFor(reason) ?? usualCure;
    const says = `Cannot use Redis at ${address}: ${password ? reason.replaceAll(password, '***') : reason}.`;
    return new CopseError('IO', says, { cures: cure ? [cure] : undefined });
  };
  // The reason for a failed connection comes as an event; `connect` itself only says that it closed.
  const refusal = new Promise((_, reject) => client.on('error', reject));
  const silence = sleep(CONNECT_MILLISECONDS, undefined, { ref: false }).then(() => {
    throw new Error('it does not answer');
  });
  try {
    // BullMQ works by scripts, and would try for ever where they or its keys are forbidden.
    await Promise.race([
      refusal,
      silence,
      client.connect().then(() => client.eval('return 1', 1, runKey(''))),
    ]);
  } catch (error) {
    client.disconnect();
    throw failure(error, 'check that it is running, and the URL');
  }
  hasConnected = true;
  const skipVersionCheck = await client.info('server').then(
    () => false,
    () => true,
  );
  return {
    client,
    bullmq,
    queueOptions: { connection: client, prefix: PREFIX, skipVersionCheck },
    address,
    failure,
  };
}

/** BullMQ's own keys get an expiry too, so that a server that nobody uses ends up empty. */
export function renewKeys(
  client: Redis,
  queues: readonly QueueBase[],
  others: readonly string[] = [],
): Promise<unknown> {
  const pipeline = client.pipeline();
  // The expiry of `stalled-check` is BullMQ's timer for finding lost jobs.
  for (const key of [...others, ...queues.flatMap(({ keys }) => Object.values(keys))])
    if (!key.endsWith(':stalled-check')) pipeline.pexpire(key, KEY_MILLISECONDS);
  return pipeline.exec();
}

/** Whether an error, however it was passed on, is Redis's refusal to go over its `maxmemory`. */
export const isFull = (error: unknown): boolean => /\bOOM command not allowed/.test(Object(error).message);

/** Waits for steps of tidying up, but not for long: if Redis is gone they never end. */
export async function tidy(steps: readonly Promise<unknown>[]): Promise<void> {
  await Promise.race([Promise.allSettled(steps), sleep(CLOSE_MILLISECONDS, undefined, { ref: false })]);
}
