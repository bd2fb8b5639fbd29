import { fileURLToPath } from 'node:url';
import { CopseError } from '../core/errors.js';

const REASONS = new Map([
  ['EACCES', 'permission is denied'],
  ['EPERM', 'permission is denied'],
  ['EISDIR', 'it is a folder'],
  ['ENOTDIR', 'a part of its path is not a folder'],
  ['ELOOP', 'its symbolic links form a loop'],
  ['EROFS', 'the disk is read-only'],
  ['ENOSPC', 'the disk is full'],
  ['EDQUOT', 'the disk quota is used up'],
  ['EFBIG', 'it would be larger than a file may be here'],
]);

/** The system's refusal as a CopseError. Any other error is returned as it is. */
export function fileError(error: unknown, action: 'read' | 'write', path: string): unknown {
  const { code, message } = Object(error) as NodeJS.ErrnoException;
  if (error instanceof CopseError || typeof code !== 'string') return error;
  const absent = action === 'read' ? 'there is no such file' : 'its folder does not exist';
  const reason = code === 'ENOENT' ? absent : (REASONS.get(code) ?? message.replace(/\.\s*$/, ''));
  const cures = ['ENOSPC', 'EDQUOT'].includes(code) ? ['free some space', 'write elsewhere'] : undefined;
  return new CopseError('IO', `Cannot ${action} ${path}: ${reason}.`, { cause: error, cures, file: path });
}

export function pathOf(file: string | URL): string {
  if (typeof file === 'string' && file !== '') return file;
  if (file instanceof URL && file.protocol === 'file:') return fileURLToPath(file);
  throw new CopseError('BAD_OPTION', "The first argument must be a file's path, or a file: URL.");
}
