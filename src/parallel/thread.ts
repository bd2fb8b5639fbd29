import source from 'virtual:worker-source';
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

let blobUrl: string | undefined;

/** Throws where the runtime has no workers, or forbids them. */
export function startThread({ onReply, onFailure }: ThreadEvents): Thread {
  const threads = nodeThreads();
  if (threads) {
    // The host's flags, such as loaders and --input-type, are not meant for this script.
    const worker = new threads.Worker(source, { eval: true, execArgv: [] });
    worker.on('message', onReply).on('error', onFailure).on('messageerror', onFailure);
    worker.on('exit', (status) => onFailure(new Error(`it exited with status ${status}`)));
    return {
      send: (request) => worker.postMessage(request),
      keepProcessAlive: (busy) => (busy ? worker.ref() : worker.unref()),
      stop: () => void worker.terminate(),
    };
  }
  if (!workerUrl) blobUrl ??= URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
  const worker = new Worker(workerUrl ?? (blobUrl as string));
  worker.onmessage = ({ data }) => onReply(data);
  worker.onmessageerror = () => onFailure(new Error('its reply could not be read'));
  worker.onerror = ({ message }) => onFailure(new Error(message || whyNotStarted()));
  return {
    send: (request) => worker.postMessage(request),
    keepProcessAlive() {},
    stop: () => worker.terminate(),
  };
}

/** Browsers give no reason when they refuse a worker or cannot fetch it. */
function whyNotStarted(): string {
  return workerUrl
    ? `it did not start. Check that ${workerUrl} serves copse/worker, with the page's own isolation headers.`
    : 'it did not start. If the page forbids blob: workers, serve copse/worker and call setWorkerUrl.';
}
