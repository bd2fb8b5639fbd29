import type { Sourced } from '../features/parts.js';
import type { TaskSettings } from '../tasks/answering.js';
import type { Tree, TreeShape } from '../tree/layout.js';

/** All that prediction needs, in a form that can be sent to a worker. A single tree is a forest of one. */
export interface Forest extends TreeShape, TaskSettings, Sourced {
  readonly trees: readonly Tree[];
}
