import { batch, signal } from '@preact/signals';
import type { Statement } from '../../../core/message.js';
import type { Progress, RunOptions } from '../../../index.js';
import { statementOf } from '../../bridge.js';

type Job<Result> = (run: RunOptions) => Promise<Result>;

/** One piece of work at a time, as state. Starting another drops the last, whose result is never used. */
export class Work<Result> {
  readonly status = signal<'idle' | 'running' | 'done' | 'failed' | 'cancelled'>('idle');
  readonly progress = signal<Progress | undefined>(undefined);
  /** The last result. It stands while the next is being made, so that the page does not jump. */
  readonly result = signal<Result | undefined>(undefined);
  readonly failure = signal<Statement | undefined>(undefined);
  /** Starts the last job again. */
  retry = (): void => {};
  #controller: AbortController | undefined;

  /** `onDone` is called in the same update as the result arrives. */
  start(job: Job<Result>, onDone?: (result: Result) => void): void {
    this.#become('running');
    this.retry = () => this.start(job, onDone);
    this.#controller = new AbortController();
    const { signal: stop } = this.#controller;
    const unlessStopped =
      <Value>(use: (value: Value) => void) =>
      (value: Value): void => {
        if (!stop.aborted) batch(() => use(value));
      };
    const onProgress = unlessStopped((progress: Progress) => {
      this.progress.value = progress;
    });
    const finish = (result: Result): void => {
      this.#become('done');
      this.result.value = result;
      onDone?.(result);
    };
    new Promise<Result>((resolve) => resolve(job({ signal: stop, onProgress }))).then(
      unlessStopped(finish),
      unlessStopped((error) => this.#become('failed', statementOf(error))),
    );
  }

  cancel(): void {
    if (this.status.peek() === 'running') this.#become('cancelled');
  }

  /** Stops, and forgets the result. */
  reset(): void {
    this.#become('idle');
    this.result.value = undefined;
  }

  /** Clears a message that the user has answered. */
  dismiss(): void {
    if (this.status.peek() !== 'running') this.#become('idle');
  }

  #become(status: Work<Result>['status']['value'], failure?: Statement): void {
    this.#controller?.abort();
    batch(() => {
      this.status.value = status;
      this.progress.value = undefined;
      this.failure.value = failure;
    });
  }
}
