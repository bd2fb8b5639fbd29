/** Connecting to Redis, and the names that copse uses there. */
import { createRequire } from 'node:module';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Redis } from 'ioredis';
import { CopseError } from '../core/errors.js';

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
  /** The host and port: all of the URL that may be shown. */
  readonly address: string;
  /** A client's error as a CopseError without credentials. It has no `cause`, which would hold them. */
  failure(error: unknown): CopseError;
}

async function loadPackages() {
  try {
    return await Promise.all([import('bullmq'), import('ioredis')]);
  } catch (cause) {
    const cure = 'Install them beside copse: npm install bullmq ioredis';
    throw new CopseError('UNSUPPORTED', `Training across machines needs two more packages. ${cure}`, {
      cause,
    });
  }
}

function addressOf(url: unknown): string {
  const parsed = typeof url === 'string' && URL.canParse(url) ? new URL(url) : null;
  const isRedis = parsed?.hostname && /^rediss?:$/.test(parsed.protocol) && /^\/?\d*$/.test(parsed.pathname);
  if (isRedis && !parsed.hash && !/%(?![\da-f]{2})/i.test(parsed.href))
    return `${parsed.hostname}:${parsed.port || 6379}`;
  throw new CopseError(
    'BAD_OPTION',
    '`redis` must be a URL such as redis://localhost:6379, with any special characters in its password percent-encoded.',
  );
}

/** Fails at once if Redis cannot be reached. A connection that was made is made again whenever it breaks. */
export async function connect(url: string): Promise<Connection> {
  const address = addressOf(url);
  const [bullmq, { Redis }] = await loadPackages();
  let hasConnected = false;
  const client = new Redis(url, {
    password: process.env.COPSE_REDIS_PASSWORD,
    lazyConnect: true,
    maxRetriesPerRequest: null,
    retryStrategy: () => (hasConnected ? RECONNECT_MILLISECONDS : null),
  });
  const failure = (error: unknown): CopseError => {
    if (error instanceof CopseError) return error;
    const { message, code } = Object(error);
    const { password } = client.options;
    const reason = String(message || code);
    return new CopseError(
      'IO',
      `Cannot use Redis at ${address}: ${password ? reason.replaceAll(password, '***') : reason}`,
    );
  };
  // The reason for a failed connection comes as an event; `connect` itself only says that it closed.
  const refusal = new Promise((_, reject) => client.on('error', reject));
  const silence = sleep(CONNECT_MILLISECONDS, undefined, { ref: false }).then(() => {
    throw new Error('it does not answer');
  });
  try {
    await Promise.race([refusal, silence, client.connect().then(() => client.ping())]);
  } catch (error) {
    client.disconnect();
    throw new CopseError(
      'IO',
      `${failure(error).message.replace(/\.$/, '')}. Check that it is running, and the URL.`,
    );
  }
  hasConnected = true;
  return { client, bullmq, address, failure };
}

/** Waits for steps of tidying up, but not for long: if Redis is gone they never end. */
export async function tidy(steps: readonly Promise<unknown>[]): Promise<void> {
  await Promise.race([Promise.allSettled(steps), sleep(CLOSE_MILLISECONDS, undefined, { ref: false })]);
}
