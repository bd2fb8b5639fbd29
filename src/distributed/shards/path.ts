/** A worker reads only under the folder that it was given, whatever path a task names. */
import { realpath, stat } from 'node:fs/promises';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { CopseError } from '../../core/errors.js';
import { phrase, setting } from '../../core/message.js';
import { quote } from '../../core/words.js';
import { fileError } from '../../files/file-error.js';

export async function realFolder(folder: string): Promise<string> {
  const stats = await stat(folder).catch(() => undefined);
  if (stats?.isDirectory()) return realpath(folder);
  throw new CopseError(
    'BAD_OPTION',
    phrase`${setting('folder')} must be a folder, and ${quote(folder)} is not.`,
  );
}

function isUnder(folder: string, path: string): boolean {
  const steps = relative(folder, path);
  return steps.split(sep)[0] !== '..' && !isAbsolute(steps);
}

/** The real path of a shard. Links are followed, and must end under `folder` too. */
export async function shardPath(folder: string | undefined, path: string): Promise<string> {
  if (folder === undefined) {
    throw new CopseError('BAD_OPTION', 'A worker may read no files.', {
      option: 'folder',
      cures: [phrase`start every worker with ${setting('folder')} set to where the shards are`],
    });
  }
  const outside = new CopseError('BAD_OPTION', "It is outside the worker's folder.", {
    cures: [phrase`name shards relative to the worker's ${setting('folder')}`],
  });
  // Before the disk is asked, so that the answer does not tell which files exist elsewhere.
  if (!isUnder(folder, resolve(folder, path))) throw outside;
  const real = await realpath(resolve(folder, path)).catch((error) => {
    throw fileError(error, 'read', "it in the worker's folder");
  });
  if (!isUnder(folder, real)) throw outside;
  if ((await stat(real)).isFile()) return real;
  throw new CopseError('IO', 'It is not a file.');
}
