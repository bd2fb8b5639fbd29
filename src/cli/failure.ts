import { CommanderError } from 'commander';
import { CopseError, type ErrorCode } from '../core/errors.js';
import { fileError } from '../files/file-error.js';
import { isOutOfMemory, outOfMemory } from '../parallel/failure.js';
import { say } from './output/terminal.js';

const BAD_DATA = 1;
const BAD_CALL = 2;
const BAD_CALL_CODES: readonly ErrorCode[] = ['BAD_OPTION', 'WRONG_TASK', 'UNSUPPORTED'];
/** What a shell reports for a program that the signal killed. */
const SIGNAL_STATUS = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 } as const;

let interrupt: (() => void) | undefined;

/** Ends the program with one message. Only a fault in copse itself shows a stack trace. */
export function fail(thrown: unknown): never {
  if (thrown instanceof CommanderError) process.exit(thrown.exitCode === 0 ? 0 : BAD_CALL);
  const error = isOutOfMemory(thrown) ? outOfMemory(thrown) : thrown;
  if (!(error instanceof CopseError)) throw error;
  if (error.code === 'CANCELLED') stop();
  say('error', error);
  process.exit(BAD_CALL_CODES.includes(error.code) ? BAD_CALL : BAD_DATA);
}

function stop(): never {
  say('error', 'Interrupted. No file was left half-written.');
  process.exit();
}

/**
 * Runs work that has something to undo when it is interrupted, and so must be told rather than ended.
 * It has to settle soon after `signal` aborts.
 */
export async function interruptible<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const controller = new AbortController();
  interrupt = () => controller.abort();
  try {
    return await work(controller.signal);
  } finally {
    interrupt = undefined;
  }
}

export function handleInterruptions(): void {
  for (const [name, status] of Object.entries(SIGNAL_STATUS)) {
    // Once only, so that a second Ctrl-C kills the program whatever it is doing.
    process.once(name, () => {
      process.exitCode = status;
      (interrupt ?? stop)();
    });
  }
  // A reader that has seen enough, such as `head`, closes the pipe.
  process.stdout.on('error', (error: NodeJS.ErrnoException) =>
    error.code === 'EPIPE' ? process.exit(0) : fail(fileError(error, 'write', 'standard output')),
  );
  process.stderr.on('error', () => {});
}
