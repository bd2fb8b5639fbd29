import type { ErrorCode } from '../core/errors.js';
import type { Statement } from '../core/message.js';

/** A batch's context reaches a worker once, with its first task there, and stays until it is released. */
export type Request =
  | {
      readonly batch: number;
      readonly job: string;
      readonly input: unknown;
      readonly context?: unknown;
      /** See `Batch.lasting`. Where the context has nothing under this key, the last value stands. */
      readonly lasting?: string;
    }
  | { readonly release: number };

/** A worker replies to its tasks in the order in which it got them. */
export type Reply = { readonly output: unknown } | ({ readonly code: ErrorCode } & Statement);
