import { nodeThreads, type Reply, type Request } from './messages.js';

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

export async function loadThreadStarter(): Promise<(events: ThreadEvents) => Thread> {
  const { default: source } = await import('virtual:worker-source');
  const threads = nodeThreads();
  if (threads) {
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
  const blobUrl = URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
  return ({ onReply, onFailure }) => {
    const worker = new Worker(workerUrl ?? blobUrl);
    worker.onmessage = ({ data }) => onReply(data);
    worker.onmessageerror = () => onFailure(new Error('its reply could not be read'));
    worker.onerror = ({ message }) =>
      onFailure(
        new Error(message ?? 'it did not start. If the page forbids blob: workers, call setWorkerUrl.'),
      );
    return {
      send: (request) => worker.postMessage(request),
      keepProcessAlive() {},
      stop: () => worker.terminate(),
    };
  };
}
