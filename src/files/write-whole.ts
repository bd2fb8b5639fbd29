import { constants, rmSync, type Stats } from 'node:fs';
import { access, chmod, realpath, rename, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { onExit } from 'signal-exit';
import { fileError, pathOf } from './file-error.js';

export type Content = string | Uint8Array | AsyncIterable<string | Uint8Array>;

// Node ignores this signal, so that a file size limit is an ordinary error; signal-exit would die of it.
process.on('SIGXFSZ', () => {});

/** What is at `path` now, if anything, after checking that it could be replaced. */
export async function checkWritable(path: string): Promise<Stats | undefined> {
  try {
    const existing = await stat(path).catch(() => undefined);
    if (existing?.isDirectory()) throw Object.assign(new Error('EISDIR'), { code: 'EISDIR' });
    if (existing) await access(path, constants.W_OK);
    if (!existing || existing.isFile())
      await access(dirname(existing ? await realpath(path) : path), constants.W_OK);
    return existing;
  } catch (error) {
    throw fileError(error, 'write', path);
  }
}

/**
 * Writes a file whole or not at all: after an error, a full disk or Ctrl-C, an earlier file is intact.
 * The write-file-atomic package cannot do this, as it takes a short write to a full disk for success.
 */
export async function writeWhole(file: string | URL, content: Content): Promise<void> {
  const path = pathOf(file);
  const existing = await checkWritable(path);
  try {
    // Devices and pipes cannot be replaced, and a symbolic link should go on pointing at the new file.
    if (existing && !existing.isFile()) await writeFile(path, content);
    else await replace(existing ? await realpath(path) : path, content, existing?.mode);
  } catch (error) {
    throw fileError(error, 'write', path);
  }
}

async function replace(path: string, content: Content, mode?: number): Promise<void> {
  const draft = join(dirname(path), `.copse-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
  const discard = () => rmSync(draft, { force: true });
  const forget = onExit(discard);
  try {
    await writeFile(draft, content, { flag: 'wx', flush: true, mode });
    if (mode !== undefined) await chmod(draft, mode);
    await rename(draft, path);
  } finally {
    forget();
    discard();
  }
}
