import { signal } from '@preact/signals';
import { wrap } from 'comlink';
import '../../bridge.js';
import type { Engine } from '../../engine/main.js';

const worker = new Worker('engine.js', { type: 'module' });

/** Each of its functions runs in the worker, and returns a promise. */
export const engine = wrap<Engine>(worker);

export const hasEngineFailed = signal(false);
worker.onerror = () => {
  hasEngineFailed.value = true;
};
