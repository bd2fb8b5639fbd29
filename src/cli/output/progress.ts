import type { Command } from 'commander';
import { grouped } from '../../core/words.js';
import { RUN_OPTIONS } from '../../options/run.js';
import type { Progress, RunOptions } from '../../parallel/plan.js';
import { interruptible } from '../failure.js';
import { addFlags } from '../flags/flags.js';

export interface RunFlags {
  threads?: number;
}

/** Quicker work shows no bar, which would only flicker. */
const DELAY_MILLISECONDS = 200;

export function addRunFlags(command: Command): Command {
  return addFlags(command, RUN_OPTIONS);
}

/** Runs `work` on `--threads` threads, with a progress bar on a terminal, until it ends or Ctrl-C. */
export function withProgress<Result>(
  { threads }: RunFlags,
  work: (run: RunOptions) => Promise<Result>,
): Promise<Result> {
  return interruptible((signal) => withBar((onProgress) => work({ threads, signal, onProgress })));
}

/** The bar alone, for work that Ctrl-C may simply end. */
export async function withBar<Result>(
  work: (onProgress?: RunOptions['onProgress']) => Promise<Result>,
): Promise<Result> {
  if (!process.stderr.isTTY) return work();
  const bar = await createBar();
  const showFrom = performance.now() + DELAY_MILLISECONDS;
  let shownStage: string | undefined;
  const onProgress = ({ stage, done, total }: Progress) => {
    if (performance.now() < showFrom) return;
    if (stage === shownStage && total === bar.getTotal()) bar.update(done);
    else {
      bar.stop();
      bar.start(total, done, { stage });
    }
    shownStage = stage;
  };
  try {
    return await work(onProgress);
  } finally {
    bar.stop();
  }
}

async function createBar() {
  const { default: progress } = await import('cli-progress');
  return new progress.SingleBar({
    format: '{stage} {bar} {value}/{total}',
    formatValue: (value) => grouped(value),
    barsize: Math.max(5, Math.min(30, (process.stderr.columns || 80) - 45)),
    barCompleteChar: '█',
    barIncompleteChar: '░',
    clearOnComplete: true,
    // Leaves the terminal's modes alone, so that there is nothing to restore after a kill.
    linewrap: true,
  });
}
