import type { Reply, Request } from './messages.js';
import { nodeThreads } from './node-threads.js';

/** A Node worker thread or a Web Worker. */
export interface Thread {
  send(request: Request): void;
  /** An idle thread must not keep the process from exiting. */
  keepProcessAlive(busy: boolean): void;
  stop(): void;
}

export interface ThreadEvents {
  onReply(reply: Reply): void;
  onFailure(error: unknown): void;
}

let workerUrl: string | URL | undefined;

/** For pages whose content security policy forbids `blob:` workers: where they serve `copse/worker`. */
export function setWorkerUrl(url: string | URL): void {
  workerUrl = url;
}

export function coreCount(): number {
  const os = globalThis.process?.getBuiltinModule?.('node:os');
  return os?.availableParallelism() ?? globalThis.navigator?.hardwareConcurrency ?? 1;
}

const loadSource = async (): Promise<string> => (await import('virtual:worker-source')).default;

export async function loadThreadStarter(): Promise<(events: ThreadEvents) => Thread> {
  const threads = nodeThreads();
  if (threads) {
    const source = await loadSource();
    return ({ onReply, onFailure }) => {
      // The host's flags, such as loaders and --input-type, are not meant for this script.
      const worker = new threads.Worker(source, { eval: true, execArgv: [] });
      worker.on('message', onReply).on('error', onFailure).on('messageerror', onFailure);
      worker.on('exit', (status) => onFailure(new Error(`it exited with status ${status}`)));
      return {
        send: (request) => worker.postMessage(request),
        keepProcessAlive: (busy) => (busy ? worker.ref() : worker.unref()),
        stop: () => void worker.terminate(),
      };
    };
  }
  const firstUrl =
    workerUrl ?? URL.createObjectURL(new Blob([await loadSource()], { type: 'text/javascript' }));
  return ({ onReply, onFailure }) => {
    const worker = new Worker(workerUrl ?? firstUrl);
    worker.onmessage = ({ data }) => onReply(data);
    worker.onmessageerror = () => onFailure(new Error('its reply could not be read'));
    worker.onerror = ({ message }) => onFailure(new Error(message || whyNotStarted()));
    return {
      send: (request) => worker.postMessage(request),
      keepProcessAlive() {},
      stop: () => worker.terminate(),
    };
  };
}

/** Browsers give no reason when they refuse a worker or cannot fetch it. */
function whyNotStarted(): string {
  return workerUrl
    ? `it did not start. Check that ${workerUrl} serves copse/worker, with the page's own isolation headers.`
    : 'it did not start. If the page forbids blob: workers, serve copse/worker and call setWorkerUrl.';
}
