import { asCopseError } from './failure.js';
import type { Reply, Request } from './messages.js';
import { nodeThreads } from './node-threads.js';
import type { Job } from './plan.js';

/** The worker's side of the pool. */
export function serveJobs(jobs: readonly Job<never, never, unknown>[]): void {
  const port = (nodeThreads()?.parentPort ?? globalThis) as unknown as MessagePort;
  const jobsByName = new Map(jobs.map((job) => [job.name, job as Job<unknown, unknown, unknown>]));
  const contexts = new Map<number, unknown>();
  let lastingValue: unknown;
  const reply = (message: Reply): void => port.postMessage(message);

  port.onmessage = ({ data: request }: MessageEvent<Request>): void => {
    if ('release' in request) {
      contexts.delete(request.release);
      return;
    }
    if ('context' in request) {
      const context = request.context as Record<string, unknown>;
      if (request.lasting) context[request.lasting] ??= lastingValue;
      lastingValue = request.lasting && context[request.lasting];
      contexts.set(request.batch, context);
    }
    try {
      const job = jobsByName.get(request.job);
      if (!job) throw new Error(`it has no job "${request.job}"`);
      reply({ output: job.run(contexts.get(request.batch), request.input) });
    } catch (error) {
      const { code, says, cures, details } = asCopseError(error);
      reply({ code, says, cures, details });
    }
  };
}
