import { CopseError } from '../core/errors.js';
import { phrase, setting } from '../core/message.js';

const ALLOCATION_FAILURE = /allocat|out of memory|memory limit|invalid (typed )?array( buffer)? length/i;

export function isOutOfMemory(error: unknown): boolean {
  return error instanceof Error && !(error instanceof CopseError) && ALLOCATION_FAILURE.test(error.message);
}

export function outOfMemory(cause?: unknown, detail = ''): CopseError {
  return new CopseError('OUT_OF_MEMORY', `There is not enough memory for this job${detail}.`, {
    cause,
    cures: [
      'use fewer trees or threads',
      phrase`draw fewer rows with ${setting('sampleRows')}`,
      phrase`grow larger leaves with ${setting('minRowsPerLeaf')}`,
    ],
  });
}

/** Whatever stopped a worker, as an error for the caller. */
export function asCopseError(error: unknown): CopseError {
  if (error instanceof CopseError) return error;
  if (isOutOfMemory(error)) return outOfMemory(error);
  const reason = error instanceof Error ? error.message : String(error);
  return new CopseError('WORKER_FAILED', `A worker thread failed: ${reason}`, { cause: error });
}

export function cancelled(signal: AbortSignal): CopseError {
  return new CopseError('CANCELLED', 'The work was cancelled.', { cause: signal.reason });
}
