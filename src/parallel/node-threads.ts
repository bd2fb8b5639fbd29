// Apart from the messages, so that no public type needs the types of Node.

/** Node's module, wherever the runtime has it. Reached this way, it leaves bundlers nothing to resolve. */
export function nodeThreads(): typeof import('worker_threads') | undefined {
  return globalThis.process?.getBuiltinModule?.('node:worker_threads');
}
