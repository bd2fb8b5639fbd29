import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

let folder;

/** A path in a temporary folder that is removed when the process ends. */
export function scratchPath(name) {
  if (!folder) {
    folder = mkdtempSync(join(tmpdir(), 'copse-bench-'));
    process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  }
  return join(folder, name);
}
