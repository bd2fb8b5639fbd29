import { once } from 'node:events';
import { fstatSync, writeFileSync } from 'node:fs';
import { styleText } from 'node:util';
import type { Message } from '../../core/message.js';
import { printable } from '../../core/words.js';
import { fileError } from '../../files/file-error.js';
import { inFlags } from '../flags/flags.js';

function styled(style: 'bold' | 'dim' | 'red' | 'yellow', text: string, stream: NodeJS.WriteStream): string {
  return stream.isTTY && stream.hasColors() ? styleText(style, text, { validateStream: false }) : text;
}

export const bold = (text: string): string => styled('bold', text, process.stdout);
export const dim = (text: string): string => styled('dim', text, process.stdout);

/** One line on standard error, with the library's option names turned into flags. */
export function say(kind: 'note' | 'error', message: Message): void {
  const label = styled(kind === 'note' ? 'yellow' : 'red', `${kind}:`, process.stderr);
  const clearLine = process.stderr.isTTY ? '\r\x1b[K' : '';
  process.stderr.write(`${clearLine}${label} ${printable(inFlags(message))}\n`);
}

export function printNotices(notices: readonly Message[]): void {
  for (const notice of notices) say('note', notice);
}

/** Writes to standard output, and waits while the reader is behind. A file's failure is thrown at once. */
export function write(content: string | Uint8Array): Promise<void> {
  const { stdout } = process;
  try {
    // Over a file, Node's stream takes a short write for success.
    if (fstatSync(stdout.fd).isFile()) writeFileSync(stdout.fd, content);
    else if (!stdout.write(content)) return once(stdout, 'drain').then(() => {});
  } catch (error) {
    throw fileError(error, 'write', 'standard output');
  }
  return Promise.resolve();
}

/** Prints blocks of lines, with a blank line between two blocks. Empty blocks are passed over. */
export function print(...blocks: (readonly string[])[]): Promise<void> {
  const filled = blocks.filter((lines) => lines.length > 0);
  return write(`${filled.map((lines) => lines.join('\n')).join('\n\n')}\n`);
}

export function printJson(value: unknown): Promise<void> {
  return write(`${JSON.stringify(value, null, 2)}\n`);
}
