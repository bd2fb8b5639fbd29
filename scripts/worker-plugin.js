import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';

const WORKER_SOURCE = 'virtual:worker-source';

/** The worker and all that it imports, as one classic script. */
export async function bundleWorker() {
  const { output } = await build({
    input: fileURLToPath(new URL('../src/worker.ts', import.meta.url)),
    output: { format: 'iife', strict: true, comments: false },
    write: false,
  });
  return output[0].code;
}

/** Serves the worker as a string, the one form that survives every user's bundler. */
export function workerPlugin() {
  return {
    name: 'worker-source',
    resolveId: (id) => (id === WORKER_SOURCE ? `\0${id}` : null),
    load: async (id) =>
      id === `\0${WORKER_SOURCE}` ? `export default ${JSON.stringify(await bundleWorker())};` : null,
  };
}
