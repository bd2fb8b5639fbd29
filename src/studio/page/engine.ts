import { wrap } from 'comlink';
import type { Workshop } from '../engine/workshop.js';

export const engineWorker = new Worker('engine.js', { type: 'module' });

/** The workshop's methods, each of which now runs in the worker and returns a promise. */
export const engine = wrap<Workshop>(engineWorker);
