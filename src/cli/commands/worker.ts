import { once } from 'node:events';
import type { Command } from 'commander';
import { counted } from '../../core/words.js';
import { startWorker } from '../../distributed/worker.js';
import { interruptible } from '../failure.js';
import { addRunFlags, type RunFlags } from '../output/progress.js';
import { say } from '../output/terminal.js';

interface Flags extends RunFlags {
  redis: string;
  folder?: string;
}

export function define(command: Command): void {
  command
    .requiredOption('--redis <url>', 'redis://host:6379; a password may be in COPSE_REDIS_PASSWORD')
    .option('--folder <path>', 'where the shards are; without it, no file is read');
  addRunFlags(command).action(run);
}

function run({ redis, folder, threads }: Flags): Promise<void> {
  return interruptible(async (signal) => {
    const worker = await startWorker({ redis, folder, threads, onNotice: (message) => say('note', message) });
    say(
      'note',
      `Ready, with ${counted(worker.threads, 'thread')}, for work from Redis at ${worker.address}. Ctrl-C stops it.`,
    );
    if (!signal.aborted) await once(signal, 'abort');
    await worker.close();
    // Being stopped is how a worker ends.
    process.exit(0);
  });
}
