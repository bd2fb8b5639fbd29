/** Apart from the cluster, so that the public types need no other package's. */
export interface ClusterOptions {
  /** `redis://host:6379`, or `rediss://` for TLS. */
  redis: string;
  /** Seconds to wait for the first worker: 5 by default. */
  waitForWorkers?: number;
}
