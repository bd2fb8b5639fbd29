import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Message } from '../../../core/message.js';
import { grouped } from '../../../core/words.js';
import type { OptionTable } from '../../../options/option.js';
import type { Work } from '../state/work.js';
import { inStudioWords } from '../wording.js';
import { Button, Problem } from './controls.js';

const STAGES = new Map([
  ['growing', 'Growing trees'],
  ['validating', 'Cross-validating'],
  ['scoring', 'Scoring out of bag'],
]);

interface ActivityProps {
  readonly work: Pick<Work<unknown>, 'status' | 'progress' | 'failure' | 'cancel' | 'retry'>;
  /** What is being done, such as "Reading". */
  readonly title: string;
  /** The button that is offered after Cancel. False for work that cannot be cancelled. */
  readonly again?: string | false;
  /** The options that an error may point to. */
  readonly offered?: OptionTable;
  /** The error is shown elsewhere, at its field. */
  readonly hidesFailure?: boolean;
}

/** A piece of work's progress, its Cancel button, and its error. */
export function Activity({ work, title, again = 'Try again', offered, hidesFailure }: ActivityProps) {
  const frame = useRef<HTMLDivElement>(null);
  const [status, progress, failure] = [work.status.value, work.progress.value, work.failure.value];
  useLayoutEffect(() => {
    if (status === 'cancelled') frame.current?.querySelector('button')?.focus();
  }, [status]);
  if (failure) return hidesFailure ? null : <Problem text={inStudioWords(failure, offered)} />;
  if (status === 'cancelled') {
    return (
      <div class="actions" ref={frame}>
        <span class="soft" role="status">
          Cancelled.
        </span>
        <Button onClick={() => work.retry()}>{again}</Button>
      </div>
    );
  }
  if (status !== 'running') return null;
  const { stage = '', done = 0, total = 0 } = progress ?? {};
  return (
    <div class="working">
      <span>
        {(STAGES.get(stage) ?? title) +
          (stage === 'growing' ? `: ${grouped(done)} of ${grouped(total)}` : '…')}
      </span>
      <progress aria-label={title} {...(total > 0 && { value: done / total })} />
      {again && <Button onClick={() => work.cancel()}>Cancel</Button>}
    </div>
  );
}

export const Notices = ({ messages, offered }: { messages: readonly Message[]; offered?: OptionTable }) => (
  <div>
    {messages.map((message) => (
      <p class="notice">{inStudioWords(message, offered)}</p>
    ))}
  </div>
);
