/** What must cross between the page and its worker, beyond what can be copied. Both import this. */
import { type TransferHandler, transferHandlers } from 'comlink';
import type { Statement } from '../core/message.js';
import type { RunOptions } from '../index.js';

/** Progress goes one way along a channel, and the cancellation the other. */
transferHandlers.set('run', {
  canHandle: (value): value is RunOptions => Object(value).signal instanceof AbortSignal,
  serialize({ signal, onProgress }) {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => onProgress?.(data);
    signal?.addEventListener('abort', () => port1.postMessage('abort'));
    if (signal?.aborted) port1.postMessage('abort');
    return [port2, [port2]];
  },
  deserialize(port) {
    const controller = new AbortController();
    port.onmessage = () => {
      controller.abort();
      port.close();
    };
    return { signal: controller.signal, onProgress: (progress) => port.postMessage(progress) };
  },
} satisfies TransferHandler<RunOptions, MessagePort>);

/** An error as data. One that is not copse's own has only its words. */
export function statementOf(error: unknown): Statement {
  const { message, says = message, cures, details } = error as Error & Partial<Statement>;
  return { says, cures, details };
}

/** Comlink would keep only an error's words, and the page needs its settings and its place. */
transferHandlers.set('throw', {
  ...(transferHandlers.get('throw') as TransferHandler<{ value: unknown }, Statement>),
  serialize: ({ value }) => [statementOf(value), []],
  deserialize(statement) {
    throw statement;
  },
} satisfies TransferHandler<{ value: unknown }, Statement>);
