import { fstatSync, type Stats, statSync } from 'node:fs';
import { CopseError } from '../../core/errors.js';
import { phrase, setting } from '../../core/message.js';
import type { Content } from '../../files/write-whole.js';
import { write } from './terminal.js';

function statsOf(input: string): Stats | undefined {
  try {
    return input === '-' ? fstatSync(0) : statSync(input);
  } catch {
    // Reading the input will say what is wrong with it.
    return undefined;
  }
}

/** Call before the work: refuses an `--output` that cannot be written, or that is one of the inputs. */
export async function checkOutput(output: string | undefined, inputs: readonly string[]): Promise<void> {
  if (output === undefined || output === '-') return;
  const { checkWritable } = await import('../../files/write-whole.js');
  const existing = await checkWritable(output);
  const isOutput = (stats?: Stats) => stats?.dev === existing?.dev && stats?.ino === existing?.ino;
  if (existing?.isFile() && inputs.map(statsOf).some(isOutput)) {
    throw new CopseError('BAD_OPTION', phrase`${setting('output')} would overwrite the input ${output}.`, {
      file: output,
      cures: ['choose another name'],
    });
  }
}

/** Writes to `--output`, whole or not at all, or else to standard output. */
export async function writeOutput(output: string | undefined, content: Content): Promise<void> {
  if (output !== undefined && output !== '-') {
    const { writeWhole } = await import('../../files/write-whole.js');
    return writeWhole(output, content);
  }
  if (typeof content === 'string' || content instanceof Uint8Array) return write(content);
  for await (const piece of content) await write(piece);
}
