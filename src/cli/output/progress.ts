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
const FRAME_MILLISECONDS = 100;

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
  let drawFrom = performance.now() + DELAY_MILLISECONDS;
  let shownStage: string | undefined;
  try {
    return await work((progress) => {
      const isNewStage = shownStage !== undefined && shownStage !== progress.stage;
      if (performance.now() < drawFrom && !isNewStage) return;
      shownStage = progress.stage;
      drawFrom = performance.now() + FRAME_MILLISECONDS;
      replaceLine(barText(progress));
    });
  } finally {
    if (shownStage !== undefined) replaceLine('');
  }
}

function replaceLine(text: string): void {
  process.stderr.write(`\r${text}`);
  process.stderr.clearLine(1);
}

/** Never as wide as the terminal, since a line that wraps cannot be replaced. */
function barText({ stage, done, total }: Progress): string {
  const columns = process.stderr.columns || 80;
  const width = Math.max(5, Math.min(30, columns - 45));
  const bar = '█'.repeat(total > 0 ? Math.round((width * done) / total) : 0).padEnd(width, '░');
  return `${stage} ${bar} ${grouped(done)}/${grouped(total)}`.slice(0, columns - 1);
}
