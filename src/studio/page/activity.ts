import { proxy } from 'comlink';
import { grouped } from '../../core/words.js';
import type { Progress } from '../../index.js';
import { element } from '../../report/view/dom.js';
import type { Watcher } from '../engine/workshop.js';
import { button, create, problem } from './controls.js';
import { engine } from './engine.js';
import { inStudioWords } from './wording.js';

interface Task<Result> {
  /** What is being done, such as "Reading". */
  readonly title: string;
  start(...watcher: Watcher): Promise<Result>;
  finish(result: Result): void;
  /** Returns true if it has shown the message at a field; otherwise it is shown here. */
  fail?(message: ReturnType<typeof inStudioWords>, error: unknown): boolean;
  /** Gives the work a cancel button, and is called when that is pressed. */
  cancelled?(): void;
}

const STAGES = new Map([
  ['growing', 'Growing trees'],
  ['scoring', 'Scoring out of bag'],
]);

const running = new Set<Activity>();
let lastId = 0;

/** A place on the page for one piece of work at a time: its progress, its cancel button and its error. */
export class Activity {
  readonly element = element('div');
  #id = 0;

  /** Work on a model ends when that is replaced. */
  static stopAll(except?: Activity): void {
    for (const activity of running) if (activity !== except) activity.stop();
  }

  stop(): void {
    if (running.delete(this)) void engine.cancel(this.#id);
    this.#id = 0;
    this.element.replaceChildren();
  }

  /** Replaces any earlier work here, whose result is then never used. */
  async run<Result>(task: Task<Result>): Promise<void> {
    this.stop();
    const id = ++lastId;
    this.#id = id;
    running.add(this);
    const onProgress = this.#showProgress(task);
    try {
      const result = await task.start(id, proxy(onProgress));
      if (this.#id !== id) return;
      this.stop();
      task.finish(result);
    } catch (error) {
      if (this.#id !== id) return;
      this.stop();
      const message = inStudioWords((error as Error).message);
      if (!task.fail?.(message, error)) this.element.append(problem(message.text));
    }
  }

  #showProgress({ title, cancelled }: Task<unknown>): (progress: Progress) => void {
    const words = element('span', `${title}…`);
    const bar = create('progress', { ariaLabel: title });
    const cancel =
      cancelled &&
      button('Cancel', () => {
        this.stop();
        this.element.append(create('p', { className: 'soft', role: 'status' }, 'Cancelled.'));
        cancelled();
      });
    this.element.append(element('div.working', words, bar, cancel));
    return ({ stage, done, total }) => {
      const counts = stage === 'growing' ? `: ${grouped(done)} of ${grouped(total)}` : '…';
      words.textContent = (STAGES.get(stage) ?? title) + counts;
      bar.value = done / total || 0;
    };
  }
}
