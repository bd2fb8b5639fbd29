import { constants, rmSync, type Stats } from 'node:fs';
import { access, chmod, readlink, realpath, rename, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, sep } from 'node:path';
import { onExit } from 'signal-exit';
import { fileError, pathOf } from './file-error.js';

export type Content = string | Uint8Array | AsyncIterable<string | Uint8Array>;

// Node ignores this signal, so that a file size limit is an ordinary error; signal-exit would die of it.
process.on('SIGXFSZ', () => {});

/** The file that `path` leads to, which need not exist yet even where `path` is a symbolic link. */
async function destinationOf(path: string): Promise<string> {
  try {
    return await realpath(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT' || path.endsWith(sep)) throw error;
    const folder = await realpath(dirname(path));
    const target = await readlink(path).catch(() => undefined);
    if (target === undefined) return join(folder, basename(path));
    return destinationOf(isAbsolute(target) ? target : folder + sep + target);
  }
}

/** What is at `path` now, if anything, after checking that it could be replaced. */
export async function checkWritable(path: string): Promise<Stats | undefined> {
  try {
    const existing = await stat(path).catch(() => undefined);
    if (existing?.isDirectory()) throw Object.assign(new Error('EISDIR'), { code: 'EISDIR' });
    if (existing) await access(path, constants.W_OK);
    if (!existing || existing.isFile()) await access(dirname(await destinationOf(path)), constants.W_OK);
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
    else await replace(await destinationOf(path), content, existing?.mode);
  } catch (error) {
    throw fileError(error, 'write', path);
  }
}

async function replace(path: string, content: Content, mode?: number): Promise<void> {
  const draft = join(dirname(path), `.copse-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
  const discard = () => rmSync(draft, { force: true });
  const forget = onExit(discard);
  try {
    // Node's permission model forbids flushing, whatever it allows to be written.
    await writeFile(draft, content, { flag: 'wx', flush: !('permission' in process), mode });
    if (mode !== undefined) await chmod(draft, mode);
    await rename(draft, path);
  } finally {
    forget();
    discard();
  }
}
