/** A worker is present for as long as it subscribes to a channel that describes it, so a dead one leaves no key. */
import { randomUUID } from 'node:crypto';
import type { Redis } from 'ioredis';
import { PREFIX, VERSION } from './redis.js';

interface Presence {
  readonly threads: number;
  readonly version: string;
}

/** Channels, unlike keys, are common to all of a server's databases. */
const channelPrefix = (client: Redis): string => `${PREFIX}:worker:${client.options.db ?? 0}:`;

/** `subscriber` can serve for nothing else. */
export async function announce(subscriber: Redis, threads: number): Promise<void> {
  await subscriber.subscribe(`${channelPrefix(subscriber)}${randomUUID()}:${threads}:${VERSION}`);
}

export async function listWorkers(client: Redis): Promise<Presence[]> {
  const prefix = channelPrefix(client);
  const channels = (await client.pubsub('CHANNELS', `${prefix}*`)) as string[];
  return channels.map((channel) => {
    const [, threads, version] = channel.slice(prefix.length).split(':');
    return { threads: Number(threads) || 1, version };
  });
}
